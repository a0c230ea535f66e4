//! When each state is made, when it arrives, and what the nodes send meanwhile.

use std::collections::BTreeMap;
use std::net::SocketAddr;
use std::ops::Range;
use std::sync::Arc;
use std::time::Duration;

use netsim::Dice;
use node::{Driver, Sabotage};
use parking_lot::Mutex;
use wire::Node;

use crate::table::{millis, percentile};

pub const TICK: Duration = Duration::from_nanos(16_666_667);
const HEADERS: usize = 28;
const ALL_DELIVERED: f64 = 0.99;

#[derive(Clone)]
pub struct Workload {
    pub players: usize,
    pub size: usize,
    phases: Arc<[Duration]>,
    /// What falls in it is measured.
    span: Range<Duration>,
    logs: Arc<Mutex<Logs>>,
}

/// Each node hands in its own when it is dropped, so that none waits for another while running.
#[derive(Default)]
struct Logs {
    /// By recipient, then by sender.
    inboxes: BTreeMap<usize, Vec<Vec<(u32, Duration)>>>,
    traffic: Vec<(usize, usize)>,
    passes: BTreeMap<usize, Vec<Duration>>,
    /// When a station moved between the ring and a loop of its own.
    shape_changes: Vec<Duration>,
    /// When a player had the whole of a document.
    downloads: Vec<Duration>,
}

#[derive(Clone, Copy)]
pub struct Measures {
    /// A second, at the node that sends most.
    pub packets: f64,
    pub bytes: f64,
    pub all_bytes: f64,
    /// Until the last other player has a state, or a newer one, in milliseconds.
    pub p50: f64,
    pub p99: f64,
    pub delivered: f64,
}

impl Workload {
    pub fn new(players: usize, size: usize, span: Range<Duration>) -> Self {
        let mut dice = Dice::new(players as u64);
        Self {
            players,
            size,
            phases: (0..players).map(|_| dice.up_to(TICK)).collect(),
            span,
            logs: Arc::default(),
        }
    }

    pub fn newest(&self, player: usize, now: Duration) -> u32 {
        (now.saturating_sub(self.phases[player]).as_nanos() / TICK.as_nanos()) as u32
    }

    /// A state that every player makes shortly before the span.
    pub fn common_start(&self) -> u32 {
        self.newest(0, self.span.start).saturating_sub(20)
    }

    pub fn made_at(&self, player: usize, state: u32) -> Duration {
        self.phases[player] + TICK * state
    }

    pub fn inbox(&self, player: usize) -> Inbox {
        Inbox {
            player,
            arrivals: vec![Vec::new(); self.players],
            passes: Vec::new(),
            workload: self.clone(),
        }
    }

    pub fn stop(&self, drivers: Vec<Driver>) {
        for driver in drivers.iter() {
            driver.sabotage(Sabotage::Kill);
        }
    }

    /// When this player's station had the vector, within the span.
    pub fn passes(&self, player: usize) -> Vec<Duration> {
        self.logs.lock().passes[&player].clone()
    }

    pub fn note_shape_change(&self, now: Duration) {
        self.logs.lock().shape_changes.push(now);
    }

    pub fn shape_changes(&self) -> Vec<Duration> {
        self.logs.lock().shape_changes.clone()
    }

    pub fn note_download(&self, now: Duration) {
        self.logs.lock().downloads.push(now);
    }

    pub fn downloads(&self) -> Vec<Duration> {
        self.logs.lock().downloads.clone()
    }

    pub fn measures(&self) -> Measures {
        self.measures_among(self.players)
    }

    /// Delivery counts only between the first `players`.
    pub fn measures_among(&self, players: usize) -> Measures {
        let (logs, seconds) = (self.logs.lock(), (self.span.end - self.span.start).as_secs_f64());
        let states = (0..players).flat_map(|player| {
            (self.newest(player, self.span.start) + 1..=self.newest(player, self.span.end))
                .map(move |state| (player, state))
        });
        let delays: Vec<_> = states
            .map(|(player, state)| {
                let arrivals = logs.inboxes.range(..players).filter_map(|(_, inbox)| {
                    inbox[player].get(inbox[player].partition_point(|&(seen, _)| seen < state))
                });
                let arrivals: Vec<_> = arrivals.map(|&(_, at)| at).collect();
                if arrivals.len() != players - 1 {
                    return None;
                }
                let last = arrivals.iter().max()?;
                Some(millis(last.saturating_sub(self.made_at(player, state))))
            })
            .collect();
        let arrived: Vec<_> = delays.iter().flatten().copied().collect();
        let rate = |count: Option<usize>| count.unwrap_or(0) as f64 / seconds;
        Measures {
            packets: rate(logs.traffic.iter().map(|&(packets, _)| packets).max()),
            bytes: rate(logs.traffic.iter().map(|&(_, bytes)| bytes).max()),
            all_bytes: rate(Some(logs.traffic.iter().map(|&(_, bytes)| bytes).sum())),
            p50: percentile(&arrived, 50),
            p99: percentile(&arrived, 99),
            delivered: arrived.len() as f64 / delays.len() as f64,
        }
    }
}

impl Measures {
    /// Its p50 and p99, unless much never arrived.
    pub fn delivery(&self) -> String {
        if self.delivered < ALL_DELIVERED {
            return format!("only {:.0}% delivered", self.delivered * 100.0);
        }
        format!("{:.1} / {:.1}", self.p50, self.p99)
    }

    /// Infinite, if much never arrived.
    pub fn p99_of_all(&self) -> f64 {
        if self.delivered < ALL_DELIVERED { f64::INFINITY } else { self.p99 }
    }
}

/// What one player has received.
pub struct Inbox {
    player: usize,
    pub workload: Workload,
    arrivals: Vec<Vec<(u32, Duration)>>,
    passes: Vec<Duration>,
}

impl Inbox {
    pub fn take(&mut self, from: usize, state: u32, now: Duration) {
        if self.arrivals[from].last().is_none_or(|&(newest, _)| newest < state) {
            self.arrivals[from].push((state, now));
        }
    }

    pub fn note_pass(&mut self, now: Duration) {
        self.passes.extend(self.workload.span.contains(&now).then_some(now));
    }
}

impl Drop for Inbox {
    fn drop(&mut self) {
        let mut logs = self.workload.logs.lock();
        logs.inboxes.insert(self.player, std::mem::take(&mut self.arrivals));
        logs.passes.insert(self.player, std::mem::take(&mut self.passes));
    }
}

/// Counts what a node sends, IP and UDP headers included.
pub struct Metered {
    node: Box<dyn Node + Send>,
    workload: Workload,
    sent: (usize, usize),
}

impl Metered {
    pub fn new(node: Box<dyn Node + Send>, workload: &Workload) -> Self {
        Self { node, workload: workload.clone(), sent: (0, 0) }
    }
}

impl Node for Metered {
    fn receive(&mut self, now: Duration, from: SocketAddr, bytes: &[u8]) {
        self.node.receive(now, from, bytes);
    }

    fn advance(
        &mut self,
        now: Duration,
        send: &mut dyn FnMut(SocketAddr, Vec<u8>),
    ) -> Option<Duration> {
        self.node.advance(now, &mut |to, bytes| {
            if self.workload.span.contains(&now) {
                self.sent = (self.sent.0 + 1, self.sent.1 + bytes.len() + HEADERS);
            }
            send(to, bytes);
        })
    }
}

impl Drop for Metered {
    fn drop(&mut self) {
        self.workload.logs.lock().traffic.push(self.sent);
    }
}
