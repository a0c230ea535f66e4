//! `levels check`, `convert` and `solve`.

use std::path::{Path, PathBuf};

use board::formats::ParsedPack;
use board::{BotTrial, Census};
use indicatif::{ProgressBar, ProgressStyle};
use rayon::prelude::*;
use serde_json::json;

use super::Invocation;
use crate::cli::Levels;
use crate::{Fallible, report};

/// Levels are solved so many at a time, and reported in order as each batch ends.
const BATCH: usize = 64;

pub fn run(invocation: &Invocation, job: Levels) -> Fallible {
    match job {
        Levels::Check { packs } => {
            let mut failures = 0;
            for path in &packs {
                let is_read = check(invocation, path);
                failures += usize::from(!is_read);
            }
            count_failures(failures, "could not be read")
        }
        Levels::Convert { pack, out, force } => convert(invocation, &pack, &out, force),
        Levels::Solve { packs, seed } => solve(invocation, &packs, seed),
    }
}

fn count_failures(count: usize, what: &str) -> Fallible {
    match count {
        0 => Ok(()),
        1 => Err(format!("1 pack {what}").into()),
        _ => Err(format!("{count} packs {what}").into()),
    }
}

fn shown(path: &Path) -> String {
    plain::line(&path.to_string_lossy(), usize::MAX)
}

/// Reports a pack that cannot be read, and the notes of one that can.
fn read(invocation: &Invocation, path: &Path) -> Option<ParsedPack> {
    match invocation.profile.find_pack(path) {
        Ok(reading) => {
            for note in &reading.notes {
                report::warn(format!("{}: note: {note}", shown(path)));
            }
            Some(reading)
        }
        Err(error) => {
            let event = json!({"event": "pack", "file": path.to_string_lossy(), "error": error.to_string()});
            invocation.reporter.emit(event, String::new);
            report::warn(error);
            None
        }
    }
}

fn check(invocation: &Invocation, path: &Path) -> bool {
    let Some(ParsedPack { pack, notes, .. }) = read(invocation, path) else { return false };
    let Census { levels, bricks, walls, bonuses } = pack.census();
    let notes: Vec<_> = notes.iter().map(ToString::to_string).collect();
    let event = json!({
        "event": "pack", "file": path.to_string_lossy(), "levels": levels, "bricks": bricks,
        "walls": walls, "bonuses": bonuses, "notes": notes,
    });
    invocation.reporter.emit(event, || {
        let counts = [(levels, "level"), (bricks, "brick"), (walls, "wall"), (bonuses, "bonus")];
        format!(
            "{}: {}",
            shown(path),
            counts.map(|(number, noun)| plain::count(number, noun)).join(", ")
        )
    });
    true
}

fn convert(invocation: &Invocation, path: &Path, out: &Path, force: bool) -> Fallible {
    let Some(ParsedPack { pack, .. }) = read(invocation, path) else {
        return count_failures(1, "could not be read");
    };
    let is_taken = out.metadata().is_ok_and(|file| file.len() > 0);
    if is_taken
        && !force
        && !std::fs::read(out).is_ok_and(|bytes| bytes == board::formats::write(&pack).as_bytes())
    {
        return Err(format!(
            "{} exists already; choose another name, or add --force to replace it",
            shown(out)
        )
        .into());
    }
    store::packs::write(out, &pack)?;
    count_failures(usize::from(!check(invocation, out)), "could not be read back")
}

fn solve(invocation: &Invocation, paths: &[PathBuf], seed: u64) -> Fallible {
    let packs: Vec<_> =
        paths.iter().filter_map(|path| Some((path, read(invocation, path)?.pack))).collect();
    let numbered = packs.iter().flat_map(|(path, pack)| {
        pack.levels.iter().zip(1u32..).map(move |(level, number)| (*path, number, level))
    });
    let levels: Vec<_> = numbered.filter(|(.., level)| level.is_playable()).collect();
    let progress = ProgressBar::new(levels.len() as u64)
        .with_style(ProgressStyle::with_template("{wide_bar} {pos}/{len} levels, {eta} to go")?);
    let (mut cleared, mut stuck) = (0, 0);
    for batch in levels.chunks(BATCH) {
        let trials: Vec<_> = batch
            .par_iter()
            .map(|(.., level)| BotTrial::of(level, seed))
            .inspect(|_| progress.inc(1))
            .collect();
        progress.suspend(|| {
            for ((path, number, level), trial) in batch.iter().zip(&trials) {
                let more = json!({
                    "file": path.to_string_lossy(), "level": number, "name": level.name,
                    "bricks_left": trial.bricks_left, "struck": trial.struck,
                });
                let prefix = format!("{}, level {number} ({}): ", shown(path), level.name);
                invocation.reporter.game_ended(&trial.outcome, more, &prefix);
            }
        });
        cleared += trials.iter().filter(|trial| trial.outcome.won).count();
        stuck += trials.iter().filter(|trial| trial.is_stuck).count();
    }
    progress.finish_and_clear();
    report::warn(format!("the bot cleared {cleared} of {}", plain::count(levels.len(), "level")));
    if stuck > 0 {
        return Err(format!("{stuck} levels had not ended after 30 minutes of play").into());
    }
    count_failures(paths.len() - packs.len(), "could not be read")
}
