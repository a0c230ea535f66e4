//! The client's end: it connects, keeps its clock ahead of the server's, and sends actions.

use std::collections::VecDeque;
use std::net::SocketAddr;
use std::time::Duration;

use board::{BoardCommand, BoardState, Bot, Cue, Order, Outcome, Snapshot};
use wire::handshake::{CHALLENGE, Challenge, KNOCK, Knock, REFUSAL};
use wire::{
    Closed, Cookie, Counter, Entropy, Envelope, Header, Instant, ReplayGuard, RoomCode, RoomKey,
    RunId, decode, seal,
};

use crate::dropped::Dropped;
use crate::frame::{
    ClientAction, ClientInputs, Farewell, FrameBody, Hello, MAX_ACTIONS, MAX_PARTS, RULES_VERSION,
    SnapshotPart,
};
use crate::picture::SnapshotUpdate;
use crate::stream::ClientStream;
use crate::timers;

/// Two seconds' worth, of frames sent and of delays measured.
const SENDS_KEPT: usize = 128;
const DELAYS_KEPT: usize = 40;
const MAX_CUES: usize = 512;
const MAX_UNCONFIRMED: usize = 1024;

pub struct ConnectPlan {
    pub addresses: Vec<SocketAddr>,
    pub code: Option<RoomCode>,
    /// A watcher has none.
    pub token: Option<[u8; 16]>,
    pub bot: Option<Bot>,
    /// How long the server may be silent before the client gives up.
    pub patience: Duration,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LinkStatus {
    Connecting,
    Connected,
    Reconnecting,
    Closed(Closed),
}

/// A player's or a watcher's end of the link. Like a ring's station it touches no socket: give it
/// datagrams and commands, call [`advance`](Self::advance), and send what [`poll_transmit`](Self::poll_transmit) gives.
pub struct RemoteClient {
    plan: ConnectPlan,
    run: RunId,
    nonce: [u8; 8],
    entropy: Entropy,
    server: Option<KnownServer>,
    counter: Counter,
    replays: ReplayGuard,
    closed: Option<Closed>,
    has_connected: bool,
    heard_at: Instant,
    knock_at: Instant,
    sent_at: VecDeque<(Counter, Instant)>,
    advanced_at: Instant,
    stream: ClientStream,
    cues: Vec<Cue>,
    transmits: VecDeque<(SocketAddr, Vec<u8>)>,
}

struct KnownServer {
    addr: SocketAddr,
    run: RunId,
    key: RoomKey,
    cookie: Cookie,
}

impl RemoteClient {
    pub fn new(now: Instant, plan: ConnectPlan, mut entropy: Entropy) -> Self {
        let (counter, replays, sent_at, stream, cues, transmits) = Default::default();
        let (run, nonce) = (RunId(entropy.draw()), entropy.draw());
        Self {
            plan,
            run,
            nonce,
            entropy,
            server: None,
            counter,
            replays,
            closed: None,
            has_connected: false,
            heard_at: now,
            knock_at: now,
            sent_at,
            advanced_at: now,
            stream,
            cues,
            transmits,
        }
    }

    pub fn status(&self, now: Instant) -> LinkStatus {
        match self.closed {
            Some(why) => LinkStatus::Closed(why),
            None if !self.has_connected => LinkStatus::Connecting,
            None if now - self.heard_at >= timers::SILENT => LinkStatus::Reconnecting,
            None => LinkStatus::Connected,
        }
    }

    pub fn snapshot(&self) -> Option<Snapshot> {
        let game = self.stream.game.as_ref()?;
        Some(Snapshot {
            state: self.stream.state()?,
            is_held: game.is_held,
            setup: game.prediction.board().setup().clone(),
            world: game.prediction.smoothed(),
        })
    }

    /// The server's word on a game that is won or lost.
    pub fn outcome(&self) -> Option<Outcome> {
        self.stream
            .game
            .as_ref()
            .filter(|game| matches!(game.state, BoardState::Winner | BoardState::Loser))
            .map(|game| game.outcome)
    }

    pub fn take_cues(&mut self) -> Vec<Cue> {
        std::mem::take(&mut self.cues)
    }

    pub fn poll_transmit(&mut self) -> Option<(SocketAddr, Vec<u8>)> {
        self.transmits.pop_front()
    }

