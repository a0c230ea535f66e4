//! Our own format: TOML, with grids drawn as text.

use serde::Deserialize;
use toml::Spanned;

use super::{PackFault, line_at, sections};
use crate::{
    Block, Bonus, Brick, COLUMNS, Force, Grid, Group, Level, Pack, Phase, ROWS, Scenery, Spot,
    Title,
};

pub(super) const FORMAT: u32 = 1;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct PackFile {
    #[serde(default, rename = "format")]
    _format: u32,
    #[serde(default)]
    name: Title,
    #[serde(default, rename = "level")]
    levels: Vec<LevelFile>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct LevelFile {
    #[serde(default)]
    name: Title,
    #[serde(default)]
    author: Title,
    #[serde(default)]
    hint: Title,
    bricks: Spanned<String>,
    bonuses: Option<Spanned<String>>,
    surprises: Option<Spanned<String>>,
    surprise_percent: Option<Spanned<u32>>,
    #[serde(default, rename = "force")]
    forces: Vec<Spanned<Force>>,
    #[serde(default, rename = "group")]
    groups: Vec<Spanned<GroupFile>>,
    #[serde(default, rename = "phase")]
    phases: Vec<Spanned<PhaseFile>>,
    scenery: Option<Scenery>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct GroupFile {
    from: [usize; 2],
    to: [usize; 2],
    /// An array of fixed length would drop a third number in silence.
    path: Vec<Vec<f32>>,
    speed: Option<f32>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct PhaseFile {
    pace: Option<f32>,
    fire_every: Option<f32>,
    bolts: Option<u8>,
    curse: Option<char>,
    regrows: Option<bool>,
}

impl GroupFile {
    fn read(&self, earlier: &[Group]) -> Result<Group, String> {
        let cell = |[column, row]: [usize; 2]| {
            Spot::new(column, row).ok_or_else(|| {
                let last = [COLUMNS - 1, ROWS - 1];
                format!("a group's corner must be from [0, 0] to {last:?}, not [{column}, {row}]")
            })
        };
        let stop = |numbers: &Vec<f32>| {
            numbers[..].try_into().map_err(|_| "each stop of a path is [columns, rows]".to_string())
        };
        let group = Group {
            block: Block::between(cell(self.from)?, cell(self.to)?),
            path: self.path.iter().map(stop).collect::<Result<_, _>>()?,
            speed: self.speed.unwrap_or(Group::USUAL_SPEED),
        };
        group.fault(earlier).map_or(Ok(group), Err)
    }
}

impl PhaseFile {
    fn read(&self, earlier: &[Phase]) -> Result<Phase, String> {
        let usual = Phase::default();
        let phase = Phase {
            pace: self.pace.unwrap_or(usual.pace),
            fire_every: self.fire_every.unwrap_or(usual.fire_every),
            bolts: self.bolts.unwrap_or(usual.bolts),
            curse: self.curse.map_or(Ok(usual.curse), read_bonus)?,
            regrows: self.regrows.unwrap_or(usual.regrows),
        };
        phase.fault(earlier).map_or(Ok(phase), Err)
    }
}

fn read_bonus(symbol: char) -> Result<Bonus, String> {
    Bonus::from_symbol(symbol).ok_or_else(|| format!("{symbol:?} is not a bonus"))
}

pub(super) fn read(text: &str) -> Result<Pack, PackFault> {
    let mut pack = Pack::default();
    for range in sections::of(text)? {
        let start = range.start;
        read_section(&text[range], &mut pack).map_err(|fault| PackFault {
            line: fault.line.map(|line| line + line_at(text, start) - 1),
            ..fault
        })?;
    }
    if pack.levels.is_empty() {
        return Err(PackFault::of_file(
            "there is no level in it; each begins with a line [[level]]",
        ));
    }
    Ok(pack)
}

/// Adds what `text` holds to `pack`.
fn read_section(text: &str, pack: &mut Pack) -> Result<(), PackFault> {
    let fault = |error: toml::de::Error| match error.span() {
        Some(span) => {
            // Quoted with escapes, since the cause may be invisible: a no-break space, say.
            let line = line_at(text, span.start);
            let typed: String =
                text.lines().nth(line - 1).unwrap_or_default().chars().take(60).collect();
            PackFault::at(line, format!("{}, in {typed:?}", error.message()))
        }
        None => PackFault::of_file(error.message()),
    };
    let table = toml::de::DeTable::parse(text).map_err(fault)?;
    if let Some(format) = table
        .get_ref()
        .get("format")
        .filter(|format| format.get_ref().as_integer().is_some_and(|number| number.as_str() != "1"))
    {
        let cause = format!("this Ringout reads format {FORMAT}; the pack needs a newer Ringout");
        return Err(PackFault::at(line_at(text, format.span().start), cause));
    }
    let file = PackFile::deserialize(toml::de::Deserializer::from(table)).map_err(fault)?;
    if !file.name.is_empty() {
        pack.name = file.name;
    }
    if pack.levels.len() + file.levels.len() > Pack::MAX_LEVELS {
        return Err(PackFault::too_many_levels());
    }
    for level in file.levels {
        pack.levels.push(level.read(text)?);
    }
    Ok(())
}

impl LevelFile {
    fn read(self, text: &str) -> Result<Level, PackFault> {
        let fault = |span: std::ops::Range<usize>, cause: String| {
            PackFault::at(line_at(text, span.start), cause)
        };
        let mut level = Level {
            name: self.name,
            author: self.author,
            hint: self.hint,
            scenery: self.scenery,
            bricks: read_grid(text, &self.bricks, "brick", Brick::from_symbol)?,
            ..Level::default()
        };
        if let Some(bonuses) = &self.bonuses {
            level.bonuses = read_grid(text, bonuses, "bonus", Bonus::from_symbol)?;
        }
        if let Some(surprises) = &self.surprises {
            let symbols = surprises.get_ref().chars().filter(|symbol| !symbol.is_whitespace());
            let bonuses: Result<_, _> = symbols.map(read_bonus).collect();
            level.surprises = bonuses.map_err(|cause| fault(surprises.span(), cause))?;
        }
        level.surprise_percent = match self.surprise_percent {
            Some(percent) if *percent.get_ref() > 100 => {
                return Err(fault(percent.span(), "surprise_percent must be from 0 to 100".into()));
            }
            _ if level.surprises.is_empty() => 0,
            Some(percent) => percent.into_inner() as u8,
            None => Level::USUAL_SURPRISE_PERCENT,
        };
        for (count, force) in self.forces.into_iter().enumerate() {
            let surplus = (count == Force::MAX_PER_LEVEL)
                .then(|| format!("a level may have {count} forces at most"));
            if let Some(cause) = surplus.or_else(|| force.get_ref().fault()) {
                return Err(fault(force.span(), cause));
            }
            level.forces.push(force.into_inner());
        }
        for group in &self.groups {
            let read = group.get_ref().read(&level.groups);
            level.groups.push(read.map_err(|cause| fault(group.span(), cause))?);
        }
        for phase in &self.phases {
            let read = phase.get_ref().read(&level.phases);
            level.phases.push(read.map_err(|cause| fault(phase.span(), cause))?);
        }
        Ok(level)
    }
}

/// Rows may be indented, short or missing; blank lines around the grid do not count.
fn read_grid<T: Copy>(
    text: &str,
    drawn: &Spanned<String>,
    noun: &str,
    read: fn(char) -> Option<T>,
) -> Result<Grid<Option<T>>, PackFault> {
    let mut grid = Grid::from_fn(|_| None);
    let drawing = drawn.get_ref().trim_end();
    let lines = drawing.lines().map(str::trim).enumerate().skip_while(|(_, line)| line.is_empty());
    for (row, (offset, line)) in lines.enumerate() {
        // Counted back from the closing quotes, since TOML may have dropped a line after the opening ones.
        let lines_after = || drawn.get_ref().matches('\n').count() - offset;
        let fault = |cause| {
            PackFault::at(
                line_at(text, drawn.span().end)
                    .saturating_sub(lines_after())
                    .max(line_at(text, drawn.span().start)),
                cause,
            )
        };
        let cells =
            grid.0.get_mut(row).ok_or_else(|| fault(format!("a grid has {ROWS} rows at most")))?;
        for (column, symbol) in line.chars().enumerate() {
            let content = match symbol {
                '.' => None,
                _ if symbol.is_whitespace() => {
                    return Err(fault("a row has a space in it; write . for an empty cell".into()));
                }
                _ => Some(read(symbol).ok_or_else(|| {
                    fault(format!("{symbol:?} in column {} is not a {noun}", column + 1))
                })?),
            };
            let surplus = || {
                fault(format!(
                    "this row has {} cells; a row has {COLUMNS} at most",
                    line.chars().count()
                ))
            };
            *cells.get_mut(column).ok_or_else(surplus)? = content;
        }
    }
    Ok(grid)
}
