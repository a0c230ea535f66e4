//! A solo game left halfway. It is stored in the level format's own symbols and holds its pack, so
//! it outlives a change of the rules, and a change of the pack's file.

use std::path::{Path, PathBuf};

use board::{Checkpoint, Difficulty, Pack, Setup, Tick, Ticks, Title, formats};
use records::{Save, SaveHeader};
use serde::{Deserialize, Serialize};

use crate::cells::StoredCells;
use crate::files::{FileFormat, about, damaged};
use crate::{Error, Profile};

const FORMAT: FileFormat = FileFormat(1);
const FOLDER: &str = "saves";

#[derive(Serialize, Deserialize)]
struct SaveFile {
    /// Spares a list the reading of each pack. The saves of 0.1.0 lack it.
    #[serde(default)]
    pack_name: Option<Title>,
    difficulty: Difficulty,
    seed: u64,
    /// Counted from one.
    level: u16,
    score: u32,
    lives: i8,
    bricks_cleared: u32,
    millis_played: u32,
    #[serde(flatten)]
    cells: StoredCells,
    pack: String,
}

pub fn read_save(path: &Path) -> Result<Save, Error> {
    let file: SaveFile = FORMAT.read_json(path)?;
    about(path, || {
        let pack = formats::read(file.pack.as_bytes(), "").map_err(damaged)?.pack;
        let cells = file.cells.to_grid();
        let level = file
            .level
            .checked_sub(1)
            .filter(|&level| usize::from(level) < pack.levels.len())
            .ok_or_else(|| damaged("no such level"))?;
        let tick = Tick(0) + Ticks::millis(file.millis_played);
        let checkpoint = Checkpoint {
            tick,
            level,
            score: file.score,
            lives: file.lives,
            cleared: file.bricks_cleared,
            cells,
        };
        let setup =
            Setup { difficulty: file.difficulty, ..Setup::solo(pack.levels.into(), file.seed) };
        Ok(Save::new(pack.name, &setup, checkpoint))
    })
}

fn read_header(path: &Path) -> Result<SaveHeader, Error> {
    let SaveFile { pack_name, difficulty, level, score, .. } = FORMAT.read_json(path)?;
    let pack_name = match pack_name {
        Some(name) => name,
        None => read_save(path)?.pack_name,
    };
    let modified = path.metadata().and_then(|file| file.modified()).ok();
    let saved_at = modified.and_then(|time| time.try_into().ok());
    Ok(SaveHeader { pack_name, difficulty, level, score, saved_at })
}

impl Profile {
    /// Stores `save` as the newest, and only then removes the one that it `replaces`.
    pub fn store_save(&self, save: &Save, replaces: Option<&Path>) -> Result<PathBuf, Error> {
        let path = self.new_file(FOLDER);
        let at = about(&path, || save.checkpoint().ok_or_else(|| damaged("no game to save")))?;
        let file = SaveFile {
            pack_name: Some(save.pack_name.clone()),
            difficulty: save.setup.difficulty,
            seed: save.setup.seed,
            level: at.level.saturating_add(1),
            score: at.score,
            lives: at.lives,
            bricks_cleared: at.cleared,
            millis_played: (at.tick.since_start().as_secs_f64() * 1000.0).ceil() as u32,
            cells: StoredCells::of(&at.cells),
            pack: formats::write(&Pack {
                name: save.pack_name.clone(),
                levels: save.setup.levels.to_vec(),
            }),
        };
        FORMAT.write_json(&path, &file)?;
        if let Some(replaced) = replaces {
            Self::discard_save(replaced);
        }
        Ok(path)
    }

    /// For a game that has been played on. Another copy of the game may have been quicker.
    pub fn discard_save(path: &Path) {
        _ = std::fs::remove_file(path);
    }

    /// Newest first. Each is read only when it is asked for.
    pub fn saves(&self) -> impl Iterator<Item = (PathBuf, Result<SaveHeader, Error>)> + use<> {
        self.files(FOLDER).map(|path| (path.clone(), read_header(&path)))
    }

    pub fn save_count(&self) -> usize {
        self.files(FOLDER).count()
    }
}
