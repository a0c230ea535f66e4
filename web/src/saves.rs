//! Unfinished campaign games, one `localStorage` entry each. An entry names its level and omits the
//! pack, which would soon fill the browser's quota.

use board::formats::BuiltIn;
use board::{Checkpoint, Difficulty, Setup, Title};
use js_sys::Date;
use records::{Save, SaveHeader};
use serde::{Deserialize, Serialize};

use crate::browser::entropy;
use crate::web_storage::WebStorage;

const KEY_PREFIX: &str = "ringout save ";

#[derive(Serialize, Deserialize)]
struct StoredSave {
    difficulty: Difficulty,
    seed: u64,
    /// Finds the level again in a release whose campaign has another order.
    level_name: Title,
    checkpoint: Checkpoint,
}

/// Newest first.
pub fn list_keys() -> Vec<String> {
    let mut keys = WebStorage::Local.list_keys(KEY_PREFIX);
    keys.sort_by(|first, second| second.cmp(first));
    keys
}

/// Returns the key of the new entry.
pub fn write_save(save: &Save) -> Result<String, String> {
    let checkpoint = save.checkpoint().ok_or("The game has no checkpoint.")?;
    let level = save.setup.level(checkpoint.level).ok_or("The game has no such level.")?;
    let stored = StoredSave {
        difficulty: save.setup.difficulty,
        seed: save.setup.seed,
        level_name: level.name.clone(),
        checkpoint: checkpoint.clone(),
    };
    let (millis, nonce) = (Date::now() as u64, u32::from_be_bytes(entropy().draw()));
    let key = format!("{KEY_PREFIX}{millis:015}-{nonce:08x}");
    WebStorage::Local.write_json(&key, &stored)?;
    Ok(key)
}

pub fn read_save(key: &str) -> Result<Save, String> {
    let json = WebStorage::Local.read(key).ok_or("Another tab has continued it.")?;
    let stored: StoredSave =
        serde_json::from_str(&json).map_err(|error| format!("It is damaged: {error}."))?;
    let pack = BuiltIn::CAMPAIGN.pack();
    let level_index = pack.levels.iter().position(|level| level.name == stored.level_name);
    let level_index = level_index
        .ok_or_else(|| format!("This campaign has no level \"{}\".", stored.level_name))?;
    let setup =
        Setup { difficulty: stored.difficulty, ..Setup::solo(pack.levels.into(), stored.seed) };
    Ok(Save::new(pack.name, &setup, Checkpoint { level: level_index as u16, ..stored.checkpoint }))
}

pub fn read_header(key: &str) -> Result<SaveHeader, String> {
    let save = read_save(key)?;
    let checkpoint = save.checkpoint().ok_or("The game has no checkpoint.")?;
    Ok(SaveHeader {
        pack_name: save.pack_name.clone(),
        difficulty: save.setup.difficulty,
        level: checkpoint.level + 1,
        score: checkpoint.score,
        saved_at: None,
    })
}
