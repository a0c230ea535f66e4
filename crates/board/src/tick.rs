use std::ops::{Add, Sub};
use std::time::Duration;

use serde::{Deserialize, Serialize};

pub const TICK_RATE: u32 = 240;
pub const TICK: Duration = Duration::from_nanos(1_000_000_000 / TICK_RATE as u64);
pub(crate) const DT: f32 = 1.0 / TICK_RATE as f32;

/// A moment of a game: the number of steps played.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Tick(pub u32);

/// A span of a game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Ticks(pub u32);

impl Ticks {
    pub const fn seconds(seconds: u32) -> Self {
        Self(seconds.saturating_mul(TICK_RATE))
    }

    pub const fn millis(millis: u32) -> Self {
        Self((millis as u64 * TICK_RATE as u64 / 1000) as u32)
    }

    pub fn of(span: Duration) -> Self {
        Self::millis(span.as_millis().try_into().unwrap_or(u32::MAX))
    }

    pub fn duration(self) -> Duration {
        Tick(self.0).since_start()
    }

    pub fn as_seconds(self) -> f32 {
        self.0 as f32 * DT
    }
}

impl Tick {
    pub fn since_start(self) -> Duration {
        Duration::from_secs(self.0.into()) / TICK_RATE
    }
}

impl Add<Ticks> for Tick {
    type Output = Self;

    fn add(self, span: Ticks) -> Self {
        Self(self.0.saturating_add(span.0))
    }
}

impl Sub for Tick {
    type Output = Ticks;

    /// Zero if `earlier` is in fact later.
    fn sub(self, earlier: Self) -> Ticks {
        Ticks(self.0.saturating_sub(earlier.0))
    }
}
