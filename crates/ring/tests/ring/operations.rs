//! The five operations. Each runs once cleanly, and then once for every frame of that run, with
//! that frame lost.

use std::cell::Cell;
use std::collections::BTreeSet;
use std::rc::Rc;

use netsim::NodeId;
use ring::frame::kind;
use ring::vector::LabStyle;
use ring::{Closed, LabAction};

use crate::room::*;

/// `kinds` are the frame types that the operation must use.
fn with_each_frame_lost(prepare: impl Fn() -> Room, kinds: &[u8], story: impl Fn(&mut Room)) {
    let mut room = prepare();
    let capture = room.record();
    story(&mut room);
    let used: BTreeSet<u8> = capture.borrow().iter().map(|datagram| datagram.bytes[0]).collect();
    assert!(kinds.iter().all(|kind| used.contains(kind)), "only {used:?} were sent");
    for victim in 0..capture.borrow().len() {
        println!("losing frame {victim}: {:?}", decode(&capture.borrow()[victim]));
        let mut room = prepare();
        let mut numbers = 0..;
        let lost = room.lose_once(move |_, _| numbers.next() == Some(victim));
        story(&mut room);
        assert!(lost.get());
    }
}

#[test]
fn connect_places_the_newcomer_by_address() {
    let prepare = || {
        let mut room = Room::empty(1, None, 64);
        room.join(3);
        room.join(1);
        room.settle(ms(500));
        room
    };
    with_each_frame_lost(
        prepare,
        &[kind::KNOCK, kind::CHALLENGE, kind::CONNECT, kind::ACK, kind::PIECE, kind::LINKS],
        |room| {
            let newcomer = room.join(2);
            room.settle(ms(300));
            assert_eq!(room.order(newcomer), "S0 S1 S2 S3");
        },
    );
}

#[test]
fn disconnect_links_the_neighbours() {
    with_each_frame_lost(
        || Room::of(3),
        &[kind::DISCONNECT, kind::LINKS, kind::ACK],
        |room| {
            room.tell(NodeId(2), |ring, now| ring.leave(now));
            assert_eq!(room.wait_closed(NodeId(2), ms(100)), Some(Closed::Left));
            room.settle(ms(100));
            assert_eq!(room.order(NodeId(3)), "S0 S1 S3");
            assert_eq!(room.ring(HOST).roster().members().len(), 3);
        },
    );
}

#[test]
fn pass_carries_every_entry_to_every_station_without_a_repair() {
    with_each_frame_lost(
        || Room::of(3),
        &[kind::VECTOR, kind::ACK],
        |room| {
            let written: Vec<_> =
                room.net.living().map(|(_, station)| station.payload.written).collect();
            room.net.run_for(ms(16));
            for (NodeId(reader), station) in room.net.living() {
                for writer in (0..4).filter(|&writer| writer != reader) {
                    assert!(station.payload.read[&identity(writer)] > written[writer]);
                }
            }
            assert_eq!(room.net.node(NodeId(3)).payload.scene, b"scene");
            assert!(!room.log(HOST).iter().any(|line| line.contains("repaired")));
        },
    );
}

fn classic_room() -> Room {
    let mut room = Room::of(3);
    room.tell(HOST, |ring, now| {
        ring.experiment(now, LabAction::SetStyle(LabStyle { classic: true, ..LabStyle::default() }))
    });
    room.net.run_for(ms(10));
    room
}

#[test]
fn a_lost_vector_is_collected_rebuilt_and_restarted() {
    for prepare in [|| Room::of(3), classic_room] {
        with_each_frame_lost(prepare, &[kind::VECTOR_REQUEST, kind::ACK, kind::VECTOR], |room| {
            room.tell(HOST, |ring, now| ring.experiment(now, LabAction::DropVector));
            let repaired = |ring: &ring::Ring| {
                ring.survey(Default::default())
                    .log
                    .iter()
                    .any(|line| line.incident.to_string().contains("vector was lost"))
            };
            room.net.run_until(ms(150), |net| repaired(&net.node(HOST).ring)).expect("a repair");
            room.settle(ms(100));
            assert_eq!(room.order(HOST), "S0 S1 S2 S3");
        });
    }
}

#[test]
fn the_ring_is_rebuilt_from_those_who_asked() {
    for prepare in [|| Room::of(3), classic_room] {
        with_each_frame_lost(prepare, &[kind::VECTOR_REQUEST, kind::LINKS], |room| {
            room.hold_as_one();
            room.net.kill(NodeId(2));
            room.settle(ms(200));
            assert_eq!(room.order(NodeId(1)), "S0 S1 S3");
        });
    }
}

#[test]
fn collecting_is_cancelled_when_the_vector_returns() {
    let mut room = Room::of(3);
    let epoch = room.ring(HOST).survey(room.now()).epoch;
    // Without the probes, the stalled station's first sign of life is the vector itself.
    let probes = Rc::new(Cell::new(0));
    let count = probes.clone();
    room.net.set_filter(move |_, datagram| {
        count.update(|count| count + usize::from(datagram.bytes[0] == kind::PROBE));
        datagram.bytes[0] != kind::PROBE
    });
    room.net.stall(NodeId(2), ms(33));
    room.net.run_for(ms(100));
    assert!(probes.get() > 0);
    assert_eq!(room.ring(HOST).survey(room.now()).epoch, epoch);
}

#[test]
fn teardown_closes_every_station() {
    with_each_frame_lost(
        || Room::of(3),
        &[kind::RING_DISCONNECT, kind::ACK],
        |room| {
            room.tell(HOST, |ring, now| ring.close_room(now));
            for id in (0..4).map(NodeId) {
                assert_eq!(room.wait_closed(id, ms(1000)), Some(Closed::RoomClosed));
            }
        },
    );
}

#[test]
fn a_duplicated_vector_is_acked_but_passed_only_once() {
    let mut room = Room::of(3);
    room.net.faults.duplication = 0.5;
    let capture = room.record();
    room.net.run_for(ms(200));
    let mut passes = BTreeSet::new();
    for datagram in capture.borrow().iter() {
        if let ring::frame::Frame::Vector(vector) = decode(datagram) {
            assert!(passes.insert((datagram.from, vector.epoch, vector.lap)));
        }
    }
    assert!(passes.len() > 200);
}
