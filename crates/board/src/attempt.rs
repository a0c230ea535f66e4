use serde::{Deserialize, Serialize};

use crate::tuning::LEAST_TALLY;
use crate::{Tick, Ticks};

/// One try at one level, in a game whose levels end with a tally.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Attempt {
    /// It runs only while a ball flies.
    pub time: Ticks,
    pub par: Ticks,
    pub lives_lost: u8,
    pub best_combo: u16,
    pub score_before: u32,
    pub(crate) lives_before: i8,
    /// It went on from a save in mid-level, so its figures are not the whole level's.
    pub is_partial: bool,
    /// A ball is about to end the level, and all but the paddle moves slowly.
    pub is_slowed: bool,
    pub cleared_at: Option<Tick>,
}

/// What a cleared level can earn. Each is earned by itself.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Stars {
    pub cleared: bool,
    pub flawless: bool,
    pub within_par: bool,
}

impl Attempt {
    pub fn stars(&self) -> Stars {
        let cleared = self.cleared_at.is_some();
        let is_whole = cleared && !self.is_partial;
        Stars {
            cleared,
            flawless: is_whole && self.lives_lost == 0,
            within_par: is_whole && self.time <= self.par,
        }
    }

    /// Whether the tally has been up long enough for a launch to end it.
    pub fn may_go_on(&self, now: Tick) -> bool {
        self.cleared_at.is_some_and(|cleared| now - cleared >= LEAST_TALLY)
    }
}

impl Stars {
    pub const MOST: usize = 3;

    pub fn each(self) -> [bool; Self::MOST] {
        [self.cleared, self.flawless, self.within_par]
    }

    pub fn count(self) -> usize {
        self.each().into_iter().filter(|&is_earned| is_earned).count()
    }

    pub fn with(self, other: Self) -> Self {
        Self {
            cleared: self.cleared || other.cleared,
            flawless: self.flawless || other.flawless,
            within_par: self.within_par || other.within_par,
        }
    }
}
