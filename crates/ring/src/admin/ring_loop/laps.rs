//! The vector at the admin: it comes back, is held to keep the pace, and leaves on a new lap.

use std::net::SocketAddr;
use std::time::Duration;

use wire::Instant;

use super::lap_timer::LapTimer;
use crate::admin::carrier::{Audience, Bookmarks};
use crate::admin::context::LoopContext;
use crate::admin::lab::Lab;
use crate::hop::HopReceiver;
use crate::payload::Payload;
use crate::station::Station;
use crate::traffic::DropCause;
use crate::vector::{CAPACITY, MAX_SCENE, Route, Vector};
use crate::{Contact, Epoch, Lap, Roster, Seat, timers};

/// The ring's vector, for as long as nothing goes wrong: its route, where it is, and its timing.
pub(super) struct Laps {
    epoch: Epoch,
    lap: Lap,
    /// The seats of this epoch in the vector's order, the admin's first.
    order: Vec<Seat>,
    whereabouts: Whereabouts,
    receiver: HopReceiver,
    /// How far the ring has had the news of other loops.
    bookmarks: Bookmarks,
    timer: LapTimer,
}

enum Whereabouts {
    /// This epoch's links are not yet all in place.
    Nowhere,
    /// A new epoch starts with no vector to go on from.
    Held {
        returned: Option<Vector>,
        is_read: bool,
        until: Instant,
    },
    Circling {
        since: Instant,
        next_lap: Instant,
    },
}

impl Laps {
    pub fn new(epoch: Epoch) -> Self {
        Self {
            epoch,
            lap: Lap::default(),
            order: vec![epoch.admin],
            whereabouts: Whereabouts::Nowhere,
            receiver: HopReceiver::default(),
            bookmarks: Bookmarks::default(),
            timer: LapTimer::new(),
        }
    }

    pub fn epoch(&self) -> Epoch {
        self.epoch
    }

    pub fn lap(&self) -> Lap {
        self.lap
    }

    pub fn order(&self) -> &[Seat] {
        &self.order
    }

    pub fn period(&self) -> Duration {
        self.timer.period()
    }

    pub fn is_held(&self) -> bool {
        matches!(self.whereabouts, Whereabouts::Held { .. })
    }

    pub fn is_circling(&self) -> bool {
        matches!(self.whereabouts, Whereabouts::Circling { .. })
    }

    pub fn successor_of(&self, roster: &Roster, seat: Seat) -> Option<Contact> {
        let place = self.order.iter().position(|&other| other == seat)?;
        let next = self.order.get(place + 1).unwrap_or(&self.epoch.admin);
        roster.members.get(next).map(|member| member.contact)
    }

    /// Gives up the present vector. The next will visit `order`, once [`restart`](Self::restart)ed.
    pub fn begin_epoch(&mut self, station: &mut Station, order: Vec<Seat>) {
        station.hop.cancel();
        self.epoch.counter = self.epoch.counter.saturating_add(1);
        self.lap = Lap::default();
        self.whereabouts = Whereabouts::Nowhere;
        self.bookmarks = Bookmarks::default();

        let members = order.iter().skip(1).filter_map(|seat| station.roster.members.get(seat));
        let hops = members.map(|member| station.port.round_trip(member.contact.run).smoothed() / 2);
        self.timer.expect_at_least(hops.sum());
        self.order = order;
    }

    pub fn usual_lap_time(&self) -> Duration {
        self.timer.estimate()
    }

    pub fn forget_lap_time(&mut self) {
        self.timer.forget();
    }

    pub fn restart(&mut self, now: Instant) {
        self.whereabouts = Whereabouts::Held { returned: None, is_read: true, until: now };
    }

    pub fn grow_patient(&mut self) {
        self.timer.grow_patient();
    }

    /// Acks a vector that has been all the way round.
    pub fn receive(
        &mut self,
        station: &mut Station,
        from: SocketAddr,
        vector: &Vector,
    ) -> Result<(), DropCause> {
        let last = self.order[1..].last().and_then(|seat| station.roster.members.get(seat));
        if last.is_none_or(|last| last.contact.addr != from) {
            return Err(DropCause::WrongSender);
        }
        if vector.epoch != self.epoch || vector.lap > self.lap {
            return Err(DropCause::Stale);
        }
        if !self.receiver.take(&mut station.port, from, vector) {
            return Err(DropCause::Duplicate);
        }
        Ok(())
    }