    /// Takes effect here at once, and on the server when it gets there.
    pub fn send(&mut self, command: BoardCommand) {
        if self.plan.token.is_none() || self.stream.unconfirmed.len() >= MAX_UNCONFIRMED {
            return;
        }
        match command {
            BoardCommand::Input(input) if input.is_the_players() && self.stream.is_running() => {
                self.stream.act(input)
            }
            BoardCommand::Order(order) if order.is_the_clients() => {
                self.stream.unconfirmed.push_back(ClientAction::Order(order))
            }
            _ => {}
        }
    }

    pub fn leave(&mut self, now: Instant) {
        for _ in 0..timers::CLOSE_COPIES {
            self.transmit(now, &FrameBody::Close(Farewell::Leaving));
        }
        self.closed.get_or_insert(Closed::Left);
    }

    pub fn handle_datagram(&mut self, now: Instant, from: SocketAddr, datagram: &[u8]) {
        if self.closed.is_none()
            && let Err(why) = self.receive(now, from, datagram)
        {
            tracing::trace!(%from, "dropped a frame: {why}");
        }
    }

    fn receive(&mut self, now: Instant, from: SocketAddr, datagram: &[u8]) -> Result<(), Dropped> {
        let envelope = Envelope::open(datagram)?;
        // A refusal is untagged, so it can end only a connection that has never been made.
        let is_new = !self.has_connected;
        match (envelope.kind, envelope.version) {
            (CHALLENGE, wire::VERSION) => self.answer(now, from, &decode(envelope.body)?),
            (REFUSAL, wire::VERSION) if is_new => {
                let cookie = decode(envelope.body)?;
                if self
                    .server
                    .as_ref()
                    .is_none_or(|server| (server.addr, server.cookie) != (from, cookie))
                {
                    return Err(Dropped::WrongSender);
                }
                self.closed = Some(Closed::WrongCode);
            }
            (REFUSAL, version) if is_new && self.plan.addresses.contains(&from) => {
                self.closed = Some(Closed::Version(version))
            }
            (_, wire::VERSION) => match self.open(from, &envelope)? {
                FrameBody::Snapshot(part) => self.take_part(now, part)?,
                FrameBody::Close(Farewell::Full) => self.closed = Some(Closed::Full),
                FrameBody::Close(Farewell::Leaving) => self.closed = Some(Closed::RoomClosed),
                FrameBody::Hello(_) | FrameBody::Input(_) => return Err(Dropped::WrongSender),
            },
            (_, version) => return Err(Dropped::OtherVersion(version)),
        }
        Ok(())
    }

    /// The body of a fresh frame from the server.
    fn open(&mut self, from: SocketAddr, envelope: &Envelope<'_>) -> Result<FrameBody, Dropped> {
        let server = self.server.as_ref().ok_or(Dropped::WrongSender)?;
        if server.addr != from || !envelope.is_tagged_by(&server.key) {
            return Err(Dropped::WrongSender);
        }
        let (header, body) = FrameBody::decode(envelope, &server.key)?;
        if (header.from, header.to) != (server.run, self.run) {
            return Err(Dropped::WrongSender);
        }
        let is_fresh = self.replays.accept(header.from, header.counter);
        if is_fresh { Ok(body) } else { Err(Dropped::Stale) }
    }

    fn answer(&mut self, now: Instant, addr: SocketAddr, challenge: &Challenge) {
        if challenge.nonce != self.nonce {
            return;
        }
        // A host with several addresses answers on each; one conversation is enough.
        if !self.has_connected && self.server.as_ref().is_some_and(|server| server.addr != addr) {
            return;
        }
        if let Err(why) = challenge.check_rules(RULES_VERSION) {
            self.closed = Some(why);
            return;
        }
        let known =
            self.server.take().map(|server| server.key).filter(|key| key.salt() == challenge.salt);
        let Some(key) = known.or_else(|| challenge.key(self.plan.code.as_ref())) else {
            self.closed = Some(Closed::NeedsCode);
            return;
        };
        self.server =
            Some(KnownServer { addr, run: challenge.admin, key, cookie: challenge.cookie });
        self.transmit(
            now,
            &FrameBody::Hello(Hello { cookie: challenge.cookie, token: self.plan.token }),
        );
    }

