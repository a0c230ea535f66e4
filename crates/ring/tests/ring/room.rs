//! A room of bare stations on a virtual network.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::net::SocketAddr;
use std::rc::Rc;
use std::time::Duration;

use netsim::{Datagram, Faults, Network, NodeId};
use ring::frame::Frame;
use ring::health::StationHealth;
use ring::{
    Access, Closed, Credentials, Identity, Name, Payload, Ring, RingEvent, RingStatus, Role, Token,
    timers,
};
use wire::{Entropy, Envelope, Instant, Node, RoomKey, Salt};

pub const HOST: NodeId = NodeId(0);
pub const SALT: Salt = Salt([7; 16]);

pub const fn ms(millis: u64) -> Duration {
    Duration::from_millis(millis)
}

pub fn addr(number: usize) -> SocketAddr {
    SocketAddr::from(([10, 0, 0, number as u8 + 1], 47474))
}

pub fn profile(number: usize, role: Role) -> Credentials {
    Credentials { name: Name::new(&format!("S{number}")), role, token: Token([number as u8; 16]) }
}

pub fn identity(number: usize) -> Identity {
    profile(number, Role::Player).token.identity()
}

/// A frame of a room that has no code.
pub fn decode(datagram: &Datagram) -> Frame {
    let key = RoomKey::derive(None, SALT);
    Frame::decode(&Envelope::open(&datagram.bytes).unwrap(), Some(&key)).unwrap()
}

/// Writes a rising number on every lap, and notes what it reads.
#[derive(Default)]
pub struct Counter {
    pub written: u32,
    pub scene: Vec<u8>,
    pub read: BTreeMap<Identity, u32>,
    last_pass: Option<Instant>,
    pub longest_gap: Duration,
}

impl Payload for Counter {
    fn write_scene(&mut self, _: Instant) -> Vec<u8> {
        b"scene".to_vec()
    }

    fn read_scene(&mut self, _: Instant, scene: &[u8]) {
        self.scene = scene.to_vec();
    }

    fn write_state(&mut self, now: Instant, room: usize) -> Vec<u8> {
        self.longest_gap = self.longest_gap.max(now - self.last_pass.replace(now).unwrap_or(now));
        self.written += 1;
        if room < 4 { Vec::new() } else { self.written.to_be_bytes().to_vec() }
    }

    fn read_state(&mut self, _: Instant, from: Identity, state: &[u8]) {
        self.read.insert(from, u32::from_be_bytes(state.try_into().unwrap_or_default()));
    }

    fn resend_state(&mut self) {}

    fn merge_states(&self, states: &[&[u8]]) -> Vec<u8> {
        states.last().unwrap().to_vec()
    }
}

pub struct Station {
    pub ring: Ring,
    pub payload: Counter,
    pub messages: Vec<(Identity, Vec<u8>)>,
    pub closed: Option<Closed>,
}

impl Node for Station {
    fn receive(&mut self, now: Duration, from: SocketAddr, bytes: &[u8]) {
        self.ring.handle_datagram(Instant::START + now, from, bytes);
    }

    fn advance(
        &mut self,
        now: Duration,
        send: &mut dyn FnMut(SocketAddr, Vec<u8>),
    ) -> Option<Duration> {
        let deadline = self.ring.advance(Instant::START + now, &mut self.payload);
        while let Some(event) = self.ring.poll_event() {
            match event {
                RingEvent::Message { from, bytes } => self.messages.push((from, bytes)),
                RingEvent::Upload { from, bytes } => self.messages.push((from, bytes.to_vec())),
                RingEvent::Closed(why) => self.closed = Some(why),
                _ => {}
            }
        }
        while let Some((to, bytes)) = self.ring.poll_transmit() {
            assert!(bytes.len() <= wire::MAX_FRAME);
            send(to, bytes);
        }
        deadline.map(Instant::since_start)
    }
}

pub struct Room {
    pub net: Network<Station>,
    pub key: RoomKey,
    runs: u64,
}

impl Room {
    pub fn empty(seed: u64, code: Option<&str>, max_players: u8) -> Self {
        let key = RoomKey::derive(code.map(|code| code.parse().unwrap()).as_ref(), SALT);
        let mut room = Self { net: Network::new(seed), key: key.clone(), runs: seed << 16 };
        let host = Ring::host(
            Instant::START,
            profile(0, Role::Host),
            addr(0),
            key,
            max_players,
            room.entropy(),
        );
        room.add(addr(0), host);
        room
    }

    /// A host, and players at `NodeId(1)` and up, all linked.
    pub fn of(players: usize) -> Self {
        Self::seeded(1, players)
    }

    pub fn seeded(seed: u64, players: usize) -> Self {
        let mut room = Self::empty(seed, None, 64);
        for number in 1..=players {
            room.join(number);
            room.net.run_for(ms(1));
        }
        room.settle(ms(3000));
        room
    }

    pub fn now(&self) -> Instant {
        Instant::START + self.net.now()
    }

    pub fn access(&self) -> Access {
        Access { addresses: vec![addr(0)], key: Some(self.key.clone()), ..Access::default() }
    }

    pub fn join(&mut self, number: usize) -> NodeId {
        self.join_with(addr(number), profile(number, Role::Player), self.access())
    }

    pub fn join_with(&mut self, at: SocketAddr, profile: Credentials, access: Access) -> NodeId {
        let ring = Ring::join(self.now(), profile, access, self.entropy());
        self.add(at, ring)
    }

    /// Another tab of one device has the same `number` and another `port`.
    pub fn join_from_browser(&mut self, number: usize, port: u16) -> NodeId {
        let (credentials, access) = (profile(number, Role::Player), self.access());
        let ring =
            Ring::join_from_browser(self.now(), credentials, addr(0), access, self.entropy());
        self.add(SocketAddr::new(addr(number).ip(), port), ring)
    }

