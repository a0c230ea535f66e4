//! A replay is a header that every version can read, and a recording that only its own rules can play.

mod format_1;
mod recording;

use std::path::{Path, PathBuf};

use board::{RULES_VERSION, Replay, Title};
use jiff::Timestamp;
use records::ReplayHeader;
use serde::{Deserialize, Serialize};

use self::recording::Recording;
use crate::files::{FileFormat, about, damaged};
use crate::{Error, Listing, Problem, Profile};

const FORMAT: FileFormat = FileFormat(2);
const FOLDER: &str = "replays";

#[derive(Serialize, Deserialize)]
pub struct ReplayFile {
    #[serde(flatten)]
    pub header: ReplayHeader,
    /// Read only when it is wanted, so that the header shows whatever the rules.
    recording: serde_json::Value,
    #[serde(skip)]
    path: PathBuf,
}

impl ReplayFile {
    pub fn read(path: &Path) -> Result<Self, Error> {
        FORMAT.read_json(path).map(|file| Self { path: path.into(), ..file })
    }

    /// Its outcome is what the header claims, for the caller to verify.
    pub fn replay(&self) -> Result<Replay, Error> {
        about(&self.path, || {
            self.check_rules()?;
            let recording = match self.recording.as_str() {
                Some(base64) => format_1::migrate(base64)?,
                None => Recording::deserialize(&self.recording).map_err(damaged)?,
            };
            let replay = recording.into_replay(&self.header)?;
            if replay.is_valid() {
                Ok(replay)
            } else {
                Err(damaged("it is beyond the limits of a game"))
            }
        })
    }

    fn check_rules(&self) -> Result<(), Problem> {
        let ReplayHeader { rules, won, score, level, .. } = self.header;
        if rules == RULES_VERSION {
            return Ok(());
        }
        let result = if won { "won" } else { "ended" };
        Err(Problem::Refused(format!(
            "this game {result} on level {level} with {score} points. It was played under rules \
             version {rules}, and this Ringout has version {RULES_VERSION}, where the same inputs \
             would give another game; so it cannot be played back"
        )))
    }
}

impl Profile {
    /// A failed write is retried in the background.
    pub fn store_replay(
        &self,
        replay: &Replay,
        pack: &Title,
        player: &str,
    ) -> Result<PathBuf, Error> {
        let path = self.new_file(FOLDER);
        let header = ReplayHeader::of(replay, pack, player, Timestamp::now());
        let recording = Recording::of(&replay.setup, &replay.inputs);
        let recording = about(&path, || serde_json::to_value(recording).map_err(damaged))?;
        let (key, file) =
            (path.display().to_string(), ReplayFile { header, recording, path: path.clone() });
        self.get_retry_queue()
            .write(key, "a replay", move || FORMAT.write_json(&file.path, &file))?;
        Ok(path)
    }

    /// Newest first.
    pub fn replays(&self, most: usize) -> Listing<ReplayHeader> {
        self.files(FOLDER).take(most).map(|path| (path.clone(), FORMAT.read_json(&path))).collect()
    }
}
