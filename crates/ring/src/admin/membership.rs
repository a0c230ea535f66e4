//! Seats: who gets one, who is away, who comes back, and who is gone.

use std::collections::BTreeMap;
use std::time::Duration;

use wire::{Instant, earliest};

use super::member_state::{MemberState, Presence};
use super::publisher::Publisher;
use crate::bulk::DocumentStore;
use crate::deliveries::{BulkLimits, Deliveries};
use crate::frame::{Connect, Links, Mandate, Parting, Piece, Refused, Reign, Reply, Request};
use crate::health::Incident;
use crate::station::Station;
use crate::traffic::DropCause;
use crate::{
    Contact, Dismissal, Epoch, Identity, MAX_UPLOAD, Name, RingEvent, Role, Roster, Seat, Slot,
    timers,
};

/// What the admin knows of everyone in the roster but itself. It knows nothing of the vector.
pub(super) struct Membership {
    states: BTreeMap<Seat, MemberState>,
    /// When a seat last ran out.
    last_lapse_at: Instant,
    probe_lapsed_at: Instant,
    /// Rises whenever somebody is linked, or stops being.
    revision: u64,
}

/// What a granted connect request means for the ring.
pub(super) struct Admission {
    pub seat: Seat,
    /// It is linked, but may have forgotten its links.
    pub was_linked: bool,
    /// This admin has not dealt with this process before.
    pub is_stranger: bool,
    /// The process or the address that it had before.
    pub moved_from: Option<Contact>,
}

impl Membership {
    /// Everyone is away until heard from.
    pub fn inherit(now: Instant, roster: &Roster, admin: Seat) -> Self {
        let others = roster.members.iter().filter(|&(&seat, _)| seat != admin);
        Self {
            states: others
                .map(|(&seat, member)| (seat, MemberState::inherited(now, member.is_in_browser)))
                .collect(),
            last_lapse_at: now,
            probe_lapsed_at: now,
            revision: 0,
        }
    }

    pub fn seat_at(&self, roster: &Roster, contact: Contact) -> Option<Seat> {
        roster
            .seat_where(|member| member.contact == contact)
            .filter(|seat| self.states.contains_key(seat))
    }

    pub fn is_admitted(&self, seat: Seat) -> bool {
        self.states.get(&seat).is_some_and(|state| state.is_admitted)
    }

    pub fn admit(
        &mut self,
        now: Instant,
        station: &mut Station,
        publisher: &mut Publisher,
        contact: Contact,
        connect: Connect,
    ) -> Result<Admission, Refused> {
        let (round_trip, is_in_browser) = (connect.round_trip.get(), connect.is_in_browser);
        let (seat, is_newcomer) = self.find_seat(now, &mut station.roster, contact, connect)?;
        let roster = &mut station.roster;
        let (Some(member), Some(state)) =
            (roster.members.get_mut(&seat), self.states.get_mut(&seat))
        else {
            return Err(Refused::SeatInUse);
        };
        let old = member.contact;
        let was_linked = state.presence == Presence::Linked;
        if old.run != contact.run {
            if was_linked {
                return Err(Refused::SeatInUse);
            }
            roster.seating = roster.seating.wrapping_add(1);
            state.deliveries = Deliveries::default();
        }
        member.contact = contact;
        (member.is_in_browser, state.is_in_browser) = (is_in_browser, is_in_browser);

        let changes_roster = is_newcomer || old != contact;
        if changes_roster || !state.is_admitted {
            state.needs_roster =
                station.documents.version(Slot::ROSTER) + u32::from(changes_roster);
            station.port.guess(contact.run, round_trip);
        }
        let is_stranger = !state.is_admitted || old.run != contact.run;
        state.is_admitted = true;
        if !was_linked {
            state.presence = Presence::Arriving;
        }
        // It may have followed another admin meanwhile, so nothing that it was sent counts.
        state.links = None;
        state.deliveries.doubt_all();
        state.uploads = DocumentStore::default();
        station
            .port
            .outbox
            .cancel(|sent| sent.to == old && matches!(sent.request, Request::Piece(_)));
        if changes_roster {
            publisher.roster_edited(station);
        }
        Ok(Admission { seat, was_linked, is_stranger, moved_from: (old != contact).then_some(old) })
    }

