use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap, VecDeque};
use std::net::SocketAddr;
use std::time::Duration;

use wire::Node;

use crate::cell::{Cell, Direction};
use crate::{Datagram, Dice, Faults, NodeId, Radio};

/// A stalled node's socket holds this many datagrams and drops the rest.
const SOCKET_BUFFER: usize = 256;
/// A node that asks to run again at once this often in a row would spin a real core.
const SPIN_LIMIT: u32 = 1000;

type TrafficFilter = Box<dyn FnMut(Duration, &Datagram) -> bool>;

/// Nodes on a switch, and perhaps in one Wi-Fi cell behind it. A datagram crosses the air if its
/// sender is on Wi-Fi, then meets the faults of its path, and crosses again if its recipient is.
pub struct Network<N> {
    /// The faults of every path that has none of its own.
    pub faults: Faults,
    /// Timers fire only at multiples of this, as they do on a system with a coarse clock.
    pub timer_grain: Duration,
    now: Duration,
    dice: Dice,
    machines: Vec<Machine<N>>,
    bound: BTreeMap<SocketAddr, NodeId>,
    paths: BTreeMap<(NodeId, NodeId), Faults>,
    cell: Cell,
    next_turn_at: Option<Duration>,
    filter: Option<TrafficFilter>,
    agenda: BinaryHeap<Reverse<(Duration, u64, Appointment)>>,
    scheduled: u64,
}

struct Machine<N> {
    node: N,
    addr: SocketAddr,
    alive: bool,
    stalled_until: Duration,
    dark_until: Duration,
    wake_at: Option<Duration>,
    spins: u32,
    socket: VecDeque<Datagram>,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Appointment {
    /// From the air, at the access point.
    Forward(NodeId, Box<Datagram>),
    /// At the access point, for a station of the cell.
    Enqueue(NodeId, Box<Datagram>),
    BeginTurn,
    Arrive(Box<Datagram>),
    Wake(NodeId),
}

impl<N: Node> Network<N> {
    pub fn new(seed: u64) -> Self {
        Self {
            faults: Faults::WIRED,
            timer_grain: Duration::from_micros(1),
            now: Duration::ZERO,
            dice: Dice::new(seed),
            machines: Vec::new(),
            bound: BTreeMap::new(),
            paths: BTreeMap::new(),
            cell: Cell::default(),
            next_turn_at: None,
            filter: None,
            agenda: BinaryHeap::new(),
            scheduled: 0,
        }
    }

    pub fn now(&self) -> Duration {
        self.now
    }

    pub fn add(&mut self, addr: SocketAddr, node: N) -> NodeId {
        let id = NodeId(self.machines.len());
        self.machines.push(Machine {
            node,
            addr,
            alive: true,
            stalled_until: Duration::ZERO,
            dark_until: Duration::ZERO,
            wake_at: None,
            spins: 0,
            socket: VecDeque::new(),
        });
        self.bound.insert(addr, id);
        self.wake(id, self.now);
        id
    }

    /// The node as it is now, or as it was when it was killed.
    pub fn node(&self, id: NodeId) -> &N {
        &self.machines[id.0].node
    }

    /// The node runs again at once, to act on whatever the caller tells it.
    pub fn node_mut(&mut self, id: NodeId) -> &mut N {
        self.wake(id, self.now);
        &mut self.machines[id.0].node
    }

    pub fn addr(&self, id: NodeId) -> SocketAddr {
        self.machines[id.0].addr
    }

    /// Every node ever added, the dead too.
    pub fn ids(&self) -> impl Iterator<Item = NodeId> + use<N> {
        (0..self.machines.len()).map(NodeId)
    }

    pub fn living(&self) -> impl Iterator<Item = (NodeId, &N)> {
        let machines = self.machines.iter().enumerate();
        machines
            .filter(|(_, machine)| machine.alive)
            .map(|(id, machine)| (NodeId(id), &machine.node))
    }

    pub fn kill(&mut self, id: NodeId) {
        self.machines[id.0].alive = false;
        self.bound.retain(|_, bound| *bound != id);
    }

    /// The node does not run for a while; datagrams wait in its socket.
    pub fn stall(&mut self, id: NodeId, span: Duration) {
        self.machines[id.0].stalled_until = self.now + span;
    }

    /// The node runs on, but for a while all that it sends or is sent is lost.
    pub fn black_out(&mut self, id: NodeId, span: Duration) {
        self.machines[id.0].dark_until = self.now + span;
    }

    pub fn put_on_wifi(&mut self, id: NodeId, radio: Radio) {
        self.cell.add(id, radio);
    }

    /// For how long, in all, somebody has been sending in the Wi-Fi cell.
    pub fn air_used(&self) -> Duration {
        self.cell.air_used()
    }

    pub fn readdress(&mut self, id: NodeId, addr: SocketAddr) {
        self.bound.retain(|_, bound| *bound != id);
        self.bound.insert(addr, id);
        self.machines[id.0].addr = addr;
    }

    /// Sets the faults of one direction of one path.
    pub fn set_path(&mut self, from: NodeId, to: NodeId, faults: Faults) {
        self.paths.insert((from, to), faults);
    }

    /// Blocks all traffic between `side` and the other nodes.
    pub fn partition(&mut self, side: &[NodeId]) {
        for other in self.ids().filter(|id| !side.contains(id)) {
            for &id in side {
                self.set_path(id, other, Faults::BLOCKED);
                self.set_path(other, id, Faults::BLOCKED);
            }
        }
    }

    pub fn heal_paths(&mut self) {
        self.paths.clear();
    }

