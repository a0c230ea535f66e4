use std::collections::BTreeMap;
use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use arcade::{
    CompressedPack, HostCommand, News, Peer, PeerCommand, RoomSettings, RoomView, RoundResult,
    SavedRoom,
};
use board::{Feats, Pack, Skill, Table};
use netsim::{Network, NodeId, Radio};
use ring::{Access, Closed, Credentials, Identity, Name, Ring, RingStatus, Role, Token};
use wire::{Entropy, Instant, Node, RoomKey, Salt};

use crate::device_clock::DeviceClock;

pub const HOST: NodeId = NodeId(0);

pub const fn ms(millis: u64) -> Duration {
    Duration::from_millis(millis)
}

/// One process.
pub struct VirtualStation {
    pub peer: Peer,
    pub table: Table,
    pub news: Vec<News>,
    /// Which player it is; a restart keeps this.
    pub number: usize,
    pub role: Role,
    pub last_game: Option<board::EndedGame>,
    pub clock: DeviceClock,
    /// The seed, the score and the statistics of each game that its board has ended.
    ended_games: Vec<(u64, u32, Feats)>,
}

impl Node for VirtualStation {
    fn receive(&mut self, now: Duration, from: SocketAddr, bytes: &[u8]) {
        self.peer.handle_datagram(self.clock.to_local(now), from, bytes);
    }

    fn advance(
        &mut self,
        now: Duration,
        send: &mut dyn FnMut(SocketAddr, Vec<u8>),
    ) -> Option<Duration> {
        let now = self.clock.to_local(now);
        self.table.advance(now.since_start());
        let feats = self.table.feats();
        let deadline = self.peer.advance(now, &mut self.table);
        self.news.extend(std::iter::from_fn(|| self.peer.poll_news()));
        if let Some(game) = self.table.take_ended_game() {
            self.ended_games.push((game.seed, game.outcome.score, feats));
            self.last_game = Some(game);
        }
        while let Some((to, bytes)) = self.peer.poll_transmit() {
            send(to, bytes);
        }
        deadline.map(|deadline| self.clock.to_network(deadline))
    }
}

impl VirtualStation {
    fn new(peer: Peer, table: Table, number: usize, role: Role) -> Self {
        Self {
            peer,
            table,
            news: Vec::new(),
            number,
            role,
            last_game: None,
            clock: DeviceClock::default(),
            ended_games: Vec::new(),
        }
    }

    pub fn results(&self) -> impl Iterator<Item = &RoundResult> {
        self.news.iter().filter_map(|news| {
            if let News::MatchEnded(result) = news { Some(result) } else { None }
        })
    }

    /// The last that it has told of each round.
    pub fn last_words(&self) -> BTreeMap<u32, &RoundResult> {
        self.results().map(|result| (result.number, result)).collect()
    }

    /// The last score and statistics of each game that its board has played with this seed.
    pub fn get_final_boards(&self, seed: u64) -> Vec<(u32, Feats)> {
        let board = self.table.server().map(|server| server.board());
        let present =
            board.map(|board| (board.setup().seed, board.world().score, self.table.feats()));
        let games = self.ended_games.iter().copied().chain(present);
        games.filter(|&(own, ..)| own == seed).map(|(_, score, feats)| (score, feats)).collect()
    }

    pub fn has_joined(&self) -> bool {
        self.news.iter().any(|news| matches!(news, News::Joined { .. }))
    }

    pub fn closed(&self) -> Option<Closed> {
        match self.peer.ring().status(Instant::START) {
            RingStatus::Closed(why) => Some(why),
            _ => None,
        }
    }

    pub fn is_open(&self) -> bool {
        self.closed().is_none()
    }
}

