use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use board::Table;
use ring::{Identity, Payload, Ring, RingEvent, SavedRing, Slot};
use wire::{DecodeError, Instant, RulesVersion};

use crate::knowledge::RoomKnowledge;
use crate::message::{ForAdmin, Message, tell_admin};
use crate::news_detector::NewsDetector;
use crate::packs::PackId;
use crate::player::Player;
use crate::referee::Referee;
use crate::room::{self, Room};
use crate::scene::Scene;
use crate::timers::HEARTBEAT;
use crate::{
    CompressedPack, Mode, News, PeerCommand, RoomSettings, RoomView, RoundResult, SavedRoom,
};

/// It follows by itself when a mode, a bonus or a brick is added.
pub const RULES_VERSION: RulesVersion = RulesVersion {
    rules: board::RULES_VERSION,
    content: (board::CONTENT_COUNT + Mode::ALL.len()) as u16,
};

/// One whole participant: a station of the ring, a player's side of the match, and the referee
/// while this station is the admin. It touches no socket and no clock. Its owner:
///
/// 1. gives it datagrams with [`handle_datagram`](Self::handle_datagram), and the user's wishes with
///    [`handle_command`](Self::handle_command);
/// 2. calls [`advance`](Self::advance) after either, and by the deadline that the last call returned;
/// 3. sends all that [`poll_transmit`](Self::poll_transmit) gives, and reads
///    [`poll_news`](Self::poll_news) and [`view`](Self::view).
pub struct Peer {
    ring: Ring,
    known: RoomKnowledge,
    player: Player,
    referee: Option<Referee>,
    news_detector: NewsDetector,
}

impl Peer {
    /// `ring` must be a room just opened.
    pub fn host(
        now: Instant,
        ring: Ring,
        settings: RoomSettings,
        pack: Arc<CompressedPack>,
    ) -> Self {
        let mut peer = Self::join(ring);
        peer.news_detector = NewsDetector::for_host();
        peer.referee = Some(Referee::found(now, &mut peer.ring, &mut peer.known, settings, pack));
        peer
    }

    /// Opens a room again that a host saved `age` ago. `open_ring` is given the ring's part of it.
    pub fn resume(
        now: Instant,
        saved: &SavedRoom,
        age: Duration,
        open_ring: impl FnOnce(SavedRing) -> Option<Ring>,
    ) -> Option<Self> {
        let (saved_ring, known) = saved.restore(now, age)?;
        let mut peer = Self { known, ..Self::join(open_ring(saved_ring)?) };
        peer.news_detector = NewsDetector::for_resumed_host();
        peer.referee = Some(Referee::succeed(now, &mut peer.ring, &mut peer.known));
        Some(peer)
    }

    /// All that [`resume`](Self::resume) needs. Nothing until the room's documents are here.
    pub fn save(&self, now: Instant) -> Option<SavedRoom> {
        SavedRoom::of(now, &self.ring, &self.known)
    }

    pub fn settings(&self) -> Option<&RoomSettings> {
        self.known.room.as_ref().map(|room| &room.settings)
    }

    /// The results of the last hundred rounds, oldest first.
    pub fn results(&self) -> impl Iterator<Item = &RoundResult> {
        self.known.results.iter()
    }

    pub fn join(mut ring: Ring) -> Self {
        ring.set_rules(RULES_VERSION);
        Self {
            ring,
            known: RoomKnowledge::default(),
            player: Player::default(),
            referee: None,
            news_detector: NewsDetector::default(),
        }
    }

    pub fn ring(&self) -> &Ring {
        &self.ring
    }

    /// Takes one datagram. Call [`advance`](Self::advance) once none is left waiting.
    pub fn handle_datagram(&mut self, now: Instant, from: SocketAddr, datagram: &[u8]) {
        self.ring.handle_datagram(now, from, datagram);
    }

    /// See [`Ring::handle_closed_line`].
    pub fn handle_closed_line(&mut self, now: Instant, addr: SocketAddr) {
        self.ring.handle_closed_line(now, addr);
    }