    /// The seat that it has had or a new one, and whether it is new.
    fn find_seat(
        &mut self,
        now: Instant,
        roster: &mut Roster,
        contact: Contact,
        connect: Connect,
    ) -> Result<(Seat, bool), Refused> {
        let identity = connect.token.identity();
        let known = roster
            .seat_of(contact.run)
            .or_else(|| roster.seat_where(|member| member.identity == identity));
        if known.is_none() && roster.moderation.is_banned(identity, contact.addr.ip()) {
            return Err(Refused::Banned);
        }
        match roster.get_dismissal(contact.run) {
            Some(Dismissal::Superseded) => return Err(Refused::Superseded),
            Some(Dismissal::Left | Dismissal::Kicked) => return Err(Refused::Kicked),
            None => {}
        }
        if let Some(seat) = known {
            return Ok((seat, false));
        }
        let seat = roster.seat(contact, identity, connect.role, connect.name)?;
        self.states.insert(seat, MemberState::inherited(now, connect.is_in_browser));
        Ok((seat, true))
    }

    /// The sleeping browser whose seat a newcomer in `role` may have: the one away longest.
    pub fn longest_asleep(&self, now: Instant, roster: &Roster, role: Role) -> Option<Seat> {
        let competes =
            |seat: &Seat| roster.members.get(seat).is_some_and(|member| member.competes_with(role));
        let asleep = self
            .states
            .iter()
            .filter(|(seat, state)| state.is_in_browser && state.is_away() && competes(seat));
        let (since, seat) =
            asleep.filter_map(|(&seat, state)| Some((state.absent_since?, seat))).min()?;
        (now - since >= timers::SEAT_KEPT).then_some(seat)
    }

    pub fn is_reachable(&self, seat: Seat) -> bool {
        self.states.get(&seat).is_some_and(MemberState::is_reachable)
    }

    /// Nothing can be sent to it until it connects again.
    pub fn lose_line(&mut self, seat: Seat) {
        if let Some(state) = self.states.get_mut(&seat) {
            state.is_admitted = false;
        }
    }

    /// Returns where the member was. The admin's own seat cannot be ended.
    pub fn unseat(
        &mut self,
        now: Instant,
        station: &mut Station,
        publisher: &mut Publisher,
        seat: Seat,
        why: fn(Name) -> Incident,
    ) -> Option<Contact> {
        self.states.remove(&seat)?;
        self.revision += 1;
        let member = station.roster.members.remove(&seat)?;
        station.roster.order.retain(|&other| other != seat);
        if member.role.is_logged() {
            publisher.log(now, station, why(member.name));
        }
        publisher.roster_edited(station);
        Some(member.contact)
    }

    /// Sends every member a ring disconnect. Those who are away get few tries: they may be dead.
    pub fn dismiss_all(&self, now: Instant, station: &mut Station, parting: Parting) {
        for (seat, state) in &self.states {
            let Some(member) = station.roster.members.get(seat) else { continue };
            let is_the_winner =
                matches!(parting, Parting::Moved(winner) if winner.run == member.contact.run);
            if is_the_winner || !state.is_reachable() {
                continue;
            }
            let tries = if state.is_away() { timers::TRIES_WHEN_ACCUSED } else { timers::TRIES };
            station.port.request_times(
                now,
                member.contact,
                Request::RingDisconnect(parting),
                timers::FAREWELL,
                tries,
            );
        }
    }