/// A host at [`HOST`], and whoever joins it.
pub struct Party {
    pub net: Network<VirtualStation>,
    /// Puts the machines that join from now on in the Wi-Fi cell.
    pub guests_radio: Option<Radio>,
    /// The players with these numbers join as browsers do.
    pub browsers: Vec<usize>,
    key: RoomKey,
    entropy: Entropy,
    seed: u64,
}

/// What a host has on its disk, and since when.
pub struct StoredRoom(SavedRoom, Duration);

impl Party {
    pub fn open(settings: RoomSettings, pack: Arc<Pack>) -> Self {
        Self::open_for(ring::MAX_PLAYERS, settings, pack, |_| {})
    }

    pub fn open_for(
        max_players: u8,
        settings: RoomSettings,
        pack: Arc<Pack>,
        prepare: impl FnOnce(&mut Ring),
    ) -> Self {
        let (key, seed) = (RoomKey::derive(None, Salt([1; 16])), settings.seed);
        let mut entropy = Entropy::new(&seed.to_be_bytes());
        let (now, host) = (Instant::START, profile(0, Role::Host));
        let mut ring =
            Ring::host(now, host, Self::addr(0), key.clone(), max_players, entropy.fork());
        prepare(&mut ring);
        let peer = Peer::host(now, ring, settings, CompressedPack::of(&pack, 0));
        let mut net = Network::new(seed);
        net.add(Self::addr(0), VirtualStation::new(peer, Table::default(), 0, Role::Host));
        Self { net, guests_radio: None, browsers: Vec::new(), key, entropy, seed }
    }

    pub fn addr(number: usize) -> SocketAddr {
        SocketAddr::from(([10, 0, 0, number as u8 + 1], 47474))
    }

    pub fn identity(number: usize) -> Identity {
        profile(number, Role::Player).token.identity()
    }

    pub fn now(&self) -> Instant {
        Instant::START + self.net.now()
    }

    pub fn seed_of_round(&self, number: u32) -> u64 {
        self.seed.wrapping_add(u64::from(number) - 1)
    }

    pub fn store_room(&self, host: NodeId) -> StoredRoom {
        let saved = self.net.node(host).peer.save(self.get_local_time(host));
        StoredRoom(saved.expect("a host has its documents"), self.net.now())
    }

    /// Starts the host again at its address.
    pub fn resume_room(&mut self, StoredRoom(saved, stored_at): StoredRoom) -> NodeId {
        let (now, key, entropy) = (self.now(), self.key.clone(), self.entropy.fork());
        let open_ring =
            |ring| Ring::resume(now, profile(0, Role::Host), Self::addr(0), key, ring, entropy);
        let peer = Peer::resume(now, &saved, self.net.now() - stored_at, open_ring);
        let peer = peer.expect("what was just saved is whole");
        self.net.add(Self::addr(0), VirtualStation::new(peer, Table::default(), 0, Role::Host))
    }

    pub fn add_hosted_bot(&mut self, number: usize) -> NodeId {
        let seed = u64::from_be_bytes(self.entropy.draw());
        self.join(number, Role::HostedBot, Table::for_bot(Skill::Expert, seed).unrecorded())
    }

    /// A host that has closed takes its bots with it.
    pub fn end_orphaned_bots(&mut self) {
        if self.open_guests().all(|(_, guest)| guest.role != Role::Host) {
            for id in self.net.ids() {
                if self.net.node(id).role == Role::HostedBot {
                    self.net.kill(id);
                }
            }
        }
    }

    pub fn join_bot(&mut self, number: usize, skill: Skill) -> NodeId {
        let seed = u64::from_be_bytes(self.entropy.draw());
        self.join(number, Role::Player, Table::for_bot(skill, seed).unrecorded())
    }

