use std::path::{Path, PathBuf};
use std::sync::Arc;

use arcade::RoomSettings;
use board::{Pack, Skill};
use ring::Token;
use serde::{Deserialize, Serialize};
use wire::{RoomCode, Salt};

use crate::Listen;

/// The room that a host is asked to open.
#[derive(Clone)]
pub struct HostPlan {
    pub listen: Listen,
    pub code: Option<RoomCode>,
    pub settings: RoomSettings,
    pub pack: Arc<Pack>,
    pub max_players: u8,
    /// Never cut the ring into loops.
    pub is_one_ring: bool,
    pub serves_browsers: bool,
    pub bots: Vec<Skill>,
    pub capture: Option<PathBuf>,
    /// Where the results are stored, and the room itself in case of a crash.
    pub files: Option<store::Profile>,
    pub launch_options: LaunchOptions,
}

/// The command-line options that the rest of a [`HostPlan`] does not determine. They serve only to
/// tell whether a command is the one that opened an interrupted room.
#[derive(Clone, Default)]
pub struct LaunchOptions {
    /// None if the seed is random.
    pub seed: Option<u64>,
    pub has_explicit_code: bool,
    pub levels_path: PathBuf,
    pub export_path: Option<PathBuf>,
}

/// What a host stores of itself beside its room.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct HostRecord {
    /// Where it was asked to listen, and the port that it got.
    pub listen: Listen,
    pub port: u16,
    pub code: Option<String>,
    pub salt: Salt,
    pub token: Token,
    /// See [`HostPlan::fingerprint`].
    pub fingerprint: u64,
    /// Every bot that it has made, the first as "Bot 1".
    pub bots: Vec<Skill>,
}

impl HostPlan {
    pub(crate) fn record(&self, port: u16, salt: Salt, token: Token) -> HostRecord {
        HostRecord {
            listen: self.listen,
            port,
            code: self.code.as_ref().map(|code| code.as_str().into()),
            salt,
            token,
            fingerprint: self.fingerprint(),
            bots: Vec::new(),
        }
    }

    /// Equal for two plans from the same command, whose codes and seeds may be random.
    pub(crate) fn fingerprint(&self) -> u64 {
        // Destructured, so that a new field cannot be left out by mistake. `listen` and the code
        // are stored and compared separately.
        let Self {
            listen: _,
            code: _,
            files: _,
            settings,
            pack,
            max_players,
            is_one_ring,
            serves_browsers,
            bots,
            capture,
            launch_options: LaunchOptions { seed, has_explicit_code, levels_path, export_path },
        } = self;
        let settings = RoomSettings { seed: 0, ..settings.clone() };
        let paths = [capture.as_deref(), Some(levels_path.as_path()), export_path.as_deref()];
        let paths = paths.map(|path| path.map(Path::to_string_lossy).map(String::from));
        let options = (max_players, is_one_ring, serves_browsers, bots, seed, has_explicit_code);
        let encoded = wire::encode(&(settings, board::formats::write(pack), options, paths));
        u64::from_be_bytes(wire::digest(&encoded))
    }
}
