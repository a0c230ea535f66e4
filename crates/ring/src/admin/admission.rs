//! How a station gets a seat, and how it loses one.

use std::net::SocketAddr;

use wire::handshake::{Challenge, Knock, TurnedAway};
use wire::{Cookie, Instant};

use super::Admin;
use crate::frame::{Connect, Parting, Refused, Reply, Request};
use crate::health::Incident;
use crate::station::Station;
use crate::{Contact, Dismissal, Identity, Member, Name, Seat, timers};

impl Admin {
    pub fn challenge(
        &self,
        now: Instant,
        station: &Station,
        from: SocketAddr,
        knock: &Knock,
    ) -> Option<Challenge> {
        let key = station.port.key.as_ref()?;
        Some(self.door.challenge(now, from, knock, station.port.run, key, station.rules))
    }

    /// Checks a connect request's cookie, and rations wrong guesses of the code.
    pub fn screen(
        &mut self,
        now: Instant,
        station: &Station,
        from: Contact,
        cookie: Cookie,
        has_key: bool,
    ) -> Result<(), TurnedAway> {
        let is_member = station.roster.seat_of(from.run).is_some();
        self.door.screen(now, (from.addr, from.run), cookie, has_key, is_member)
    }

    pub(super) fn admit(
        &mut self,
        now: Instant,
        station: &mut Station,
        contact: Contact,
        connect: Connect,
    ) -> Reply {
        self.supersede_older_tab(now, station, contact, &connect);
        self.free_silent_seat(now, station, contact, connect.token.identity());
        self.free_sleepers_seat(now, station, contact, &connect);
        let knock = connect.round_trip.get();
        let admission = match self.parts.members.admit(
            now,
            station,
            &mut self.parts.publisher,
            contact,
            connect,
        ) {
            Ok(admission) => admission,
            Err(Refused::SeatInUse)
                if self.loops.ring.order().len() > 1 && !self.loops.ring.is_flowing(now) =>
            {
                return Reply::Refused(Refused::SeatInDoubt);
            }
            Err(why) => {
                tracing::info!(addr = %contact.addr, ?why, "refused a connect request");
                return Reply::Refused(why);
            }
        };
        let (loops, mut context) = self.split(now, station);
        // What it said before may be of another reign.
        context.carrier.keep_authors(|author| author != admission.seat);
        if admission.is_stranger
            && let Some(member) = context.station.roster.members.get(&admission.seat)
        {
            context.shape.place(admission.seat, member, knock, context.is_held_as_one());
        }
        if admission.was_linked && !loops.own.has(admission.seat) {
            loops.ring.relink_soon();
        }
        if let Some(old) = admission.moved_from {
            loops.ring.stop_waiting_for(&mut context, admission.seat, old);
        }
        Reply::Admitted(self.epoch())
    }

    /// A hidden tab still answers, so silence cannot show which of two tabs is in use: the newer is.
    fn supersede_older_tab(
        &mut self,
        now: Instant,
        station: &mut Station,
        claimant: Contact,
        connect: &Connect,
    ) {
        if !connect.is_in_browser || station.roster.get_dismissal(claimant.run).is_some() {
            return;
        }
        let identity = connect.token.identity();
        let is_older_tab = |(_, member): &(&Seat, &Member)| {
            member.identity == identity
                && member.is_in_browser
                && member.contact.run != claimant.run
        };
        let Some((&seat, member)) = station.roster.members.iter().find(is_older_tab) else {
            return;
        };
        let (older_tab, is_reachable) = (member.contact, self.parts.members.is_reachable(seat));
        station.roster.moderation.dismiss(older_tab.run, Dismissal::Superseded);
        let (loops, mut context) = self.split(now, station);
        context.set_away(seat, "a newer tab has its token");
        loops.serve_the_rest(&mut context);
        if is_reachable {
            let request = Request::RingDisconnect(Parting::Superseded);
            station.port.request(now, older_tab, request, timers::FAREWELL);
        }
    }

    /// A restarted process need not wait until its dead run counts as away.
    fn free_silent_seat(
        &mut self,
        now: Instant,
        station: &mut Station,
        claimant: Contact,
        identity: Identity,
    ) {
        let is_earlier_run =
            |member: &Member| member.identity == identity && member.contact.run != claimant.run;
        if let Some(seat) = station.roster.seat_where(is_earlier_run)
            && self.loops.own.is_silent_for(now, seat, timers::SEAT_RECLAIM)
        {
            let (loops, mut context) = self.split(now, station);
            context.set_away(seat, "it is silent, and a new run has its token");
            loops.serve_the_rest(&mut context);
        }
    }

    /// In a full room, a newcomer goes before a phone that has slept for long.
    fn free_sleepers_seat(
        &mut self,
        now: Instant,
        station: &mut Station,
        contact: Contact,
        connect: &Connect,
    ) {
        let (roster, identity) = (&station.roster, connect.token.identity());
        let is_shut_out =
            roster.is_locked() || roster.moderation.is_banned(identity, contact.addr.ip());
        if roster.member(identity).is_none()
            && !is_shut_out
            && roster.is_full_for(connect.role)
            && let Some(seat) = self.parts.members.longest_asleep(now, roster, connect.role)
        {
            self.parts.members.note_lapse(now, station, seat);
            self.unseat(now, station, seat, Incident::TimedOut);
        }
    }

    /// A browser's line to the gateway has closed.
    pub fn lose_line(&mut self, now: Instant, station: &mut Station, addr: SocketAddr) {
        let is_its = |member: &Member| member.is_in_browser && member.contact.addr == addr;
        if let Some(seat) = station.roster.seat_where(is_its) {
            let (loops, mut context) = self.split(now, station);
            context.set_away(seat, "its line to the gateway has closed");
            context.members.lose_line(seat);
            loops.serve_the_rest(&mut context);
        }
    }

    pub(super) fn unseat(
        &mut self,
        now: Instant,
        station: &mut Station,
        seat: Seat,
        why: fn(Name) -> Incident,
    ) -> Option<Contact> {
        let contact =
            self.parts.members.unseat(now, station, &mut self.parts.publisher, seat, why)?;
        let (loops, mut context) = self.split(now, station);
        context.shape.forget(seat);
        loops.ring.stop_waiting_for(&mut context, seat, contact);
        Some(contact)
    }

    /// Probes those who are away or gone, and ends the seats that have run out.
    pub(super) fn look_for_absentees(&mut self, now: Instant, station: &mut Station) {
        if self.parts.members.next_deadline(&station.roster).is_none_or(|at| at > now) {
            return;
        }
        let reign = self.reign();
        self.parts.members.probe_those_away(now, station, reign);
        for seat in self.parts.members.expired_seats(now) {
            self.parts.members.note_lapse(now, station, seat);
            self.unseat(now, station, seat, Incident::TimedOut);
        }
        self.parts.members.probe_the_lapsed(now, station, reign, self.is_alone());
    }
}
