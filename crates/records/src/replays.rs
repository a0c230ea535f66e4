use arcade::Mode;
use board::{Difficulty, Outcome, RULES_VERSION, Replay, Setup, Tick, Title};
use jiff::Timestamp;
use serde::{Deserialize, Serialize};

/// What every version can read of a replay.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ReplayHeader {
    pub rules: u16,
    pub played_at: Timestamp,
    pub pack: Title,
    pub player: Title,
    /// A mode's id, or `solo`.
    pub mode: String,
    pub difficulty: Difficulty,
    pub won: bool,
    pub score: u32,
    /// The level reached, counted from one.
    pub level: u32,
    pub ticks: u32,
    pub checksum: u32,
}

impl ReplayHeader {
    pub fn of(replay: &Replay, pack: &Title, player: &str, played_at: Timestamp) -> Self {
        let Replay { setup, outcome, .. } = replay;
        Self {
            rules: RULES_VERSION,
            played_at,
            pack: pack.clone(),
            player: Title::new(player),
            mode: setup.mode_id.to_string(),
            difficulty: setup.difficulty,
            won: outcome.won,
            score: outcome.score,
            level: u32::from(outcome.level) + 1,
            ticks: outcome.ticks.0,
            checksum: outcome.checksum,
        }
    }

    /// What the replay claims.
    pub fn outcome(&self) -> Outcome {
        let Self { won, score, level, ticks, checksum, .. } = *self;
        Outcome { won, score, level: level.saturating_sub(1) as u16, ticks: Tick(ticks), checksum }
    }

    /// A replay plays without its mode, so that may be one that this version does not have.
    pub fn mode_name(&self) -> Title {
        Title::new(match Mode::from_id(&self.mode) {
            Some(mode) => mode.name(),
            None if self.mode == Setup::SOLO_ID => "Solo",
            None => &self.mode,
        })
    }
}
