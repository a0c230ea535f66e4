//! Whole stations with bots, as a page runs them, on WebSockets to a real host. One thread runs them all.

use std::collections::BTreeMap;
use std::net::{SocketAddr, TcpStream};
use std::time::Duration;

use arcade::{Peer, Stage};
use board::{Skill, Table};
use netsim::Dice;
use ring::frame::{Frame, kind};
use ring::vector::{NoteContent, Vector};
use ring::{Access, Credentials, Name, Ring, Role, Seat, Token};
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use tungstenite::protocol::WebSocketConfig;
use tungstenite::{Message, WebSocket};
use wire::{Envelope, Instant};

use crate::netcode::workload::TICK;
use crate::program::RunningProgram;
use crate::table::{figure, millis, percentile};

const GUESTS: usize = 64;
const WARM_UP: Duration = Duration::from_secs(6);
const SPAN: Duration = Duration::from_secs(10);
/// For the last states of the span to arrive.
const TAIL: Duration = Duration::from_millis(500);

struct CrowdGuest {
    peer: Peer,
    table: Table,
    line: WebSocket<TcpStream>,
    deadline: Instant,
    /// The vectors that it has sent and received, and when.
    sent: Vec<(Instant, Vec<u8>)>,
    received: Vec<(Instant, Vec<u8>)>,
}

impl CrowdGuest {
    fn join(host: SocketAddr, number: usize) -> Self {
        let stream = TcpStream::connect(host).unwrap();
        stream.set_nodelay(true).unwrap();
        let config = WebSocketConfig::default().read_buffer_size(4096);
        let (line, _) = tungstenite::client::client_with_config(
            format!("ws://{host}/line"),
            stream,
            Some(config),
        )
        .unwrap();
        line.get_ref().set_nonblocking(true).unwrap();
        let credentials = Credentials {
            name: Name::new(&format!("P{number}")),
            role: Role::Player,
            token: Token([number as u8; 16]),
        };
        let ring = Ring::join_from_browser(
            node::now(),
            credentials,
            host,
            Access::default(),
            node::entropy(),
        );
        let table = Table::for_bot(Skill::Regular, number as u64).unrecorded();
        Self {
            peer: Peer::join(ring),
            table,
            line,
            deadline: node::now(),
            sent: Vec::new(),
            received: Vec::new(),
        }
    }

    fn run(&mut self, host: SocketAddr) {
        while let Ok(message) = self.line.read() {
            let (now, datagram) = (node::now(), message.into_data());
            self.peer.handle_datagram(now, host, &datagram);
            self.received.extend((datagram[0] == kind::VECTOR).then(|| (now, datagram.into())));
        }
        let now = node::now();
        self.table.advance(now.since_start());
        self.deadline = self.peer.advance(now, &mut self.table).expect("the room stays open");
        while let Some((_, datagram)) = self.peer.poll_transmit() {
            self.sent.extend((datagram[0] == kind::VECTOR).then(|| (now, datagram.clone())));
            _ = self.line.send(Message::binary(datagram));
        }
        while self.peer.poll_news().is_some() {}
    }
}

fn run_for(guests: &mut [CrowdGuest], host: SocketAddr, span: Duration) {
    let end = node::now() + span;
    while node::now() < end {
        let wait = guests.iter().map(|guest| guest.deadline - node::now()).min().unwrap();
        let mut lines: Vec<_> =
            guests.iter().map(|guest| PollFd::new(guest.line.get_ref(), PollFlags::IN)).collect();
        _ = poll(&mut lines, Timespec::try_from(wait).ok().as_ref());
        let has_mail: Vec<_> = lines.iter().map(|line| !line.revents().is_empty()).collect();
        for (guest, has_mail) in guests.iter_mut().zip(has_mail) {
            if has_mail || guest.deadline <= node::now() {
                guest.run(host);
            }
        }
    }
}