    /// See [`Ring::set_page_addr`].
    pub fn set_page_addr(&mut self, addr: Option<SocketAddr>) {
        self.ring.set_page_addr(addr);
    }

    pub fn handle_command(&mut self, now: Instant, command: PeerCommand) {
        match command {
            PeerCommand::Ready(ready) => self.player.is_ready = ready,
            PeerCommand::Aim(aim) => self.player.aim = aim,
            PeerCommand::Say(text) => {
                let text = plain::line(&text, room::MAX_CHAT_CHARS);
                if !text.is_empty()
                    && let Err(text) = self.player.outbox.push_line(&self.ring, text)
                {
                    self.known.news.push_back(News::ChatRefused(text));
                }
            }
            PeerCommand::Wear(colour) => self.ask_admin(ForAdmin::Wear(colour)),
            PeerCommand::Rename(name) => self.player.outbox.request_name(name),
            PeerCommand::Conduct(conduct) => self.ask_admin(ForAdmin::Conduct(conduct)),
            PeerCommand::ShowPass(pass) => self.player.pass = Some(pass),
            PeerCommand::React(reaction) => {
                self.player.react(now, self.ring.identity(), &mut self.known, reaction)
            }
            PeerCommand::Recall(results) => _ = self.known.take_results(results),
            PeerCommand::Focus(players) => self.ring.set_focus(players),
            PeerCommand::Leave => self.ring.leave(now),
            PeerCommand::Host(command) => {
                if self.ring.is_admin()
                    && let Some(referee) = &mut self.referee
                {
                    referee.obey(now, &mut self.ring, &mut self.known, command);
                }
            }
        }
    }

    fn ask_admin(&mut self, message: ForAdmin) {
        if let Err(error) = tell_admin(&mut self.ring, message) {
            tracing::debug!("a message for the admin was not sent: {error}");
        }
    }

    /// Plays this node's part, with `table` as its board. Returns when to be called again at the
    /// latest; nothing once the peer has closed.
    pub fn advance(&mut self, now: Instant, table: &mut Table) -> Option<Instant> {
        self.take_events(now, table);
        self.player.play(now, &mut self.ring, &mut self.known, table);
        if let Some(referee) = &mut self.referee {
            referee.preside(now, &mut self.ring, &mut self.known);
        }
        self.known.sighted.clear();
        self.news_detector.report(now, &self.ring, &mut self.known);
        let wait = self.referee.as_ref().and_then(Referee::wait);
        self.news_detector.report_wait(now, wait, &mut self.known);
        let deadline = self
            .ring
            .advance(now, &mut GamePayload { known: &mut self.known, player: &mut self.player });
        // What the vector has just brought may call for an answer.
        let again = self.take_events(now, table);
        deadline.map(|deadline| if again { now } else { deadline.min(now + HEARTBEAT) })
    }

    pub fn poll_transmit(&mut self) -> Option<(SocketAddr, Vec<u8>)> {
        self.ring.poll_transmit()
    }

    pub fn poll_news(&mut self) -> Option<News> {
        self.known.news.pop_front()
    }

    /// This station's chat lines that the room does not show yet.
    pub fn get_unsent_chat(&self) -> Vec<String> {
        self.player.outbox.get_unsent_lines()
    }

    pub fn view(&self, now: Instant) -> RoomView {
        RoomView::of(now, &self.ring, &self.known, &self.player, self.referee.as_ref())
    }

    /// Says whether there were any.
    fn take_events(&mut self, now: Instant, table: &mut Table) -> bool {
        let mut any = false;
        while let Some(event) = self.ring.poll_event() {
            any = true;
            if let Err(error) = self.take_event(now, table, event) {
                tracing::warn!("a member sent something that cannot be read: {error}");
            }
        }
        if !self.ring.is_admin() {
            self.referee = None;
        }
        self.ring.set_may_lead(self.known.room.is_some());
        let admin = self.ring.roster().admin().map(|admin| admin.contact.run);
        self.known.is_current =
            self.known.room.as_ref().is_some_and(|room| Some(room.author) == admin);
        any
    }

