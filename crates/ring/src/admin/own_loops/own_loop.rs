//! One station's own loop: from the admin to it, and straight back.

use std::collections::VecDeque;
use std::time::Duration;

use wire::Instant;

use super::link_record::LinkRecord;
use crate::admin::carrier::{Bookmarks, Manifest};
use crate::{Epoch, Lap, Seat, timers};

/// Laps that may be under way beyond those that the distance itself holds.
const WINDOW: usize = 2;
/// A lap stops filling the window once it has taken twice the usual, and this.
const LATE: Duration = Duration::from_millis(10);
const MAX_UNDER_WAY: usize = 128;
/// On a long path the laps are spaced out, so that none is evicted before it can return.
const MAX_LAPS_PER_ROUND_TRIP: u32 = 64;

/// It needs no repair. Laps leave at the pace, several at once on a long path, and the news of one
/// that never returns goes with a later one.
pub(super) struct OwnLoop {
    pub epoch: Epoch,
    pub link: LinkRecord,
    pub bookmarks: Bookmarks,
    /// The authors whose state its station wants first.
    pub focus: Vec<Seat>,
    lap: Lap,
    /// Oldest first.
    under_way: VecDeque<Flight>,
    /// Since when, and how often, vectors have left with none coming back.
    unanswered: Option<(Instant, u32)>,
    losses: u8,
    last_round_trip: Duration,
}

struct Flight {
    lap: Lap,
    left_at: Instant,
    manifest: Manifest,
}

/// What a returning vector has shown.
pub(super) struct Homecoming {
    pub left_at: Instant,
    /// When each lap left that it has overtaken.
    pub lost: Vec<Instant>,
    /// Since when the station had been silent.
    pub unanswered_since: Instant,
}

impl OwnLoop {
    /// Its laps count on from `after`, which must not be behind any that the station has seen.
    pub fn new(epoch: Epoch, after: Lap) -> Self {
        Self {
            epoch,
            link: LinkRecord::default(),
            bookmarks: Bookmarks::default(),
            focus: Vec::new(),
            lap: after,
            under_way: VecDeque::new(),
            unanswered: None,
            losses: 0,
            last_round_trip: Duration::ZERO,
        }
    }

    pub fn next_lap(&self) -> Lap {
        Lap(self.lap.0.saturating_add(1))
    }

    /// Changes with each lap that is lost.
    pub fn losses(&self) -> u8 {
        self.losses
    }

    pub fn last_round_trip(&self) -> Duration {
        self.last_round_trip
    }

    /// More would only wait in some queue, and be stale when they left it.
    pub fn is_window_full(&self, now: Instant, period: Duration, round_trip: Duration) -> bool {
        let is_timely = |flight: &&Flight| now - flight.left_at < round_trip * 2 + LATE;
        let timely = self.under_way.iter().rev().take_while(is_timely).count();
        if timely < WINDOW {
            return false;
        }
        let distance = self.link.least_round_trip(now).unwrap_or(round_trip);
        timely - WINDOW >= distance.div_duration_f64(period) as usize
    }

    pub fn is_launch_too_soon(&self, now: Instant, round_trip: Duration) -> bool {
        let newest = self.under_way.back();
        newest.is_some_and(|flight| now - flight.left_at < round_trip / MAX_LAPS_PER_ROUND_TRIP)
    }

    pub fn has_completed_a_lap(&self) -> bool {
        !self.last_round_trip.is_zero()
    }

    pub fn launch(&mut self, now: Instant, manifest: Manifest) {
        if self.under_way.len() >= MAX_UNDER_WAY {
            self.give_up_oldest();
        }
        self.lap = self.next_lap();
        self.under_way.push_back(Flight { lap: self.lap, left_at: now, manifest });
        self.unanswered.get_or_insert((now, 0)).1 += 1;
    }

    fn give_up_oldest(&mut self) -> Option<Instant> {
        let flight = self.under_way.pop_front()?;
        self.bookmarks.rewind(&flight.manifest);
        self.losses = self.losses.wrapping_add(1);
        Some(flight.left_at)
    }

    /// None if `lap` is not under way.
    pub fn come_home(&mut self, now: Instant, lap: Lap, was_read: bool) -> Option<Homecoming> {
        let overtaken = self.under_way.iter().position(|flight| flight.lap == lap)?;
        let lost = (0..overtaken).filter_map(|_| self.give_up_oldest()).collect();
        let Flight { left_at, manifest, .. } = self.under_way.pop_front()?;
        if !was_read {
            self.bookmarks.rewind(&manifest);
        }
        self.last_round_trip = now - left_at;
        let unanswered_since = self.unanswered.take().map_or(now, |(since, _)| since);
        Some(Homecoming { left_at, lost, unanswered_since })
    }

    pub fn unanswered_since(&self) -> Option<Instant> {
        self.unanswered.map(|(since, _)| since)
    }

    /// Since when it has been silent, once it has had enough chances to answer.
    pub fn silent_since(&self) -> Option<Instant> {
        let (since, laps) = self.unanswered?;
        (laps >= timers::LAPS_BEFORE_AWAY).then_some(since)
    }

    /// The admin has slept, so what was under way says nothing of the station.
    pub fn excuse(&mut self) {
        while self.give_up_oldest().is_some() {}
        self.unanswered = None;
    }
}
