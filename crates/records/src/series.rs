use arcade::{RoundResult, SeriesTable};
use board::Title;
use jiff::Timestamp;

/// The results of one series in a room.
#[derive(Clone, Debug, PartialEq)]
pub struct Series {
    pub room: Title,
    /// When its first result was stored.
    pub played_at: Timestamp,
    /// Oldest first.
    pub rounds: Vec<RoundResult>,
}

impl Series {
    pub fn table(&self) -> SeriesTable {
        SeriesTable::of(&self.rounds)
    }

    pub fn is_provisional(&self) -> bool {
        self.rounds.iter().any(|round| round.is_provisional)
    }
}
