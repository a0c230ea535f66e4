//! A host's process: the admin's station, and its bots, each on a thread and a socket of its own.

use std::net::SocketAddr;
use std::sync::Arc;

use arcade::{CompressedPack, HostCommand, HostPass, Peer, PeerCommand};
use board::{Skill, Table};
use parking_lot::Mutex;
use ring::{Access, Credentials, Identity, Name, Ring, Role, Token};
use store::{AbandonedRoom, RoomFolder};
use wire::{RoomCode, RoomKey, Salt};

use crate::gateway_keeper::GatewayKeeper;
use crate::host_plan::HostRecord;
use crate::port::TappedSocket;
use crate::recorder::Hosting;
use crate::socket::Socket;
use crate::station::StationStorage;
use crate::{
    AddressMonitor, Error, HostPlan, InterruptedRoom, JoinPlan, Listen, Sabotage, SharedTable,
    StationHandle, entropy, now,
};

/// Dropping it closes the room, unless it has been left to the players.
pub struct HostedRoom {
    pub station: StationHandle,
    pub code: Option<RoomCode>,
    /// Where guests find its page, as of the last [`poll_address_change`](Self::poll_address_change).
    pub page_addr: Option<SocketAddr>,
    address_monitor: AddressMonitor,
    listen: Listen,
    key: RoomKey,
    seed: u64,
    record: Arc<Mutex<HostRecord>>,
    bots: Vec<(Identity, StationHandle)>,
    is_left: bool,
}

fn host_profile(token: Token) -> Credentials {
    Credentials { name: Name::new("Host"), role: Role::Host, token }
}

/// Made from the host's, so that a resumed room's bots are the same players.
fn bot_token(host: Token, number: usize) -> Token {
    Token(wire::digest(&wire::encode(&(host, number))))
}

impl HostedRoom {
    pub fn open(plan: &HostPlan) -> Result<Self, Error> {
        let socket = Socket::bind_with_free_tcp_port(plan.listen)?;
        let (salt, token) = (Salt(entropy().draw()), Token(entropy().draw()));
        let key = RoomKey::derive(plan.code.as_ref(), salt);
        let profile = host_profile(token);
        let mut ring =
            Ring::host(now(), profile, socket.addr, key.clone(), plan.max_players, entropy());
        ring.set_one_ring(plan.is_one_ring);
        ring.set_serves_browsers(plan.serves_browsers);
        let peer =
            Peer::host(now(), ring, plan.settings.clone(), CompressedPack::of(&plan.pack, 0));
        let record = plan.record(socket.addr.port(), salt, token);
        let mut room = Self::start(plan, socket, peer, key, record, None)?;
        for &skill in &plan.bots {
            room.add_bot(skill)?;
            // So that they take their seats in the order of their names.
            std::thread::sleep(std::time::Duration::from_millis(2));
        }
        Ok(room)
    }

    /// Opens an interrupted room again, as it was. Of `plan`, only the capture, the files and
    /// what concerns the network count.
    pub fn resume(plan: &HostPlan, interrupted: InterruptedRoom) -> Result<Self, Error> {
        let (age, code) = (interrupted.age(), interrupted.code);
        let AbandonedRoom { folder, host: mut record, room: saved, .. } = interrupted.stored;
        // Where its guests look for it, even if any port would have done.
        let socket = Socket::bind(record.listen.with_port(record.port))
            .or_else(|_| Socket::bind(record.listen))?;
        record.port = socket.addr.port();
        let (key, token) = (RoomKey::derive(code.as_ref(), record.salt), record.token);
        let open_ring = |ring| {
            let mut ring = Ring::resume(
                now(),
                host_profile(token),
                socket.addr,
                key.clone(),
                ring,
                entropy(),
            )?;
            ring.set_one_ring(plan.is_one_ring);
            ring.set_serves_browsers(plan.serves_browsers);
            Some(ring)
        };
        let peer = Peer::resume(now(), &saved, age, open_ring).ok_or(Error::DamagedRoom)?;
        let seated = peer.ring().roster().clone();
        let bots = record.bots.clone();
        let plan = HostPlan { code, ..plan.clone() };
        let mut room = Self::start(&plan, socket, peer, key, record, Some(folder))?;
        for (number, skill) in (1..).zip(bots) {
            if seated.member(bot_token(token, number).identity()).is_some() {
                room.start_bot(number, skill)?;
            }
        }
        Ok(room)
    }

