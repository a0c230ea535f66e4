//! The server's side of one connection: what the client has confirmed, and its next snapshot.

use std::collections::VecDeque;
use std::net::SocketAddr;
use std::time::Duration;

use board::{Order, Table};
use wire::{Counter, Instant};

use crate::frame::{ClientAction, ClientInputs, PART_LEN, SnapshotPart};
use crate::picture::{BoardUpdate, LevelSetup, SnapshotBase, SnapshotUpdate};
use crate::timers;

const BASES_KEPT: usize = 48;
const MAX_ACTIONS_WAITING: usize = 1024;

pub(crate) struct Connection {
    pub addr: SocketAddr,
    pub token: Option<[u8; 16]>,
    pub heard: (Counter, Instant),
    actions_taken: u32,
    pub orders: VecDeque<Order>,
    orders_confirmed: u32,
    /// From the one last acked on, each with when it was sent.
    sent: VecDeque<(u32, Instant, SnapshotBase)>,
    last_sent: u32,
    acked: u32,
    pub send_at: Instant,
    interval: Duration,
    round_trip: Duration,
    shortest_round_trip: Duration,
}

fn millis(at: Instant) -> u32 {
    at.since_start().as_millis() as u32
}

impl Connection {
    pub fn new(now: Instant, addr: SocketAddr, counter: Counter, token: Option<[u8; 16]>) -> Self {
        Self {
            addr,
            token,
            heard: (counter, now),
            actions_taken: 0,
            orders: VecDeque::new(),
            orders_confirmed: 0,
            sent: VecDeque::new(),
            last_sent: 0,
            acked: 0,
            send_at: now,
            interval: timers::SNAPSHOT,
            round_trip: Duration::ZERO,
            shortest_round_trip: Duration::MAX,
        }
    }

    pub fn take_inputs(
        &mut self,
        now: Instant,
        counter: Counter,
        inputs: ClientInputs,
        waiting: &mut Vec<ClientAction>,
    ) {
        if counter < self.heard.0 {
            return;
        }
        self.heard = (counter, now);
        if let Some(&(number, sent_at, _)) =
            self.sent.iter().find(|(number, ..)| *number == inputs.snapshot && *number > self.acked)
        {
            self.acked = number;
            self.sent.retain(|(kept, ..)| *kept >= number);
            self.round_trip = now - sent_at;
            // It creeps up, so that a path that has simply become longer is not congested for ever.
            self.shortest_round_trip =
                self.round_trip.min(self.shortest_round_trip.saturating_add(self.interval / 50));
        }
        let confirmed =
            (inputs.orders.saturating_sub(self.orders_confirmed) as usize).min(self.orders.len());
        self.orders.drain(..confirmed);
        self.orders_confirmed += confirmed as u32;

        if self.token.is_none() || waiting.len() >= MAX_ACTIONS_WAITING {
            return;
        }
        let known = self.actions_taken.checked_sub(inputs.first);
        let news = known.and_then(|known| inputs.actions.get(known as usize..)).unwrap_or_default();
        self.actions_taken = self.actions_taken.saturating_add(news.len() as u32);
        waiting.extend(news);
    }

    pub fn snapshot(&mut self, now: Instant, table: &Table) -> Vec<SnapshotPart> {
        let is_congested = self.round_trip
            > self.shortest_round_trip.saturating_add(timers::QUEUE_DELAY)
            || now - self.heard.1 > timers::SILENT;
        let interval = if is_congested { self.interval * 3 / 2 } else { self.interval * 7 / 8 };
        self.interval = interval.clamp(timers::SNAPSHOT, timers::SLOWEST_SNAPSHOT);
        self.send_at = now + self.interval;

        let acked = self.sent.front().filter(|(number, ..)| *number == self.acked);
        let (base_number, base) =
            acked.map_or((0, SnapshotBase::default()), |(number, _, base)| (*number, base.clone()));
        let board = table.snapshot().map(|snapshot| BoardUpdate {
            state: snapshot.state,
            is_held: snapshot.is_held,
            cells: base.changed_cells(&snapshot.world.cells),
            stage: Some(LevelSetup::of(&snapshot.setup, snapshot.world.level))
                .filter(|stage| base.stage.as_ref() != Some(stage)),
            world: snapshot.world,
        });
        self.last_sent += 1;
        self.sent.push_back((self.last_sent, now, base.after(board.as_ref())));
        self.sent.drain(..self.sent.len().saturating_sub(BASES_KEPT));
        let orders = (self.orders_confirmed, self.orders.iter().copied().collect());
        let update = SnapshotUpdate {
            base: base_number,
            clock: millis(now),
            echo: (self.heard.0, millis(self.heard.1)),
            actions: self.actions_taken,
            orders,
            board,
        };
        let bytes = wire::encode(&update);
        let count = bytes.len().div_ceil(PART_LEN) as u8;
        bytes
            .chunks(PART_LEN)
            .zip(0..)
            .map(|(bytes, index)| SnapshotPart {
                snapshot: self.last_sent,
                index,
                count,
                bytes: bytes.to_vec(),
            })
            .collect()
    }
}
