//! The vector at a follower: it is checked, acked and read, and goes on with a new entry.

use std::net::SocketAddr;

use wire::Instant;

use super::Follower;
use crate::bounded::push_bounded;
use crate::frame::{Complaint, Request, kind};
use crate::payload::Payload;
use crate::station::Station;
use crate::timers;
use crate::traffic::DropCause;
use crate::vector::{Route, Vector};

const MAX_ARRIVED: usize = 16;

pub(super) struct HeldVector {
    pub vector: Vector,
    is_read: bool,
    /// Never, while the lab has it frozen.
    pub pass_at: Option<Instant>,
}

impl Follower {
    pub fn handle_vector(
        &mut self,
        now: Instant,
        station: &mut Station,
        from: SocketAddr,
        vector: Vector,
    ) -> Result<(), DropCause> {
        match vector.route {
            Route::Ring | Route::Lab(_) => self.take_from_ring(now, station, from, vector),
            Route::Out { .. } => self.take_from_own_loop(now, station, from, vector),
            Route::Back { .. } => Err(DropCause::WrongSender),
        }
    }

    fn take_from_ring(
        &mut self,
        now: Instant,
        station: &mut Station,
        from: SocketAddr,
        vector: Vector,
    ) -> Result<(), DropCause> {
        let (Some(admin), Some(links)) = (self.admin(), self.links) else {
            return Err(DropCause::WrongSender);
        };
        if from != links.predecessor.addr {
            return Err(DropCause::WrongSender);
        }
        if !vector.epoch.same_reign(links.epoch) || vector.epoch < links.epoch {
            return Err(DropCause::Stale);
        }
        if !self.receiver.take(&mut station.port, from, &vector) {
            return Err(DropCause::Duplicate);
        }
        self.note_vector(now, station, &vector);

        let style = vector.style();
        if style.is_tracked() {
            let sighting = Request::Sighting(vector.epoch, vector.lap);
            station.port.request(now, admin, sighting, timers::UNHURRIED);
        }
        let pass_at = (!style.frozen).then(|| now + style.dwell());
        self.held = Some(HeldVector { vector, is_read: false, pass_at });
        Ok(())
    }

    /// Such a loop needs no links: its first vector takes the station off the ring.
    fn take_from_own_loop(
        &mut self,
        now: Instant,
        station: &mut Station,
        from: SocketAddr,
        vector: Vector,
    ) -> Result<(), DropCause> {
        let Some((admin, admitted)) = self.admin else { return Err(DropCause::WrongSender) };
        if from != admin.addr || self.orphaned {
            return Err(DropCause::WrongSender);
        }
        let has_newer_links = self.links.is_some_and(|links| links.epoch > vector.epoch);
        if !vector.epoch.same_reign(admitted) || has_newer_links {
            return Err(DropCause::Stale);
        }
        if !self.receiver.take(&mut station.port, from, &vector) {
            return Err(DropCause::Duplicate);
        }
        (self.links, self.held) = (None, None);
        station.hop.cancel();
        self.note_vector(now, station, &vector);
        push_bounded(&mut self.arrived, vector, MAX_ARRIVED);
        Ok(())
    }

    fn note_vector(&mut self, now: Instant, station: &mut Station, vector: &Vector) {
        self.heard_admin(station);
        let outbox = &mut station.port.outbox;
        outbox.cancel(|sent| matches!(sent.request, Request::Vector(_, Complaint::Overdue)));
        self.period = vector.period.get();
        self.expect_next_vector(now);
    }

    pub(super) fn pass(&mut self, now: Instant, station: &mut Station, payload: &mut impl Payload) {
        let Some(admin) = self.admin() else { return };
        for mut vector in self.arrived.drain(..) {
            station.turn_round(now, &mut vector, payload);
            let frame = wire::seal(kind::VECTOR, &vector, station.port.key.as_ref());
            station.port.transmit(admin.addr, frame);
        }

        let (Some(links), Some(held)) = (self.links, &mut self.held) else { return };
        if !held.is_read {
            held.is_read = true;
            station.read(now, links.seat, &mut held.vector, payload);
        }
        if let Some(HeldVector { mut vector, .. }) =
            self.held.take_if(|held| held.pass_at.is_some_and(|at| at <= now))
        {
            station.write(now, links.seat, &mut vector, payload);
            station.hop.send(now, &mut station.port, links.successor, vector);
        }
    }
}
