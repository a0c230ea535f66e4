//! A station that is not the admin: it passes the vector, asks when none comes, and looks for
//! the room again when nobody answers.

mod joiner;
mod passing;
mod poll;
mod requests;

use std::collections::VecDeque;
use std::net::SocketAddr;
use std::time::Duration;

use wire::handshake::Challenge;
use wire::{Cookie, Instant, earliest};

use self::joiner::Joiner;
use self::passing::HeldVector;
use self::poll::{Poll, PollOutcome};
use crate::duty::DutyChange;
use crate::frame::{Complaint, Links, Mandate, Reply, Request};
use crate::hop::HopReceiver;
use crate::payload::Payload;
use crate::port::SentRequest;
use crate::station::Station;
use crate::vector::Vector;
use crate::{Access, Closed, Contact, Epoch, RingEvent, RingStatus, timers};

/// What a [`Ring`](crate::Ring) is while its station does not lead, from its first knock on. The ring
/// gives it the frames meant for it, and calls [`advance`](Self::advance) for its timers. Either may
/// return a [`DutyChange`]: the station is turned away, or is to become the admin.
pub(crate) struct Follower {
    /// The admin that admitted this station last, and its epoch at the time.
    admin: Option<(Contact, Epoch)>,
    links: Option<Links>,
    receiver: HopReceiver,
    held: Option<HeldVector>,
    /// The vectors of its own loop that have come since it last ran. Several may be under way at once.
    arrived: VecDeque<Vector>,
    period: Duration,
    /// When to send a vector request, unless a vector comes first.
    ask_at: Option<Instant>,
    /// Since when no request has been answered.
    unanswered_since: Option<Instant>,
    /// The admin stepped down: waiting for its answers is pointless.
    orphaned: bool,
    has_been_in: bool,
    joiner: Joiner,
    poll: Poll,
}

impl Follower {
    pub fn joining(now: Instant, station: &mut Station, access: Access) -> Self {
        Self::new(now, Joiner::first(now, station, access))
    }

    /// For an admin that gives way to `winner`.
    pub fn deposed(now: Instant, station: &mut Station, winner: Contact, epoch: Epoch) -> Self {
        let mut follower = Self::new(now, Joiner::default());
        follower.admin = Some((winner, epoch));
        follower.has_been_in = true;
        follower.move_to(now, station, winner);
        follower
    }

    fn new(now: Instant, joiner: Joiner) -> Self {
        Self {
            admin: None,
            links: None,
            receiver: HopReceiver::default(),
            held: None,
            arrived: VecDeque::new(),
            period: timers::IDLE_PACE,
            ask_at: None,
            unanswered_since: Some(now),
            orphaned: true,
            has_been_in: false,
            joiner,
            poll: Poll::default(),
        }
    }

    pub fn admin(&self) -> Option<Contact> {
        self.admin.map(|(contact, _)| contact)
    }

    pub fn status(&self, now: Instant, station: &Station) -> RingStatus {
        let roster = &station.roster;
        let me = roster.seat_of(station.port.run).and_then(|seat| roster.members.get(&seat));
        let is_cut_off = self.is_unanswered_for(now, timers::SEEKING);
        match me {
            Some(me) if me.linked && station.roster_is_current && !is_cut_off => RingStatus::Linked,
            _ => RingStatus::Seeking,
        }
    }

    pub fn woke(&mut self, now: Instant) {
        self.held = None;
        self.poll = Poll::default();
        self.ask_at = (self.admin.is_some() && !self.orphaned).then_some(now);
        self.unanswered_since = self.unanswered_since.map(|_| now);
    }

    fn is_lost(&self, now: Instant) -> bool {
        self.is_unanswered_for(now, timers::ADMIN_LOST)
    }

    fn is_unanswered_for(&self, now: Instant, span: Duration) -> bool {
        self.orphaned || self.unanswered_since.is_some_and(|since| now - since >= span)
    }

