//! Both ends of a remote board, each on its own thread and socket.

use std::net::SocketAddr;
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use board::{BoardCommand, BoardLink, Cue, EndedGame, Outcome, Snapshot};
use parking_lot::Mutex;
use remote::{ConnectPlan, LinkStatus, RemoteClient, RemoteServer};
use wire::{Instant, Node, RoomCode, RoomKey, Salt};

use crate::driver::Driver;
use crate::port::TappedSocket;
use crate::socket::Socket;
use crate::{Error, Listen, SharedTable, entropy, now};

/// Serves a table's board. Dropping it tells the clients.
pub struct BoardService {
    pub addr: SocketAddr,
    flags: Arc<Flags>,
    _driver: Driver,
}

#[derive(Default)]
struct Flags {
    has_player: AtomicBool,
    is_closing: AtomicBool,
}

struct ServerNode {
    server: RemoteServer,
    table: SharedTable,
    flags: Arc<Flags>,
}

impl BoardService {
    pub fn open(
        listen: Listen,
        code: Option<&RoomCode>,
        table: SharedTable,
        capture: Option<&Path>,
    ) -> Result<Self, Error> {
        let (socket, flags) = (Socket::bind(listen)?, Arc::<Flags>::default());
        let server = RemoteServer::new(RoomKey::derive(code, Salt(entropy().draw())), entropy());
        Ok(Self {
            addr: socket.addr,
            flags: flags.clone(),
            _driver: Driver::spawn(
                "board service",
                TappedSocket::new(socket, capture)?,
                ServerNode { server, table, flags },
            ),
        })
    }

    pub fn has_player(&self) -> bool {
        self.flags.has_player.load(Ordering::Relaxed)
    }
}

impl Drop for BoardService {
    fn drop(&mut self) {
        self.flags.is_closing.store(true, Ordering::Relaxed);
    }
}

impl Node for ServerNode {
    fn receive(&mut self, now: Duration, from: SocketAddr, bytes: &[u8]) {
        self.server.handle_datagram(Instant::START + now, from, bytes);
    }

    fn advance(
        &mut self,
        time: Duration,
        send: &mut dyn FnMut(SocketAddr, Vec<u8>),
    ) -> Option<Duration> {
        let (now, is_closing) =
            (Instant::START + time, self.flags.is_closing.load(Ordering::Relaxed));
        let deadline = {
            let mut table = self.table.lock();
            table.advance(time);
            self.server.advance(now, &mut table)
        };
        if is_closing {
            self.server.close();
        }
        self.flags.has_player.store(self.server.has_player(now), Ordering::Relaxed);
        while let Some((to, bytes)) = self.server.poll_transmit() {
            send(to, bytes);
        }
        (!is_closing).then(|| deadline.since_start())
    }
}

/// A board that runs elsewhere. Dropping it tells the server.
pub struct RemoteBoard {
    client: Arc<Mutex<RemoteClient>>,
    _driver: Driver,
}

struct ClientNode(Arc<Mutex<RemoteClient>>);

impl RemoteBoard {
    pub fn connect(plan: ConnectPlan, capture: Option<&Path>) -> Result<Self, Error> {
        // A client talks to nobody but its server, so with a local one it need not listen any further.
        let is_local = plan.addresses.iter().any(|addr| addr.is_ipv4())
            && plan.addresses.iter().all(|addr| addr.ip().is_loopback());
        let socket = Socket::bind(if is_local { Listen::LOOPBACK } else { Listen::Everywhere(0) })?;
        let client = Arc::new(Mutex::new(RemoteClient::new(now(), plan, entropy())));
        Ok(Self {
            client: client.clone(),
            _driver: Driver::spawn(
                "remote board",
                TappedSocket::new(socket, capture)?,
                ClientNode(client),
            ),
        })
    }

    pub fn status(&self) -> LinkStatus {
        self.client.lock().status(now())
    }

    pub fn outcome(&self) -> Option<Outcome> {
        self.client.lock().outcome()
    }

    pub fn leave(&self) {
        self.client.lock().leave(now());
    }
}

impl Drop for RemoteBoard {
    fn drop(&mut self) {
        self.leave();
    }
}

impl BoardLink for RemoteBoard {
    fn send(&self, command: BoardCommand) {
        self.client.lock().send(command);
    }

    fn snapshot(&self) -> Option<Snapshot> {
        self.client.lock().snapshot()
    }

    fn take_cues(&self) -> Vec<Cue> {
        self.client.lock().take_cues()
    }

    fn take_ended_game(&self) -> Option<EndedGame> {
        None
    }
}

impl Node for ClientNode {
    fn receive(&mut self, now: Duration, from: SocketAddr, bytes: &[u8]) {
        self.0.lock().handle_datagram(Instant::START + now, from, bytes);
    }

    fn advance(
        &mut self,
        now: Duration,
        send: &mut dyn FnMut(SocketAddr, Vec<u8>),
    ) -> Option<Duration> {
        let mut client = self.0.lock();
        let deadline = client.advance(Instant::START + now);
        while let Some((to, bytes)) = client.poll_transmit() {
            send(to, bytes);
        }
        deadline.map(Instant::since_start)
    }
}
