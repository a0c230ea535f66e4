//! The admin cuts the ring where that helps, carries news between the loops, and joins them again.

use netsim::{Faults, NodeId, Radio};
use ring::health::LinkTrouble;
use ring::{LabAction, Role, Slot};

use crate::room::*;

const FAR: Faults = Faults::delaying(ms(40), ms(1));
const OTHERS: [NodeId; 4] = [NodeId(1), NodeId(2), NodeId(4), NodeId(5)];

fn verdict(room: &Room) -> String {
    room.ring(HOST).survey(room.now()).verdict.text
}

fn moves(room: &Room) -> usize {
    let is_a_move =
        |line: &&String| line.contains("loop of its own") || line.contains("returned to");
    room.log(HOST).iter().filter(is_a_move).count()
}

fn lab(room: &mut Room, action: LabAction) {
    room.tell(HOST, |ring, now| ring.experiment(now, action));
    room.net.run_for(ms(300));
}

/// Within `span`, every station reads a state that each other station writes after now.
#[track_caller]
fn assert_news_flows(room: &mut Room, span: std::time::Duration) {
    let written: Vec<_> =
        room.net.living().map(|(id, station)| (id, station.payload.written)).collect();
    room.net.run_for(span);
    for (reader, station) in room.net.living() {
        for &(writer, before) in written.iter().filter(|(writer, _)| *writer != reader) {
            let read = station.payload.read.get(&identity(writer.0));
            assert!(read > Some(&before), "{reader:?} has nothing new of {writer:?}");
        }
    }
}

fn on_wifi(players: usize) -> Room {
    let mut room = Room::empty(1, None, 64);
    for number in 1..=players {
        let id = room.join(number);
        room.net.put_on_wifi(id, Radio::default());
    }
    room.settle(ms(3000));
    room.net.run_for(ms(5000));
    room
}

#[test]
fn a_poor_link_gets_a_loop_is_named_holds_nobody_up_and_returns_once_it_is_sound() {
    let links = [
        (FAR, "takes 8"),
        (Faults::delaying(ms(8), ms(0)), "healthy"),
        (Faults::WIRED.losing(0.3), "loses"),
    ];
    for (faults, symptom) in links {
        let mut room = Room::of(5);
        room.spoil_link(NodeId(3), faults);
        room.net.run_for(ms(12_000));
        assert_eq!(room.loops(), "S1 S2 S4 S5 | S3");
        let verdict = verdict(&room);
        assert!(verdict.contains(symptom), "{verdict}");
        assert!(symptom == "healthy" || verdict.starts_with("S3's connection"), "{verdict}");
        assert!(room.longest_gap_among(&OTHERS, ms(2000)) < ms(4));
        assert_news_flows(&mut room, ms(200));

        room.net.heal_paths();
        room.net.run_for(ms(9000));
        assert_eq!(room.loops(), "S1 S2 S4 S5 | S3");
        room.net.run_for(ms(14_000));
        assert_eq!((room.loops().as_str(), moves(&room)), ("S1 S2 S3 S4 S5", 2));
    }
}

#[test]
fn only_the_player_whose_link_is_poor_is_told() {
    let mut room = Room::of(5);
    room.spoil_link(NodeId(3), FAR);
    room.net.run_for(ms(3000));
    assert!(matches!(
        room.ring(NodeId(3)).link_trouble(),
        Some(LinkTrouble::Slow { millis: 80..83 })
    ));
    assert!(OTHERS.iter().all(|&id| room.ring(id).link_trouble().is_none()));
}

#[test]
fn a_station_that_keeps_stalling_is_cut_once_and_never_away() {
    let mut room = Room::of(5);
    for _ in 0..20 {
        room.net.stall(NodeId(3), ms(300));
        room.net.run_for(ms(3000));
    }
    assert_eq!((room.loops().as_str(), moves(&room)), ("S1 S2 S4 S5 | S3", 1));
    assert!(!room.log(HOST).iter().any(|line| line.contains("away")));
    assert!(verdict(&room).starts_with("S3's connection keeps going quiet"));
    assert_eq!(room.ring(NodeId(3)).link_trouble(), Some(LinkTrouble::DropsOut));
}

#[test]
fn a_blocked_hop_is_tried_ever_more_seldom_until_it_clears() {
    let mut room = Room::of(4);
    room.net.set_path(NodeId(2), NodeId(3), Faults::BLOCKED);
    assert!(room.longest_gap(ms(60_000)) < ms(100));
    assert_eq!((room.loops().as_str(), moves(&room)), ("S1 S2 S4 | S3", 3));
    room.net.heal_paths();
    assert!(room.longest_gap(ms(15_000)) < ms(15));
    assert_eq!(room.loops(), "S1 S2 S3 S4");
}

#[test]
fn when_the_hosts_link_is_down_the_verdict_names_the_host_and_no_player() {
    let mut room = Room::of(5);
    room.net.black_out(HOST, ms(3000));
    for _ in 0..300 {
        room.net.run_for(ms(10));
        assert!(
            !(1..=5).any(|number| verdict(&room).contains(&format!("S{number}"))),
            "{}",
            verdict(&room)
        );
    }
    assert!(verdict(&room).starts_with("Nobody answers the host"));
}

