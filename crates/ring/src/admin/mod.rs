//! The admin: it decides who is in the ring, launches the vector, and repairs what breaks.

mod admission;
mod carrier;
mod context;
mod lab;
mod loops;
mod member_state;
mod membership;
mod moderation;
mod own_link;
mod own_loops;
mod publisher;
mod ring_loop;
mod shape;
mod succession;

use std::net::SocketAddr;
use std::time::Duration;

use wire::handshake::Door;
use wire::{Instant, RunId, earliest};

use self::carrier::Carrier;
use self::context::{LoopContext, SharedParts};
use self::lab::Lab;
pub use self::lab::LabAction;
use self::loops::Loops;
use self::membership::Membership;
use self::own_link::OwnLink;
use self::publisher::Publisher;
use self::shape::Shape;
use self::succession::Succession;
use crate::duty::DutyChange;
use crate::frame::{Mandate, Parting, Reign, Reply, Request};
use crate::health::Incident;
use crate::payload::Payload;
use crate::port::{Requester, SentRequest};
use crate::station::Station;
use crate::traffic::DropCause;
use crate::vector::Vector;
use crate::{Contact, Dismissal, Epoch, Identity, RingEvent, Roster, SavedRing, Seat};

/// What a [`Ring`](crate::Ring) is while its station leads. It passes each frame and each tick of
/// the clock to the part that it concerns, and tells the other parts what follows for them.
pub(crate) struct Admin {
    door: Door,
    loops: Loops,
    parts: SharedParts,
    succession: Succession,
}

impl Admin {
    pub fn found(now: Instant, station: &mut Station, addr: SocketAddr, max_players: u8) -> Self {
        let credentials = station.credentials.clone();
        station.roster = Roster { max_players: max_players.max(1), ..Roster::default() };
        let contact = Contact { run: station.port.run, addr };
        let seat = station.roster.seat(
            contact,
            credentials.token.identity(),
            credentials.role,
            credentials.name,
        );
        let seat = seat.expect("an empty room has a seat for any role");
        Self::new(now, station, seat, Mandate::Founded, Vec::new())
    }

    /// Opens again the room that an earlier run of this host saved. None if it is not this host's.
    pub fn resume(
        now: Instant,
        station: &mut Station,
        addr: SocketAddr,
        saved: SavedRing,
    ) -> Option<Self> {
        let SavedRing { term, mut roster } = saved;
        let identity = station.credentials.token.identity();
        let seat = roster.seat_where(|member| member.identity == identity)?;
        roster.members.get_mut(&seat)?.contact = Contact { run: station.port.run, addr };
        roster.seating = roster.seating.wrapping_add(1);
        roster.order.clear();
        for (&other, member) in &mut roster.members {
            member.linked = other == seat;
            member.has_own_loop = false;
        }
        station.term = term;
        station.roster = roster;
        Self::succeed(now, station, Mandate::Founded, Vec::new())
    }

    /// Takes on the room that `station` knows from its roster, and waits a moment for `expected`.
    pub fn succeed(
        now: Instant,
        station: &mut Station,
        mandate: Mandate,
        expected: Vec<RunId>,
    ) -> Option<Self> {
        let seat = station.roster.seat_of(station.port.run)?;
        let name = station.roster.members.get(&seat)?.name.clone();
        let mut admin = Self::new(now, station, seat, mandate, expected);
        admin.parts.publisher.log(now, station, Incident::BecameAdmin(name));
        Some(admin)
    }

    fn new(
        now: Instant,
        station: &mut Station,
        seat: Seat,
        mandate: Mandate,
        expected: Vec<RunId>,
    ) -> Self {
        station.begin_leading(seat);
        station.events.push_back(RingEvent::Leading);
        let epoch = Epoch { term: station.term, admin: seat, counter: 0 };
        let mut publisher = Publisher::default();
        publisher.roster_edited(station);
        Self {
            door: Door::new(station.entropy.draw()),
            loops: Loops::gathering(now, epoch, expected),
            parts: SharedParts {
                members: Membership::inherit(now, &station.roster, seat),
                publisher,
                lab: Lab::default(),
                shape: Shape::default(),
                carrier: Carrier::default(),
                own_link: OwnLink::default(),
            },
            succession: Succession::new(mandate),
        }
    }