    /// Ends the lap. A vector that had been given up for lost does not wait for the pace.
    pub fn hold(&mut self, now: Instant, lab: &Lab, vector: Vector, was_given_up: bool) {
        let Whereabouts::Circling { since, next_lap } = self.whereabouts else { return };
        self.timer.record(now - since, vector.style().is_tracked() || lab.is_vector_slowed());
        let next_lap = if was_given_up { now } else { next_lap };
        let until = next_lap.max(now + lab.style().dwell());
        self.whereabouts = Whereabouts::Held { returned: Some(vector), is_read: false, until };
    }

    pub fn read_held(&mut self, context: &mut LoopContext<'_>, payload: &mut impl Payload) {
        if let Whereabouts::Held { returned: Some(vector), is_read, .. } = &mut self.whereabouts
            && !*is_read
        {
            *is_read = true;
            context.station.read(context.now, self.epoch.admin, vector, payload);
            if vector.seating == context.station.roster.seating {
                context.carrier.unload(&mut vector.notes, &self.order);
            }
        }
    }

    /// When the vector that is held is to leave.
    pub fn launch_at(&self, lab: &Lab) -> Option<Instant> {
        match self.whereabouts {
            Whereabouts::Held { until, .. } if self.order.len() > 1 && lab.allows_launch() => {
                Some(until)
            }
            _ => None,
        }
    }

    /// When the vector that is circling left, or was last sighted. None while it is frozen.
    pub fn last_known_at(&self, lab: &Lab) -> Option<Instant> {
        let Whereabouts::Circling { since, .. } = self.whereabouts else { return None };
        Some(lab.moving_since(since)?.max(lab.sighted_at()))
    }

    /// When the vector that is circling counts as lost.
    pub fn overdue_at(&self, lab: &Lab) -> Option<Instant> {
        let Whereabouts::Circling { since, .. } = self.whereabouts else { return None };
        Some(lab.moving_since(since)? + timers::overdue(self.period()))
    }

    pub fn launch(
        &mut self,
        context: &mut LoopContext<'_>,
        pace: Duration,
        payload: &mut impl Payload,
    ) {
        let LoopContext { now, ref mut station, ref mut lab, ref mut carrier, .. } = *context;
        let Whereabouts::Held { returned, until, .. } = &mut self.whereabouts else { return };
        let (returned, due) = (returned.take(), *until);
        let seating = station.roster.seating;
        let notes = match returned {
            Some(vector) if vector.seating == seating => vector.notes,
            _ => Vec::new(),
        };
        let mut scene = payload.write_scene(now);
        scene.truncate(MAX_SCENE);
        self.lap.0 = self.lap.0.saturating_add(1);
        let dwells = lab.style().dwell() * self.order.len() as u32;
        self.timer.begin_lap(pace, station.hop_reports.slowest(), dwells);
        let reserve = carrier.reserve_on_ring(&self.order);
        let mut vector = Vector {
            epoch: self.epoch,
            lap: self.lap,
            attempt: 0,
            period: self.timer.period().into(),
            lap_time: self.timer.last().into(),
            seating,
            share: ((CAPACITY - reserve) / self.order.len()) as u16,
            route: Route::of_ring(lab.style()),
            scene,
            notes,
        };
        let admin = self.epoch.admin;
        station.write(now, admin, &mut vector, payload);
        vector.notes.retain(|note| note.seat != admin || carrier.pick_up(note, &self.order));
        if reserve > 0 {
            let room = reserve.min(CAPACITY.saturating_sub(vector.load()));
            let audience = Audience { seats: &self.order, focus: &[], wants_reports: false };
            carrier.load(&mut vector.notes, room, &audience, &mut self.bookmarks, payload);
        }

        if let Some(first) = self.successor_of(&station.roster, self.epoch.admin) {
            let is_dropped = lab.note_launch();
            if !is_dropped {
                station.hop.send(now, &mut station.port, first, vector);
            }
        }
        // Counted from when it was due, so that a late timer does not slow the pace.
        let next_lap = (due + pace).max(now + pace / 2);
        self.whereabouts = Whereabouts::Circling { since: now, next_lap };
    }
}
