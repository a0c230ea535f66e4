//! A station's one socket, as the protocol sees it: keys, resends, replays and counters.

use std::collections::{BTreeMap, VecDeque};
use std::net::SocketAddr;
use std::time::Duration;

use wire::{Counter, Due, Header, Instant, Outbox, ReplayGuard, Retry, RoomKey, RoundTrip, RunId};

use crate::frame::{Ack, Frame, Reply, Request};
use crate::traffic::{DropCause, Traffic};
use crate::{Contact, timers};

/// No peer on a playable network is further away than this.
const MAX_GUESS: Duration = Duration::from_secs(2);
/// The IPv4 and UDP headers, which traffic figures include.
const HEADERS: u64 = 28;

/// A request on its way.
pub(crate) struct SentRequest {
    pub to: Contact,
    pub request: Request,
}

/// A fresh, authentic request that awaits its ack.
#[derive(Clone, Copy)]
pub(crate) struct Requester {
    pub contact: Contact,
    pub counter: Counter,
}

pub(crate) struct Port {
    pub run: RunId,
    pub key: Option<RoomKey>,
    pub outbox: Outbox<SentRequest>,
    pub replays: ReplayGuard,
    pub traffic: Traffic,
    round_trips: BTreeMap<RunId, RoundTrip>,
    /// The guess for peers that have not been timed.
    typical: Duration,
    transmits: VecDeque<(SocketAddr, Vec<u8>)>,
}

impl Port {
    pub fn new(run: RunId, key: Option<RoomKey>) -> Self {
        Self {
            run,
            key,
            outbox: Outbox::default(),
            replays: ReplayGuard::default(),
            traffic: Traffic::default(),
            round_trips: BTreeMap::new(),
            typical: Duration::ZERO,
            transmits: VecDeque::new(),
        }
    }

    /// Without a key a station has nothing to say but a knock.
    pub fn send(&mut self, to: SocketAddr, frame: &Frame) {
        if let Some(key) = &self.key {
            self.transmit(to, frame.encode(key));
        }
    }

    pub fn transmit(&mut self, to: SocketAddr, bytes: Vec<u8>) {
        self.transmits.push_back((to, bytes));
    }

    /// Ahead of all that is waiting: every station after this one waits for the vector.
    pub fn transmit_first(&mut self, to: SocketAddr, bytes: Vec<u8>) {
        self.transmits.push_front((to, bytes));
    }

    pub fn poll_transmit(&mut self) -> Option<(SocketAddr, Vec<u8>)> {
        let (to, bytes) = self.transmits.pop_front()?;
        self.traffic.frames_sent += 1;
        self.traffic.bytes_sent += bytes.len() as u64 + HEADERS;
        Some((to, bytes))
    }

    pub fn drop_frame(&mut self, cause: DropCause) {
        self.traffic.drops[cause as usize] += 1;
    }

    /// Sends `request` until it is acked, waiting at least `floor` between tries.
    pub fn request(&mut self, now: Instant, to: Contact, request: Request, floor: Duration) {
        self.request_times(now, to, request, floor, timers::TRIES);
    }

    pub fn request_times(
        &mut self,
        now: Instant,
        to: Contact,
        request: Request,
        floor: Duration,
        tries: u8,
    ) {
        let interval = self.round_trip(to.run).resend_interval().max(floor);
        // Pieces are large and many. Repeated to stations that are only slow, they would fill the air.
        let longest =
            if matches!(request, Request::Piece(_)) { timers::PIECE_BACKOFF } else { interval };
        self.outbox.push(now, SentRequest { to, request }, Retry { interval, longest, tries });
    }

    pub fn reply(&mut self, requester: Requester, reply: Reply) {
        let header =
            Header { from: self.run, to: requester.contact.run, counter: requester.counter };
        self.send(requester.contact.addr, &Frame::Ack(Ack::Control(header, reply)));
    }

    /// The request that an ack answers, if it comes from the address that was asked.
    pub fn answered(
        &mut self,
        now: Instant,
        from: SocketAddr,
        header: Header,
    ) -> Option<SentRequest> {
        let asked = |sent: &SentRequest| sent.to == Contact { run: header.from, addr: from };
        let (sent, round_trip) = self.outbox.ack(now, header.counter, asked)?;
        self.time(header.from, round_trip);
        Some(sent)
    }

    /// Sends the tries that are due, and returns the requests that have run out of them.
    pub fn flush(&mut self, now: Instant) -> Vec<SentRequest> {
        let mut failed = Vec::new();
        self.outbox.flush(now, |due| match due {
            Due::Send(counter, SentRequest { to, request }) => {
                let header = Header { from: self.run, to: to.run, counter };
                if let Some(key) = &self.key {
                    self.transmits.push_back((to.addr, request.encode(header, key)));
                }
            }
            Due::Failed(sent) => failed.push(sent),
        });
        failed
    }

    pub fn round_trip(&self, peer: RunId) -> RoundTrip {
        self.round_trips.get(&peer).copied().unwrap_or(RoundTrip::guess(self.typical))
    }

    pub fn time(&mut self, peer: RunId, round_trip: Duration) {
        self.round_trips.entry(peer).or_insert(RoundTrip::guess(self.typical)).sample(round_trip);
    }

    pub fn guess(&mut self, peer: RunId, round_trip: Duration) {
        self.round_trips.insert(peer, RoundTrip::guess(round_trip.min(MAX_GUESS)));
    }

    /// Takes the round trip to `peer` as the guess for all who have not been timed.
    pub fn guess_from(&mut self, peer: RunId) {
        self.typical = self.round_trip(peer).smoothed();
    }

    pub fn keep_round_trips(&mut self, keep: impl Fn(RunId) -> bool) {
        self.round_trips.retain(|&run, _| keep(run));
    }
}
