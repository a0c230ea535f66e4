//! The fuses of a round with tokens. They follow from the match clock, so no message can be late for one.

use std::time::Duration;

use board::tuning::{BETWEEN_FUSES, FIRST_FUSE, FIRST_FUSE_AT, FUSE_SHORTENING, SHORTEST_FUSE};

/// In a round that is shorter than this, all of a fuse's times shrink with it.
const FULL_LENGTH_ROUND: Duration = Duration::from_secs(60);
const LEAST_SCALE: f32 = 0.05;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Fuse {
    /// Counted from zero.
    pub number: u16,
    pub lit_at: Duration,
    pub ends_at: Duration,
    scale: f32,
}

impl Fuse {
    /// The one that is burning at `clock`, or else the next.
    pub fn at(clock: Duration, round_limit: Duration) -> Self {
        let scale = round_limit.div_duration_f32(FULL_LENGTH_ROUND).clamp(LEAST_SCALE, 1.0);
        let mut fuse = Self::lit(0, FIRST_FUSE_AT.mul_f32(scale), scale);
        while fuse.ends_at <= clock.min(round_limit) {
            fuse = fuse.next();
        }
        fuse
    }

    fn lit(number: u16, lit_at: Duration, scale: f32) -> Self {
        let length = FIRST_FUSE.saturating_sub(FUSE_SHORTENING * number.into()).max(SHORTEST_FUSE);
        Self { number, lit_at, ends_at: lit_at + length.mul_f32(scale), scale }
    }

    pub(crate) fn next(self) -> Self {
        Self::lit(
            self.number.saturating_add(1),
            self.ends_at + BETWEEN_FUSES.mul_f32(self.scale),
            self.scale,
        )
    }

    pub fn length(self) -> Duration {
        self.ends_at - self.lit_at
    }

    /// Nothing until it is lit.
    pub fn left_at(self, clock: Duration) -> Option<Duration> {
        (clock >= self.lit_at).then(|| self.ends_at.saturating_sub(clock))
    }
}
