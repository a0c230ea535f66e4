//! One node's whole part in the ring.

mod inbound;
mod orders;

use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use wire::{Closed, DecodeError, Entropy, Instant, RoomKey, RulesVersion, RunId, earliest};

use crate::admin::Admin;
use crate::duty::DutyChange;
use crate::follower::Follower;
use crate::frame::{Reply, Request};
use crate::health::{HealthSurvey, LinkTrouble};
use crate::payload::Payload;
use crate::port::SentRequest;
use crate::station::Station;
use crate::traffic::{DropCause, Traffic};
use crate::{
    Access, Credentials, Identity, MailboxFull, Moderation, PrivateBytes, RingEvent, RingStatus,
    Roster, SavedRing, Slot, timers,
};

enum Duty {
    Following(Box<Follower>),
    Leading(Box<Admin>),
    Leaving(Closed),
    Closed(Closed),
}

/// One station, whether it follows or leads. It touches no socket and no clock. Its owner:
///
/// 1. gives it each datagram with [`handle_datagram`](Self::handle_datagram);
/// 2. calls [`advance`](Self::advance) after them, and by the deadline that the last call returned;
/// 3. sends all that [`poll_transmit`](Self::poll_transmit) gives, and reads [`poll_event`](Self::poll_event).
pub struct Ring {
    station: Station,
    duty: Duty,
    pace: Duration,
    /// Set once this station is to leave.
    leave_reason: Option<Closed>,
    /// When this node asked to run next.
    deadline: Instant,
}

impl Ring {
    /// Opens a room at `addr`.
    pub fn host(
        now: Instant,
        credentials: Credentials,
        addr: SocketAddr,
        key: RoomKey,
        max_players: u8,
        entropy: Entropy,
    ) -> Self {
        let mut station = Station::new(now, credentials, Some(key), entropy);
        let admin = Admin::found(now, &mut station, addr, max_players);
        Self::new(now, station, Duty::Leading(Box::new(admin)))
    }

    /// Opens a saved room again, with every seat kept. It looks for the members, and an heir gives
    /// way to it. None if `profile` is not the host's that saved it.
    pub fn resume(
        now: Instant,
        credentials: Credentials,
        addr: SocketAddr,
        key: RoomKey,
        saved: SavedRing,
        entropy: Entropy,
    ) -> Option<Self> {
        let mut station = Station::new(now, credentials, Some(key), entropy);
        let admin = Admin::resume(now, &mut station, addr, saved)?;
        Some(Self::new(now, station, Duty::Leading(Box::new(admin))))
    }

    pub fn save(&self) -> SavedRing {
        SavedRing { term: self.station.term, roster: self.station.roster.clone() }
    }

    pub fn join(
        now: Instant,
        credentials: Credentials,
        mut access: Access,
        entropy: Entropy,
    ) -> Self {
        let mut station = Station::new(now, credentials, access.key.take(), entropy);
        let follower = Follower::joining(now, &mut station, access);
        Self::new(now, station, Duty::Following(Box::new(follower)))
    }

    /// For a browser, whose every datagram goes to a gateway: at first to `home`, and later perhaps
    /// to an heir's. It never leads.
    pub fn join_from_browser(
        now: Instant,
        credentials: Credentials,
        home: SocketAddr,
        access: Access,
        entropy: Entropy,
    ) -> Self {
        let mut ring =
            Self::join(now, credentials, Access { addresses: vec![home], ..access }, entropy);
        ring.station.home_gateway = Some(home);
        ring
    }

    fn new(now: Instant, station: Station, duty: Duty) -> Self {
        Self { station, duty, pace: timers::IDLE_PACE, leave_reason: None, deadline: now }
    }