pub fn run() {
    let home = tempfile::tempdir().unwrap();
    let args = format!(
        "host --new --headless --listen 127.0.0.1:0 --open --start-at {GUESTS} --levels campaign"
    );
    let host = RunningProgram::start(crate::program::ringout(home.path(), &args));
    let addr = host.next("listening")["addr"].as_str().unwrap().parse().unwrap();
    let mut guests: Vec<_> = (1..=GUESTS).map(|number| CrowdGuest::join(addr, number)).collect();
    while guests[0].peer.view(node::now()).round.is_none_or(|round| round.stage != Stage::Running) {
        run_for(&mut guests, addr, TAIL);
    }
    run_for(&mut guests, addr, WARM_UP);
    for guest in &mut guests {
        (guest.sent, guest.received) = Default::default();
    }

    let began = node::now();
    let cpu = host.cpu_during(|| run_for(&mut guests, addr, SPAN));
    run_for(&mut guests, addr, TAIL);
    figure("The host", format!("{cpu:.0}% of a core, {:.0} MB", host.resident_mb()), "25%, 100 MB");
    let delays = delays(&guests, began);
    let measured = format!("{:.1} / {:.1} ms", percentile(&delays, 50), percentile(&delays, 99));
    figure("Delivery p50 / p99", measured, "40 ms at p99");
}

fn states(datagram: &[u8]) -> impl Iterator<Item = (Seat, Vec<u8>)> + use<> {
    let notes = match Envelope::open(datagram).and_then(|envelope| Frame::decode(&envelope, None)) {
        Ok(Frame::Vector(Vector { notes, .. })) => notes,
        _ => Vec::new(),
    };
    notes.into_iter().filter_map(|note| match note.content {
        NoteContent::State(state) => Some((note.seat, state)),
        _ => None,
    })
}

/// One lap of a guest's own loop.
struct Pass {
    at: Instant,
    /// Empty if its board had no news.
    state: Vec<u8>,
    /// When the last other guest had that state, or a newer one, and how many have.
    delivered: (Instant, usize),
}

/// From sixty moments a second on each board, at a random phase, until every other guest has what
/// that board next wrote. Infinite, if one never does.
fn delays(guests: &[CrowdGuest], began: Instant) -> Vec<f64> {
    let mut passes: BTreeMap<Seat, Vec<Pass>> = BTreeMap::new();
    for guest in guests {
        let seat = guest.sent.iter().find_map(|(_, datagram)| states(datagram).next()).unwrap().0;
        let pass = |(at, datagram): &(Instant, Vec<u8>)| Pass {
            at: *at,
            state: states(datagram).next().map(|(_, state)| state).unwrap_or_default(),
            delivered: (*at, 0),
        };
        passes.insert(seat, guest.sent.iter().map(pass).collect());
    }
    for guest in guests {
        note_arrivals(&mut passes, &guest.received);
    }

    let (mut dice, mut delays) = (Dice::new(1), Vec::new());
    for passes in passes.values() {
        let phase = dice.up_to(TICK);
        for moment in
            (0..SPAN.div_duration_f64(TICK) as u32).map(|tick| began + phase + TICK * tick)
        {
            match passes.get(passes.partition_point(|pass| pass.at < moment)) {
                Some(pass) if pass.state.is_empty() => {}
                Some(Pass { delivered: (at, count), .. }) if *count == GUESTS - 1 => {
                    delays.push(millis(*at - moment))
                }
                _ => delays.push(f64::INFINITY),
            }
        }
    }
    delays
}

/// A merged state begins with the newest of those that it stands for.
fn note_arrivals(passes: &mut BTreeMap<Seat, Vec<Pass>>, received: &[(Instant, Vec<u8>)]) {
    let mut known: BTreeMap<Seat, usize> = BTreeMap::new();
    for (at, datagram) in received {
        for (seat, state) in states(datagram) {
            let (Some(passes), known) = (passes.get_mut(&seat), known.entry(seat).or_default())
            else {
                continue;
            };
            let written = passes.partition_point(|pass| pass.at < *at);
            let is_it = |&index: &usize| {
                !passes[index].state.is_empty() && state.starts_with(&passes[index].state)
            };
            let Some(newest) = (*known..written).rfind(is_it) else { continue };
            for pass in &mut passes[*known..=newest] {
                pass.delivered = (pass.delivered.0.max(*at), pass.delivered.1 + 1);
            }
            *known = newest + 1;
        }
    }
}
