//! The ring: the stations that one vector visits between leaving the admin and coming back.

mod experiments;
mod hop_watch;
mod lap_timer;
mod laps;
mod repair;

use std::collections::BTreeSet;
use std::net::SocketAddr;
use std::time::Duration;

use wire::{Instant, RunId};

use self::hop_watch::{HopWatch, WatchedHop};
use self::laps::Laps;
use self::repair::{Findings, Repair};
use super::context::LoopContext;
use super::lab::Lab;
use super::shape::Cut;
use crate::frame::{Complaint, Links, Reign, Request};
use crate::health::{Incident, RepairCause};
use crate::payload::Payload;
use crate::traffic::DropCause;
use crate::vector::Vector;
use crate::{Contact, CutCause, Epoch, Seat, timers};

/// Keeps one vector going round. [`Laps`] moves it while all is well; when it is lost, or the
/// members change, [`Repair`] keeps count of the answers, and this sends what each phase calls for.
pub(super) struct RingLoop {
    laps: Laps,
    repair: Repair,
    hop_watch: HopWatch,
    /// The last station that answered the admin but not its predecessor, and when.
    last_accused: Option<(Seat, Instant)>,
    wants_relink: bool,
    returned_at: Instant,
}

impl LoopContext<'_> {
    fn note_holder(&mut self, seat: Seat) {
        self.lab.set_holder(self.now, seat);
        self.publisher.show_holder(self.station, seat, self.lab.style());
    }

    fn cancel_probes(&mut self, seats: &[Seat]) {
        let runs: Vec<_> = seats.iter().filter_map(|&seat| Some(self.contact(seat)?.run)).collect();
        self.station.port.outbox.cancel(|sent| {
            matches!(sent.request, Request::Probe(_)) && runs.contains(&sent.to.run)
        });
    }
}

impl RingLoop {
    /// For a new admin, which waits a moment for `expected` before it links anyone.
    pub fn gathering(now: Instant, epoch: Epoch, expected: Vec<RunId>) -> Self {
        Self {
            laps: Laps::new(epoch),
            repair: Repair::gathering(now, expected),
            hop_watch: HopWatch::default(),
            last_accused: None,
            wants_relink: true,
            returned_at: now,
        }
    }

    pub fn epoch(&self) -> Epoch {
        self.laps.epoch()
    }

    /// The admin's seat first.
    pub fn order(&self) -> &[Seat] {
        self.laps.order()
    }

    pub fn is_gathering(&self) -> bool {
        self.repair.is_gathering()
    }

    /// A lap has lately shown that all on it are alive.
    pub fn is_flowing(&self, now: Instant) -> bool {
        now - self.returned_at < timers::SEAT_WAIT
    }

    /// All in its order have their links.
    pub fn is_settled(&self) -> bool {
        !self.repair.is_gathering() && !self.repair.is_rebuilding()
    }

    fn reign(&self, context: &LoopContext<'_>) -> Reign {
        context.members.reign(context.mandate, self.epoch())
    }

    /// The vector is out, and not yet being looked for.
    fn is_circling(&self) -> bool {
        self.laps.is_circling() && !self.repair.is_waiting()
    }

    /// When the vector is next here.
    pub fn relink_soon(&mut self) {
        self.wants_relink = true;
    }

    /// Nothing more will come from `contact`, which had `seat`; the vector may be on its way there.
    pub fn stop_waiting_for(
        &mut self,
        context: &mut LoopContext<'_>,
        seat: Seat,
        contact: Contact,
    ) {
        context.station.port.outbox.cancel(|sent| {
            sent.to == contact && !matches!(sent.request, Request::RingDisconnect(_))
        });
        if self.laps.order().contains(&seat) {
            self.rebuild(context);
        }
    }

    pub fn woke(&mut self, now: Instant) {
        self.repair.postpone_collecting(now + timers::collect(self.laps.period()));
    }