    /// `why` is for whoever reads the log.
    pub fn set_away(
        &mut self,
        now: Instant,
        station: &mut Station,
        publisher: &mut Publisher,
        seat: Seat,
        why: &str,
    ) {
        let (Some(state), Some(member)) =
            (self.states.get_mut(&seat), station.roster.members.get(&seat))
        else {
            return;
        };
        tracing::info!(name = %member.name, addr = %member.contact.addr, "away: {why}");
        let was_in = state.absent_since.is_none();
        state.set_away(now);
        self.revision += 1;
        station.port.outbox.cancel(|sent| sent.to == member.contact);
        if was_in && member.role.is_logged() {
            publisher.log(now, station, Incident::Away(member.name.clone()));
        }
    }

    pub fn excuse(&mut self, gap: Duration) {
        for state in self.states.values_mut() {
            state.excuse(gap);
        }
    }

    /// It holds the roster, and waits to be linked in.
    pub fn is_ready(&self, seat: Seat) -> bool {
        self.states.get(&seat).is_none_or(MemberState::is_ready)
    }

    pub fn those_ready(&self) -> impl Iterator<Item = Seat> {
        self.states.iter().filter(|(_, state)| state.is_ready()).map(|(&seat, _)| seat)
    }

    pub fn link_those_ready(&mut self, which: impl Fn(Seat) -> bool) {
        for (&seat, state) in &mut self.states {
            if state.is_ready() && which(seat) {
                state.presence = Presence::Linked;
                self.revision += 1;
            }
        }
    }

    pub fn reign(&self, mandate: Mandate, epoch: Epoch) -> Reign {
        let stations = 1 + self.those_linked().count() as u8;
        Reign { mandate, term: epoch.term, seat: epoch.admin, stations }
    }

    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// The admin is not among them.
    pub fn those_linked(&self) -> impl Iterator<Item = Seat> {
        let linked = self.states.iter().filter(|(_, state)| state.presence == Presence::Linked);
        linked.map(|(&seat, _)| seat)
    }

    /// The admin always is.
    pub fn is_linked(&self, seat: Seat) -> bool {
        self.states.get(&seat).is_none_or(|state| state.presence == Presence::Linked)
    }

    /// A vector is on its way to this member. Returns what to log, if it had been out.
    pub fn confirm_linked(&mut self, seat: Seat, name: &Name) -> Option<Incident> {
        let state = self.states.get_mut(&seat)?;
        let arrival = if state.was_ever_linked { Incident::Back } else { Incident::Joined };
        let was_out = state.confirm_linked();
        was_out.then(|| arrival(name.clone()))
    }

    /// Those that it has acked.
    pub fn links(&self, seat: Seat) -> Option<Links> {
        self.states.get(&seat)?.links
    }

    pub fn set_links(&mut self, seat: Seat, links: Option<Links>) {
        if let Some(state) = self.states.get_mut(&seat) {
            state.links = links;
        }
    }

    /// It is away, and a probe is on its way there.
    pub fn awaits_probe(&self, seat: Seat) -> bool {
        self.states
            .get(&seat)
            .is_some_and(|state| state.presence == Presence::Away { probe_at: None })
    }

    pub fn probe_answered(&mut self, now: Instant, seat: Seat, follows_us: bool) {
        let Some(state) = self.states.get_mut(&seat) else { return };
        state.presence = if follows_us {
            Presence::Arriving
        } else {
            Presence::Away { probe_at: Some(now + timers::PROBE_AWAY) }
        };
    }

    pub fn probe_those_away(&mut self, now: Instant, station: &mut Station, reign: Reign) {
        for (seat, state) in &mut self.states {
            let is_due = !state.has_expired(now) && state.probe_at().is_some_and(|at| at <= now);
            if is_due && let Some(member) = station.roster.members.get(seat) {
                state.presence = Presence::Away { probe_at: None };
                station.port.request(
                    now,
                    member.contact,
                    Request::Probe(Some(reign)),
                    timers::PROBE_AWAY,
                );
            }
        }
    }

    pub fn expired_seats(&self, now: Instant) -> Vec<Seat> {
        let expired = self.states.iter().filter(|(_, state)| state.has_expired(now));
        expired.map(|(&seat, _)| seat).collect()
    }

