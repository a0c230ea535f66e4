use serde::{Deserialize, Serialize};

use crate::tuning::WIDTH;

/// Steering is in whole numbers, so that a replay stores exactly what was played.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Steer {
    /// A pointer, in quarters of a unit from the left wall.
    To(u16),
    /// Keys or a stick: -100 is hard left, 100 hard right.
    Push(i8),
}

impl Steer {
    pub fn to(x: f32) -> Self {
        Self::To((x.clamp(0.0, WIDTH) * 4.0).round() as u16)
    }

    pub fn push(amount: f32) -> Self {
        Self::Push((amount.clamp(-1.0, 1.0) * 100.0).round() as i8)
    }

    pub fn is_in_range(self) -> bool {
        match self {
            Self::To(quarters) => f32::from(quarters) <= WIDTH * 4.0,
            Self::Push(percent) => (-100..=100).contains(&percent),
        }
    }
}