    pub fn handle_vector(
        &mut self,
        context: &mut LoopContext<'_>,
        from: SocketAddr,
        vector: Vector,
    ) -> Result<(), DropCause> {
        self.laps.receive(context.station, from, &vector)?;
        if self.laps.is_circling() {
            self.returned_at = context.now;
            let was_given_up = self.repair.is_collecting();
            if was_given_up {
                context.cancel_probes(self.laps.order());
            }
            self.finish_repair(context);
            self.laps.hold(context.now, context.lab, vector, was_given_up);
            context.note_holder(self.epoch().admin);
        }
        Ok(())
    }

    pub fn advance(
        &mut self,
        context: &mut LoopContext<'_>,
        pace: Duration,
        payload: &mut impl Payload,
    ) {
        let station = &mut *context.station;
        if let Some(silent) = station.hop.advance(context.now, &mut station.port)
            && let Some(seat) = station.roster.seat_of(silent.run)
        {
            self.accuse(context, self.epoch().admin, seat);
        }
        while self.take_step(context, pace, payload) {}
        context.publisher.show_repair(context.station, self.repair.phase());
    }

    /// Does the one thing that is due, and says whether there was one.
    fn take_step(
        &mut self,
        context: &mut LoopContext<'_>,
        pace: Duration,
        payload: &mut impl Payload,
    ) -> bool {
        let now = context.now;
        let is_due = |deadline: Option<Instant>| deadline.is_some_and(|at| at <= now);
        self.laps.read_held(context, payload);
        let is_here = |run| {
            context.station.roster.seat_of(run).is_none_or(|seat| context.members.is_ready(seat))
        };
        let has_newcomer = || context.members.those_ready().any(|seat| !context.shape.is_cut(seat));
        let needs_new_links = self.laps.is_held() && (self.wants_relink || has_newcomer());

        if needs_new_links || self.repair.has_gathered(now, is_here) {
            self.rebuild(context);
        } else if is_due(self.laps.launch_at(context.lab)) {
            self.laps.launch(context, pace, payload);
        } else if self.is_circling() && is_due(self.laps.overdue_at(context.lab)) {
            self.collect(context, RepairCause::VectorLost);
        } else if let Some(findings) = self.repair.findings(now) {
            self.act_on(context, findings);
        } else if self.repair.are_all_links_acked() {
            self.restart(context);
        } else {
            return false;
        }
        true
    }

    pub fn next_deadline(&self, lab: &Lab) -> Option<Instant> {
        if self.repair.is_waiting() {
            self.repair.next_deadline()
        } else {
            self.laps.launch_at(lab).or(self.laps.overdue_at(lab))
        }
    }

    /// Cuts out those whose hops have been bad for a while.
    pub fn review_hops(&mut self, context: &mut LoopContext<'_>) {
        if context.is_held_as_one() || self.order().len() == 1 {
            return self.hop_watch.begin_anew();
        }
        let watch = |&from: &Seat| {
            let run = context.contact(from).map(|contact| contact.run);
            let figures = run.and_then(|run| context.station.hop_reports.of(run));
            WatchedHop { from, figures: figures.unwrap_or_default() }
        };
        let hops: Vec<_> = self.order().iter().map(watch).collect();
        let (lap, is_crowded) = (self.laps.usual_lap_time(), context.shape.is_crowded());
        for (seat, cut) in self.hop_watch.find_cuts(context.now, &hops, lap, is_crowded) {
            if !context.shape.is_cut(seat) {
                context.cut(seat, cut);
                self.relink_soon();
            }
        }
    }

    /// Takes a station's vector request, made in `epoch`.
    pub fn hear_complaint(
        &mut self,
        context: &mut LoopContext<'_>,
        seat: Seat,
        epoch: Epoch,
        complaint: Complaint,
    ) {
        if epoch == self.epoch() {
            self.act_on_complaint(context, seat, complaint);
        }
        self.repair.hear_request(seat);
    }