    /// Takes one datagram. Call [`advance`](Self::advance) once none is left waiting.
    pub fn handle_datagram(&mut self, now: Instant, from: SocketAddr, datagram: &[u8]) {
        let outcome = if self.has_slept(now) {
            Err(DropCause::Stale)
        } else {
            self.receive(now, from, datagram)
        };
        match outcome {
            Ok(change) => self.change_duty(now, change),
            Err(cause) => {
                tracing::trace!(%from, "dropped a frame: {}", cause.label());
                self.station.port.drop_frame(cause);
            }
        }
    }

    /// The gateway's line to the browser at `addr` has closed. Nothing more is sent there.
    pub fn handle_closed_line(&mut self, now: Instant, addr: SocketAddr) {
        if let Duty::Leading(admin) = &mut self.duty {
            admin.lose_line(now, &mut self.station, addr);
        }
        self.station.port.outbox.cancel(|sent| sent.to.addr == addr);
    }

    /// Runs the timers and passes the vector. Returns when to be called again at the latest.
    pub fn advance(&mut self, now: Instant, payload: &mut impl Payload) -> Option<Instant> {
        if self.has_slept(now) {
            tracing::info!(late = ?(now - self.deadline), "this station has slept");
            match &mut self.duty {
                Duty::Following(follower) => follower.woke(now),
                Duty::Leading(admin) => admin.woke(now, now - self.deadline),
                Duty::Leaving(_) | Duty::Closed(_) => {}
            }
        }
        // A failed request changes the state, and the new state may have something to send.
        loop {
            let change = self.advance_duty(now, payload);
            let has_changed = change.is_some();
            self.change_duty(now, change);
            let failed = self.station.port.flush(now);
            if failed.is_empty() && !has_changed {
                break;
            }
            for sent in failed {
                let change = self.answer(now, sent, None);
                self.change_duty(now, change);
            }
        }
        let is_cut_off = !self.is_admin() && self.status(now) != RingStatus::Linked;
        let station = &mut self.station;
        station.monitor.advance(now, &station.roster, is_cut_off);
        let duty = match &self.duty {
            Duty::Following(follower) => follower.next_deadline(now, station),
            Duty::Leading(admin) => admin.next_deadline(station),
            Duty::Leaving(_) => None,
            Duty::Closed(_) => return None,
        };
        let sample = Some(station.monitor.next_deadline());
        self.deadline = earliest([
            duty,
            station.port.outbox.next_deadline(),
            station.hop.next_deadline(),
            sample,
        ])?;
        Some(self.deadline)
    }

    pub fn poll_transmit(&mut self) -> Option<(SocketAddr, Vec<u8>)> {
        self.station.port.poll_transmit()
    }

    pub fn poll_event(&mut self) -> Option<RingEvent> {
        self.station.events.pop_front()
    }

    pub fn status(&self, now: Instant) -> RingStatus {
        match &self.duty {
            Duty::Following(follower) => follower.status(now, &self.station),
            Duty::Leading(admin) if admin.is_stranded() => RingStatus::Seeking,
            Duty::Leading(_) => RingStatus::Linked,
            Duty::Leaving(_) => RingStatus::Leaving,
            Duty::Closed(why) => RingStatus::Closed(*why),
        }
    }

    pub fn is_admin(&self) -> bool {
        matches!(self.duty, Duty::Leading(_))
    }

    pub fn run(&self) -> RunId {
        self.station.port.run
    }

    /// It changes if another station turns out to have the same.
    pub fn token(&self) -> crate::Token {
        self.station.credentials.token
    }

    /// For a joining station that has a token per room. `provider` replaces the credentials' token
    /// as soon as a challenge identifies the room.
    pub fn set_token_provider(&mut self, provider: crate::TokenProvider) {
        self.station.token_provider = Some(provider);
    }

    pub fn identity(&self) -> Identity {
        self.station.credentials.token.identity()
    }

    /// This node's entry in the roster.
    pub fn me(&self) -> Option<&crate::Member> {
        self.roster().members.get(&self.roster().seat_of(self.run())?)
    }

    pub fn roster(&self) -> &Roster {
        &self.station.roster
    }

