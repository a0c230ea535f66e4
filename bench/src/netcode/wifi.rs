//! The same workload on virtual networks: one Wi-Fi cell, and a wired room with one poor link.

use std::net::SocketAddr;
use std::time::Duration;

use netsim::{Fades, Faults, Network, NodeId, Radio};
use trials::ms;
use wire::Node;

use super::system::System;
use super::token_ring::{self, RingOptions};
use super::workload::{Measures, Metered, Workload};
use crate::table::{figure, figures, heading};

const WARM_UP: Duration = ms(10_000);
/// Long enough for several of Ringout's searches for the air's limit.
const SPAN: Duration = ms(20_000);
const TAIL: Duration = ms(4000);
const RENETS: [System; 3] = [System::Renet(60), System::Renet(30), System::Renet(15)];
/// Each station loses 2% of the time, in bursts.
const FADING: Radio =
    Radio { fades: Some(Fades { apart: ms(980), lasting: ms(20) }), dozes: false };

type VirtualNetwork = Network<Metered>;

/// The host is node 0, and player n is node n + 1.
fn build(nodes: Vec<(SocketAddr, Box<dyn Node + Send>)>, workload: &Workload) -> VirtualNetwork {
    let mut net = Network::new(1);
    for (addr, node) in nodes {
        net.add(addr, Metered::new(node, workload));
    }
    net
}

fn addresses(players: usize) -> Vec<SocketAddr> {
    (0..=players as u8).map(|number| SocketAddr::from(([10, 0, 0, number + 1], 1))).collect()
}

/// Also gives the share of the span for which the air was in use.
fn play(
    system: System,
    players: usize,
    span: Duration,
    arrange: impl FnOnce(&mut VirtualNetwork),
) -> (Workload, f64) {
    let size = if players > 16 { 15 } else { 40 };
    let workload = Workload::new(players, size, WARM_UP..WARM_UP + span);
    let mut net = build(system.nodes(&addresses(players), &workload), &workload);
    arrange(&mut net);
    net.run_for(WARM_UP);
    let before = net.air_used();
    net.run_for(span);
    let air = (net.air_used() - before).div_duration_f64(span);
    net.run_for(TAIL);
    (workload, air)
}

fn fill_cell(net: &mut VirtualNetwork, is_host_wired: bool, radio: Radio) {
    for id in net.ids().skip(usize::from(is_host_wired)) {
        net.put_on_wifi(id, radio);
    }
}

pub fn run() {
    compare_in_a_cell("In a Wi-Fi cell", Radio::default(), &[16, 32, 64]);
    compare_in_a_cell("The same, with every station in a fade for 2% of the time", FADING, &[32]);
    one_poor_link();
    distant_rooms();
    shape_changes();
    crate::blackouts::run();
}

fn compare_in_a_cell(title: &str, radio: Radio, sizes: &[usize]) {
    let systems = [System::Ringout, System::OneRing, RENETS[0], RENETS[1], RENETS[2]];
    let names = systems.map(System::name);
    let mut columns = vec!["Host", "Players"];
    columns.extend(names.iter().map(String::as_str));
    columns.extend(["Of one ring's", "Of renet's best", "Of renet's at 60"]);
    heading(&format!("{title}: delivery p99 in ms, and air in use"), &columns);

    for (host, is_host_wired) in [("wired", true), ("on Wi-Fi", false)] {
        for &players in sizes {
            let runs = systems.map(|system| {
                let (workload, air) =
                    play(system, players, SPAN, |net| fill_cell(net, is_host_wired, radio));
                (workload.measures().p99_of_all(), air)
            });
            let cells = runs.map(|(p99, air)| match p99.is_finite() {
                true => format!("{p99:.1} ({:.0}%)", air * 100.0),
                false => "collapses".into(),
            });
            let [ours, one_ring, at_60, at_30, at_15] = runs.map(|(p99, _)| p99);
            let ratios = [one_ring, at_60.min(at_30).min(at_15), at_60]
                .map(|other| format!("{:.2}", ours / other));
            println!("| {host} | {players} | {} | {} |", cells.join(" | "), ratios.join(" | "));
        }
    }
}

/// Gives the last of 16 players `faults` on all its paths.
fn spoil_last(net: &mut VirtualNetwork, faults: Faults) {
    for other in net.ids() {
        net.set_path(NodeId(16), other, faults);
        net.set_path(other, NodeId(16), faults);
    }
}