    fn act_on_complaint(
        &mut self,
        context: &mut LoopContext<'_>,
        seat: Seat,
        complaint: Complaint,
    ) {
        let successor = self.laps.successor_of(&context.station.roster, seat);
        match (complaint, successor) {
            // It is not on the ring.
            (_, None) if !self.laps.order().contains(&seat) => {}
            (Complaint::Overdue, _) => {
                if self.laps.overdue_at(context.lab).is_some() && !context.lab.is_vector_slowed() {
                    self.collect(context, RepairCause::VectorLost);
                }
            }
            (Complaint::SuccessorSilent, Some(successor)) => {
                if let Some(accused) = context.station.roster.seat_of(successor.run) {
                    self.accuse(context, seat, accused);
                }
            }
            (_, None) => {}
        }
    }

    /// Starts the first phase, unless the vector is here or a repair is under way.
    fn collect(&mut self, context: &mut LoopContext<'_>, cause: RepairCause) {
        if !self.is_circling() {
            return;
        }
        tracing::debug!(epoch = %self.epoch(), "repairing: {cause}");
        let mut stations = self.laps.order()[1..].to_vec();
        stations.sort();
        let mut until = None;
        if context.lab.style().classic {
            until = Some(context.now + timers::collect(self.laps.period()));
        } else {
            for &seat in &stations {
                self.probe(context, seat, timers::TRIES);
            }
        }
        let lost = self.laps.last_known_at(context.lab).unwrap_or(context.now);
        self.repair.begin_collecting(context.now, (cause, lost), &stations, until);
    }

    fn probe(&self, context: &mut LoopContext<'_>, seat: Seat, tries: u8) {
        if let Some(contact) = context.contact(seat) {
            let probe = Request::Probe(Some(self.reign(context)));
            context.station.port.request_times(context.now, contact, probe, Duration::ZERO, tries);
        }
    }

    pub fn probe_answered(&mut self, seat: Seat, follows_us: bool) {
        self.repair.probe_answered(seat, follows_us);
    }

    /// `accuser` has sent `accused` the vector in vain.
    pub fn accuse(&mut self, context: &mut LoopContext<'_>, accuser: Seat, accused: Seat) {
        let Some(member) = context.station.roster.members.get(&accused) else { return };
        tracing::debug!(name = %member.name, "acked no copy of the vector");
        let cause = RepairCause::Silent(member.name.clone());
        self.collect(context, cause.clone());
        if !self.laps.order()[1..].contains(&accused) {
            return;
        }
        let is_news = self.repair.accuse(accuser, accused, cause);
        if is_news {
            context.cancel_probes(&[accused]);
            self.probe(context, accused, timers::TRIES_WHEN_ACCUSED);
        }
    }

    fn act_on(&mut self, context: &mut LoopContext<'_>, findings: Findings) {
        let Findings { began, missing, broken_hops } = findings;
        let is_classic = context.lab.style().classic;
        let first_answers = began..began + timers::FIRST_ANSWER;
        let was_own_link = context.own_link.was_quiet_throughout(context.now, first_answers);
        if missing.is_empty() && broken_hops.is_empty() {
            if !is_classic {
                self.laps.grow_patient();
            }
        } else if was_own_link && !context.is_held_as_one() {
            self.cut_all_distant(context, &missing);
        } else {
            if was_own_link && !is_classic && missing.len() > 1 {
                context.blame_own_link();
            }
            for (from, to) in broken_hops {
                self.mend_hop(context, from, to);
            }
            for seat in missing {
                set_aside(context, seat, "it was not heard from while the vector was lost");
            }
        }
        self.rebuild(context);
    }

    /// Loops of one are back as soon as the admin's link is, with no repair.
    fn cut_all_distant(&self, context: &mut LoopContext<'_>, missing: &BTreeSet<Seat>) {
        for &seat in &self.order()[1..] {
            if context
                .contact(seat)
                .is_some_and(|contact| context.own_link.is_distant(contact.addr))
            {
                context.cut(seat, CutCause::AdminsLink.into());
            } else if missing.contains(&seat) {
                context.cut(seat, CutCause::Silent.into());
            }
        }
    }