    /// All the moderation that this station knows of, if the present admin's roster lacks some of it.
    pub fn get_unmerged_moderation(&self) -> Option<&Moderation> {
        let Station { moderation, roster, roster_is_current, .. } = &self.station;
        (*roster_is_current && *moderation != roster.moderation).then_some(moderation)
    }

    pub fn key(&self) -> Option<&RoomKey> {
        self.station.port.key.as_ref()
    }

    pub fn document(&self, slot: Slot) -> Option<&Arc<[u8]>> {
        self.station.documents.get(slot)
    }

    /// Whether the document held is the present admin's, and not left over from an earlier one.
    pub fn has_admins(&self, slot: Slot) -> bool {
        self.station.roster_is_current && self.station.documents.version(slot) > 0
    }

    /// Sends the present admin a document of at most [`MAX_UPLOAD`](crate::MAX_UPLOAD) bytes,
    /// encrypted. It replaces one under way, and ends with the next [`RingEvent::Admitted`].
    pub fn upload(&mut self, bytes: Arc<[u8]>) {
        if self.is_admin() {
            self.station.events.push_back(RingEvent::Upload { from: self.identity(), bytes });
        } else if bytes.len() <= crate::MAX_UPLOAD {
            self.station.upload.begin(bytes);
        }
    }

    pub fn is_uploading(&self) -> bool {
        !self.is_admin() && self.station.upload.is_under_way()
    }

    /// How much of a document on its way has arrived, from 0 to 1.
    pub fn progress(&self, slot: Slot) -> Option<f32> {
        self.station.documents.progress(slot)
    }

    /// Whether every linked member has confirmed every event sent to it.
    pub fn is_mail_delivered(&self) -> bool {
        !self.roster().linked().any(|member| self.station.mail.is_waiting_for(member.contact.run))
    }

    /// How often the vector has been here.
    pub fn laps(&self) -> u64 {
        self.station.laps
    }

    pub fn traffic(&self) -> &Traffic {
        &self.station.port.traffic
    }

    /// The ring's health as seen from here.
    pub fn survey(&self, now: Instant) -> HealthSurvey {
        let Station { roster, monitor, port, .. } = &self.station;
        HealthSurvey::take(now, self.status(now), roster, monitor, port)
    }

    /// What is wrong with this station's own link, if its player can feel it.
    pub fn link_trouble(&self) -> Option<LinkTrouble> {
        let me = self.me().filter(|me| me.linked && !self.is_admin())?;
        LinkTrouble::of(&self.station.monitor.figures_of(me))
    }

    /// Sends an event that `to` will get exactly once, unless it or this node restarts first.
    pub fn send(&mut self, to: Identity, bytes: Vec<u8>) -> Result<(), MailboxFull> {
        let run = self.roster().member(to).ok_or(MailboxFull)?.contact.run;
        if run == self.run() {
            self.station.events.push_back(RingEvent::Message { from: to, bytes });
            return Ok(());
        }
        self.station.mail.post(run, &bytes)
    }

    /// Makes an event, or a part of one, unreadable without the room's key. It grows by 29 bytes.
    pub fn encrypt(&mut self, bytes: &[u8]) -> Option<PrivateBytes> {
        let nonce = self.station.entropy.draw();
        Some(PrivateBytes { nonce, bytes: self.key()?.encrypt(nonce, bytes) })
    }

    pub fn decrypt(&self, private: &PrivateBytes) -> Result<Vec<u8>, DecodeError> {
        self.key().ok_or(DecodeError::Unreadable)?.decrypt(private.nonce, &private.bytes)
    }

    /// The rules that this station's user plays by. It joins no admin that has others.
    pub fn set_rules(&mut self, rules: RulesVersion) {
        self.station.rules = rules;
    }

