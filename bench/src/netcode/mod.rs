//! Every player makes a state 60 times a second at a random phase, and all others must get it.
//! Each system's nodes run on the same socket loop, a thread each, or on the same virtual network.

mod mesh;
mod relay;
mod system;
pub mod token_ring;
pub mod wifi;
pub mod workload;

use std::net::{SocketAddr, UdpSocket};
use std::thread::{self, sleep};
use std::time::{Duration, Instant};

use node::{Driver, Listen};
use wire::Node;

use self::system::System;
use self::token_ring::RingOptions;
use self::workload::{Measures, Metered, Workload};
use crate::table::{figure, figures, heading, median, millis};

const WARM_UP: Duration = Duration::from_secs(2);
const SPAN: Duration = Duration::from_secs(4);
/// For the last states of the span to arrive.
const TAIL: Duration = Duration::from_millis(700);

pub fn free_addresses(count: usize) -> Vec<SocketAddr> {
    let sockets: Vec<_> = (0..count).map(|_| UdpSocket::bind("127.0.0.1:0").unwrap()).collect();
    sockets.iter().map(|socket| socket.local_addr().unwrap()).collect()
}

pub fn start(
    nodes: impl IntoIterator<Item = (SocketAddr, Box<dyn Node + Send>)>,
    workload: &Workload,
) -> Vec<Driver> {
    nodes
        .into_iter()
        .map(|(addr, node)| {
            Driver::start(Listen::At(addr), |_| Metered::new(node, workload)).unwrap()
        })
        .collect()
}

fn on_loopback(system: System, players: usize, size: usize) -> Measures {
    let from = node::now().since_start() + WARM_UP;
    let workload = Workload::new(players, size, from..from + SPAN);
    let drivers = start(system.nodes(&free_addresses(players + 1), &workload), &workload);
    sleep(WARM_UP + SPAN + TAIL);
    workload.stop(drivers);
    workload.measures()
}

fn print_row(system: System, players: usize, size: usize, measures: &Measures) {
    let Measures { packets, bytes, all_bytes, .. } = *measures;
    let size = if system == System::Ggrs { 4 } else { size };
    let delivery = measures.delivery();
    println!(
        "| {players} | {size} | {} | {packets:.0} | {:.0} | {:.0} | {delivery} |",
        system.name(),
        bytes / 1e3,
        all_bytes / 1e3
    );
}

pub fn run() {
    use System::*;
    let columns = [
        "Players",
        "State, bytes",
        "System",
        "Busiest node, packets/s",
        "Busiest, kB/s",
        "All nodes, kB/s",
        "Delivery p50 / p99, ms",
    ];
    heading("On loopback", &columns);
    let mut at_16 = Vec::new();
    for (players, size) in [(2, 40), (16, 40), (32, 40), (32, 15), (64, 40), (64, 15)] {
        for system in [Ringout, Renet(60), RenetAtOnce, Ggrs]
            .into_iter()
            .filter(|&system| system != Ggrs || size == 40)
        {
            let measures = on_loopback(system, players, size);
            print_row(system, players, size, &measures);
            at_16.extend((players == 16).then_some(measures));
        }
    }
    figures("Ringout's share of the peers' figures, at 16 players");
    let [ours, renet, _, ggrs] = at_16[..] else { unreachable!() };
    let ratios = |read: fn(Measures) -> f64| {
        format!(
            "{:.2} of renet's, {:.2} of ggrs's",
            read(ours) / read(renet),
            read(ours) / read(ggrs)
        )
    };
    figure("Delivery, p99", ratios(|measures| measures.p99), "0.5, 0.5");
    figure("Busiest node's bytes", ratios(|measures| measures.bytes), "0.2, 0.5");
    figure("Busiest node's packets", ratios(|measures| measures.packets), "0.5, 0.5");
    let (real, bare) =
        (median((0..3).map(|_| unpaced_lap(16))), median((0..3).map(|_| bare_lap(17))));
    figure(
        "Lap time, unpaced",
        format!("{real:.2} ms, {:.1} times a bare ring's {bare:.2} ms", real / bare),
        "3 times",
    );
}

fn unpaced_lap(players: usize) -> f64 {
    let (from, span) =
        (node::now().since_start() + Duration::from_millis(500), Duration::from_secs(1));
    let (workload, addrs) =
        (Workload::new(players, 40, from..from + span), free_addresses(players + 1));
    let drivers = start(
        addrs.iter().copied().zip(token_ring::nodes(
            &addrs,
            &workload,
            RingOptions { pace: Duration::ZERO, ..RingOptions::default() },
        )),
        &workload,
    );
    sleep(span + Duration::from_millis(600));
    workload.stop(drivers);
    millis(span)
        / (0..players).map(|player| workload.passes(player).len()).max().unwrap_or(0) as f64
}

/// A 1,200-byte datagram passed round blocking sockets, and nothing else.
fn bare_lap(stations: usize) -> f64 {
    const LAPS: u32 = 4000;
    let sockets: Vec<_> = (0..stations).map(|_| UdpSocket::bind("127.0.0.1:0").unwrap()).collect();
    let began = Instant::now();
    sockets[0].send_to(&[0; 1200], sockets[1].local_addr().unwrap()).unwrap();
    thread::scope(|scope| {
        for (socket, next) in sockets.iter().zip(sockets.iter().cycle().skip(1)) {
            let (next, mut frame) = (next.local_addr().unwrap(), [0; 1200]);
            scope.spawn(move || {
                (0..LAPS).try_for_each(|_| {
                    socket.recv(&mut frame).and_then(|_| socket.send_to(&frame, next)).map(drop)
                })
            });
        }
    });
    millis(began.elapsed() / LAPS)
}