/// A name, and what it does to a wired room of 16.
type PoorLink = (&'static str, fn(&mut VirtualNetwork));

const POOR_LINKS: [PoorLink; 3] = [
    ("80 ms away", |net| spoil_last(net, Faults::delaying(ms(40), ms(1)))),
    ("dozing", |net| net.put_on_wifi(NodeId(16), Radio { dozes: true, ..Radio::default() })),
    ("losing 30% each way", |net| spoil_last(net, Faults::WIRED.losing(0.3))),
];

fn one_poor_link() {
    let columns = [
        "One player is",
        "Ringout",
        "Of a healthy room's",
        "Ringout, one ring",
        "renet, 60 ticks",
        "Ringout, with that player",
    ];
    heading(
        "One poor link among 15 wired: the others' delivery p99 among themselves, in ms",
        &columns,
    );
    let mut healthy = f64::NAN;
    let sound: PoorLink = ("healthy too", |_| {});
    for (name, spoil) in [sound].into_iter().chain(POOR_LINKS) {
        let workloads = [System::Ringout, System::OneRing, RENETS[0]]
            .map(|system| play(system, 16, SPAN, spoil).0);
        let [ours, one_ring, renet] =
            workloads.each_ref().map(|workload| workload.measures_among(15).p99_of_all());
        healthy = if healthy.is_nan() { ours } else { healthy };
        let all = workloads[0].measures().p99_of_all();
        println!(
            "| {name} | {ours:.1} | {:.2} | {one_ring:.1} | {renet:.1} | {all:.1} |",
            ours / healthy
        );
    }
}

fn distant_rooms() {
    figures("Distant rooms");
    let on_a_vpn = |system| {
        let (workload, _) =
            play(system, 16, SPAN, |net| net.faults = Faults::delaying(ms(15), ms(1)));
        format!("{:.0} ms", workload.measures().p99_of_all())
    };
    let [ours, one_ring, renet] = [System::Ringout, System::OneRing, RENETS[0]].map(on_a_vpn);
    let measured = format!("{ours}; one ring {one_ring}; renet {renet}");
    figure("16 players, each 30 ms from the rest: delivery p99", measured, "100 ms");

    let far = download(3, 10_000_000, |net| net.faults = Faults::delaying(ms(30), ms(1)));
    figure("10 MB to three guests 60 ms away, in a match", far, "10 s");
    let crowded = download(32, 100_000, |net| fill_cell(net, true, Radio::default()));
    figure("100 kB to 32 guests in the cell, in a match", crowded, "");
}

/// How long a document of `bytes` takes to reach all, and how the match fares meanwhile.
fn download(players: usize, bytes: usize, arrange: impl Fn(&mut VirtualNetwork)) -> String {
    let run = |span: Duration| -> (Vec<Duration>, Measures) {
        let workload = Workload::new(players, 15, WARM_UP..WARM_UP + span);
        let (addrs, options) = (
            addresses(players),
            RingOptions { document: Some((WARM_UP, bytes)), ..RingOptions::default() },
        );
        let nodes = addrs.iter().copied().zip(token_ring::nodes(&addrs, &workload, options));
        let mut net = build(nodes.collect(), &workload);
        arrange(&mut net);
        net.run_for(WARM_UP + span + TAIL);
        drop(net);
        (workload.downloads(), workload.measures())
    };
    let (downloads, _) = run(ms(60_000));
    let Some(&last) = downloads.get(players - 1) else { return "not within a minute".into() };
    // The run repeats exactly, and this time only the transfer is measured.
    let (_, meanwhile) = run(last - WARM_UP);
    format!(
        "{:.1} s, with delivery p99 at {:.0} ms",
        (last - WARM_UP).as_secs_f64(),
        meanwhile.p99_of_all()
    )
}

fn shape_changes() {
    const MINUTES: u32 = 5;
    heading(
        "Moves between the ring and a loop of one, with 16 players",
        &["Steady links", "In the first minute", "In the next four"],
    );
    let others: [PoorLink; 4] = [
        ("all in the cell, fading", |net| fill_cell(net, true, FADING)),
        ("one at the edge of slow: 0.7 to 1.3 ms away", |net| {
            spoil_last(
                net,
                Faults::delaying(Duration::from_micros(350), Duration::from_micros(300)),
            )
        }),
        ("one at the edge of lossy: 3% each way", |net| {
            spoil_last(net, Faults::WIRED.losing(0.03))
        }),
        ("one hop blocked", |net| net.set_path(NodeId(7), NodeId(8), Faults::BLOCKED)),
    ];
    let poor = POOR_LINKS.map(|(name, spoil)| (format!("one {name}"), spoil));
    for (name, spoil) in poor.into_iter().chain(others.map(|(name, spoil)| (name.into(), spoil))) {
        let (workload, _) = play(System::Ringout, 16, ms(60_000) * MINUTES - WARM_UP - TAIL, spoil);
        let (early, late): (Vec<_>, Vec<_>) =
            workload.shape_changes().into_iter().partition(|&at| at < ms(60_000));
        println!("| {name} | {} | {} |", early.len(), late.len());
    }
}
