//! A board's position on the match clock. It counts the board's own ticks and follows only the
//! admin's confirmed scenes, so that no error of this device's clock can enter it.

use std::time::Duration;

use board::{Table, Ticks};
use wire::Instant;

use crate::Stage;
use crate::scene::Scene;
use crate::timers::{MAX_BOARD_LAG, MIN_ABSENCE, TALLY_DELAY};

pub(super) struct BoardClock {
    round_limit: Duration,
    /// Match time during which the board did not tick.
    skipped: Duration,
    /// The last confirmed scene that was handled, and its sequence number.
    confirmed: (Scene, u64),
    /// When the last absence ended.
    returned_at: Option<Instant>,
}

/// What a confirmed scene has shown.
pub(super) struct Confirmation {
    /// The match time that the board has just skipped.
    pub skipped: Duration,
    pub ends_absence: bool,
}

impl BoardClock {
    pub fn new(round_limit: Duration) -> Self {
        Self {
            round_limit,
            skipped: Duration::ZERO,
            confirmed: Default::default(),
            returned_at: None,
        }
    }

    pub fn get_board_time(&self, table: &Table) -> Duration {
        let played = table.world().map_or(Duration::ZERO, |world| world.tick.since_start());
        (played + self.skipped).min(self.round_limit)
    }

    pub fn get_confirmed_time(&self) -> Duration {
        self.confirmed.0.clock().min(self.round_limit)
    }

    pub fn is_stop_confirmed(&self) -> bool {
        let (scene, sequence) = self.confirmed;
        scene.clock() >= self.round_limit
            || (sequence > 0 && matches!(scene.stage, Stage::Finishing | Stage::Lobby))
    }

    /// Whether deeds that waited through an absence may still be on their way. `newest` may be a
    /// scene that [`catch_up`](Self::catch_up) has not had yet.
    pub fn is_returning(&self, now: Instant, newest: Option<Scene>) -> bool {
        newest.is_some_and(|scene| self.is_after_absence(scene))
            || self.returned_at.is_some_and(|at| now - at < TALLY_DELAY)
    }

    fn is_after_absence(&self, scene: Scene) -> bool {
        scene.clock() >= self.confirmed.0.clock() + MIN_ABSENCE
    }

    /// Brings the board up to a confirmed scene. With `plays_out` it plays the missing time with nobody
    /// at the paddle, and otherwise skips it. `None` if that scene has been handled.
    pub fn catch_up(
        &mut self,
        now: Instant,
        confirmed: (Scene, u64),
        plays_out: bool,
        table: &mut Table,
    ) -> Option<Confirmation> {
        if confirmed.1 == self.confirmed.1 {
            return None;
        }
        let ends_absence = self.is_after_absence(confirmed.0);
        if ends_absence {
            self.returned_at = Some(now);
        }
        self.confirmed = confirmed;
        let lag = self.get_confirmed_time().saturating_sub(self.get_board_time(table));
        let mut skipped = Duration::ZERO;
        if !plays_out || (lag <= MAX_BOARD_LAG && self.get_confirmed_time() == self.round_limit) {
            skipped = lag;
        } else if lag > MAX_BOARD_LAG {
            table.play_unattended(Ticks::of(lag));
        }
        self.skipped += skipped;
        Some(Confirmation { skipped, ends_absence })
    }
}
