//! Publishes the roster and the journal once they have changed, but not too often.

use std::time::Duration;

use wire::{Instant, earliest};

use crate::health::{Incident, RepairPhase};
use crate::station::Station;
use crate::vector::LabStyle;
use crate::{Seat, Slot, timers};

/// The admin's only way to the journal, which is for dashboards: it writes there, and never reads.
#[derive(Default)]
pub(super) struct Publisher {
    roster: Throttle,
    journal: Throttle,
}

impl Publisher {
    pub fn roster_edited(&mut self, station: &mut Station) {
        self.roster.has_changed = true;
        station.roster_changed();
    }

    pub fn has_unpublished_roster(&self) -> bool {
        self.roster.has_changed
    }

    pub fn log(&mut self, now: Instant, station: &mut Station, incident: Incident) {
        tracing::info!("{incident}");
        station.monitor.journal.add(now, incident);
        self.journal.has_changed = true;
    }

    pub fn show_style(&mut self, station: &mut Station, style: LabStyle) {
        station.monitor.journal.style = style;
        self.journal.has_changed = true;
    }

    pub fn show_held_as_one(&mut self, station: &mut Station, is_held: bool) {
        self.journal.has_changed |= station.monitor.journal.is_held_as_one != is_held;
        station.monitor.journal.is_held_as_one = is_held;
    }

    /// A vector at full speed is not worth following.
    pub fn show_holder(&mut self, station: &mut Station, holder: Seat, style: LabStyle) {
        station.monitor.journal.holder = Some(holder);
        self.journal.has_changed |= style.is_tracked();
    }

    pub fn show_repair(&mut self, station: &mut Station, phase: Option<RepairPhase>) {
        self.journal.has_changed |= station.monitor.journal.phase != phase;
        station.monitor.journal.phase = phase;
    }

    pub fn publish(&mut self, now: Instant, station: &mut Station) {
        if self.roster.take_due(now, timers::PUBLISH_ROSTER) {
            station.documents.publish(Slot::ROSTER, wire::encode(&station.roster).into());
        }
        if self.journal.take_due(now, timers::PUBLISH_JOURNAL) {
            let journal = station.monitor.journal.stamped(now);
            station.documents.publish(Slot::JOURNAL, wire::encode(&journal).into());
        }
    }

    pub fn next_deadline(&self) -> Option<Instant> {
        earliest([self.roster.next_deadline(), self.journal.next_deadline()])
    }
}

#[derive(Default)]
struct Throttle {
    has_changed: bool,
    not_before: Instant,
}

impl Throttle {
    fn next_deadline(&self) -> Option<Instant> {
        self.has_changed.then_some(self.not_before)
    }

    fn take_due(&mut self, now: Instant, pause: Duration) -> bool {
        let is_due = self.has_changed && self.not_before <= now;
        if is_due {
            *self = Self { has_changed: false, not_before: now + pause };
        }
        is_due
    }
}
