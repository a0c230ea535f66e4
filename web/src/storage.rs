//! What a browser keeps: the settings, and the campaign's bests and saved games.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use arcade::RoundResult;
use board::formats::BuiltIn;
use board::{Pack, Replay, Title};
use game::surroundings::{ExportFormat, ExportOutcome, SaveHeaders, Storage, StoredList};
use records::{LevelBest, ReplayHeader, Save, Score, Series, Settings};

use crate::saves;
use crate::web_storage::WebStorage;

const SETTINGS: &str = "ringout settings";
const BEST: &str = "ringout best ";
const NOT_KEPT: &str = "A browser keeps only your settings, your stars and your saved games.";

fn read_best(key: &str) -> Option<Result<LevelBest, String>> {
    let best = serde_json::from_str(&WebStorage::Local.read(key)?);
    Some(best.map_err(|error| format!("A best in this browser is damaged: {error}.")))
}

/// In a browser the game asks only for the settings, the bests and the saves.
pub struct BrowserStorage {
    pub usual: Settings,
}

fn nothing<T>() -> StoredList<T> {
    StoredList { items: Vec::new(), errors: Vec::new() }
}

impl Storage for BrowserStorage {
    fn settings(&self) -> Result<Settings, String> {
        let Some(json) = WebStorage::Local.read(SETTINGS) else { return Ok(self.usual.clone()) };
        let settings = serde_json::from_str(&json).map(Settings::within_ranges);
        settings.map_err(|error| format!("This browser's own are damaged: {error}."))
    }

    fn settings_remarks(&self) -> Option<String> {
        None
    }

    fn change_settings(&mut self, _: &Settings, after: &Settings) -> Result<(), String> {
        WebStorage::Local.write_json(SETTINGS, after)
    }

    fn packs(&self) -> (Vec<Arc<Pack>>, Vec<String>) {
        (vec![BuiltIn::CAMPAIGN.pack().into()], Vec::new())
    }

    fn scores(&self) -> StoredList<Score> {
        nothing()
    }

    fn add_score(&mut self, _: &Score) -> Result<(), String> {
        Err(NOT_KEPT.into())
    }

    fn bests(&self) -> StoredList<LevelBest> {
        let mut list = nothing();
        for key in WebStorage::Local.list_keys(BEST) {
            match read_best(&key) {
                Some(Ok(best)) => list.items.push((key.into(), best)),
                Some(Err(error)) => list.errors.push(error),
                None => {}
            }
        }
        list
    }

    fn add_best(&mut self, new: &LevelBest) -> Result<(), String> {
        let key = format!("{BEST}{}", new.key.digest());
        let best = match read_best(&key) {
            Some(stored) => stored?.improved_by(new.clone()),
            None => new.clone(),
        };
        WebStorage::Local.write_json(&key, &best)
    }

    fn saves(&self) -> SaveHeaders {
        Box::new(saves::list_keys().into_iter().map(|key| {
            let header = saves::read_header(&key);
            (key.into(), header)
        }))
    }

    fn save_count(&self) -> usize {
        saves::list_keys().len()
    }

    fn read_save(&self, path: &Path) -> Result<Save, String> {
        saves::read_save(&path.to_string_lossy())
    }

    fn store_save(&mut self, save: &Save, replaces: Option<&Path>) -> Result<PathBuf, String> {
        let key = saves::write_save(save)?;
        if let Some(replaced) = replaces {
            self.discard_save(replaced);
        }
        Ok(key.into())
    }

    fn discard_save(&mut self, path: &Path) {
        WebStorage::Local.remove(&path.to_string_lossy());
    }

    fn replays(&self, _: usize) -> StoredList<ReplayHeader> {
        nothing()
    }

    fn read_replay(&self, _: &Path) -> Result<(Replay, ReplayHeader), String> {
        Err(NOT_KEPT.into())
    }

    fn store_replay(&mut self, _: &Replay, _: &Title, _: &str) -> Result<PathBuf, String> {
        Err(NOT_KEPT.into())
    }

    fn series(&self, _: usize) -> StoredList<Series> {
        nothing()
    }

    fn begin_export(&mut self, _: ExportFormat, _: Vec<RoundResult>) {}

    fn take_export(&mut self) -> Option<ExportOutcome> {
        Some(ExportOutcome::Failed(NOT_KEPT.into()))
    }
}
