//! A guardian is a level with eyes. It falls with the last of them, and until then goes through its phases.

use std::ops::RangeInclusive;

use glam::Vec2;
use serde::{Deserialize, Serialize};

use crate::level::out_of_range;
use crate::{Bonus, BonusKind, Ticks};

/// How a guardian fights for one part of its health.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Phase {
    /// What its groups' speeds are multiplied by.
    pub pace: f32,
    /// In seconds.
    pub fire_every: f32,
    /// How many at once, in a fan.
    pub bolts: u8,
    /// What a bolt does to the paddle.
    pub curse: Bonus,
    /// As it begins, the broken bricks of its groups come back.
    pub regrows: bool,
}

impl Default for Phase {
    fn default() -> Self {
        Self { pace: 1.0, fire_every: 4.0, bolts: 1, curse: Bonus::Narrower, regrows: false }
    }
}

impl Phase {
    pub const MAX_PER_LEVEL: usize = 5;
    pub const PACES: RangeInclusive<f32> = 0.5..=2.0;
    pub const INTERVALS: RangeInclusive<f32> = 1.0..=20.0;
    pub const BOLTS: RangeInclusive<u8> = 0..=5;

    /// What is wrong with it, if anything, in a level that has the `earlier` phases.
    pub fn fault(&self, earlier: &[Self]) -> Option<String> {
        if earlier.len() >= Self::MAX_PER_LEVEL {
            return Some(format!("a level may have {} phases at most", Self::MAX_PER_LEVEL));
        }
        let curse = self.curse.rule();
        if curse.kind != BonusKind::Bad {
            return Some(format!("a curse must be a bad bonus, and {} is not", curse.name));
        }
        out_of_range("a phase's pace", self.pace, Self::PACES)
            .or_else(|| out_of_range("a phase's fire_every", self.fire_every, Self::INTERVALS))
            .or_else(|| out_of_range("a phase's bolts", self.bolts, Self::BOLTS))
    }
}

/// A guardian in play.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Guardian {
    /// The hits that its eyes still take.
    pub health: u16,
    pub full_health: u16,
    /// Counted from zero.
    pub phase: u8,
    /// None if this phase does not fire.
    pub next_volley_in: Option<Ticks>,
}

impl Guardian {
    /// The phases share its health equally.
    pub(crate) fn phase_due(&self, phases: usize) -> u8 {
        let lost = usize::from(self.full_health.saturating_sub(self.health));
        (lost * phases / usize::from(self.full_health.max(1))).min(phases.saturating_sub(1)) as u8
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Bolt {
    pub position: Vec2,
    pub velocity: Vec2,
    pub curse: Bonus,
}
