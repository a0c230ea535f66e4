//! What lies between a node and its socket: the gateway, the copies of its traffic, and the lab's faults.

use std::collections::BTreeMap;
use std::net::SocketAddr;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use netsim::{Dice, Faults};
use parking_lot::Mutex;
use ring::frame::kind;
use ring::health::FrameLog;
use rustix::event::{PollFd, Timespec, poll};

use crate::capture::Capture;
use crate::gateway::Gateway;
use crate::socket::{Received, Socket};
use crate::{Error, now};

/// So many datagrams are read before the timers get their turn, so that a flood cannot stop them.
const BATCH: usize = 256;
const MAX_DELAYED: usize = 4096;

/// A socket, perhaps a gateway beside it, and whoever wants a copy of their traffic.
pub(crate) struct TappedSocket {
    pub socket: Socket,
    pub gateway: Option<Gateway>,
    pub copies: TrafficCopies,
}

pub(crate) struct TrafficCopies {
    here: SocketAddr,
    capture: Option<Capture>,
    pub frames: Option<Arc<Mutex<FrameLog>>>,
}

impl TrafficCopies {
    fn record(&self, is_sent: bool, peer: SocketAddr, bytes: &[u8]) {
        if let Some(capture) = &self.capture {
            capture.record(self.here, is_sent, peer, bytes);
        }
        if let Some(frames) = &self.frames {
            frames.lock().record(now(), is_sent, peer, bytes);
        }
    }
}

impl TappedSocket {
    pub fn new(socket: Socket, capture: Option<&Path>) -> Result<Self, Error> {
        let capture = capture.map(Capture::create).transpose()?;
        Ok(Self {
            copies: TrafficCopies { here: socket.addr, capture, frames: None },
            socket,
            gateway: None,
        })
    }

    fn send(&mut self, to: SocketAddr, bytes: &[u8]) {
        match &mut self.gateway {
            Some(gateway) if gateway.has_line_to(to) => gateway.send(now(), to, bytes),
            _ => self.socket.send(to, bytes),
        }
        self.copies.record(true, to, bytes);
    }

    /// Waits for datagrams, and gives `deliver` those that have come. A socket's own read timeout
    /// would round up to the kernel's tick, which can be longer than a lap.
    pub fn receive(
        &mut self,
        longest: Duration,
        buffer: &mut [u8],
        mut deliver: impl FnMut(SocketAddr, &[u8]),
    ) {
        let rest = self.gateway.as_ref().map_or(Duration::ZERO, Gateway::rest);
        std::thread::sleep(rest);
        let longest = longest.saturating_sub(rest);
        let has_more = self.gateway.as_ref().is_some_and(Gateway::has_more);
        let timeout = Timespec::try_from(if has_more { Duration::ZERO } else { longest }).ok();
        let lines = self.gateway.iter().flat_map(Gateway::interests);
        let mut interests: Vec<_> = std::iter::once(self.socket.interest()).chain(lines).collect();
        // After a signal nothing has happened, and the caller comes back at once.
        _ = poll(&mut interests, timeout.as_ref());
        let happened: Vec<_> = interests.iter().map(PollFd::revents).collect();

        let mut take = |from, bytes: &[u8]| {
            self.copies.record(false, from, bytes);
            deliver(from, bytes);
        };
        for _ in 0..if happened[0].is_empty() { 0 } else { BATCH } {
            match self.socket.receive(buffer) {
                Received::Datagram(len, from) => take(from, &buffer[..len]),
                Received::Fault => {}
                Received::Nothing => break,
            }
        }
        if let Some(gateway) = &mut self.gateway {
            gateway.serve(now(), &happened[1..], take);
        }
    }
}

/// The way out, with the lab's faults on it.
pub(crate) struct FaultyOutput {
    pub port: TappedSocket,
    pub faults: Faults,
    dice: Dice,
    pub corrupts_next: bool,
    delayed: BTreeMap<(Duration, u64), (SocketAddr, Vec<u8>)>,
    count: u64,
}

impl FaultyOutput {
    pub fn new(port: TappedSocket) -> Self {
        let (faults, corrupts_next, delayed, count) = Default::default();
        Self { port, faults, dice: Dice::new(crate::random_seed()), corrupts_next, delayed, count }
    }

    pub fn send(&mut self, now: Duration, to: SocketAddr, mut bytes: Vec<u8>) {
        if self.corrupts_next && bytes.first() == Some(&kind::VECTOR) {
            self.corrupts_next = false;
            let middle = bytes.len() / 2;
            bytes[middle] ^= 1;
        }
        self.faults.apply(&mut self.dice, bytes, |delay, bytes| {
            if delay.is_zero() {
                self.port.send(to, &bytes);
            } else if self.delayed.len() < MAX_DELAYED {
                self.count += 1;
                self.delayed.insert((now + delay, self.count), (to, bytes));
            }
        });
    }

    /// Sends what has been delayed long enough, and returns when the next is due.
    pub fn release(&mut self, now: Duration) -> Option<Duration> {
        while let Some(entry) = self.delayed.first_entry().filter(|entry| entry.key().0 <= now) {
            let (to, bytes) = entry.remove();
            self.port.send(to, &bytes);
        }
        self.delayed.first_key_value().map(|(&(due, _), _)| due)
    }
}