    /// Starts the host again.
    pub fn resume(&mut self, saved: ring::SavedRing) -> NodeId {
        let (host, key) = (profile(0, Role::Host), self.key.clone());
        let ring = Ring::resume(self.now(), host, addr(0), key, saved, self.entropy());
        self.add(addr(0), ring.unwrap())
    }

    fn entropy(&mut self) -> Entropy {
        self.runs += 1;
        Entropy::new(&self.runs.to_be_bytes())
    }

    fn add(&mut self, at: SocketAddr, mut ring: Ring) -> NodeId {
        ring.set_pace(timers::BUSY_PACE);
        self.net.add(
            at,
            Station { ring, payload: Counter::default(), messages: Vec::new(), closed: None },
        )
    }

    pub fn ring(&self, id: NodeId) -> &Ring {
        &self.net.node(id).ring
    }

    pub fn tell(&mut self, id: NodeId, order: impl FnOnce(&mut Ring, Instant)) {
        let now = self.now();
        order(&mut self.net.node_mut(id).ring, now);
    }

    /// The names in `id`'s view of the ring, in order.
    pub fn order(&self, id: NodeId) -> String {
        self.ring(id)
            .roster()
            .linked()
            .map(|member| member.name.as_str())
            .collect::<Vec<_>>()
            .join(" ")
    }

    /// The players of each loop as the host sees them, such as "S1 S3 | S2".
    pub fn loops(&self) -> String {
        let survey = self.ring(self.admins()[0]).survey(self.now());
        let names = |stations: Vec<&StationHealth>| {
            Vec::from_iter(stations.iter().map(|station| station.name.as_str())).join(" ")
        };
        Vec::from_iter(survey.loops().into_iter().map(names)).join(" | ")
    }

    pub fn hold_as_one(&mut self) {
        self.tell(HOST, |ring, _| ring.set_one_ring(true));
    }

    /// On all paths to and from `id`.
    pub fn spoil_link(&mut self, id: NodeId, faults: Faults) {
        for other in self.net.ids() {
            self.net.set_path(id, other, faults);
            self.net.set_path(other, id, faults);
        }
    }

    pub fn log(&self, id: NodeId) -> Vec<String> {
        self.ring(id).survey(self.now()).log.iter().map(|line| line.incident.to_string()).collect()
    }

    pub fn admins(&self) -> Vec<NodeId> {
        open(&self.net).filter(|(_, station)| station.ring.is_admin()).map(|(id, _)| id).collect()
    }

    /// Runs until all open stations are in one ring and each has passed the vector again.
    #[track_caller]
    pub fn settle(&mut self, limit: Duration) -> Duration {
        let start = self.net.now();
        let mut written: Option<Vec<u32>> = None;
        while self.net.now() - start < limit {
            self.net.run_for(ms(1));
            let now = self.now();
            let count = open(&self.net).count();
            let is_whole = self.admins().len() == 1
                && open(&self.net).all(|(_, station)| {
                    station.ring.status(now) == RingStatus::Linked
                        && station.ring.roster().linked().count() == count
                });
            let counts: Vec<_> =
                open(&self.net).map(|(_, station)| station.payload.written).collect();
            written = written.filter(|before| is_whole && before.len() == count);
            let before = written.get_or_insert_with(|| counts.clone());
            if is_whole
                && (count == 1 || before.iter().zip(&counts).all(|(before, now)| now > before))
            {
                return self.net.now() - start;
            }
        }
        let views: Vec<_> = open(&self.net)
            .map(|(id, station)| (id, station.ring.status(self.now()), self.order(id)))
            .collect();
        panic!("no whole ring after {limit:?}: {views:#?}\n{:#?}", self.log(HOST));
    }

    pub fn wait_closed(&mut self, id: NodeId, limit: Duration) -> Option<Closed> {
        self.net.run_until(limit, |net| net.node(id).closed.is_some());
        self.net.node(id).closed
    }

    /// Loses the first frame that `which` picks. The flag says whether there was one.
    pub fn lose_once(
        &mut self,
        mut which: impl FnMut(&Datagram, &Frame) -> bool + 'static,
    ) -> Rc<Cell<bool>> {
        let lost = Rc::new(Cell::new(false));
        let flag = lost.clone();
        self.net.set_filter(move |_, datagram| {
            lost.get() || !which(datagram, &decode(datagram)) || lost.replace(true)
        });
        flag
    }

    pub fn record(&mut self) -> Rc<RefCell<Vec<Datagram>>> {
        let capture = Rc::new(RefCell::new(Vec::new()));
        let writer = capture.clone();
        self.net.set_filter(move |_, datagram| {
            writer.borrow_mut().push(datagram.clone());
            true
        });
        capture
    }

    /// The longest that any station goes without the vector during `span`.
    pub fn longest_gap(&mut self, span: Duration) -> Duration {
        let ids: Vec<_> = open(&self.net).map(|(id, _)| id).collect();
        self.longest_gap_among(&ids, span)
    }

    pub fn longest_gap_among(&mut self, ids: &[NodeId], span: Duration) -> Duration {
        for &id in ids.iter() {
            self.net.node_mut(id).payload.longest_gap = Duration::ZERO;
        }
        self.net.run_for(span);
        let gap = |payload: &Counter| {
            payload.longest_gap.max(self.now() - payload.last_pass.unwrap_or_default())
        };
        open(&self.net)
            .filter(|(id, _)| ids.contains(id))
            .map(|(_, station)| gap(&station.payload))
            .max()
            .unwrap()
    }
}

fn open(net: &Network<Station>) -> impl Iterator<Item = (NodeId, &Station)> {
    net.living().filter(|(_, station)| station.closed.is_none())
}
