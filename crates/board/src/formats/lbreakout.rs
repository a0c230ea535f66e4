//! The sets of LBreakout2 and LBreakoutHD:
//!
//! ```text
//! Version: 1.00      (optional, once)
//! Level:             then a line each for author and title
//! Bricks:            then 18 rows of 14 cells
//! Bonus:             likewise
//! ```

use super::PackFault;
use crate::{Bonus, Brick, COLUMNS, Grid, Level, Pack, ROWS, Title};

const MAX_NOTES: usize = 100;

/// A line and its number.
type Line<'a> = (usize, &'a str);

fn is_keyword(line: &str, keyword: &str) -> bool {
    line.trim_start().starts_with(keyword)
}

fn is_filler(line: &str) -> bool {
    line.trim().is_empty() || is_keyword(line, "#")
}

pub(super) fn recognises(text: &str) -> bool {
    text.lines()
        .find(|line| !is_filler(line))
        .is_some_and(|first| is_keyword(first, "Version:") || is_keyword(first, "Level:"))
}

pub(super) fn read(text: &str, notes: &mut Vec<PackFault>) -> Result<Pack, PackFault> {
    if text.matches("Bricks:").count() > Pack::MAX_LEVELS {
        return Err(PackFault::too_many_levels());
    }
    let mut lines = (1..).zip(text.lines()).peekable();
    let mut levels = Vec::new();
    while let Some((start, line)) =
        lines.find(|(_, line)| !is_filler(line) && !is_keyword(line, "Version:"))
    {
        if !is_keyword(line, "Level:") {
            return Err(PackFault::at(
                start,
                "expected \"Level:\"; the grid before it may have more than 18 rows",
            ));
        }
        // The lines up to a keyword, but no more than could possibly belong there.
        let mut section = |end: &str, most: usize| -> Vec<Line<'_>> {
            std::iter::from_fn(|| lines.next_if(|(_, line)| !is_keyword(line, end)))
                .take(most)
                .collect()
        };
        let heading = section("Bricks:", ROWS);
        let bricks = section("Bonus:", ROWS * 3);
        let bonuses = section("Level:", ROWS * 3);

        let mut titles: Vec<_> = heading.iter().map(|(_, line)| Title::new(line)).collect();
        if titles.len() > 2 {
            titles.retain(|title| !title.is_empty());
        }
        if titles.len() > 2 {
            return Err(PackFault::at(
                start + 3,
                "expected \"Bricks:\" after the author and the title",
            ));
        }
        let name = titles.pop().unwrap_or_default();
        levels.push(Level {
            name,
            author: titles.pop().unwrap_or_default(),
            bricks: read_grid(start, "Bricks:", &bricks, Brick::from_lbreakout, notes)?,
            bonuses: read_grid(start, "Bonus:", &bonuses, Bonus::from_symbol, notes)?,
            ..Level::default()
        });
    }
    if levels.is_empty() {
        return Err(PackFault::of_file("there is no level in it"));
    }
    Ok(Pack { name: Title::default(), levels })
}

/// `section` is the keyword's line and all that follows it.
fn read_grid<T: Copy>(
    level_start: usize,
    keyword: &str,
    section: &[Line<'_>],
    read: fn(char) -> Option<T>,
    notes: &mut Vec<PackFault>,
) -> Result<Grid<Option<T>>, PackFault> {
    let Some((&(start, _), rest)) =
        section.split_first().filter(|((_, first), _)| is_keyword(first, keyword))
    else {
        return Err(PackFault::at(
            level_start,
            format!("the level that begins here has no \"{keyword}\"; is the file cut short?"),
        ));
    };
    let rows = pick_rows(rest).map_err(|count| {
        PackFault::at(start, format!("the grid under \"{keyword}\" has {count} rows, not {ROWS}"))
    })?;
    let indent = common_indent(&rows);
    let mut grid = Grid::from_fn(|_| None);
    for (cells, (number, row)) in grid.0.iter_mut().zip(rows) {
        for (column, symbol) in row
            .chars()
            .skip(indent)
            .enumerate()
            .filter(|&(_, symbol)| symbol != '.' && !symbol.is_whitespace())
        {
            match (cells.get_mut(column), read(symbol)) {
                (Some(cell), Some(content)) => *cell = Some(content),
                _ if notes.len() >= MAX_NOTES => {}
                (Some(_), None) => notes.push(PackFault::at(
                    number,
                    format!("{symbol:?} means nothing under \"{keyword}\"; the cell is empty"),
                )),
                (None, _) => notes.push(PackFault::at(
                    number,
                    format!("{symbol:?} is beyond column {COLUMNS} and is left out"),
                )),
            }
        }
    }
    Ok(grid)
}

/// The 18 lines that are the grid, or how many rows there seem to be. A blank line is a row of
/// empty cells where the count needs it, and otherwise just a blank line.
fn pick_rows<'a>(lines: &[Line<'a>]) -> Result<Vec<Line<'a>>, usize> {
    let written: Vec<_> =
        lines.iter().copied().filter(|(_, line)| !line.trim().is_empty()).collect();
    // A row of stone begins with # as a comment does, but has nothing after its 14th cell.
    let is_after_grid =
        |(_, line): &Line<'_>| is_filler(line) && line.trim().chars().count() != COLUMNS;
    let fits = |rows: &&[Line<'a>]| rows.len() >= ROWS && rows[ROWS..].iter().all(is_after_grid);
    let found = [&written[..], lines].into_iter().find(fits);
    found.map(|rows| rows[..ROWS].to_vec()).ok_or(written.len())
}

/// A space is also an empty cell, so it counts as indentation only where it cannot be one:
/// every row has it, and it is a tab or pushes a row past the last column.
fn common_indent(rows: &[Line<'_>]) -> usize {
    let written = || rows.iter().map(|(_, row)| row.trim_end()).filter(|row| !row.is_empty());
    let indent = written()
        .map(|row| row.chars().take_while(|symbol| symbol.is_whitespace()).count())
        .min()
        .unwrap_or(0);
    let cannot_be_cells =
        written().any(|row| row.starts_with('\t') || row.chars().count() > COLUMNS);
    if cannot_be_cells { indent } else { 0 }
}