#[test]
fn a_room_on_wifi_is_all_loops_of_one_that_leave_some_air() {
    for (players, delivery) in [(8, 25), (40, 55)] {
        let mut room = on_wifi(players);
        assert_eq!(room.loops().split(" | ").count(), players);
        let before = room.net.air_used();
        room.net.run_for(ms(10_000));
        assert!(room.net.air_used() - before < ms(9000));
        assert_news_flows(&mut room, ms(delivery));
        assert!(verdict(&room).starts_with("Ring healthy"), "{}", verdict(&room));
    }
}

#[test]
fn events_cross_between_loops_once_and_in_order_through_loss_cuts_joins_and_a_takeover() {
    let mut room = Room::of(6);
    room.net.faults = Faults { duplication: 0.1, jitter: ms(1), ..Faults::WIRED.losing(0.1) };
    let pairs = [(1, 2), (2, 3), (3, 4), (4, 1), (5, 3), (3, 6)];
    let events: Vec<_> = (0..100).map(|number| vec![number; usize::from(number) * 5]).collect();
    for (number, event) in events.iter().enumerate() {
        for (from, to) in pairs {
            room.tell(NodeId(from), |ring, _| ring.send(identity(to), event.clone()).unwrap());
        }
        let who = identity(2 + number % 3);
        let action = if number % 7 < 4 { LabAction::Cut(who) } else { LabAction::Join(who) };
        for admin in room.admins() {
            room.tell(admin, |ring, now| ring.experiment(now, action));
        }
        if number == 50 {
            room.net.kill(HOST);
        }
        room.net.run_for(ms(40));
    }
    room.net.run_for(ms(10_000));
    for (from, to) in pairs {
        let messages = room.net.node(NodeId(to)).messages.iter();
        let received =
            messages.filter(|(sender, _)| *sender == identity(from)).map(|(_, bytes)| bytes);
        assert!(received.eq(&events), "{from} to {to}");
    }
}

#[test]
fn the_lab_cuts_and_joins_by_hand_and_can_hold_a_wifi_room_as_one() {
    let mut room = Room::of(3);
    lab(&mut room, LabAction::Cut(identity(2)));
    room.net.run_for(ms(30_000));
    assert_eq!(room.loops(), "S1 S3 | S2");
    assert_news_flows(&mut room, ms(20));
    lab(&mut room, LabAction::Join(identity(2)));
    assert_eq!(room.loops(), "S1 S2 S3");

    let mut room = on_wifi(5);
    lab(&mut room, LabAction::HoldAsOne(true));
    room.net.run_for(ms(10_000));
    assert_eq!(room.loops(), "S1 S2 S3 S4 S5");
    lab(&mut room, LabAction::HoldAsOne(false));
    room.net.run_for(ms(4000));
    assert_eq!(room.loops().split(" | ").count(), 5);
}

#[test]
fn a_room_that_is_to_be_one_ring_stays_so_under_its_heir() {
    let mut room = Room::of(4);
    room.hold_as_one();
    room.net.faults = Faults::WIFI;
    room.net.run_for(ms(5000));
    room.settle(ms(1000));
    assert_eq!(room.loops(), "S1 S2 S3 S4");
    room.net.kill(HOST);
    room.net.run_for(ms(5000));
    assert_eq!(room.loops(), "S2 S3 S4");
}

#[test]
fn a_watcher_comes_lags_and_dies_without_touching_the_ring() {
    let mut room = Room::of(5);
    let epoch = room.ring(HOST).survey(room.now()).epoch;
    let watcher = room.join_with(addr(6), profile(6, Role::Spectator), room.access());
    room.spoil_link(watcher, FAR);
    assert!(room.longest_gap_among(&OTHERS, ms(2000)) < ms(4));
    let written = room.net.node(NodeId(1)).payload.written;
    room.net.run_for(ms(60));
    assert!(room.net.node(watcher).payload.read[&identity(1)] > written);
    assert_eq!(room.ring(watcher).survey(room.now()).epoch, epoch);
    room.net.kill(watcher);
    assert!(room.longest_gap_among(&OTHERS, ms(35_000)) < ms(4));
    assert_eq!(room.ring(HOST).survey(room.now()).epoch, epoch);
}

#[test]
fn ten_megabytes_reach_three_distant_guests_in_seconds_even_through_blackouts() {
    let mut room = Room::of(3);
    room.net.faults = Faults::delaying(ms(30), ms(1));
    room.net.run_for(ms(3000));
    room.tell(HOST, |ring, _| ring.publish(Slot::application(0), vec![7; 10_000_000].into()));
    for _ in 0..5 {
        room.net.black_out(NodeId(2), ms(300));
        room.net.run_for(ms(2000));
    }
    assert!(
        room.ring(HOST).has_delivered_to(identity(1))
            && room.ring(HOST).has_delivered_to(identity(3))
    );
    room.net.run_for(ms(5000));
    assert!(room.ring(HOST).has_delivered_to(identity(2)));
}
