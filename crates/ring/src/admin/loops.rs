//! All of the admin's loops together: the ring, the loops of one, and the moves between them.

use std::net::SocketAddr;
use std::time::Duration;

use wire::{Instant, RunId, earliest};

use super::context::LoopContext;
use super::lab::{Lab, LabAction};
use super::own_loops::{OwnLoops, RingOutlook};
use super::ring_loop::RingLoop;
use crate::payload::Payload;
use crate::traffic::DropCause;
use crate::vector::Vector;
use crate::{CutCause, Epoch, Identity, Seat, timers};

/// Sees to it that every linked member is on the ring or has a loop, and that the roster says which.
pub(super) struct Loops {
    pub ring: RingLoop,
    pub own: OwnLoops,
    /// The membership's revision and the ring's epoch that the loops of one were last fitted to,
    served: Option<(u64, Epoch)>,
    /// and the roster.
    listed: Option<(u64, Epoch)>,
    review_at: Instant,
}

impl Loops {
    /// For a new admin, which waits a moment for `expected` before it links anyone.
    pub fn gathering(now: Instant, epoch: Epoch, expected: Vec<RunId>) -> Self {
        Self {
            ring: RingLoop::gathering(now, epoch, expected),
            own: OwnLoops::default(),
            served: None,
            listed: None,
            review_at: now,
        }
    }

    pub fn handle_vector(
        &mut self,
        context: &mut LoopContext<'_>,
        from: SocketAddr,
        vector: Vector,
    ) -> Result<(), DropCause> {
        if vector.route.is_ring() {
            self.ring.handle_vector(context, from, vector)
        } else {
            self.own.handle_vector(context, from, vector)
        }
    }

    pub fn advance(
        &mut self,
        context: &mut LoopContext<'_>,
        pace: Duration,
        payload: &mut impl Payload,
    ) {
        context.carrier.follow_seating(context.station.roster.seating);
        self.own.read_returned(context, payload);
        if self.review_at <= context.now {
            self.review(context);
        }
        self.ring.advance(context, pace, payload);
        if self.ring.is_gathering() {
            return;
        }
        context.members.link_those_ready(|seat| context.shape.is_cut(seat));
        self.serve_the_rest(context);
        let ring = RingOutlook { epoch: self.ring.epoch(), stations: self.ring.order().len() };
        self.own.advance(context, ring, pace, payload);
        self.serve_the_rest(context);
        self.list_in_roster(context);
    }

    fn review(&mut self, context: &mut LoopContext<'_>) {
        self.review_at = context.now + timers::REPORT;
        self.own.review(context, self.ring.epoch().admin);
        self.ring.review_hops(context);
        let is_held = context.is_held_as_one();
        context.publisher.show_held_as_one(context.station, is_held);
        for seat in context.shape.seats_cut() {
            if context.shape.may_rejoin(context.now, seat, self.own.sound_since(seat), is_held) {
                context.rejoin(seat);
                self.ring.relink_soon();
            }
        }
    }

    /// Gives a loop to all who are linked but not on the ring.
    pub fn serve_the_rest(&mut self, context: &mut LoopContext<'_>) {
        let present = Some((context.members.revision(), self.ring.epoch()));
        if std::mem::replace(&mut self.served, present) == present {
            return;
        }
        let is_off_the_ring = |seat: &Seat| !self.ring.order().contains(seat);
        let seats: Vec<_> = context.members.those_linked().filter(is_off_the_ring).collect();
        context.carrier.keep_authors(|seat| context.members.is_linked(seat));
        self.own.serve(context, &seats, self.ring.epoch());
    }

    /// Also logs who has come.
    fn list_in_roster(&mut self, context: &mut LoopContext<'_>) {
        if !self.ring.is_settled() || self.listed == self.served {
            return;
        }
        self.listed = self.served;
        let before = context.station.roster.clone();
        let mut order = self.ring.order().to_vec();
        let mut arrivals = Vec::new();
        for (&seat, member) in &mut context.station.roster.members {
            member.has_own_loop = self.own.has(seat);
            if member.has_own_loop {
                order.push(seat);
            }
            member.linked = order.contains(&seat);
            if member.linked {
                let arrival = context.members.confirm_linked(seat, &member.name);
                arrivals.extend(arrival.filter(|_| member.role.is_logged()));
            }
        }
        context.station.roster.order = order;
        for incident in arrivals {
            context.log(incident);
        }
        context.own_link.follow_roster(context.now, &context.station.roster);
        if context.station.roster != before {
            context.publisher.roster_edited(context.station);
            self.own.review(context, self.ring.epoch().admin);
        }
    }

    pub fn experiment(&mut self, context: &mut LoopContext<'_>, action: LabAction) {
        match action {
            LabAction::SetStyle(style) => self.ring.set_style(context, style),
            LabAction::Step => self.ring.step(context),
            LabAction::DropVector => {
                context.lab.hold_as_one(true);
                context.lab.order_drop();
            }
            LabAction::Rebuild => {
                context.lab.hold_as_one(true);
                self.ring.rebuild_on_request(context);
            }
            LabAction::HoldAsOne(holds) => context.lab.hold_as_one(holds),
            LabAction::Cut(who) => {
                if let Some(seat) = self.movable_seat(context, who) {
                    context.cut(seat, CutCause::ByHand.into());
                    self.ring.relink_soon();
                }
            }
            LabAction::Join(who) => {
                if let Some(seat) = self.movable_seat(context, who)
                    && context.shape.is_cut(seat)
                {
                    context.rejoin(seat);
                    self.ring.relink_soon();
                }
            }
        }
        self.review_at = context.now;
    }

    /// The admin is always on the ring, and a watcher or a browser never.
    fn movable_seat(&self, context: &LoopContext<'_>, who: Identity) -> Option<Seat> {
        let seat = context.station.roster.seat_where(|member| {
            member.identity == who && member.role.plays() && !member.is_in_browser
        })?;
        (seat != self.ring.epoch().admin).then_some(seat)
    }

    pub fn next_deadline(&self, lab: &Lab) -> Option<Instant> {
        earliest([self.ring.next_deadline(lab), self.own.next_deadline(), Some(self.review_at)])
    }
}