    /// `filter` sees each datagram that a node sends, and says whether it may travel.
    pub fn set_filter(&mut self, filter: impl FnMut(Duration, &Datagram) -> bool + 'static) {
        self.filter = Some(Box::new(filter));
    }

    /// Delivers a datagram that no node sent.
    pub fn inject(&mut self, datagram: Datagram) {
        self.schedule(self.now, Appointment::Arrive(Box::new(datagram)));
    }

    pub fn run_for(&mut self, span: Duration) {
        self.run_until(span, |_| false);
    }

    /// Runs until `done`, and says how long that took; `None` if not within `limit`.
    pub fn run_until(
        &mut self,
        limit: Duration,
        mut done: impl FnMut(&Self) -> bool,
    ) -> Option<Duration> {
        let (start, end) = (self.now, self.now + limit);
        while !done(self) {
            if self.agenda.peek().is_none_or(|Reverse((at, ..))| *at > end) {
                self.now = end;
                return None;
            }
            self.step();
        }
        Some(self.now - start)
    }

    fn step(&mut self) {
        let Some(Reverse((at, _, happening))) = self.agenda.pop() else { return };
        self.now = at;
        match happening {
            Appointment::Forward(sender, datagram) => self.route(sender, *datagram),
            Appointment::Enqueue(recipient, datagram) => {
                self.cell.enqueue(self.now, recipient, Direction::ToStation, *datagram);
                self.plan_turn();
            }
            Appointment::BeginTurn if self.next_turn_at == Some(at) => self.begin_turn(),
            Appointment::BeginTurn => {}
            Appointment::Arrive(datagram) => {
                let Some(&id) = self.bound.get(&datagram.to) else { return };
                if at < self.machines[id.0].dark_until {
                    return;
                }
                let socket = &mut self.machines[id.0].socket;
                if socket.len() < SOCKET_BUFFER {
                    socket.push_back(*datagram);
                }
                self.run(id);
            }
            Appointment::Wake(id) if self.machines[id.0].wake_at == Some(at) => {
                self.machines[id.0].wake_at = None;
                self.run(id);
            }
            Appointment::Wake(_) => {}
        }
    }

    fn run(&mut self, id: NodeId) {
        let now = self.now;
        let machine = &mut self.machines[id.0];
        if !machine.alive {
            return;
        }
        if now < machine.stalled_until {
            let until = machine.stalled_until;
            return self.wake(id, until);
        }
        for datagram in machine.socket.drain(..) {
            machine.node.receive(now, datagram.from, &datagram.bytes);
        }
        let (from, mut sent) = (machine.addr, Vec::new());
        let deadline =
            machine.node.advance(now, &mut |to, bytes| sent.push(Datagram { from, to, bytes }));
        machine.spins = if deadline.is_some_and(|at| at <= now) { machine.spins + 1 } else { 0 };
        assert!(machine.spins < SPIN_LIMIT, "{from} spins at {now:?}");
        if let Some(deadline) = deadline {
            let on_grain = deadline.as_nanos().next_multiple_of(self.timer_grain.as_nanos());
            self.wake(id, Duration::from_nanos_u128(on_grain).max(now));
        }
        for datagram in sent {
            self.send(id, datagram);
        }
    }

    fn send(&mut self, sender: NodeId, datagram: Datagram) {
        let is_filtered = self.filter.as_mut().is_some_and(|filter| !filter(self.now, &datagram));
        if is_filtered || self.now < self.machines[sender.0].dark_until {
            return;
        }
        if self.cell.has(sender) {
            self.cell.enqueue(self.now, sender, Direction::ToAccessPoint, datagram);
            self.plan_turn();
        } else {
            self.route(sender, datagram);
        }
    }

    fn route(&mut self, sender: NodeId, datagram: Datagram) {
        let Datagram { from, to, bytes } = datagram;
        let recipient = self.bound.get(&to).copied();
        let path = recipient.and_then(|recipient| self.paths.get(&(sender, recipient)));
        let mut copies = Vec::new();
        path.unwrap_or(&self.faults)
            .apply(&mut self.dice, bytes, |delay, bytes| copies.push((delay, bytes)));
        for (delay, bytes) in copies {
            let copy = Box::new(Datagram { from, to, bytes });
            let next = match recipient {
                Some(recipient) if self.cell.has(recipient) => {
                    Appointment::Enqueue(recipient, copy)
                }
                _ => Appointment::Arrive(copy),
            };
            self.schedule(self.now + delay, next);
        }
    }

    fn plan_turn(&mut self) {
        if let Some(at) = self.cell.next_turn_at(self.now)
            && self.next_turn_at.is_none_or(|planned| at < planned)
        {
            self.next_turn_at = Some(at);
            self.schedule(at, Appointment::BeginTurn);
        }
    }

    fn begin_turn(&mut self) {
        self.next_turn_at = None;
        if let Some(turn) = self.cell.begin_turn(self.now, &mut self.dice) {
            for datagram in turn.datagrams.into_iter().map(Box::new) {
                let next = match turn.direction {
                    Direction::ToAccessPoint => Appointment::Forward(turn.station, datagram),
                    Direction::ToStation => Appointment::Arrive(datagram),
                };
                self.schedule(turn.arrives_at, next);
            }
        }
        self.plan_turn();
    }

    fn wake(&mut self, id: NodeId, at: Duration) {
        let wake_at = &mut self.machines[id.0].wake_at;
        if wake_at.is_none_or(|planned| at < planned) {
            *wake_at = Some(at);
            self.schedule(at, Appointment::Wake(id));
        }
    }

    fn schedule(&mut self, at: Duration, happening: Appointment) {
        self.scheduled += 1;
        self.agenda.push(Reverse((at, self.scheduled, happening)));
    }
}