    fn take_part(&mut self, now: Instant, part: SnapshotPart) -> Result<(), Dropped> {
        let (stream, number, count) = (&mut self.stream, part.snapshot, part.count);
        if part.index >= count || count > MAX_PARTS {
            return Err(Dropped::Unsound);
        }
        if number <= stream.newest() {
            return Err(Dropped::Stale);
        }
        stream.parts.retain(|kept| kept.snapshot == number && kept.index != part.index);
        stream.parts.push(part);
        if stream.parts.len() < count.into() {
            return Ok(());
        }
        stream.parts.sort_by_key(|part| part.index);
        let update: SnapshotUpdate =
            decode(&stream.parts.drain(..).flat_map(|part| part.bytes).collect::<Vec<_>>())?;

        let (echoed, arrival) = update.echo;
        if let Some((_, sent_at)) = self.sent_at.iter().find(|(counter, _)| *counter == echoed) {
            stream.delays.push_front(i64::from(arrival) - sent_at.since_start().as_millis() as i64);
            stream.delays.truncate(DELAYS_KEPT);
        }
        stream.take_update(now, number, update, &mut self.cues)?;
        (self.heard_at, self.has_connected) = (now, true);
        Ok(())
    }

    /// Predicts, and sends what is due. Returns when to be called again; nothing once closed.
    pub fn advance(&mut self, now: Instant) -> Option<Instant> {
        if self.closed.is_some() {
            return None;
        }
        let elapsed = now - std::mem::replace(&mut self.advanced_at, now);
        if elapsed > timers::SILENT {
            // It is this machine that was not listening.
            self.heard_at += elapsed - timers::SILENT;
        }
        let silence = now - self.heard_at;
        if silence >= if self.has_connected { self.plan.patience } else { timers::JOIN_GIVE_UP } {
            self.closed = Some(Closed::Unreachable);
            return None;
        }
        if (!self.has_connected || silence >= timers::SILENT) && self.knock_at <= now {
            self.knock(now);
        }
        self.play(now, elapsed);
        let interval =
            if self.stream.unconfirmed.is_empty() { timers::KEEP_ALIVE } else { timers::INPUT };
        if self.has_connected && self.sent_at.back().is_none_or(|&(_, at)| now - at >= interval) {
            let ClientStream { ref unconfirmed, confirmed: first, orders, .. } = self.stream;
            let actions = unconfirmed.iter().take(MAX_ACTIONS).copied().collect();
            self.transmit(
                now,
                &FrameBody::Input(ClientInputs {
                    snapshot: self.stream.newest(),
                    orders,
                    first,
                    actions,
                }),
            );
        }
        Some(now + if self.stream.is_running() { board::TICK } else { timers::INPUT })
    }

    /// After a silence the client comes back as a new run, so that both ends count from zero
    /// whether or not the server still knows the old one.
    fn knock(&mut self, now: Instant) {
        if self.stream.newest() > 0 {
            (self.run, self.nonce) = (RunId(self.entropy.draw()), self.entropy.draw());
            self.stream.restart();
        }
        self.knock_at = now + timers::KNOCK_AGAIN;
        let knock = seal(KNOCK, &Knock::new(self.run, self.nonce), None);
        self.transmits.extend(self.plan.addresses.iter().map(|&addr| (addr, knock.clone())));
    }

    fn play(&mut self, now: Instant, elapsed: Duration) {
        let stream = &mut self.stream;
        let is_waiting = matches!(stream.state(), Some(BoardState::Init | BoardState::Paused));
        if self.plan.bot.is_some() && is_waiting {
            stream.unconfirmed.push_back(ClientAction::Order(Order::Continue));
        }
        if !stream.is_running() {
            return;
        }
        let Some(game) = &mut stream.game else { return };
        // An input made now must carry a tick that the server has not reached when it arrives.
        let arrival =
            stream.delays.iter().max().map(|delay| {
                now.since_start().as_millis() as i64 + delay - i64::from(game.stamp.0)
            });
        let lead = match arrival {
            Some(millis) if self.plan.token.is_some() => {
                Duration::from_millis(millis.clamp(0, 2000) as u64) + timers::INPUT_MARGIN
            }
            _ => now - game.stamp.1,
        };
        for _ in 0..game.prediction.ticks_due(elapsed, lead) {
            if let (Some(game), Some(bot)) = (&stream.game, &mut self.plan.bot)
                && let Some(input) = game.prediction.ask(bot)
            {
                stream.act(input);
            }
            if let Some(game) = &mut stream.game {
                game.prediction.tick(&mut self.cues);
            }
        }
        self.cues.drain(..self.cues.len().saturating_sub(MAX_CUES));
    }

    fn transmit(&mut self, now: Instant, body: &FrameBody) {
        let Some(server) = &self.server else { return };
        self.counter.0 += 1;
        self.sent_at.push_back((self.counter, now));
        self.sent_at.drain(..self.sent_at.len().saturating_sub(SENDS_KEPT));
        self.transmits.push_back((
            server.addr,
            body.encode(
                Header { from: self.run, to: server.run, counter: self.counter },
                &server.key,
            ),
        ));
    }
}
