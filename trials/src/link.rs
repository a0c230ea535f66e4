//! A remote board and its clients.

use std::cell::Cell;
use std::net::SocketAddr;
use std::rc::Rc;
use std::time::Duration;

use board::formats::BuiltIn;
use board::{BoardCommand, Bot, Cue, Order, Setup, Skill, Table, World};
use netsim::{Faults, Network, NodeId};
use remote::{ConnectPlan, LinkStatus, RemoteClient, RemoteServer};
use wire::{Entropy, Instant, Node, RoomKey, Salt};

use crate::ms;

pub const SERVER: NodeId = NodeId(0);
/// 150 ms there and back on average, varying by 30 ms each way.
pub const POOR: Faults = Faults::delaying(ms(60), ms(30)).losing(0.05);

pub fn addr(number: usize) -> SocketAddr {
    SocketAddr::from(([10, 0, 0, number as u8 + 1], 47475))
}

pub enum LinkEnd {
    Server(Box<(RemoteServer, Table)>),
    Client(Box<RemoteClient>, Vec<Order>),
}

impl Node for LinkEnd {
    fn receive(&mut self, now: Duration, from: SocketAddr, bytes: &[u8]) {
        match self {
            Self::Server(end) => end.0.handle_datagram(Instant::START + now, from, bytes),
            Self::Client(client, _) => client.handle_datagram(Instant::START + now, from, bytes),
        };
    }

    fn advance(
        &mut self,
        now: Duration,
        send: &mut dyn FnMut(SocketAddr, Vec<u8>),
    ) -> Option<Duration> {
        match self {
            Self::Server(end) => {
                let (server, table) = &mut **end;
                table.advance(now);
                let deadline = server.advance(Instant::START + now, table);
                while let Some((to, bytes)) = server.poll_transmit() {
                    send(to, bytes);
                }
                Some(deadline.since_start())
            }
            Self::Client(client, orders) => {
                let deadline = client.advance(Instant::START + now);
                orders.extend(client.take_cues().into_iter().filter_map(Cue::order));
                while let Some((to, bytes)) = client.poll_transmit() {
                    send(to, bytes);
                }
                deadline.map(Instant::since_start)
            }
        }
    }
}

pub struct Link {
    pub net: Network<LinkEnd>,
    pub key: RoomKey,
}

pub fn setup(seed: u64) -> Setup {
    Setup::solo(BuiltIn::CAMPAIGN.pack().levels[..3].into(), seed)
}

impl Link {
    pub fn new(seed: u64, faults: Faults, code: Option<&str>) -> Self {
        let key = RoomKey::derive(code.map(|code| code.parse().unwrap()).as_ref(), Salt([1; 16]));
        let (mut net, mut table) = (Network::new(seed), Table::default());
        table.start(setup(seed));
        net.faults = faults;
        net.add(
            addr(0),
            LinkEnd::Server(Box::new((RemoteServer::new(key.clone(), Entropy::new(&[0])), table))),
        );
        Self { net, key }
    }

    pub fn connect(&mut self, token: Option<u8>, bot: Option<Bot>, code: Option<&str>) -> NodeId {
        let number = self.net.ids().count();
        let plan = ConnectPlan {
            addresses: vec![addr(0)],
            code: code.map(|code| code.parse().unwrap()),
            token: token.map(|token| [token; 16]),
            bot,
            patience: ms(1800),
        };
        let client =
            RemoteClient::new(Instant::START + self.net.now(), plan, Entropy::new(&[number as u8]));
        self.net.add(addr(number), LinkEnd::Client(Box::new(client), Vec::new()))
    }

    /// A game under way, with a person or a bot at the paddle.
    pub fn playing(seed: u64, faults: Faults, bot: Option<Bot>) -> (Self, NodeId) {
        let mut link = Self::new(seed, faults, None);
        let player = link.connect(Some(1), bot, None);
        link.net.run_for(ms(1000));
        link.send(player, BoardCommand::Order(Order::Continue));
        link.net.run_for(ms(1000));
        (link, player)
    }

    pub fn client(&self, id: NodeId) -> (&RemoteClient, &[Order]) {
        let LinkEnd::Client(client, orders) = self.net.node(id) else { panic!("not a client") };
        (client, orders)
    }

    pub fn send(&mut self, id: NodeId, command: BoardCommand) {
        let LinkEnd::Client(client, _) = self.net.node_mut(id) else { panic!("not a client") };
        client.send(command);
    }

    pub fn status(&self, id: NodeId) -> LinkStatus {
        self.client(id).0.status(Instant::START + self.net.now())
    }

    pub fn seen(&self, id: NodeId) -> World {
        self.client(id).0.snapshot().unwrap().world
    }

    pub fn truth(&self) -> board::Snapshot {
        let LinkEnd::Server(end) = self.net.node(SERVER) else { panic!("not the server") };
        end.1.snapshot().unwrap()
    }

    pub fn count_bytes_to(&mut self, id: NodeId) -> Rc<Cell<usize>> {
        let (bytes, to) = (Rc::new(Cell::new(0)), self.net.addr(id));
        let counter = bytes.clone();
        self.net.set_filter(move |_, datagram| {
            counter.update(|count| {
                count + if datagram.to == to { datagram.bytes.len() + 28 } else { 0 }
            });
            true
        });
        bytes
    }
}

/// One game by the same bot, played on its own machine and over a poor link.
pub struct Comparison {
    pub link: Link,
    pub player: NodeId,
    pub local_score: u32,
    /// To the client, IP and UDP headers included.
    pub bytes_per_second: f64,
}

pub fn compare(seed: u64) -> Comparison {
    let mut server = board::BoardServer::new(setup(seed), Some(Bot::new(Skill::Expert, seed)));
    while server.is_running() {
        server.tick();
        server.take_cues().for_each(drop);
    }
    let (mut link, player) = Link::playing(seed, POOR, Some(Bot::new(Skill::Expert, seed)));
    let bytes = link.count_bytes_to(player);
    let is_over = |net: &Network<LinkEnd>| matches!(net.node(player), LinkEnd::Client(client, _) if client.outcome().is_some());
    let length = link.net.run_until(ms(900_000), is_over).expect("the game ends");
    Comparison {
        link,
        player,
        local_score: server.board().world().score,
        bytes_per_second: bytes.get() as f64 / length.as_secs_f64(),
    }
}
