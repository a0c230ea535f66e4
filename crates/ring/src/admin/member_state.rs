use std::time::Duration;

use wire::Instant;

use crate::bulk::DocumentStore;
use crate::deliveries::Deliveries;
use crate::frame::Links;
use crate::{Slot, timers};

/// What the admin knows of a member beyond the roster.
pub(super) struct MemberState {
    /// It has sent this admin a connect request.
    pub is_admitted: bool,
    pub is_in_browser: bool,
    pub presence: Presence,
    /// The links that it has acked.
    pub links: Option<Links>,
    /// The documents on their way to it, and from it.
    pub deliveries: Deliveries,
    pub uploads: DocumentStore,
    /// The first roster that names it.
    pub needs_roster: u32,
    pub absent_since: Option<Instant>,
    pub was_ever_linked: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Presence {
    /// To be linked once it has the roster.
    Arriving,
    Linked,
    /// With no time to probe it at while a probe is on its way.
    Away {
        probe_at: Option<Instant>,
    },
}

impl MemberState {
    /// A member of the ring that a new admin has not heard from yet.
    pub fn inherited(now: Instant, is_in_browser: bool) -> Self {
        Self {
            is_admitted: false,
            is_in_browser,
            presence: Presence::Away { probe_at: Some(now) },
            links: None,
            deliveries: Deliveries::default(),
            uploads: DocumentStore::default(),
            needs_roster: 0,
            absent_since: Some(now),
            was_ever_linked: false,
        }
    }

    pub fn is_ready(&self) -> bool {
        self.presence == Presence::Arriving && self.deliveries.has(Slot::ROSTER, self.needs_roster)
    }

    pub fn is_away(&self) -> bool {
        matches!(self.presence, Presence::Away { .. })
    }

    pub fn has_expired(&self, now: Instant) -> bool {
        self.expires_at().is_some_and(|at| at <= now)
    }

    pub fn excuse(&mut self, gap: Duration) {
        self.absent_since = self.absent_since.map(|since| since + gap);
    }

    /// A vector is on its way to it. Says whether it had been out.
    pub fn confirm_linked(&mut self) -> bool {
        self.was_ever_linked = true;
        self.absent_since.take().is_some()
    }

    pub fn set_away(&mut self, now: Instant) {
        self.presence = Presence::Away { probe_at: Some(now) };
        self.absent_since.get_or_insert(now);
        self.links = None;
        self.deliveries.interrupt();
    }

    /// A browser is, only on the line by which it was admitted.
    pub fn is_reachable(&self) -> bool {
        self.is_admitted || !self.is_in_browser
    }

    pub fn probe_at(&self) -> Option<Instant> {
        match self.presence {
            Presence::Away { probe_at } if self.is_reachable() => probe_at,
            _ => None,
        }
    }

    pub fn expires_at(&self) -> Option<Instant> {
        if self.presence == Presence::Linked {
            return None;
        }
        let kept = if self.is_in_browser { timers::BROWSER_SEAT_KEPT } else { timers::SEAT_KEPT };
        Some(self.absent_since? + kept)
    }
}