    /// Whoever loses a seat by staying away is still looked for.
    pub fn note_lapse(&mut self, now: Instant, station: &mut Station, seat: Seat) {
        if let Some(member) = station.roster.members.get(&seat).cloned() {
            station.roster.note_lapsed(&member);
        }
        self.last_lapse_at = now;
    }

    pub fn probe_the_lapsed(
        &mut self,
        now: Instant,
        station: &mut Station,
        reign: Reign,
        is_alone: bool,
    ) {
        if now < self.probe_lapsed_at {
            return;
        }
        let is_eager = is_alone || now - self.last_lapse_at < timers::EAGER_SEARCH;
        self.probe_lapsed_at =
            now + if is_eager { timers::PROBE_LAPSED } else { timers::PROBE_LONG_LAPSED };
        for contact in station.roster.lapsed.iter().filter_map(|&(_, contact)| contact) {
            station.port.request_times(
                now,
                contact,
                Request::Probe(Some(reign)),
                timers::PROBE_LAPSED,
                1,
            );
        }
    }

    pub fn next_deadline(&self, roster: &Roster) -> Option<Instant> {
        let own = self.states.values().flat_map(|state| [state.expires_at(), state.probe_at()]);
        let lapsed = (!roster.lapsed.is_empty()).then_some(self.probe_lapsed_at);
        earliest(own.chain([lapsed]))
    }

    /// Keeps everyone who is not away supplied with the newest documents. Those on own loops share
    /// `scarce_pieces` of large ones, which it counts down.
    pub fn deliver_documents(
        &mut self,
        now: Instant,
        station: &mut Station,
        scarce_pieces: &mut usize,
    ) {
        let busy =
            self.states.values().filter(|state| state.deliveries.has_large_transfer()).count();
        let mut scarce = BulkLimits::among(busy, *scarce_pieces);
        let mut plentiful = BulkLimits::among(busy, usize::MAX);
        for (seat, state) in self.states.iter_mut().filter(|(_, state)| !state.is_away()) {
            let Some(member) = station.roster.members.get(seat) else { continue };
            let limits = if member.has_own_loop { &mut scarce } else { &mut plentiful };
            state.deliveries.feed(now, &station.documents, !member.role.plays(), limits, |piece| {
                station.port.request(now, member.contact, Request::Piece(piece), timers::UNHURRIED);
            });
        }
        *scarce_pieces = scarce.pieces;
    }

    /// `reply` is `None` if every try went unanswered.
    pub fn piece_answered(
        &mut self,
        now: Instant,
        seat: Seat,
        piece: &Piece,
        reply: Option<Reply>,
    ) {
        let Some(state) = self.states.get_mut(&seat) else { return };
        state.deliveries.answered(now, piece, reply);
        if reply.is_none() && state.presence == Presence::Arriving {
            tracing::info!(seat = seat.0, "not linked in: it acked no piece of a document");
            state.set_away(now);
        }
    }

    pub fn has_delivered_to(&self, station: &Station, who: Identity) -> bool {
        let Some(seat) = station.roster.seat_where(|member| member.identity == who) else {
            return false;
        };
        self.states.get(&seat).is_none_or(|state| state.deliveries.has_all(&station.documents))
    }

    pub fn take_upload(
        &mut self,
        station: &mut Station,
        seat: Seat,
        piece: Piece,
    ) -> Result<Reply, DropCause> {
        if piece.slot != Slot::UPLOAD || piece.total as usize > MAX_UPLOAD {
            return Err(DropCause::Malformed);
        }
        let (Some(state), Some(member)) =
            (self.states.get_mut(&seat), station.roster.members.get(&seat))
        else {
            return Err(DropCause::WrongSender);
        };
        let (reply, is_new) = state.uploads.take(piece).ok_or(DropCause::Malformed)?;
        if is_new && let Some(bytes) = state.uploads.get(Slot::UPLOAD) {
            station
                .events
                .push_back(RingEvent::Upload { from: member.identity, bytes: bytes.clone() });
        }
        Ok(reply)
    }
}