    /// `to` answers the admin, but did not answer `from`. It may only have lost its links.
    fn mend_hop(&mut self, context: &mut LoopContext<'_>, from: Seat, to: Seat) {
        context.members.set_links(from, None);
        context.members.set_links(to, None);
        let before = self.last_accused.replace((to, context.now));
        let is_repeated =
            before.is_some_and(|(seat, at)| seat == to && context.now - at < timers::RELAPSE);
        if from != self.epoch().admin && (is_repeated || !context.is_held_as_one()) {
            context.cut(to, Cut { cause: CutCause::Unreachable, predecessor: Some(from) });
        }
    }

    /// Opens a new epoch, and sends new links to the stations whose neighbours change.
    fn rebuild(&mut self, context: &mut LoopContext<'_>) {
        context.cancel_probes(self.laps.order());
        context
            .station
            .port
            .outbox
            .cancel(|sent| matches!(sent.request, Request::Links(_) | Request::Step(..)));
        context.lab.forget_vector();
        context.members.link_those_ready(|_| true);
        self.wants_relink = false;
        let route = route_by_address(context, self.epoch().admin);
        let order: Vec<_> = route.iter().map(|&(seat, _)| seat).collect();
        if order != self.order() {
            // What was reported of other hops says nothing of these.
            self.hop_watch.begin_anew();
            context.station.hop_reports.keep(|_| false);
        }
        if self.order().iter().any(|&seat| context.shape.is_cut(seat)) {
            self.laps.forget_lap_time();
        }
        self.laps.begin_epoch(context.station, order);

        let epoch = self.epoch();
        let mut unacked = BTreeSet::new();
        for (place, &(seat, contact)) in route.iter().enumerate().skip(1) {
            let (_, predecessor) = route[place - 1];
            let (_, successor) = route[(place + 1) % route.len()];
            let links = Links { epoch, seat, predecessor, successor };
            if context.members.links(seat).is_none_or(|old| Links { epoch, ..old } != links) {
                context.members.set_links(seat, None);
                unacked.insert(seat);
                context.station.port.request(
                    context.now,
                    contact,
                    Request::Links(links),
                    Duration::ZERO,
                );
            }
        }
        self.repair.begin_rebuilding(context.now, unacked);
    }

    pub fn links_answered(
        &mut self,
        context: &mut LoopContext<'_>,
        seat: Seat,
        links: Links,
        is_acked: bool,
    ) {
        if !self.repair.is_rebuilding() {
            return;
        }
        if !is_acked {
            set_aside(context, seat, "it did not ack its links");
            self.rebuild(context);
        } else if links.epoch == self.epoch() {
            self.repair.links_acked(seat);
            context.members.set_links(seat, Some(links));
        }
    }

    fn restart(&mut self, context: &mut LoopContext<'_>) {
        self.repair.begin_restart(context.now);
        if self.order().len() == 1 {
            self.finish_repair(context);
        }
        context.note_holder(self.epoch().admin);
        self.laps.restart(context.now);
    }

    fn finish_repair(&mut self, context: &mut LoopContext<'_>) {
        if let Some(record) = self.repair.finish(context.now) {
            context.log(Incident::Repaired(record));
        }
    }
}

/// A silent station gets a second's grace in a loop of its own, unless the ring is held as one.
fn set_aside(context: &mut LoopContext<'_>, seat: Seat, why: &str) {
    if context.is_held_as_one() {
        context.set_away(seat, why);
    } else {
        tracing::info!(seat = seat.0, "cut out of the ring: {why}");
        context.cut(seat, CutCause::Silent.into());
    }
}

/// The linked members who are not cut out, sorted by address, starting from the admin.
fn route_by_address(context: &LoopContext<'_>, admin: Seat) -> Vec<(Seat, Contact)> {
    let members = context.station.roster.members.iter();
    let linked = members
        .filter(|&(&seat, _)| context.members.is_linked(seat) && !context.shape.is_cut(seat));
    let mut route: Vec<_> = linked.map(|(&seat, member)| (seat, member.contact)).collect();
    route.sort_by_key(|(_, contact)| contact.addr);
    let start = route.iter().position(|&(seat, _)| seat == admin).unwrap_or(0);
    route.rotate_left(start);
    route
}
