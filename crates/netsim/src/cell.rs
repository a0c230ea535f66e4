//! One Wi-Fi cell: an access point and its stations, which all take turns on the same air.

use std::collections::{BTreeMap, VecDeque};
use std::time::Duration;

use crate::{Datagram, Dice, NodeId};

/// What a turn costs before its first byte: the wait for a free channel, the preamble and the ack.
const TURN_OVERHEAD: Duration = Duration::from_micros(170);
/// At 100 Mbit/s.
const BYTE_TIME: Duration = Duration::from_nanos(80);
/// Of Wi-Fi, IP and UDP.
const HEADERS: usize = 68;
/// Drivers and interrupts add this much to a crossing, without using the air,
const LEAST_OFF_AIR: Duration = Duration::from_micros(500);
/// and up to this much more.
const OFF_AIR_JITTER: Duration = Duration::from_micros(1500);
const DATAGRAMS_PER_TURN: usize = 16;
/// The access point gets this many turns for each one of all stations together.
const ACCESS_POINT_TURNS: u8 = 2;
/// The datagrams that may wait in a station, or in the access point for one station.
const QUEUE_LIMIT: usize = 256;
const BEACON_INTERVAL: Duration = Duration::from_micros(102_400);
/// A dozing station listens for this long after each beacon, and until it has all that the beacon announced.
const AWAKE: Duration = Duration::from_millis(20);

/// How one station's Wi-Fi behaves. The default loses nothing and never sleeps.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Radio {
    pub fades: Option<Fades>,
    /// It saves power: the access point keeps its datagrams until the next beacon.
    pub dozes: bool,
}

/// Burst loss. All that a station sends or is sent during a fade takes its air, and is lost.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Fades {
    /// The mean time from the end of one to the start of the next.
    pub apart: Duration,
    /// Their mean length.
    pub lasting: Duration,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Direction {
    ToAccessPoint,
    ToStation,
}

/// One sender's time on the air.
pub(crate) struct Turn {
    pub station: NodeId,
    pub direction: Direction,
    pub arrives_at: Duration,
    /// Empty if the station is in a fade.
    pub datagrams: Vec<Datagram>,
}

#[derive(Default)]
pub(crate) struct Cell {
    stations: BTreeMap<NodeId, CellStation>,
    /// The stations that have something to send, next first,
    senders: VecDeque<NodeId>,
    /// and those for which the access point has something.
    receivers: VecDeque<NodeId>,
    access_point_streak: u8,
    busy_until: Duration,
    air_used: Duration,
}

#[derive(Default)]
struct CellStation {
    radio: Radio,
    outgoing: VecDeque<Datagram>,
    incoming: VecDeque<Datagram>,
    /// When `incoming` was last empty.
    waiting_since: Duration,
    /// The next fade, or the present one.
    fade: std::ops::Range<Duration>,
}

impl CellStation {
    fn queue(&mut self, direction: Direction) -> &mut VecDeque<Datagram> {
        match direction {
            Direction::ToAccessPoint => &mut self.outgoing,
            Direction::ToStation => &mut self.incoming,
        }
    }

    fn is_faded(&mut self, now: Duration, dice: &mut Dice) -> bool {
        let Some(fades) = self.radio.fades else { return false };
        while self.fade.end <= now {
            let start = self.fade.end + dice.up_to(fades.apart * 2);
            self.fade = start..start + dice.up_to(fades.lasting * 2);
        }
        self.fade.contains(&now)
    }
}

impl Cell {
    pub fn add(&mut self, id: NodeId, radio: Radio) {
        self.stations.entry(id).or_default().radio = radio;
    }

    pub fn has(&self, id: NodeId) -> bool {
        self.stations.contains_key(&id)
    }

    pub fn air_used(&self) -> Duration {
        self.air_used
    }

    pub fn enqueue(&mut self, now: Duration, id: NodeId, direction: Direction, datagram: Datagram) {
        let Some(station) = self.stations.get_mut(&id) else { return };
        if station.incoming.is_empty() {
            station.waiting_since = now;
        }
        let queue = station.queue(direction);
        if queue.len() >= QUEUE_LIMIT {
            return;
        }
        queue.push_back(datagram);
        if queue.len() == 1 {
            self.line(direction).push_back(id);
        }
    }

    fn line(&mut self, direction: Direction) -> &mut VecDeque<NodeId> {
        match direction {
            Direction::ToAccessPoint => &mut self.senders,
            Direction::ToStation => &mut self.receivers,
        }
    }

    /// When a turn could next begin, if anything is waiting for one.
    pub fn next_turn_at(&self, now: Duration) -> Option<Duration> {
        let free_at = self.busy_until.max(now);
        if !self.senders.is_empty() || self.first_listener(free_at).is_some() {
            return Some(free_at);
        }
        let next_beacon = free_at - since_beacon(free_at) + BEACON_INTERVAL;
        (!self.receivers.is_empty()).then_some(next_beacon)
    }

    /// The place in line of the first receiver that is awake.
    fn first_listener(&self, now: Duration) -> Option<usize> {
        let last_beacon = now - since_beacon(now);
        self.receivers.iter().position(|id| {
            let station = &self.stations[id];
            !station.radio.dozes || now < last_beacon + AWAKE || station.waiting_since < last_beacon
        })
    }

    fn next_in_line(&mut self, now: Duration) -> Option<(NodeId, Direction)> {
        let must_yield = self.access_point_streak >= ACCESS_POINT_TURNS && !self.senders.is_empty();
        if !must_yield && let Some(place) = self.first_listener(now) {
            self.access_point_streak = self.access_point_streak.saturating_add(1);
            return Some((self.receivers.remove(place)?, Direction::ToStation));
        }
        self.access_point_streak = 0;
        Some((self.senders.pop_front()?, Direction::ToAccessPoint))
    }

    pub fn begin_turn(&mut self, now: Duration, dice: &mut Dice) -> Option<Turn> {
        if now < self.busy_until {
            return None;
        }
        let (id, direction) = self.next_in_line(now)?;
        let station = self.stations.get_mut(&id)?;
        let is_faded = station.is_faded(now, dice);
        let queue = station.queue(direction);
        let mut datagrams: Vec<_> = queue.drain(..queue.len().min(DATAGRAMS_PER_TURN)).collect();
        if !queue.is_empty() {
            self.line(direction).push_back(id);
        }

        let bytes: usize = datagrams.iter().map(|datagram| datagram.bytes.len() + HEADERS).sum();
        let length = TURN_OVERHEAD + BYTE_TIME * bytes as u32;
        self.air_used += length;
        self.busy_until = now + length;
        if is_faded {
            datagrams.clear();
        }
        let arrives_at = self.busy_until + LEAST_OFF_AIR + dice.up_to(OFF_AIR_JITTER);
        Some(Turn { station: id, direction, arrives_at, datagrams })
    }
}

fn since_beacon(now: Duration) -> Duration {
    Duration::from_nanos_u128(now.as_nanos() % BEACON_INTERVAL.as_nanos())
}
