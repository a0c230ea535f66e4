//! The server's end: it admits one player and some watchers, and gives the board the player's actions.

use std::collections::{BTreeMap, VecDeque};
use std::net::SocketAddr;

use board::{BoardCommand, BoardState, Cue, Order, Table};
use wire::handshake::{self, CHALLENGE, Door, KNOCK, REFUSAL, TurnedAway};
use wire::{Counter, Entropy, Envelope, Header, Instant, ReplayGuard, RoomKey, RunId, seal};

use crate::connection::Connection;
use crate::dropped::Dropped;
use crate::frame::{ClientAction, Farewell, FrameBody, HELLO, Hello, RULES_VERSION};
use crate::picture::game_tag;
use crate::timers;

pub const MAX_WATCHERS: usize = 16;
const MAX_ORDERS: usize = 256;

/// Lends a [`Table`]'s board to clients. It touches no socket: give it datagrams, call
/// [`advance`](Self::advance), and send what [`poll_transmit`](Self::poll_transmit) gives.
pub struct RemoteServer {
    run: RunId,
    key: RoomKey,
    door: Door,
    replays: ReplayGuard,
    counter: Counter,
    clients: BTreeMap<RunId, Connection>,
    /// What the player has asked for since the board was last tended.
    actions: Vec<ClientAction>,
    transmits: VecDeque<(SocketAddr, Vec<u8>)>,
}

impl RemoteServer {
    pub fn new(key: RoomKey, mut entropy: Entropy) -> Self {
        let (replays, counter, clients, actions, transmits) = Default::default();
        Self {
            run: RunId(entropy.draw()),
            key,
            door: Door::new(entropy.draw()),
            replays,
            counter,
            clients,
            actions,
            transmits,
        }
    }

    /// Whether somebody is at the paddle.
    pub fn has_player(&self, now: Instant) -> bool {
        self.clients
            .values()
            .any(|client| client.token.is_some() && now - client.heard.1 < timers::SILENT)
    }

    pub fn poll_transmit(&mut self) -> Option<(SocketAddr, Vec<u8>)> {
        self.transmits.pop_front()
    }

    pub fn close(&mut self) {
        for (run, client) in std::mem::take(&mut self.clients) {
            for _ in 0..timers::CLOSE_COPIES {
                self.send(client.addr, run, &FrameBody::Close(Farewell::Leaving));
            }
        }
    }

    /// Anything that is not a fresh frame from somebody with the key is dropped.
    pub fn handle_datagram(&mut self, now: Instant, from: SocketAddr, datagram: &[u8]) {
        if let Err(why) = self.receive(now, from, datagram) {
            tracing::trace!(%from, "dropped a frame: {why}");
        }
    }

    fn receive(&mut self, now: Instant, from: SocketAddr, datagram: &[u8]) -> Result<(), Dropped> {
        let envelope = Envelope::open(datagram)?;
        if envelope.version != wire::VERSION {
            if envelope.kind == KNOCK {
                self.transmits.push_back((from, handshake::version_refusal()));
            }
            return Err(Dropped::OtherVersion(envelope.version));
        }
        if envelope.kind == KNOCK {
            let knock = wire::decode(envelope.body)?;
            let challenge =
                self.door.challenge(now, from, &knock, self.run, &self.key, RULES_VERSION);
            self.transmits.push_back((from, seal(CHALLENGE, &challenge, None)));
            return Ok(());
        }
        let has_key = envelope.is_tagged_by(&self.key);
        if envelope.kind == HELLO {
            let (header, cookie) = handshake::header_and_cookie(&envelope)?;
            let is_known = self.clients.contains_key(&header.from);
            let screening = self.door.screen(now, (from, header.from), cookie, has_key, is_known);
            if screening == Err(TurnedAway::WrongCode) {
                self.transmits.push_back((from, seal(REFUSAL, &cookie, None)));
            }
            screening.map_err(Dropped::TurnedAway)?;
        }
        if !has_key {
            return Err(Dropped::WrongSender);
        }
        let (header, body) = FrameBody::decode(&envelope, &self.key)?;
        let is_fresh = header.to == self.run && self.replays.accept(header.from, header.counter);
        if !is_fresh {
            return Err(Dropped::Stale);
        }
        let client = self.clients.get_mut(&header.from).filter(|client| client.addr == from);
        match (body, client) {
            (FrameBody::Hello(hello), _) => self.admit(now, from, header, &hello),
            (FrameBody::Input(inputs), Some(client)) => {
                client.take_inputs(now, header.counter, inputs, &mut self.actions)
            }
            (FrameBody::Close(_), Some(_)) => _ = self.clients.remove(&header.from),
            _ => return Err(Dropped::WrongSender),
        }
        Ok(())
    }

    fn admit(&mut self, now: Instant, addr: SocketAddr, header: Header, hello: &Hello) {
        if let Some(client) = self.clients.get_mut(&header.from) {
            client.addr = addr;
            return;
        }
        let is_alike =
            |(_, client): &(&RunId, &Connection)| client.token.is_some() == hello.token.is_some();
        let is_full = match (hello.token, self.clients.iter().find(is_alike)) {
            (None, _) => self.clients.iter().filter(is_alike).count() >= MAX_WATCHERS,
            (Some(_), Some((&run, player))) if player.token == hello.token => {
                // The same player, back after a drop or a restart.
                self.clients.remove(&run);
                false
            }
            (Some(_), player) => player.is_some(),
        };
        if is_full {
            return self.send(addr, header.from, &FrameBody::Close(Farewell::Full));
        }
        self.clients.insert(header.from, Connection::new(now, addr, header.counter, hello.token));
    }

    /// Gives `table` the player's actions, and sends the snapshots that are due.
    pub fn advance(&mut self, now: Instant, table: &mut Table) -> Instant {
        for action in self.actions.drain(..) {
            match action {
                ClientAction::Input(game, tick, input)
                    if input.is_the_players()
                        && table
                            .server()
                            .is_some_and(|server| game_tag(server.board().setup()) == game) =>
                {
                    table.send(BoardCommand::InputAt(tick, input));
                }
                ClientAction::Input(..) => {}
                ClientAction::Order(order) => table.send(BoardCommand::Order(order)),
            }
        }
        let is_solo_running = table.server().is_some_and(|server| {
            server.state() == BoardState::Playing && !server.board().setup().rules.is_in_match
        });
        if is_solo_running && !self.has_player(now) {
            table.send(BoardCommand::Order(Order::Pause));
        }
        let orders: Vec<_> = table.take_screen_cues().into_iter().filter_map(Cue::order).collect();
        self.clients.retain(|_, client| {
            client.orders.extend(&orders);
            let kept =
                if client.token.is_some() { timers::PADDLE_KEPT } else { timers::WATCHER_KEPT };
            now - client.heard.1 < kept && client.orders.len() <= MAX_ORDERS
        });
        let due = self.clients.iter_mut().filter(|(_, client)| client.send_at <= now);
        let snapshots: Vec<_> =
            due.map(|(&run, client)| (client.addr, run, client.snapshot(now, table))).collect();
        for (addr, run, parts) in snapshots {
            for part in parts {
                self.send(addr, run, &FrameBody::Snapshot(part));
            }
        }
        self.clients.values().map(|client| client.send_at).fold(now + timers::SNAPSHOT, Ord::min)
    }

    fn send(&mut self, addr: SocketAddr, to: RunId, body: &FrameBody) {
        self.counter.0 += 1;
        self.transmits.push_back((
            addr,
            body.encode(Header { from: self.run, to, counter: self.counter }, &self.key),
        ));
    }
}