    /// It knocks wherever an admin is.
    pub fn join(&mut self, number: usize, role: Role, table: Table) -> NodeId {
        let admins = self.open_guests().filter(|(_, guest)| guest.peer.ring().is_admin());
        let addresses = admins.map(|(id, _)| self.net.addr(id)).collect();
        let access = Access {
            addresses,
            last_seen: Some((Self::addr(0), self.key.salt())),
            code: None,
            key: Some(self.key.clone()),
        };
        let (now, credentials, entropy) = (self.now(), profile(number, role), self.entropy.fork());
        let ring = if self.browsers.contains(&number) {
            let home = access.addresses.first().copied().unwrap_or(Self::addr(0));
            Ring::join_from_browser(now, credentials, home, access, entropy)
        } else {
            Ring::join(now, credentials, access, entropy)
        };
        let mut addr = Self::addr(number);
        if self.net.living().any(|(id, _)| self.net.addr(id) == addr)
            && self.browsers.contains(&number)
        {
            // Another tab of that browser is open.
            addr.set_port(self.net.ids().count() as u16);
        }
        let id = self.net.add(addr, VirtualStation::new(Peer::join(ring), table, number, role));
        if role != Role::HostedBot
            && let Some(radio) = self.guests_radio
        {
            self.net.put_on_wifi(id, radio);
        }
        id
    }

    pub fn open_guests(&self) -> impl Iterator<Item = (NodeId, &VirtualStation)> {
        self.net.living().filter(|(_, guest)| guest.is_open())
    }

    /// The host's and each guest's main process, unless it is closing.
    pub fn machines(&self) -> Vec<NodeId> {
        let is_main = |guest: &VirtualStation| {
            guest.role != Role::HostedBot
                && guest.peer.ring().status(self.now()) != RingStatus::Leaving
        };
        self.open_guests().filter(|(_, guest)| is_main(guest)).map(|(id, _)| id).collect()
    }

    /// The stations that share a cable and a fate with `id`, itself included.
    pub fn on_the_machine_of(&self, id: NodeId) -> Vec<NodeId> {
        let is_host = self.net.node(id).role == Role::Host;
        let bots = self.open_guests().filter(|(_, guest)| is_host && guest.role == Role::HostedBot);
        bots.map(|(bot, _)| bot).chain([id]).collect()
    }

    /// The host if it is an admin, or else any other.
    pub fn admin(&self) -> Option<NodeId> {
        let admins = self.open_guests().filter(|(_, guest)| guest.peer.ring().is_admin());
        admins.min_by_key(|(_, guest)| guest.number).map(|(id, _)| id)
    }

    pub fn get_local_time(&self, id: NodeId) -> Instant {
        self.net.node(id).clock.to_local(self.net.now())
    }

    pub fn view(&self, id: NodeId) -> RoomView {
        self.net.node(id).peer.view(self.get_local_time(id))
    }

    pub fn command(&mut self, id: NodeId, command: PeerCommand) {
        let now = self.get_local_time(id);
        self.net.node_mut(id).peer.handle_command(now, command);
    }

    pub fn order(&mut self, command: HostCommand) {
        self.command(HOST, PeerCommand::Host(command));
    }

    /// Looks every 20 ms, and says whether `done` came true within `limit`.
    pub fn wait(&mut self, limit: Duration, done: impl Fn(&Self) -> bool) -> bool {
        let end = self.net.now() + limit;
        while !done(self) {
            if self.net.now() >= end {
                return false;
            }
            self.net.run_for(ms(20));
        }
        true
    }

    /// One admin, and every open guest linked to it.
    pub fn is_whole(&self) -> bool {
        let rings: Vec<_> = self.open_guests().map(|(id, guest)| (id, guest.peer.ring())).collect();
        rings.iter().filter(|(_, ring)| ring.is_admin()).count() == 1
            && rings.iter().all(|&(id, ring)| {
                ring.status(self.get_local_time(id)) == RingStatus::Linked
                    && ring.roster().linked().count() == rings.len()
            })
    }
}

fn profile(number: usize, role: Role) -> Credentials {
    Credentials { name: Name::new(&format!("P{number}")), role, token: Token([number as u8; 16]) }
}
