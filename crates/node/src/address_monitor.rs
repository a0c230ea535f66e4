//! Detects a change of the address that guests are given.

use std::net::SocketAddr;
use std::time::Duration;

use wire::Instant;

use crate::{now, reachable_at};

const POLL_INTERVAL: Duration = Duration::from_secs(1);

pub struct AddressMonitor {
    bound_addr: SocketAddr,
    primary_addr: Option<SocketAddr>,
    next_poll_at: Instant,
}

impl AddressMonitor {
    pub fn new(bound_addr: SocketAddr) -> Self {
        let primary_addr = reachable_at(bound_addr).into_iter().next();
        Self { bound_addr, primary_addr, next_poll_at: now() + POLL_INTERVAL }
    }

    pub fn get_primary_addr(&self) -> Option<SocketAddr> {
        self.primary_addr
    }

    /// Whether the primary address has changed since the last call. It is cheap to call often.
    pub fn poll_change(&mut self) -> bool {
        if now() < self.next_poll_at {
            return false;
        }
        let previous = std::mem::replace(self, Self::new(self.bound_addr));
        previous.primary_addr != self.primary_addr
    }
}
