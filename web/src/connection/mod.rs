//! A datagram socket made of WebSockets: one connection to each gateway that is sent to.

mod dialer;
mod prober;
mod socket;
mod url;

use std::collections::BTreeMap;
use std::net::SocketAddr;
use std::time::Duration;

use wire::Instant;

use self::dialer::{Dialer, GatewayHistory};
pub use self::socket::SocketEvent;
use self::socket::{Socket, SocketHandler};
pub use self::url::{build_url, get_home_gateway, is_page_origin};

/// A WebSocket that has died with its network can look open for minutes. A replacement is dialed
/// once datagrams have had no response for this long, plus two round trips.
const RESPONSE_TIMEOUT: Duration = Duration::from_millis(1500);
/// The same for a new WebSocket, whose round trip is unknown.
const FIRST_RESPONSE_TIMEOUT: Duration = Duration::from_secs(8);
/// How long the old WebSocket is kept meanwhile, in case it has only stalled.
const STALL_TIMEOUT: Duration = Duration::from_secs(6);
/// The least time from one WebSocket's opening to the dialing of the next.
const REDIAL_INTERVAL: Duration = Duration::from_millis(300);
/// A connection with no traffic for this long is closed once another gateway is sent to.
const IDLE_TIMEOUT: Duration = Duration::from_secs(5);

pub struct Connections {
    connections: BTreeMap<SocketAddr, Connection>,
    handler: SocketHandler,
}

struct Connection {
    open: Option<OpenSocket>,
    dialer: Option<Dialer>,
    history: GatewayHistory,
    /// The newest datagram, which is sent again when a WebSocket opens.
    queued: Option<Vec<u8>>,
    last_sent_at: Instant,
    next_dial_at: Instant,
}

struct OpenSocket {
    socket: Socket,
    /// When the oldest datagram without a response was sent.
    unanswered_since: Option<Instant>,
    /// The longest recent wait for a response. It decays, since one slow frame inflates it.
    round_trip: Option<Duration>,
}

impl Connections {
    /// `handler` must call [`poll`](Self::poll), and for a message [`record_response`](Self::record_response).
    pub fn new(handler: SocketHandler) -> Self {
        Self { connections: BTreeMap::new(), handler }
    }

    /// As with UDP, `datagram` may be lost.
    pub fn send(&mut self, now: Instant, to: SocketAddr, datagram: Vec<u8>) {
        self.connections.retain(|&gateway, connection| gateway == to || !connection.is_idle(now));
        let connection = self.connections.entry(to).or_insert_with(|| Connection::new(now, to));
        if connection.is_idle(now) {
            // The page was suspended, so the dialer's attempts and its backoff are out of date.
            connection.dialer = None;
        }
        connection.last_sent_at = now;
        if let Some(open) = &mut connection.open {
            open.send(now, &datagram);
        }
        connection.queued = Some(datagram);
    }

    pub fn record_response(&mut self, now: Instant, from: SocketAddr) {
        if let Some(Connection { open: Some(open), history, .. }) = self.connections.get_mut(&from)
            && let Some(sent_at) = open.unanswered_since.take()
        {
            let decayed = open.round_trip.unwrap_or_default() * 7 / 8;
            open.round_trip = Some(decayed.max(now - sent_at));
            *history = GatewayHistory::WasConnected;
        }
    }

    pub fn poll(&mut self, now: Instant) {
        for (&gateway, connection) in &mut self.connections {
            connection.poll(now, gateway, &self.handler);
        }
    }

    /// Whether a gateway answers HTTP requests while no WebSocket to it opens.
    pub fn is_blocked(&self, now: Instant) -> bool {
        let mut dialers = self.connections.values().flat_map(|connection| &connection.dialer);
        dialers.any(|dialer| dialer.is_blocked(now))
    }

    /// Datagrams that were sent before are still delivered.
    pub fn close_all(&mut self) {
        self.connections.clear();
    }
}

impl Connection {
    fn new(now: Instant, gateway: SocketAddr) -> Self {
        let history = if is_page_origin(gateway) {
            GatewayHistory::ServedPage
        } else {
            GatewayHistory::Unverified
        };
        Self {
            open: None,
            dialer: None,
            history,
            queued: None,
            last_sent_at: now,
            next_dial_at: now,
        }
    }

    fn is_idle(&self, now: Instant) -> bool {
        now - self.last_sent_at >= IDLE_TIMEOUT
    }

    fn poll(&mut self, now: Instant, gateway: SocketAddr, handler: &SocketHandler) {
        self.open.take_if(|open| open.socket.is_closed() || open.is_overdue(now, STALL_TIMEOUT));
        if self.open.as_ref().is_some_and(|open| !open.is_overdue(now, Duration::ZERO)) {
            self.dialer = None;
            return;
        }
        if now < self.next_dial_at {
            return;
        }
        let dialer = self.dialer.get_or_insert_with(|| Dialer::new(now, gateway, self.history));
        let Some(socket) = dialer.poll(now, handler) else { return };
        let open =
            self.open.insert(OpenSocket { socket, unanswered_since: None, round_trip: None });
        if let Some(datagram) = self.queued.take() {
            open.send(now, &datagram);
        }
        self.dialer = None;
        self.next_dial_at = now + REDIAL_INTERVAL;
    }
}

impl OpenSocket {
    fn send(&mut self, now: Instant, datagram: &[u8]) {
        self.unanswered_since.get_or_insert(now);
        self.socket.send(datagram);
    }

    /// Whether a response is late by `margin` or more.
    fn is_overdue(&self, now: Instant, margin: Duration) -> bool {
        let timeout = match self.round_trip {
            Some(round_trip) => RESPONSE_TIMEOUT + round_trip * 2,
            None => FIRST_RESPONSE_TIMEOUT,
        };
        self.unanswered_since.is_some_and(|since| now - since >= timeout + margin)
    }
}