    /// The loops, and all that they work with.
    fn split<'a>(
        &'a mut self,
        now: Instant,
        station: &'a mut Station,
    ) -> (&'a mut Loops, LoopContext<'a>) {
        (&mut self.loops, self.parts.context(now, station, self.succession.mandate()))
    }

    fn epoch(&self) -> Epoch {
        self.loops.ring.epoch()
    }

    fn is_alone(&self) -> bool {
        self.parts.members.those_linked().next().is_none()
    }

    fn reign(&self) -> Reign {
        self.parts.members.reign(self.succession.mandate(), self.epoch())
    }

    /// Whether it leads because another admin fell silent.
    pub fn has_taken_over(&self) -> bool {
        self.succession.mandate() == Mandate::TookOver
    }

    /// Whether it took over and has nobody with it: most likely it is the one that is cut off.
    pub fn is_stranded(&self) -> bool {
        self.has_taken_over() && self.is_alone()
    }

    pub fn handle_vector(
        &mut self,
        now: Instant,
        station: &mut Station,
        from: SocketAddr,
        vector: Vector,
    ) -> Result<(), DropCause> {
        let (loops, mut context) = self.split(now, station);
        loops.handle_vector(&mut context, from, vector)
    }

    /// Any authentic frame shows that the admin's own link is up.
    pub fn hear_from(&mut self, now: Instant, from: SocketAddr) {
        self.parts.own_link.hear(now, from);
    }

    pub fn handle_request(
        &mut self,
        now: Instant,
        station: &mut Station,
        requester: Requester,
        request: Request,
    ) -> Result<(), DropCause> {
        let member = self.parts.members.seat_at(&station.roster, requester.contact);
        let follower = member.filter(|&seat| self.parts.members.is_admitted(seat));
        let reply = match (request, member, follower) {
            (Request::Connect(_, connect), ..) => {
                self.admit(now, station, requester.contact, connect)
            }
            (Request::Probe(reign), ..) => {
                if reign.is_some() {
                    self.probe_rival(now, station, requester.contact);
                }
                Reply::Leading(self.reign())
            }
            (Request::Disconnect, Some(seat), _) => {
                station.roster.moderation.dismiss(requester.contact.run, Dismissal::Left);
                self.unseat(now, station, seat, Incident::Left);
                Reply::Done
            }
            // The first ack of these two was lost.
            (Request::Disconnect, ..) if station.roster.has_dismissed(requester.contact.run) => {
                Reply::Done
            }
            (Request::Handover(_), Some(_), _) => Reply::Done,
            (Request::Vector(epoch, complaint), _, Some(seat))
                if epoch.same_reign(self.epoch()) =>
            {
                let (loops, mut context) = self.split(now, station);
                loops.ring.hear_complaint(&mut context, seat, epoch, complaint);
                Reply::Done
            }
            (Request::Piece(piece), _, Some(seat)) => {
                self.parts.members.take_upload(station, seat, piece)?
            }
            (Request::Sighting(epoch, lap), _, Some(seat)) => {
                let (loops, mut context) = self.split(now, station);
                loops.ring.hear_sighting(&mut context, seat, epoch, lap);
                Reply::Done
            }
            _ => return Err(DropCause::WrongSender),
        };
        station.port.reply(requester, reply);
        Ok(())
    }

    /// `reply` is `None` if every try went unanswered.
    pub fn handle_answer(
        &mut self,
        now: Instant,
        station: &mut Station,
        sent: SentRequest,
        reply: Option<Reply>,
    ) -> Option<DutyChange> {
        let seat = station.roster.seat_where(|member| member.contact == sent.to);
        match (sent.request, seat) {
            (Request::Probe(_), _) => {
                return self.probe_answered(now, station, sent.to, seat, reply);
            }
            (Request::Handover(_), _) => {
                self.succession.end_handover();
                if reply.is_some() {
                    return Some(self.step_down(now, station, sent.to));
                }
            }
            (Request::Links(links), Some(seat)) => {
                let (loops, mut context) = self.split(now, station);
                loops.ring.links_answered(&mut context, seat, links, reply.is_some());
            }
            (Request::Piece(piece), Some(seat)) => {
                self.parts.members.piece_answered(now, seat, &piece, reply)
            }
            (Request::Step(..), Some(seat)) if reply.is_none() => {
                let (loops, mut context) = self.split(now, station);
                loops.ring.accuse(&mut context, loops.ring.epoch().admin, seat);
            }
            _ => {}
        }
        None
    }

    fn probe_answered(
        &mut self,
        now: Instant,
        station: &mut Station,
        from: Contact,
        seat: Option<Seat>,
        reply: Option<Reply>,
    ) -> Option<DutyChange> {
        if let Some(seat) = seat {
            let names_us =
                matches!(reply, Some(Reply::Following(admin)) if admin.run == station.port.run);
            let follows_us = names_us && self.parts.members.is_admitted(seat);
            if self.parts.members.awaits_probe(seat) {
                self.parts.members.probe_answered(now, seat, follows_us);
            } else {
                self.loops.ring.probe_answered(seat, follows_us);
            }
        }
        let must_give_way = succession::meet_rival(now, station, self.reign(), from, reply?);
        must_give_way.then(|| self.step_down(now, station, from))
    }

    pub fn probe_rival(&self, now: Instant, station: &mut Station, rival: Contact) {
        succession::probe_rival(now, station, self.reign(), rival);
    }

    fn step_down(&self, now: Instant, station: &mut Station, winner: Contact) -> DutyChange {
        self.parts.members.dismiss_all(now, station, Parting::Moved(winner));
        DutyChange::Follow(winner, self.epoch())
    }

    pub fn advance(
        &mut self,
        now: Instant,
        station: &mut Station,
        pace: Duration,
        payload: &mut impl Payload,
    ) {
        self.look_for_absentees(now, station);
        let (loops, mut context) = self.split(now, station);
        loops.advance(&mut context, pace, payload);
        self.parts.publisher.publish(now, station);
        let members = &mut self.parts.members;
        self.loops.own.ration_pieces(now, |pieces| members.deliver_documents(now, station, pieces));
        if let Some(heir) = self.succession.heir() {
            let is_equipped = !self.parts.publisher.has_unpublished_roster()
                && self.has_delivered_to(station, heir);
            self.succession.advance_handover(now, station, is_equipped);
        }
    }

    pub fn next_deadline(&self, station: &Station) -> Option<Instant> {
        earliest([
            self.loops.next_deadline(&self.parts.lab),
            self.parts.publisher.next_deadline(),
            self.parts.members.next_deadline(&station.roster),
        ])
    }

    /// After a sleep of `gap`: nobody's time runs out because the admin was not looking.
    pub fn woke(&mut self, now: Instant, gap: Duration) {
        self.parts.members.excuse(gap);
        self.loops.ring.woke(now);
        self.loops.own.woke();
    }

    pub fn has_delivered_to(&self, station: &Station, who: Identity) -> bool {
        self.parts.members.has_delivered_to(station, who)
    }

    pub fn edit_roster(&mut self, station: &mut Station, edit: impl FnOnce(&mut Roster)) {
        edit(&mut station.roster);
        self.parts.publisher.roster_edited(station);
    }

    pub fn close_room(&self, now: Instant, station: &mut Station) {
        self.parts.members.dismiss_all(now, station, Parting::RoomClosed);
    }

    pub fn hand_over(&mut self, now: Instant, heir: Identity) {
        self.succession.begin_handover(now, heir);
    }

    pub fn is_handing_over(&self) -> bool {
        self.succession.heir().is_some()
    }

    pub fn experiment(&mut self, now: Instant, station: &mut Station, action: LabAction) {
        let (loops, mut context) = self.split(now, station);
        loops.experiment(&mut context, action);
    }
}
