//! Events and documents.

use netsim::{Faults, NodeId};
use ring::{Role, Slot};

use crate::room::*;

fn received(room: &Room, by: usize, from: usize) -> Vec<Vec<u8>> {
    let messages = room.net.node(NodeId(by)).messages.iter();
    messages
        .filter(|(sender, _)| *sender == identity(from))
        .map(|(_, bytes)| bytes.clone())
        .collect()
}

#[test]
fn events_arrive_once_and_in_order_through_loss_a_stall_and_a_takeover() {
    let mut room = Room::of(8);
    room.net.faults =
        Faults { duplication: 0.1, corruption: 0.02, jitter: ms(1), ..Faults::WIRED.losing(0.2) };
    let events: Vec<_> = (0..100).map(|number| vec![number; usize::from(number) * 3]).collect();
    for (number, event) in events.iter().enumerate() {
        for (from, to) in [(2, 7), (7, 2), (3, 2)] {
            room.tell(NodeId(from), |ring, _| ring.send(identity(to), event.clone()).unwrap());
        }
        match number {
            30 => room.net.stall(NodeId(7), ms(500)),
            60 => room.net.kill(HOST),
            _ => {}
        }
        room.net.run_for(ms(30));
    }
    room.net.run_for(ms(10_000));
    for (from, to) in [(2, 7), (7, 2), (3, 2)] {
        assert_eq!(received(&room, to, from), events);
    }
}

#[test]
fn in_a_full_room_all_can_write_to_one_and_state_still_flows() {
    let mut room = Room::of(64);
    for from in 1..=64 {
        room.tell(NodeId(from), |ring, _| ring.send(identity(0), vec![from as u8; 200]).unwrap());
    }
    let before = room.net.node(HOST).payload.read[&identity(64)];
    room.net.run_for(ms(50));
    assert!(room.net.node(HOST).payload.read[&identity(64)] > before);
    room.net.run_for(ms(500));
    assert!((1..=64).all(|from| received(&room, 0, from) == [vec![from as u8; 200]]));
}

#[test]
fn a_restart_voids_the_events_waiting_for_the_old_run() {
    let mut room = Room::of(2);
    room.net.kill(NodeId(2));
    room.tell(NodeId(1), |ring, _| ring.send(identity(2), b"old".to_vec()).unwrap());
    let NodeId(restarted) = room.join_with(addr(2), profile(2, Role::Player), room.access());
    room.settle(ms(1000));
    room.tell(NodeId(1), |ring, _| ring.send(identity(2), b"new".to_vec()).unwrap());
    room.net.run_for(ms(100));
    assert_eq!(received(&room, restarted, 1), [b"new"]);
}

#[test]
fn a_large_document_reaches_everyone_under_loss_and_the_newest_version_wins() {
    let mut room = Room::of(16);
    room.net.faults.loss = 0.05;
    let slot = Slot::application(1);
    let document: Vec<u8> = (0..160_000).map(|i| (i % 251) as u8).collect();
    room.tell(HOST, |ring, _| ring.publish(slot, vec![1; 500_000].into()));
    room.net.run_for(ms(10));
    room.tell(HOST, |ring, _| ring.publish(slot, document.clone().into()));
    assert!(room.longest_gap(ms(1000)) < ms(100));
    assert!(
        room.net.living().all(|(_, station)| **station.ring.document(slot).unwrap() == *document)
    );
    assert!((1..=16).all(|number| room.ring(HOST).has_delivered_to(identity(number))));
}

#[test]
fn an_upload_reaches_the_admin_once_under_loss() {
    let mut room = Room::of(3);
    room.net.faults.loss = 0.2;
    room.tell(NodeId(2), |ring, _| ring.upload(vec![7; 50_000].into()));
    room.net.run_for(ms(2000));
    assert!(room.net.node(HOST).messages == [(identity(2), vec![7; 50_000])]);
    assert!(!room.ring(NodeId(2)).is_uploading());
}
