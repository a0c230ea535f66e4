//! Opens a WebSocket to one gateway as soon as the network allows.
//!
//! While packets are dropped, a pending connection retransmits its SYN ever more seldom, up to a
//! minute apart. Only a new connection notices the end of an outage in time. Chromium does not cancel
//! the connection of an aborted HTTP request, and allows six; it does cancel a WebSocket's, but after
//! a dozen failures delays each new one by 1 to 5 s. So WebSocket attempts overlap: several wait out
//! that delay while one connects, and each is cancelled before its SYN backs off.

use std::net::SocketAddr;
use std::time::Duration;

use wire::Instant;

use super::prober::{Prober, Reachability};
use super::socket::{Socket, SocketHandler};

const ATTEMPT_INTERVAL: Duration = Duration::from_millis(250);
/// After an attempt has been rejected, and once the outage has lasted `LONG_OUTAGE`.
const BACKOFF_INTERVAL: Duration = Duration::from_secs(1);
const LONG_OUTAGE: Duration = Duration::from_secs(600);
const MAX_ATTEMPT_COUNT: usize = 16;
/// An attempt's timeout grows from the first value to the second as Chromium's delay sets in.
const MIN_ATTEMPT_TIMEOUT: Duration = Duration::from_secs(2);
const MAX_ATTEMPT_TIMEOUT: Duration = Duration::from_secs(4);
/// The timeout while the gateway answers pings, or has never been connected to: the link may be slow.
const HANDSHAKE_TIMEOUT: Duration = Duration::from_secs(15);
/// If pings succeed for this long and no WebSocket opens, something blocks WebSockets.
const BLOCKED_TIMEOUT: Duration = Duration::from_secs(12);

/// What is known of a gateway when dialing starts.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum GatewayHistory {
    /// An heir's, which probably is not open. It is dialed only while it answers pings.
    Unverified,
    ServedPage,
    WasConnected,
}

pub(super) struct Dialer {
    gateway: SocketAddr,
    history: GatewayHistory,
    prober: Prober,
    /// Each with its start time.
    attempts: Vec<(Socket, Instant)>,
    started_at: Instant,
    next_attempt_at: Instant,
    reachable_since: Option<Instant>,
}

impl Dialer {
    pub fn new(now: Instant, gateway: SocketAddr, history: GatewayHistory) -> Self {
        Self {
            gateway,
            history,
            prober: Prober::new(gateway),
            attempts: Vec::new(),
            started_at: now,
            next_attempt_at: now,
            reachable_since: None,
        }
    }

    /// Returns the first attempt that has opened.
    pub fn poll(&mut self, now: Instant, handler: &SocketHandler) -> Option<Socket> {
        if let Some(index) = self.attempts.iter().position(|(socket, _)| socket.is_open()) {
            return Some(self.attempts.remove(index).0);
        }
        let reachability = self.prober.poll(now);
        let is_reachable = reachability == Reachability::Reachable;
        self.reachable_since = is_reachable.then(|| self.reachable_since.unwrap_or(now));
        self.remove_failed_attempts(now, is_reachable);

        let should_dial = match reachability {
            Reachability::Reachable => true,
            Reachability::Refused => false,
            Reachability::Unknown => self.history != GatewayHistory::Unverified,
        };
        if should_dial && self.next_attempt_at <= now && self.attempts.len() < MAX_ATTEMPT_COUNT {
            let is_long_outage = now - self.started_at >= LONG_OUTAGE;
            self.next_attempt_at =
                now + if is_long_outage { BACKOFF_INTERVAL } else { ATTEMPT_INTERVAL };
            self.attempts
                .extend(Socket::connect(self.gateway, handler).map(|socket| (socket, now)));
        }
        None
    }

    fn remove_failed_attempts(&mut self, now: Instant, is_reachable: bool) {
        if is_reachable && self.attempts.iter().any(|(socket, _)| socket.is_closed()) {
            self.next_attempt_at = now + BACKOFF_INTERVAL;
        }
        let may_be_slow = is_reachable
            || (self.history == GatewayHistory::ServedPage
                && now - self.started_at < HANDSHAKE_TIMEOUT);
        self.attempts.retain(|(socket, started_at)| {
            let timeout = if may_be_slow {
                HANDSHAKE_TIMEOUT
            } else {
                (MIN_ATTEMPT_TIMEOUT + (*started_at - self.started_at)).min(MAX_ATTEMPT_TIMEOUT)
            };
            !socket.is_closed() && now - *started_at < timeout
        });
    }

    pub fn is_blocked(&self, now: Instant) -> bool {
        self.reachable_since.is_some_and(|since| now - since >= BLOCKED_TIMEOUT)
    }
}