    fn take_event(
        &mut self,
        now: Instant,
        table: &mut Table,
        event: RingEvent,
    ) -> Result<(), DecodeError> {
        match event {
            RingEvent::Admitted { admin } => {
                self.player.meet_admin();
                if let Some(key) = self.ring.key() {
                    self.known.news.push_back(News::AdminAt(admin, key.salt()));
                }
            }
            RingEvent::Leading => {
                self.player.meet_admin();
                // A host has had its referee from the start.
                if self.referee.is_none() {
                    self.referee = Some(Referee::succeed(now, &mut self.ring, &mut self.known));
                }
            }
            RingEvent::Upload { from, bytes } => {
                if let Some(referee) = &mut self.referee {
                    referee.take_offer(
                        now,
                        &mut self.ring,
                        &mut self.known,
                        from,
                        wire::decode(&bytes)?,
                    );
                }
            }
            RingEvent::Roster => {
                self.news_detector.note_roster_change();
                if let Some(referee) = &mut self.referee {
                    referee.note_roster_change();
                }
                let roster = self.ring.roster();
                self.known.keep_stations(|member| roster.is_linked(member));
            }
            RingEvent::Document(slot) => self.take_document(slot)?,
            RingEvent::Message { from, bytes } => match wire::decode(&bytes)? {
                Message::ForPlayer(round, message) => {
                    self.player.hear(&self.ring, &mut self.known, table, (from, round), message);
                }
                Message::ForAdmin(private) => {
                    if let Some(referee) = &mut self.referee {
                        let message = wire::decode(&self.ring.decrypt(&private)?)?;
                        referee.hear(now, &mut self.ring, &mut self.known, from, message);
                    }
                }
            },
            RingEvent::Closed(why) => {
                self.news_detector.report(now, &self.ring, &mut self.known);
                table.finish();
                self.known.news.push_back(News::Closed(why));
            }
        }
        Ok(())
    }

    fn take_document(&mut self, slot: Slot) -> Result<(), DecodeError> {
        let Some(bytes) = self.ring.document(slot) else { return Ok(()) };
        let known = &mut self.known;
        match slot {
            room::CHAT => known.chat.replace(wire::decode(bytes)?),
            room::RESULTS => {
                known.admins_log = wire::digest(bytes);
                known.take_results(wire::decode::<Vec<_>>(bytes)?);
            }
            room::PACK => known.packs.add(PackId::of(bytes), wire::decode(bytes)?),
            room::ROOM => {
                let room: Room = wire::decode(bytes)?;
                if !room.is_sound() {
                    return Err(DecodeError::Malformed);
                }
                // Any other waits until the admin has been offered the one held, and has weighed it.
                if known.room.as_ref().is_none_or(|held| room.has_absorbed(held)) {
                    known.set_room(room);
                }
            }
            _ => {}
        }
        Ok(())
    }
}

/// The game's side of a pass of the vector.
struct GamePayload<'a> {
    known: &'a mut RoomKnowledge,
    player: &'a mut Player,
}

impl Payload for GamePayload<'_> {
    fn write_scene(&mut self, now: Instant) -> Vec<u8> {
        wire::encode(&self.known.clock.at(now))
    }

    fn read_scene(&mut self, now: Instant, scene: &[u8]) {
        if self.known.is_current
            && let Ok(scene) = wire::decode::<Scene>(scene)
            && self.known.round().is_some_and(|round| round.id == scene.round)
        {
            self.known.clock.set(now, scene);
            self.known.clock.confirm(now);
        }
    }

    fn write_state(&mut self, now: Instant, room: usize) -> Vec<u8> {
        self.player.write_state(now, self.known, room)
    }

    fn read_state(&mut self, now: Instant, from: Identity, state: &[u8]) {
        self.known.read_state(now, from, state);
    }

    fn resend_state(&mut self) {
        self.player.resend_state();
    }

    fn merge_states(&self, states: &[&[u8]]) -> Vec<u8> {
        crate::record::merge(states)
    }
}
