//! The admin's role moves: takeover, handover and merge.

use netsim::{Faults, NodeId};
use ring::{Access, Closed, Role, Slot};

use crate::room::*;

#[test]
fn the_first_player_takes_over_within_a_second_with_every_document() {
    for players in [2, 16, 64] {
        let mut room = Room::of(players);
        let slot = Slot::application(0);
        room.tell(HOST, |ring, _| ring.publish(slot, vec![7; 5000].into()));
        room.net.run_for(ms(100));
        room.net.kill(HOST);
        let gap = room.longest_gap(ms(1500));
        assert!(gap < ms(1000), "{players} players: {gap:?}");
        assert_eq!(room.admins(), [NodeId(1)]);

        let access = Access { last_seen: Some((addr(1), SALT)), ..room.access() };
        let spectator = room.join_with(addr(99), profile(99, Role::Spectator), access);
        room.settle(ms(1500));
        assert_eq!(room.ring(spectator).document(slot).unwrap().len(), 5000);
    }
}

#[test]
fn the_hosts_bots_die_with_it_and_delay_nothing() {
    let mut room = Room::empty(1, None, 64);
    for number in 1..=42 {
        let role = if number <= 40 { Role::HostedBot } else { Role::Player };
        room.join_with(addr(number), profile(number, role), room.access());
    }
    room.settle(ms(1000));
    for id in 0..=40 {
        room.net.kill(NodeId(id));
    }
    assert!(room.longest_gap(ms(1500)) < ms(1000));
}

#[test]
fn heirs_can_die_one_after_another() {
    let mut room = Room::of(5);
    for (dead, heir) in [(vec![0, 1], 2), (vec![2], 3)] {
        for id in dead {
            room.net.kill(NodeId(id));
        }
        room.settle(ms(1000));
        assert_eq!(room.admins(), [NodeId(heir)]);
    }
}

#[test]
fn anyone_who_still_hears_the_admin_vetoes_a_takeover() {
    let mut room = Room::of(4);
    for cut_off in [NodeId(1), NodeId(2)] {
        room.net.set_path(HOST, cut_off, Faults::BLOCKED);
    }
    let second_admin = room.net.run_until(ms(5000), |net| {
        net.living().skip(1).any(|(_, station)| station.ring.is_admin())
    });
    assert_eq!(second_admin, None);
}

#[test]
fn a_handover_moves_the_role_and_the_old_admin_can_leave() {
    let mut room = Room::of(4);
    room.tell(HOST, |ring, now| ring.leave(now));
    assert!(room.longest_gap(ms(500)) < ms(100));
    assert_eq!(room.net.node(HOST).closed, Some(Closed::Left));
    assert_eq!(room.admins(), [NodeId(1)]);

    let access = Access { addresses: vec![addr(1)], ..room.access() };
    let window = room.join_with(addr(9), profile(9, Role::Host), access);
    room.tell(NodeId(1), |ring, now| ring.hand_over(now, identity(9)));
    room.net.run_for(ms(200));
    room.settle(ms(100));
    assert_eq!(room.admins(), [window]);
    assert_eq!(room.ring(window).roster().members().len(), 5);
}

#[test]
fn a_handover_survives_loss() {
    for seed in 0..30 {
        let mut room = Room::seeded(seed, 4);
        room.net.faults.loss = 0.2;
        room.tell(HOST, |ring, now| ring.leave(now));
        assert_eq!(room.wait_closed(HOST, ms(2000)), Some(Closed::Left));
        room.settle(ms(1000));
        assert_eq!(room.admins(), [NodeId(1)], "seed {seed}");
    }
}

#[test]
fn split_rings_merge_under_the_original_host_however_small_its_side() {
    for span in [2000, 45_000] {
        let mut room = Room::of(6);
        room.net.partition(&[HOST, NodeId(6)]);
        room.net.run_for(ms(span));
        assert_eq!(room.admins(), [HOST, NodeId(1)]);
        room.net.heal_paths();
        room.settle(ms(1500));
        assert_eq!(room.admins(), [HOST]);
    }
}

#[test]
fn without_the_host_the_larger_ring_wins() {
    let mut room = Room::of(6);
    room.net.kill(HOST);
    room.net.partition(&[NodeId(1), NodeId(2)]);
    room.net.run_for(ms(2000));
    assert_eq!(room.admins(), [NodeId(1), NodeId(3)]);
    room.net.heal_paths();
    room.settle(ms(1000));
    assert_eq!(room.admins(), [NodeId(3)]);
}

#[test]
fn a_host_that_slept_or_moved_gets_its_room_back_with_every_seat() {
    let faults: [fn(&mut Room); 2] =
        [|room| room.net.stall(HOST, ms(40_000)), |room| room.net.readdress(HOST, addr(50))];
    for (fault, span) in faults.into_iter().zip([40_000, 100]) {
        let mut room = Room::of(4);
        fault(&mut room);
        room.net.run_for(ms(span));
        room.settle(ms(2000));
        assert_eq!(room.admins(), [HOST]);
        assert!(!room.log(HOST).iter().any(|line| line.contains("lost the seat")));
    }
}

#[test]
fn a_resumed_host_gets_its_room_back_even_from_an_heir_that_it_never_knew() {
    for has_saved_early in [false, true] {
        let mut room = Room::of(0);
        let early = room.ring(HOST).save();
        for number in 1..=3 {
            room.join(number);
        }
        room.settle(ms(500));
        let saved = if has_saved_early { early } else { room.ring(HOST).save() };
        room.net.kill(HOST);
        room.net.run_for(ms(40_000));
        let host = room.resume(saved);
        room.settle(ms(1500));
        assert_eq!((room.admins(), room.order(host).as_str()), (vec![host], "S0 S1 S2 S3"));
    }
}
