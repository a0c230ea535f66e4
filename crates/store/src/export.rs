//! A room's results, for a spreadsheet or a program. No export replaces a file unasked.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use arcade::{Mode, Progress, RoundResult, SeriesTable, Standing, Team, keep_best};
use serde::Serialize;

use crate::files::{MAX_STORED, about, damaged, draft, read_limited, write_if_free};
use crate::{Error, Problem, numbered_names, write_atomically};

#[derive(Serialize)]
struct Row {
    round: u32,
    mode: Mode,
    place: u8,
    name: String,
    score: u32,
    points: u8,
    /// When the player finished, or went out.
    seconds: Option<f64>,
    knockouts: u8,
    left: bool,
    team_won: Option<bool>,
    absent: bool,
    provisional: bool,
    team: Option<Team>,
    /// Of the series, up to and including this round.
    series_points: u32,
    series_place: u8,
    bot: bool,
}

/// Writes `results` to `path` or, if that is taken, to the next free name. Returns the name used.
/// The file's ending chooses the format.
pub fn write_new(path: &Path, results: &[RoundResult]) -> Result<PathBuf, Error> {
    write_to_free_name(path, &render(path, results)?)
}

/// For a file that the user has agreed to replace.
pub fn replace(path: &Path, results: &[RoundResult]) -> Result<(), Error> {
    write_atomically(path, &render(path, results)?)
}

pub fn has_known_ending(path: &Path) -> bool {
    is_csv(path).is_ok()
}

/// Refuses a name that is taken, or to which nothing could be written.
pub fn check_new(path: &Path) -> Result<(), Error> {
    if path.metadata().is_ok_and(|existing| existing.is_file() && existing.len() > 0) {
        return about(path, || {
            Err(Problem::Refused("it exists already; choose another name".into()))
        });
    }
    check_writable(path)
}

fn check_writable(path: &Path) -> Result<(), Error> {
    about(path, || {
        is_csv(path)?;
        // One byte, since a full disk may still have room for an empty file.
        draft(path, b"\n").map(drop)
    })
}

/// A file that is kept up to date as rounds end.
pub struct RunningExport {
    path: PathBuf,
    results: BTreeMap<u32, RoundResult>,
    /// Of what this export last put at `path`. Anything else there is somebody else's.
    written: Option<blake3::Hash>,
}

impl RunningExport {
    pub fn begin(path: &Path) -> Result<Self, Error> {
        check_new(path)?;
        Ok(Self { path: path.into(), results: BTreeMap::new(), written: None })
    }

    /// For a room that is resumed. The file may be there already, from before the interruption.
    pub fn resume(path: &Path) -> Result<Self, Error> {
        check_writable(path)?;
        Ok(Self { path: path.into(), results: BTreeMap::new(), written: None })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn add(&mut self, result: RoundResult) {
        keep_best(&mut self.results, result);
    }

    /// Writes all that has been added. If the file has become somebody else's, the export moves to
    /// the next free name.
    pub fn write(&mut self) -> Result<(), Error> {
        if self.results.is_empty() {
            return Ok(());
        }
        let bytes = render(&self.path, self.results.values())?;
        match read_limited(&self.path, MAX_STORED) {
            Ok(present) if present == bytes => {}
            Ok(present) if self.is_ours(&present, &bytes) => write_atomically(&self.path, &bytes)?,
            _ => self.path = write_to_free_name(&self.path, &bytes)?,
        }
        self.written = Some(blake3::hash(&bytes));
        Ok(())
    }

    /// It is what was written last, or else has nothing that the `next` does not begin with.
    fn is_ours(&self, present: &[u8], next: &[u8]) -> bool {
        self.written == Some(blake3::hash(present))
            || next.starts_with(present.strip_suffix(b"\n]").unwrap_or(present))
    }
}

fn write_to_free_name(path: &Path, bytes: &[u8]) -> Result<PathBuf, Error> {
    for name in numbered_names(path) {
        if write_if_free(&name, bytes)? {
            return Ok(name);
        }
    }
    about(path, || Err(Problem::Refused("every name like it is taken".into())))
}

fn render<'a>(
    path: &Path,
    results: impl IntoIterator<Item = &'a RoundResult>,
) -> Result<Vec<u8>, Error> {
    let (mut rows, mut series, mut table) = (Vec::new(), 0, SeriesTable::default());
    for result in results {
        if std::mem::replace(&mut series, result.series) != result.series {
            table = SeriesTable::default();
        }
        table.add(result);
        rows.extend(result.standings.iter().map(|standing| row(result, standing, &table)));
    }
    about(path, || match is_csv(path)? {
        true => csv(rows.into_iter()).map_err(damaged),
        false => serde_json::to_vec_pretty(&rows).map_err(damaged),
    })
}

fn row(result: &RoundResult, standing: &Standing, table: &SeriesTable) -> Row {
    Row {
        round: result.number,
        mode: result.mode,
        place: standing.place,
        name: standing.name.to_string(),
        score: standing.score,
        points: standing.points,
        seconds: match standing.progress {
            Progress::Won { at_millis } | Progress::Out { at_millis, .. } => {
                Some(f64::from(at_millis) / 1000.0)
            }
            _ => None,
        },
        knockouts: standing.knockouts,
        left: standing.has_left,
        team_won: result.team_won,
        absent: standing.was_absent(),
        provisional: result.is_provisional,
        team: standing.team,
        series_points: table.points(standing.identity),
        series_place: table.row(standing.identity).map_or(0, |row| row.place),
        bot: standing.is_bot,
    }
}

fn is_csv(path: &Path) -> Result<bool, Problem> {
    match path.extension().map(|ending| ending.to_ascii_lowercase()) {
        Some(ending) if ending == "csv" || ending == "json" => Ok(ending == "csv"),
        _ => Err(Problem::Refused("the name must end in .csv or .json".into())),
    }
}

fn csv(rows: impl Iterator<Item = Row>) -> csv::Result<Vec<u8>> {
    // Without the byte-order mark, Excel garbles every name that is not ASCII.
    let mut writer = csv::WriterBuilder::new()
        .quote_style(csv::QuoteStyle::NonNumeric)
        .from_writer("\u{feff}".as_bytes().to_vec());
    for mut row in rows {
        if row.name.starts_with(['=', '+', '-', '@']) {
            row.name.insert(0, '\'');
        }
        writer.serialize(row)?;
    }
    writer.into_inner().map_err(|error| error.into_error().into())
}
