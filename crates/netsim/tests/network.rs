use std::net::SocketAddr;
use std::time::Duration;

use netsim::{Fades, Faults, Network, NodeId, Radio};
use wire::Node;

const MS: Duration = Duration::from_millis(1);

/// Sends 57 bytes to its peer every 10 ms, and notes when datagrams arrive.
struct Beacon {
    peer: SocketAddr,
    next: Duration,
    heard: Vec<u128>,
}

impl Node for Beacon {
    fn receive(&mut self, now: Duration, _: SocketAddr, _: &[u8]) {
        self.heard.push(now.as_millis());
    }

    fn advance(
        &mut self,
        now: Duration,
        send: &mut dyn FnMut(SocketAddr, Vec<u8>),
    ) -> Option<Duration> {
        if now >= self.next {
            send(self.peer, vec![1; 57]);
            self.next = now + MS * 10;
        }
        Some(self.next)
    }
}

fn add_pair(net: &mut Network<Beacon>, number: u8) -> (NodeId, NodeId) {
    let [a, b] = [1, 2].map(|side| SocketAddr::from(([10, 0, side, number], 1)));
    let beacon = |peer| Beacon { peer, next: Duration::ZERO, heard: Vec::new() };
    (net.add(a, beacon(b)), net.add(b, beacon(a)))
}

fn pair() -> (Network<Beacon>, NodeId, NodeId) {
    let mut net = Network::new(1);
    net.faults = Faults::delaying(MS * 2, Duration::ZERO);
    let (a, b) = add_pair(&mut net, 0);
    (net, a, b)
}

#[test]
fn a_stalled_node_finds_its_datagrams_waiting() {
    let (mut net, a, b) = pair();
    net.run_for(MS * 5);
    net.stall(b, MS * 20);
    net.run_for(MS * 29);
    assert_eq!(net.node(b).heard, [2, 25, 25, 32]);
    assert_eq!(net.node(a).heard, [2, 27]);
}

#[test]
fn a_path_can_be_blocked_one_way_and_healed() {
    let (mut net, a, b) = pair();
    net.set_path(a, b, Faults::BLOCKED);
    net.run_for(MS * 15);
    net.heal_paths();
    net.run_for(MS * 10);
    assert_eq!(net.node(a).heard, [2, 12, 22]);
    assert_eq!(net.node(b).heard, [22]);
}

#[test]
fn a_blackout_loses_both_directions() {
    let (mut net, a, b) = pair();
    net.run_for(MS * 5);
    net.black_out(b, MS * 20);
    net.run_for(MS * 29);
    assert_eq!(net.node(a).heard, [2, 32]);
    assert_eq!(net.node(b).heard, [2, 32]);
}

#[test]
fn two_stations_of_a_cell_reach_each_other_in_two_crossings() {
    let (mut net, a, b) = pair();
    net.put_on_wifi(a, Radio::default());
    net.put_on_wifi(b, Radio::default());
    net.run_for(MS * 999);
    // Each of 200 datagrams crosses twice, at 170 µs and 125 bytes.
    assert_eq!(net.air_used(), Duration::from_micros(180) * 400);
    assert!(net.node(a).heard.iter().all(|at| (3..=6).contains(&(at % 10))));
}

#[test]
fn a_cell_has_only_so_much_air() {
    let mut net = Network::new(1);
    let pairs: Vec<_> = (0..200).map(|number| add_pair(&mut net, number)).collect();
    for id in net.ids() {
        net.put_on_wifi(id, Radio::default());
    }
    net.run_for(MS * 1000);
    assert!((MS * 999..MS * 1001).contains(&net.air_used()));
    assert!(pairs.iter().all(|&(a, _)| net.node(a).heard.len() < 90));
}

#[test]
fn a_dozing_station_hears_only_after_beacons_and_loses_nothing() {
    let (mut net, a, b) = pair();
    net.put_on_wifi(b, Radio { dozes: true, ..Radio::default() });
    net.run_for(MS * 1035);
    let heard = &net.node(b).heard;
    assert!(heard.iter().all(|at| at * 10 % 1024 < 230), "{heard:?}");
    assert_eq!(heard.len(), net.node(a).heard.len());
}

#[test]
fn fades_lose_their_share_in_bursts() {
    let (mut net, a, b) = pair();
    let fades = Fades { apart: MS * 450, lasting: MS * 50 };
    net.put_on_wifi(b, Radio { fades: Some(fades), ..Radio::default() });
    net.run_for(MS * 100_000);
    let heard = &net.node(a).heard;
    let bursts = heard.windows(2).filter(|pair| pair[1] - pair[0] > 15).count();
    assert!((8800..9200).contains(&heard.len()), "{}", heard.len());
    assert!((150..220).contains(&bursts), "{bursts}");
}
