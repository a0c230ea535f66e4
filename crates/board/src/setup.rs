use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::tuning::{DifficultyTuning, EASY, HARD, NORMAL, SOLO_BOARD};
use crate::{BoardRules, Bonus, BonusKind, Cell, Grid, Level, Scenery, Tick};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Difficulty {
    Easy,
    #[default]
    Normal,
    Hard,
}

impl Difficulty {
    pub const ALL: [Self; 3] = [Self::Easy, Self::Normal, Self::Hard];

    /// Its name on the command line and in stored files.
    pub fn id(self) -> &'static str {
        match self {
            Self::Easy => "easy",
            Self::Normal => "normal",
            Self::Hard => "hard",
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Easy => "Easy",
            Self::Normal => "Normal",
            Self::Hard => "Hard",
        }
    }

    pub(crate) fn tuning(self) -> &'static DifficultyTuning {
        match self {
            Self::Easy => &EASY,
            Self::Normal => &NORMAL,
            Self::Hard => &HARD,
        }
    }
}

/// Steps of paddle width that even out a match: more for a beginner, fewer for an expert.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Handicap(pub i8);

impl Handicap {
    pub const MOST: i8 = 2;
}

/// All that decides a game, but for the inputs.
#[derive(Clone, Debug, PartialEq)]
pub struct Setup {
    /// The id of the mode that made `rules`. It labels a replay, and decides nothing.
    pub mode_id: Arc<str>,
    pub rules: BoardRules,
    pub difficulty: Difficulty,
    pub handicap: Handicap,
    pub seed: u64,
    pub levels: Arc<[Level]>,
    pub first_level: u16,
    /// What a Mystery is drawn from. A replay keeps its own list, whatever bonuses come later.
    pub mystery_pool: Arc<[Bonus]>,
    pub resume: Option<Box<Checkpoint>>,
}

impl Setup {
    pub const SOLO_ID: &str = "solo";

    pub fn solo(levels: Arc<[Level]>, seed: u64) -> Self {
        Self {
            mode_id: Self::SOLO_ID.into(),
            rules: SOLO_BOARD,
            difficulty: Difficulty::default(),
            handicap: Handicap::default(),
            seed,
            levels,
            first_level: 0,
            mystery_pool: Bonus::RULES.iter().map(|rule| rule.bonus).collect(),
            resume: None,
        }
    }

    /// Whether a board can run on it. One from a file may hold anything.
    pub fn is_valid(&self) -> bool {
        self.rules.is_valid()
            && self.levels.iter().all(Level::is_valid)
            && self.mystery_pool.iter().any(|bonus| bonus.rule().kind == BonusKind::Good)
    }

    pub fn first_lives(&self) -> i8 {
        let [easy, normal, hard] = self.rules.lives;
        match self.difficulty {
            Difficulty::Easy => easy,
            Difficulty::Normal => normal,
            Difficulty::Hard => hard,
        }
    }

    pub fn start(&self) -> Tick {
        self.resume.as_ref().map_or(Tick(0), |checkpoint| checkpoint.tick)
    }

    /// How many of the first levels this game can never reach.
    pub fn skipped_levels(&self) -> usize {
        let first = self.resume.as_ref().map_or(self.first_level, |checkpoint| checkpoint.level);
        if self.rules.goes_round() { 0 } else { self.levels.len().min(first.into()) }
    }

    /// Whether a game at this `stage` plays the level, or passes over it.
    pub(crate) fn is_due(&self, level: &Level, stage: u8) -> bool {
        let Some(guardian_stage) = self.rules.guardian_stage else { return level.is_playable() };
        let is_wanted =
            |level: &Level| level.is_playable() && level.is_guardian() == (stage >= guardian_stage);
        is_wanted(level) || (level.is_playable() && !self.levels.iter().any(is_wanted))
    }

    pub fn scenery(&self, level: u16) -> Scenery {
        match self.level(level).and_then(|level| level.scenery) {
            Some(own) => own,
            None if self.rules.is_in_match => Scenery::of_round(self.seed),
            None => Scenery::of_place(level.into()),
        }
    }

    /// Counted from zero, over all the times that the levels repeat.
    pub fn level(&self, number: u16) -> Option<&Level> {
        self.levels.get(self.index_of_level(number))
    }

    /// Its place among `levels`.
    pub fn index_of_level(&self, number: u16) -> usize {
        match self.rules.goes_round() {
            true => usize::from(number) % self.levels.len().max(1),
            false => number.into(),
        }
    }
}

/// Where a game stood: enough to go on from, with the ball back on the paddle.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Checkpoint {
    pub tick: Tick,
    pub level: u16,
    pub score: u32,
    pub lives: i8,
    pub cleared: u32,
    pub cells: Grid<Cell>,
}