    fn expect_next_vector(&mut self, now: Instant) {
        let least = if self.links.is_some() { Duration::ZERO } else { timers::OWN_LOOP_OVERDUE };
        self.ask_at = Some(now + timers::overdue(self.period).max(least));
    }

    fn heard_admin(&mut self, station: &mut Station) {
        if self.unanswered_since.take().is_some() {
            self.joiner.stop(station);
            self.poll.stop(station);
        }
    }

    fn move_to(&mut self, now: Instant, station: &mut Station, admin: Contact) {
        self.orphaned = true;
        self.unanswered_since = Some(now);
        (self.links, self.held, self.ask_at) = (None, None, None);
        station.hop.cancel();
        station.port.outbox.cancel(|sent| matches!(sent.request, Request::Vector(..)));
        self.joiner.stop(station);
        self.joiner.seek(now, station, admin.addr);
    }

    pub fn handle_challenge(
        &mut self,
        now: Instant,
        station: &mut Station,
        from: SocketAddr,
        challenge: Challenge,
    ) -> Option<DutyChange> {
        self.joiner.handle_challenge(now, station, from, challenge).err().map(DutyChange::Close)
    }

    pub fn handle_refusal(
        &mut self,
        station: &Station,
        from: SocketAddr,
        cookie: Cookie,
    ) -> Option<DutyChange> {
        // Untagged, so it is believed only before the code has been proved right.
        let is_ours = self.admin.is_none() && Joiner::sent_cookie(station, from, cookie);
        is_ours.then_some(DutyChange::Close(Closed::WrongCode))
    }

    pub fn handle_other_version(
        &mut self,
        station: &Station,
        from: SocketAddr,
        version: u8,
    ) -> Option<DutyChange> {
        // A page goes with its host, and must be loaded anew if that has been upgraded.
        let is_its_host = self.admin.is_none() || station.home_gateway == Some(from);
        (is_its_host && self.joiner.knocks_at(from))
            .then_some(DutyChange::Close(Closed::Version(version)))
    }

    /// `reply` is `None` if every try went unanswered.
    pub fn handle_answer(
        &mut self,
        now: Instant,
        station: &mut Station,
        sent: SentRequest,
        reply: Option<Reply>,
    ) -> Option<DutyChange> {
        match (sent.request, reply) {
            (Request::Connect(..), Some(Reply::Admitted(epoch))) => {
                self.admitted(now, station, sent.to, epoch)
            }
            (Request::Connect(..), Some(Reply::Refused(why))) => {
                // The room is there, so a newcomer's patience begins anew.
                if self.admin.is_none() {
                    self.unanswered_since = Some(now);
                }
                return self.joiner.refused(now, station, why).err().map(DutyChange::Close);
            }
            (Request::Vector(..), Some(_)) if !self.orphaned => self.heard_admin(station),
            (Request::Piece(piece), reply) => station.upload.piece_answered(now, &piece, reply),
            (Request::Probe(_), reply) if self.poll.is_running() => {
                if let Some(admin) = self.poll.record(station, sent.to, reply) {
                    self.joiner.seek(now, station, admin);
                }
            }
            _ => {}
        }
        None
    }

    fn admitted(&mut self, now: Instant, station: &mut Station, admin: Contact, epoch: Epoch) {
        let same_reign = |(old, at): (Contact, Epoch)| old.run == admin.run && at.same_reign(epoch);
        if self.orphaned || !self.admin.is_some_and(same_reign) {
            (self.links, self.held, self.receiver) = (None, None, HopReceiver::default());
            station.hop.cancel();
            station.documents.begin_reign();
            station.roster_is_current = false;
        }
        station.port.outbox.cancel(|sent| matches!(sent.request, Request::Vector(..)));
        station.upload.abandon(&mut station.port);
        station.term = station.term.max(epoch.term);
        station.events.push_back(RingEvent::Admitted { admin: admin.addr });
        (self.admin, self.orphaned) = (Some((admin, epoch)), false);
        self.expect_next_vector(now);
        self.heard_admin(station);
    }

