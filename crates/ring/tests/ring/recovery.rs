//! Stations and paths that fail, and come back.

use netsim::{Dice, Faults, NodeId};
use ring::{RingStatus, Role};

use crate::room::*;

fn was_anyone_out(room: &Room) -> bool {
    room.log(HOST).iter().any(|line| line.contains("away"))
}

#[test]
fn a_killed_station_is_linked_around_within_100_ms() {
    for victim in 1..=16 {
        let mut room = Room::seeded(victim as u64, 16);
        room.net.run_for(ms(200) + Dice::new(victim as u64).up_to(ms(4)));
        room.net.kill(NodeId(victim));
        let gap = room.longest_gap(ms(300));
        assert!(gap < ms(100), "station {victim}: {gap:?}");
    }
}

#[test]
fn so_is_one_that_dies_holding_the_vector() {
    let mut room = Room::of(16);
    let lost = room.lose_once(|datagram, frame| {
        datagram.from == addr(5) && matches!(frame, ring::frame::Frame::Vector(_))
    });
    room.net.run_until(ms(10), |_| lost.get()).unwrap();
    room.net.kill(NodeId(5));
    assert!(room.longest_gap(ms(300)) < ms(100));
}

#[test]
fn several_neighbours_can_die_at_once() {
    let mut room = Room::of(16);
    for victim in 3..9 {
        room.net.kill(NodeId(victim));
    }
    assert!(room.longest_gap(ms(300)) < ms(100));
}

#[test]
fn five_percent_loss_leaves_no_gap_of_100_ms_in_a_minute() {
    let mut room = Room::of(16);
    room.net.faults.loss = 0.05;
    assert!(room.longest_gap(ms(60_000)) < ms(100));
    assert!(!was_anyone_out(&room));
}

#[test]
fn twenty_percent_loss_costs_nobody_a_link() {
    let mut room = Room::of(16);
    room.net.faults.loss = 0.2;
    assert!(room.longest_gap(ms(30_000)) < ms(150));
    assert!(!was_anyone_out(&room));
}

#[test]
fn wifi_with_stalls_costs_nobody_a_seat() {
    for players in [16, 64] {
        let mut room = Room::empty(1, None, 64);
        room.net.faults = Faults::WIFI;
        for number in 1..=players {
            room.join(number);
        }
        room.settle(ms(3000));
        let mut dice = Dice::new(1);
        for _ in 0..20 {
            room.net.stall(NodeId(dice.below(players + 1)), ms(200));
            assert!(room.longest_gap(ms(2000)) < ms(800));
        }
        room.settle(ms(3000));
        assert_eq!(room.admins(), [HOST]);
        assert!(!room.log(HOST).iter().any(|line| line.contains("lost the seat")));
    }
}

#[test]
fn a_ring_whose_network_turns_slow_adapts() {
    let mut room = Room::of(8);
    room.net.faults = Faults::delaying(ms(40), ms(10));
    room.net.run_for(ms(15_000));
    room.settle(ms(2000));
    assert!(room.longest_gap(ms(5000)) < ms(500), "{:#?}", room.log(HOST));
}

#[test]
fn timers_as_coarse_as_windows_cause_no_repairs() {
    let mut room = Room::empty(1, None, 64);
    room.net.timer_grain = std::time::Duration::from_micros(15_625);
    for number in 1..=16 {
        room.join(number);
    }
    room.settle(ms(1000));
    assert!(room.longest_gap(ms(5000)) < ms(20));
    assert!(!room.log(HOST).iter().any(|line| line.contains("repaired")));
    room.net.kill(NodeId(5));
    assert!(room.longest_gap(ms(1000)) < ms(400));
}