    /// Joins the room at `admin`, whose admin has been told to hand it to `token`. It takes the
    /// plan's port if that is free, so that late guests find the room where they expect it.
    pub fn inherit(
        plan: &HostPlan,
        admin: SocketAddr,
        salt: Salt,
        token: Token,
    ) -> Result<Self, Error> {
        let socket =
            Socket::bind(plan.listen).or_else(|_| Socket::bind(plan.listen.with_port(0)))?;
        let key = RoomKey::derive(plan.code.as_ref(), salt);
        let access = Access {
            addresses: vec![admin],
            code: plan.code.clone(),
            key: Some(key.clone()),
            last_seen: None,
        };
        let peer = Peer::join(Ring::join(now(), host_profile(token), access, entropy()));
        let record = plan.record(socket.addr.port(), salt, token);
        Self::start(plan, socket, peer, key, record, None)
    }

    fn start(
        plan: &HostPlan,
        socket: Socket,
        peer: Peer,
        key: RoomKey,
        record: HostRecord,
        folder: Option<RoomFolder>,
    ) -> Result<Self, Error> {
        let (listen, record) = (record.listen.with_port(record.port), Arc::new(Mutex::new(record)));
        let hosting = Some(Hosting { record: record.clone(), folder });
        let storage = plan.files.clone().map(|profile| StationStorage { profile, hosting });
        let mut port = TappedSocket::new(socket, plan.capture.as_deref())?;
        let mut keeper = GatewayKeeper::default();
        // One that inherits a room learns from it whether there is to be a gateway.
        let page_addr = if peer.ring().roster().serves_browsers() {
            keeper.open_for_host(&mut port)
        } else {
            None
        };
        let table = SharedTable::new(Table::default());
        Ok(Self {
            address_monitor: AddressMonitor::new(port.socket.addr),
            station: StationHandle::spawn(port, peer, table, Role::Host, storage, keeper),
            page_addr,
            code: plan.code.clone(),
            listen,
            key,
            seed: plan.settings.seed,
            record,
            bots: Vec::new(),
            is_left: false,
        })
    }

    /// With the port that it really has.
    pub fn listen(&self) -> Listen {
        self.listen
    }

    /// Whether the address or the link for guests has changed since the last call.
    pub fn poll_address_change(&mut self) -> bool {
        let has_new_address = self.address_monitor.poll_change();
        if self.page_addr.is_none() {
            // The gateway opens late if its port was busy, or if the room is inherited.
            let view = self.station.view();
            if !view.is_admin || view.page_addr.is_none() {
                return has_new_address;
            }
        } else if !has_new_address {
            return false;
        }
        self.page_addr = self.address_monitor.get_primary_addr();
        true
    }

    pub fn add_bot(&mut self, skill: Skill) -> Result<(), Error> {
        self.bots.retain(|(_, bot)| !bot.is_finished());
        let number = {
            let bots = &mut self.record.lock().bots;
            bots.push(skill);
            bots.len()
        };
        self.start_bot(number, skill)
    }

    fn start_bot(&mut self, number: usize, skill: Skill) -> Result<(), Error> {
        let token = bot_token(self.record.lock().token, number);
        let table = Table::for_bot(skill, self.seed.wrapping_add(number as u64)).unrecorded();
        let bot = StationHandle::join(JoinPlan {
            access: Access {
                addresses: vec![self.listen.local_addr()],
                code: self.code.clone(),
                key: Some(self.key.clone()),
                last_seen: None,
            },
            profile: Credentials {
                name: Name::new(&format!("Bot {number}")),
                role: Role::HostedBot,
                token,
            },
            listen: self.listen.with_port(0),
            table: SharedTable::new(table),
            capture: None,
            files: None,
        })?;
        self.bots.push((token.identity(), bot));
        Ok(())
    }

    /// The bots that are still running.
    pub fn bots(&self) -> impl Iterator<Item = (Identity, &StationHandle)> {
        self.bots
            .iter()
            .filter(|(_, bot)| !bot.is_finished())
            .map(|(identity, bot)| (*identity, bot))
    }

    /// For the host's own player, who may then start and pause. It replaces any pass not yet shown.
    pub fn issue_pass(&self) -> HostPass {
        let pass = HostPass(entropy().draw());
        self.order(HostCommand::IssuePass(pass));
        pass
    }

    pub fn order(&self, command: HostCommand) {
        self.station.send(PeerCommand::Host(command));
    }

    /// Hands the room to its first heir. The bots go with this process.
    pub fn leave(&mut self) {
        for (_, bot) in self.bots() {
            bot.send(PeerCommand::Leave);
        }
        self.bots.clear();
        self.station.send(PeerCommand::Leave);
        self.is_left = true;
    }
}

impl Drop for HostedRoom {
    fn drop(&mut self) {
        if std::thread::panicking() {
            // Nobody meant to close it: an heir can take over, and a restart can resume it.
            self.station.sabotage(Sabotage::Kill);
            while !self.station.is_finished() {
                std::thread::yield_now();
            }
        } else if !self.is_left {
            self.order(HostCommand::Close);
        }
    }
}