    fn complain(&mut self, now: Instant, station: &mut Station, complaint: Complaint) {
        let Some((admin, admitted)) = self.admin else { return };
        let epoch = self.receiver.epoch().unwrap_or(admitted);
        let is_same = |sent: &SentRequest| matches!(sent.request, Request::Vector(_, sent) if sent == complaint);
        if !station.port.outbox.iter().any(is_same) {
            let floor = match complaint {
                Complaint::SuccessorSilent => Duration::ZERO,
                Complaint::Overdue if self.links.is_some() => timers::UNHURRIED,
                // No repair waits for it, and the air may be full.
                Complaint::Overdue => timers::PROBE_AWAY,
            };
            tracing::debug!(?complaint, "asking the admin for the vector");
            station.port.request(now, admin, Request::Vector(epoch, complaint), floor);
        }
        self.unanswered_since.get_or_insert(now);
    }

    pub fn advance(
        &mut self,
        now: Instant,
        station: &mut Station,
        payload: &mut impl Payload,
    ) -> Option<DutyChange> {
        self.pass(now, station, payload);
        let silent_successor = station.hop.advance(now, &mut station.port);
        if silent_successor.is_some() {
            self.complain(now, station, Complaint::SuccessorSilent);
        }
        if self.ask_at.is_some_and(|at| at <= now) {
            self.ask_at = Some(now + timers::ASK_AGAIN);
            self.complain(now, station, Complaint::Overdue);
        }
        if let Some(admin) = self.admin()
            && !self.is_lost(now)
        {
            station.upload.advance(now, &mut station.port, admin);
        }
        self.search(now, station)
    }

    /// Knocks at the admin's door, polls the roster, and takes over if nobody objects.
    fn search(&mut self, now: Instant, station: &mut Station) -> Option<DutyChange> {
        self.has_been_in |= self.status(now, station) == RingStatus::Linked;
        if !self.is_lost(now) {
            return None;
        }
        let since = self.unanswered_since?;
        let was_admitted = !station.roster.members.is_empty();
        let timeout = match station.home_gateway {
            _ if was_admitted => timers::ADMITTED_GIVE_UP,
            Some(_) => timers::BROWSER_JOIN_TIMEOUT,
            None => timers::JOIN_GIVE_UP,
        };
        // Whoever has once been in the room looks for it until told to leave.
        if !self.has_been_in && now - since >= timeout {
            return Some(DutyChange::Close(Closed::Unreachable));
        }
        self.joiner.remember_gateways(now, station, self.admin(), since);
        if let Some(admin) = self.admin() {
            self.joiner.remember(now, station, admin.addr);
        }
        self.joiner.advance(now, station);
        let outcome = if self.can_poll(station) {
            self.poll.advance(now, station, since)
        } else {
            PollOutcome::Undecided
        };
        match outcome {
            PollOutcome::Unopposed(answered) => Some(DutyChange::Lead(Mandate::TookOver, answered)),
            PollOutcome::Undecided => None,
        }
    }

    /// One who was never admitted has no roster, and a browser reaches only gateways.
    fn can_poll(&self, station: &Station) -> bool {
        self.admin.is_some() && station.home_gateway.is_none()
    }

    pub fn next_deadline(&self, now: Instant, station: &Station) -> Option<Instant> {
        let search = self.unanswered_since.and_then(|since| {
            if self.is_lost(now) {
                let poll = if self.can_poll(station) {
                    self.poll.next_deadline(station, since)
                } else {
                    None
                };
                earliest([self.joiner.next_deadline(), poll])
            } else {
                Some(since + timers::ADMIN_LOST)
            }
        });
        earliest([self.held.as_ref().and_then(|held| held.pass_at), self.ask_at, search])
    }
}
