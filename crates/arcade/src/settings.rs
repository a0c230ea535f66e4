use std::time::Duration;

use board::{Difficulty, Title};
use serde::{Deserialize, Serialize};

use crate::Mode;
use crate::modes::EVENING;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum StartRule {
    ByHost,
    /// Once this many players are linked and ready.
    At(u8),
    /// Once two or more players are linked, and all are ready.
    AllReady,
}

/// What the host chooses.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RoomSettings {
    pub name: Title,
    /// The modes of a series' rounds, in order and going round.
    pub playlist: Vec<Mode>,
    /// Once a series has begun, its rounds follow each other with nobody to start them.
    pub runs_by_itself: bool,
    /// In the modes that can have them. Fewer than two are none.
    pub teams: u8,
    pub helps_beginners: bool,
    pub difficulty: Difficulty,
    /// In place of each mode's own.
    pub time_limit: Option<Duration>,
    /// The rounds of a series.
    pub rounds: u16,
    pub closes_after_series: bool,
    pub start: StartRule,
    pub seed: u64,
}

impl RoomSettings {
    pub const LONGEST_ROUND: Duration = Duration::from_secs(3600);

    pub fn new(name: &str, seed: u64) -> Self {
        Self {
            name: Title::new(name),
            playlist: vec![Mode::Race],
            runs_by_itself: false,
            teams: 0,
            helps_beginners: true,
            difficulty: Difficulty::Normal,
            time_limit: None,
            rounds: 3,
            closes_after_series: false,
            start: StartRule::ByHost,
            seed,
        }
    }

    /// An evening of every mode, which needs one press of Start.
    pub fn mixed(self) -> Self {
        Self {
            playlist: EVENING.into(),
            rounds: EVENING.len() as u16,
            runs_by_itself: true,
            ..self
        }
    }

    /// Of the round that follows so many of a series.
    pub fn mode_after(&self, rounds_played: u16) -> Mode {
        let place = usize::from(rounds_played).checked_rem(self.playlist.len());
        place.map_or(Mode::Race, |place| self.playlist[place])
    }

    pub fn round_limit(&self, mode: Mode) -> Duration {
        self.time_limit.unwrap_or(mode.rules().time_limit()).min(Self::LONGEST_ROUND)
    }

    /// Of all the rounds of a series that follow so many.
    pub fn limits_after(&self, rounds_played: u16) -> Duration {
        (rounds_played..self.rounds).map(|played| self.round_limit(self.mode_after(played))).sum()
    }
}