#[test]
fn a_station_returns_to_its_seat_after_a_stall_a_sleep_a_pulled_cable_or_a_new_address() {
    let faults: [fn(&mut Room); 4] = [
        |room| room.net.stall(NodeId(2), ms(1200)),
        |room| room.net.stall(NodeId(2), ms(20_000)),
        |room| room.net.partition(&[NodeId(2)]),
        |room| {
            room.net.readdress(NodeId(2), addr(50));
            room.net.black_out(NodeId(2), ms(1200));
        },
    ];
    for (fault, span) in faults.into_iter().zip([1200, 20_000, 25_000, 1200]) {
        let mut room = Room::of(4);
        let joined = room.ring(NodeId(2)).me().unwrap().joined;
        fault(&mut room);
        room.net.run_for(ms(span));
        assert_eq!(room.order(HOST), "S0 S1 S3 S4");
        room.net.heal_paths();
        room.settle(ms(400));
        assert_eq!(room.ring(NodeId(2)).me().unwrap().joined, joined);
        assert_eq!(room.admins(), [HOST]);
    }
}

#[test]
fn after_30_s_the_seat_is_gone_and_the_station_rejoins_by_itself() {
    let mut room = Room::of(3);
    room.net.partition(&[NodeId(1)]);
    room.net.run_for(ms(32_000));
    assert_eq!(room.ring(NodeId(1)).status(room.now()), RingStatus::Seeking);
    assert!(room.ring(HOST).roster().member(identity(1)).is_none());
    room.net.heal_paths();
    room.settle(ms(400));
}

#[test]
fn a_player_or_a_spectator_rejoins_a_locked_room_after_any_outage() {
    for outage in [61_000, 1_500_000] {
        let mut room = Room::of(2);
        let spectator = room.join_with(addr(9), profile(9, Role::Spectator), room.access());
        room.settle(ms(500));
        room.tell(HOST, |ring, _| ring.set_locked(true));
        room.tell(HOST, |ring, _| ring.set_pace(ring::timers::IDLE_PACE));
        room.net.partition(&[NodeId(1)]);
        room.net.partition(&[spectator]);
        room.net.run_for(ms(outage));
        assert_eq!(room.ring(NodeId(1)).status(room.now()), RingStatus::Seeking);
        room.net.heal_paths();
        room.settle(ms(1500));
        assert_eq!(room.order(HOST), "S0 S1 S2 S9");
    }
}

#[test]
fn a_restart_reclaims_its_seat_but_a_second_copy_is_another_player() {
    let mut room = Room::of(2);
    room.net.kill(NodeId(1));
    let restarted = room.join_with(addr(7), profile(1, Role::Player), room.access());
    room.settle(ms(600));
    assert_eq!(room.ring(restarted).me().unwrap().identity, identity(1));
    assert_eq!(room.ring(HOST).roster().members().len(), 3);

    room.join_with(addr(8), profile(1, Role::Player), room.access());
    room.settle(ms(4000));
    assert_eq!(room.order(HOST), "S0 S2 S1 S1 2");
}

#[test]
fn a_restart_waits_for_its_seat_however_long_a_slow_ring_takes_to_miss_it() {
    let mut room = Room::of(2);
    room.hold_as_one();
    room.net.faults = Faults::delaying(ms(100), ms(0));
    room.net.run_for(ms(30_000));
    room.net.kill(NodeId(1));
    room.net.faults = Faults::WIRED;
    let restarted = room.join_with(addr(7), profile(1, Role::Player), room.access());
    room.settle(ms(20_000));
    assert_eq!(room.ring(restarted).me().unwrap().identity, identity(1));
}

#[test]
fn client_isolation_turns_the_ring_into_a_star() {
    let mut room = Room::of(16);
    for (a, b) in (1..=16).flat_map(|a| (1..=16).map(move |b| (a, b))) {
        room.net.set_path(NodeId(a), NodeId(b), Faults::BLOCKED);
    }
    room.net.run_for(ms(1500));
    assert!(room.longest_gap(ms(5000)) < ms(15));
    assert!(!was_anyone_out(&room));
}

#[test]
fn a_station_that_can_send_but_not_hear_is_linked_around() {
    let mut room = Room::of(4);
    for other in 0..=4 {
        room.net.set_path(NodeId(other), NodeId(2), Faults::BLOCKED);
    }
    room.net.run_for(ms(150));
    assert_eq!(room.loops(), "S1 S3 S4 | S2");
    room.net.run_for(ms(1000));
    assert_eq!(room.order(HOST), "S0 S1 S3 S4");
    room.net.run_for(ms(3000));
    assert_eq!(room.admins(), [HOST]);
}
