use std::cmp::Reverse;

use board::{Difficulty, Title};
use jiff::Timestamp;
use serde::{Deserialize, Serialize};

/// One finished solo game.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Score {
    pub pack: Title,
    pub difficulty: Difficulty,
    pub player: Title,
    pub score: u32,
    /// The level reached, counted from one.
    pub level: u32,
    pub won: bool,
    pub played_at: Timestamp,
}

impl Score {
    /// The lesser comes first in a list: the higher score, and of equals the earlier.
    pub fn rank(&self) -> impl Ord + use<> {
        (Reverse(self.score), self.played_at)
    }
}

/// Every score, as a table for each pack and difficulty.
pub struct HighScores(Vec<Score>);

impl HighScores {
    /// The length of a table.
    pub const LISTED: usize = 10;

    pub fn new(mut scores: Vec<Score>) -> Self {
        scores.sort_by_key(Score::rank);
        Self(scores)
    }

    /// Best first.
    pub fn table(&self, pack: &Title, difficulty: Difficulty) -> impl Iterator<Item = &Score> {
        let rivals = self
            .0
            .iter()
            .filter(move |score| score.pack == *pack && score.difficulty == difficulty);
        rivals.take(Self::LISTED)
    }

    /// Where a new score would come in its table, counted from one. None if it would not be listed.
    pub fn place_of(&self, new: &Score) -> Option<u8> {
        let ahead =
            self.table(&new.pack, new.difficulty).filter(|old| old.score >= new.score).count();
        (ahead < Self::LISTED).then_some(ahead as u8 + 1)
    }

    /// Those that have a score, by name.
    pub fn packs(&self) -> Vec<Title> {
        let mut packs: Vec<_> = self.0.iter().map(|score| score.pack.clone()).collect();
        packs.sort_by(|a, b| a.as_str().cmp(b.as_str()));
        packs.dedup();
        packs
    }

    pub fn latest(&self) -> Option<&Score> {
        self.0.iter().max_by_key(|score| score.played_at)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn score(pack: &str, score: u32) -> Score {
        Score {
            pack: Title::new(pack),
            difficulty: Difficulty::Normal,
            player: Title::new(""),
            score,
            level: 1,
            won: false,
            played_at: Timestamp::UNIX_EPOCH,
        }
    }

    #[test]
    fn a_new_score_goes_below_its_equals_and_competes_only_within_its_pack() {
        let scores = HighScores::new((1..=12).map(|step| score("A", step * 100)).collect());
        let places = [1300, 1200, 301, 300].map(|points| scores.place_of(&score("A", points)));
        assert_eq!(places, [Some(1), Some(2), Some(10), None]);
        assert_eq!(scores.place_of(&score("B", 1)), Some(1));
    }
}