    /// The members whose state is to come first when not all fits a frame: [`MAX_FOCUS`](crate::MAX_FOCUS) at most.
    pub fn set_focus(&mut self, members: impl IntoIterator<Item = Identity>) {
        self.station.focus.clear();
        self.station.focus.extend(members.into_iter().take(crate::MAX_FOCUS));
    }

    /// A player that lacks what its user needs to run the room does not take over.
    pub fn set_may_lead(&mut self, may_lead: bool) {
        self.station.may_lead = may_lead;
    }

    /// Leaves in order. An admin hands the room to the first heir, or closes it if there is none,
    /// unless it only stood in for an admin that fell silent.
    pub fn leave(&mut self, now: Instant) {
        self.leave_with_reason(now, Closed::Left);
    }

    fn leave_with_reason(&mut self, now: Instant, reason: Closed) {
        self.leave_reason = Some(reason);
        if let Duty::Leading(admin) = &mut self.duty {
            let heir = self.station.roster.heirs().next().map(|heir| heir.identity);
            match heir {
                Some(heir) => admin.hand_over(now, heir),
                // The admin that it replaced may be alive, and its guests must be free to go back.
                None if admin.has_taken_over() => {}
                None => self.close_room(now),
            }
        }
    }

    fn has_slept(&self, now: Instant) -> bool {
        now - self.deadline > timers::SLEEP
    }

    fn advance_duty(&mut self, now: Instant, payload: &mut impl Payload) -> Option<DutyChange> {
        let station = &mut self.station;
        match &mut self.duty {
            Duty::Following(follower) if let Some(reason) = self.leave_reason => {
                if let Some(admin) = follower.admin() {
                    station.port.request(now, admin, Request::Disconnect, timers::FAREWELL);
                }
                Some(DutyChange::Leave(reason))
            }
            Duty::Following(follower) => follower.advance(now, station, payload),
            // The handover failed; the others will take over as if this node had died.
            Duty::Leading(admin)
                if let Some(reason) = self.leave_reason
                    && !admin.is_handing_over() =>
            {
                Some(DutyChange::Close(reason))
            }
            Duty::Leading(admin) => {
                admin.advance(now, station, self.pace, payload);
                None
            }
            Duty::Leaving(why) => {
                station.port.outbox.iter().next().is_none().then_some(DutyChange::Close(*why))
            }
            Duty::Closed(_) => None,
        }
    }

    fn answer(
        &mut self,
        now: Instant,
        sent: SentRequest,
        reply: Option<Reply>,
    ) -> Option<DutyChange> {
        match &mut self.duty {
            Duty::Following(follower) => {
                follower.handle_answer(now, &mut self.station, sent, reply)
            }
            Duty::Leading(admin) => admin.handle_answer(now, &mut self.station, sent, reply),
            Duty::Leaving(_) | Duty::Closed(_) => None,
        }
    }

    fn change_duty(&mut self, now: Instant, change: Option<DutyChange>) {
        let Some(change) = change else { return };
        tracing::info!(?change, "this station's duty changes");
        let station = &mut self.station;
        let is_farewell = |sent: &SentRequest| {
            matches!(sent.request, Request::Disconnect | Request::RingDisconnect(_))
        };
        let keeps_farewells = matches!(change, DutyChange::Follow(..) | DutyChange::Leave(_));
        station.port.outbox.cancel(|sent| !(keeps_farewells && is_farewell(sent)));
        station.hop.cancel();
        self.duty = match change {
            DutyChange::Lead(mandate, expected) => {
                match Admin::succeed(now, station, mandate, expected) {
                    Some(admin) => Duty::Leading(Box::new(admin)),
                    None => return,
                }
            }
            DutyChange::Follow(admin, epoch) => {
                Duty::Following(Box::new(Follower::deposed(now, station, admin, epoch)))
            }
            DutyChange::Leave(why) => Duty::Leaving(why),
            DutyChange::Close(why) => {
                station.events.push_back(RingEvent::Closed(why));
                Duty::Closed(why)
            }
        };
    }
}
