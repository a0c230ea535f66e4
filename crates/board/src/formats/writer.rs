//! Writes our own format.

use std::fmt::{self, Write};

use toml::Value;

use super::native::FORMAT;
use crate::{Force, Grid, Group, Level, Pack, Phase, Title};

/// A grid as lines of symbols, without the empty rows at its foot.
pub fn grid_rows<T>(grid: &Grid<T>, symbol: impl Fn(&T) -> Option<char>) -> Vec<String> {
    let used = grid
        .0
        .iter()
        .rposition(|row| row.iter().any(|cell| symbol(cell).is_some()))
        .map_or(0, |last| last + 1);
    grid.0[..used]
        .iter()
        .map(|row| row.iter().map(|cell| symbol(cell).unwrap_or('.')).collect())
        .collect()
}

pub fn write(pack: &Pack) -> String {
    let mut text = write_heading(&pack.name);
    text.extend(pack.levels.iter().map(write_level));
    text
}

/// What comes before a pack's first level.
pub fn write_heading(name: &Title) -> String {
    format!("format = {FORMAT}\nname = {}\n", Value::from(name.as_str()))
}

pub fn write_level(level: &Level) -> String {
    let mut text = String::new();
    write_keys(&mut text, level)
        .and_then(|()| write_tables(&mut text, level))
        .expect("writing to a string cannot fail");
    text
}

fn write_keys(text: &mut String, level: &Level) -> fmt::Result {
    writeln!(text, "\n[[level]]")?;
    for (key, title) in [("name", &level.name), ("author", &level.author), ("hint", &level.hint)] {
        if !title.is_empty() {
            writeln!(text, "{key} = {}", Value::from(title.as_str()))?;
        }
    }
    if let Some(scenery) = level.scenery {
        writeln!(text, "scenery = {}", Value::try_from(scenery).map_err(|_| fmt::Error)?)?;
    }
    if !level.surprises.is_empty() {
        let symbols: String = level.surprises.iter().map(|bonus| bonus.rule().symbol).collect();
        writeln!(text, "surprises = \"{symbols}\"\nsurprise_percent = {}", level.surprise_percent)?;
    }
    let bricks = grid_rows(&level.bricks, |brick| brick.map(|brick| brick.rule().symbol));
    writeln!(text, "bricks = \"\"\"\n{}\n\"\"\"", bricks.join("\n"))?;
    let bonuses = grid_rows(&level.bonuses, |bonus| bonus.map(|bonus| bonus.rule().symbol));
    if !bonuses.is_empty() {
        writeln!(text, "bonuses = \"\"\"\n{}\n\"\"\"", bonuses.join("\n"))?;
    }
    Ok(())
}

fn write_tables(text: &mut String, level: &Level) -> fmt::Result {
    for &Force { kind, at: [column, row], radius, strength } in &level.forces {
        writeln!(text, "\n[[level.force]]")?;
        writeln!(text, "kind = {}", Value::try_from(kind).map_err(|_| fmt::Error)?)?;
        writeln!(text, "at = [{column}, {row}]\nradius = {radius}\nstrength = {strength}")?;
    }
    for Group { block, path, speed } in &level.groups {
        writeln!(text, "\n[[level.group]]")?;
        for (key, corner) in [("from", block.first()), ("to", block.last())] {
            writeln!(text, "{key} = [{}, {}]", corner.column(), corner.row())?;
        }
        let stops =
            Vec::from_iter(path.iter().map(|[columns, rows]| format!("[{columns}, {rows}]")));
        writeln!(text, "path = [{}]\nspeed = {speed}", stops.join(", "))?;
    }
    for &Phase { pace, fire_every, bolts, curse, regrows } in &level.phases {
        writeln!(text, "\n[[level.phase]]")?;
        writeln!(text, "pace = {pace}\nfire_every = {fire_every}\nbolts = {bolts}")?;
        writeln!(text, "curse = \"{}\"\nregrows = {regrows}", curse.rule().symbol)?;
    }
    Ok(())
}
