//! Who gets in, and what outsiders cannot do.

use netsim::{Datagram, NodeId};
use ring::frame::{Frame, Parting, Request, kind};
use ring::health::DropCause;
use ring::{Access, Closed, Role};
use wire::handshake::Knock;
use wire::{Counter, Header, RoomKey, RunId};

use crate::room::*;

const CODE: &str = "7KQ2MX";

fn join_with_code(room: &mut Room, number: usize, code: Option<&str>) -> NodeId {
    let access =
        Access { code: code.map(|code| code.parse().unwrap()), key: None, ..room.access() };
    room.join_with(addr(number), profile(number, Role::Player), access)
}

fn dropped(room: &Room, id: NodeId, cause: DropCause) -> u64 {
    room.ring(id).traffic().dropped(cause)
}

#[test]
fn only_the_right_code_gets_in_and_it_never_travels() {
    let mut room = Room::empty(1, Some(CODE), 64);
    let capture = room.record();
    let [right, wrong, none] = [(1, Some("7kq-2mx")), (2, Some("7KQ2MY")), (3, None)]
        .map(|(number, code)| join_with_code(&mut room, number, code));
    assert_eq!(room.wait_closed(wrong, ms(100)), Some(Closed::WrongCode));
    assert_eq!(room.wait_closed(none, ms(100)), Some(Closed::NeedsCode));
    room.settle(ms(100));
    assert_eq!(room.order(right), "S0 S1");
    assert!(
        !capture
            .borrow()
            .iter()
            .any(|datagram| datagram.bytes.windows(6).any(|bytes| bytes == CODE.as_bytes()))
    );
}

#[test]
fn guesses_are_rate_limited_even_when_right() {
    let mut room = Room::empty(1, Some(CODE), 64);
    let wrong_key = RoomKey::derive(None, SALT);
    let guess = |room: &mut Room, port, key: &RoomKey| {
        let access = Access { key: Some(key.clone()), ..room.access() };
        let id = room.join_with((addr(9).ip(), port).into(), profile(9, Role::Player), access);
        let closed = room.wait_closed(id, ms(5));
        room.net.kill(id);
        closed.is_some()
    };
    assert_eq!((0..30).filter(|&port| guess(&mut room, port, &wrong_key)).count(), 10);
    let right_key = room.key.clone();
    guess(&mut room, 99, &right_key);
    assert_eq!(room.ring(HOST).roster().members().len(), 1);
    room.join(1);
    room.settle(ms(100));
}

#[test]
fn a_full_or_locked_room_says_so() {
    let mut room = Room::empty(1, None, 2);
    room.join(1);
    room.settle(ms(100));
    room.tell(HOST, |ring, _| ring.set_locked(true));
    let locked_out = room.join(2);
    assert_eq!(room.wait_closed(locked_out, ms(100)), Some(Closed::Locked));
    room.tell(HOST, |ring, _| ring.set_locked(false));
    room.join(3);
    room.settle(ms(100));
    let surplus = room.join(4);
    assert_eq!(room.wait_closed(surplus, ms(100)), Some(Closed::Full));
}

#[test]
fn sixty_four_players_and_as_many_spectators_join_at_once_and_no_more() {
    let mut room = Room::empty(1, None, 64);
    let join = |room: &mut Room, number, role| {
        room.join_with(addr(number), profile(number, role), room.access())
    };
    for number in 1..=128 {
        join(&mut room, number, if number <= 64 { Role::Player } else { Role::Spectator });
    }
    room.settle(ms(3000));
    for (number, role) in [(129, Role::Player), (130, Role::Spectator)] {
        let surplus = join(&mut room, number, role);
        assert_eq!(room.wait_closed(surplus, ms(100)), Some(Closed::Full));
    }
    room.net.run_for(ms(400));
    for (NodeId(reader), station) in room.net.living().take(129) {
        let mut writers = (0..=64).filter(|&writer| writer != reader);
        assert!(writers.all(|writer| station.payload.read.contains_key(&identity(writer))));
    }
}

#[test]
fn a_silent_host_and_another_version_are_told_apart() {
    let mut room = Room::empty(1, None, 64);
    let capture = room.record();
    let other_version = |mut bytes: Vec<u8>| {
        bytes[3] = 9;
        let end = bytes.len() - 4;
        let crc = crc32fast::hash(&bytes[..end]);
        bytes[end..].copy_from_slice(&crc.to_be_bytes());
        bytes
    };
    room.net.inject(Datagram {
        from: addr(1),
        to: addr(0),
        bytes: other_version(wire::seal(kind::KNOCK, &(), None)),
    });
    room.net.run_for(ms(1));
    room.net.kill(HOST);
    let refusal = other_version(capture.borrow()[0].bytes.clone());
    let [told, ignored] = [1, 2].map(|number| room.join(number));
    room.net.inject(Datagram { from: addr(0), to: addr(1), bytes: refusal });
    assert_eq!(room.wait_closed(told, ms(10)), Some(Closed::Version(9)));
    assert_eq!(room.wait_closed(ignored, ms(5200)), Some(Closed::Unreachable));
}

#[test]
fn a_kick_ends_a_seat_and_a_ban_refuses_the_address() {
    let mut room = Room::of(3);
    room.tell(HOST, |ring, now| ring.kick(now, identity(1), false));
    room.tell(HOST, |ring, now| ring.kick(now, identity(2), true));
    assert_eq!(room.wait_closed(NodeId(1), ms(100)), Some(Closed::Kicked));
    assert_eq!(room.wait_closed(NodeId(2), ms(100)), Some(Closed::Banned));
    room.join(1);
    let in_disguise =
        room.join_with((addr(2).ip(), 9).into(), profile(7, Role::Player), room.access());
    assert_eq!(room.wait_closed(in_disguise, ms(100)), Some(Closed::Banned));
    room.settle(ms(100));
    assert_eq!(room.order(HOST), "S0 S1 S3");
}

#[test]
fn a_station_kicked_while_away_cannot_come_back_by_itself() {
    let mut room = Room::of(2);
    room.net.partition(&[NodeId(1)]);
    room.tell(HOST, |ring, now| ring.kick(now, identity(1), false));
    room.net.run_for(ms(2000));
    room.net.heal_paths();
    assert_eq!(room.wait_closed(NodeId(1), ms(500)), Some(Closed::Kicked));
}

#[test]
fn equal_names_are_told_apart() {
    let mut room = Room::of(1);
    room.join_with(
        addr(2),
        ring::Credentials { token: ring::Token([2; 16]), ..profile(1, Role::Player) },
        room.access(),
    );
    room.settle(ms(100));
    assert_eq!(room.order(HOST), "S0 S1 S1 2");
}

#[test]
fn a_stranger_is_never_sent_more_than_it_sent() {
    let mut room = Room::empty(1, Some(CODE), 64);
    let capture = room.record();
    let knock = Frame::Knock(Knock::new(RunId([1; 6]), [1; 8])).encode(&room.key);
    room.net.inject(Datagram { from: addr(9), to: addr(0), bytes: knock.clone() });
    room.net.run_for(ms(1000));
    let sizes: Vec<_> = capture.borrow().iter().map(|datagram| datagram.bytes.len()).collect();
    assert_eq!(sizes, [knock.len()]);
}

#[test]
fn frames_are_taken_only_from_those_who_may_send_them() {
    let mut room = Room::of(3);
    let capture = room.record();
    room.net.run_for(ms(5));
    let run = |id| room.ring(NodeId(id)).run();
    let order = |from| {
        let header = Header { from: run(from), to: run(3), counter: Counter(1 << 20) };
        Frame::Request(header, Request::RingDisconnect(Parting::Kicked))
    };
    let vector = capture
        .borrow()
        .iter()
        .map(decode)
        .find(|frame| matches!(frame, Frame::Vector(_)))
        .unwrap();
    let (key, other_key) = (&room.key, wire::RoomKey::derive(None, wire::Salt([0; 16])));
    let forgeries = [
        (addr(1), order(1).encode(key)),
        (addr(1), order(0).encode(key)),
        (addr(1), vector.encode(key)),
        (addr(0), order(0).encode(&other_key)),
    ];
    let before = dropped(&room, NodeId(3), DropCause::WrongSender);
    for (from, bytes) in forgeries {
        room.net.inject(Datagram { from, to: addr(3), bytes });
    }
    assert!(room.longest_gap(ms(100)) < ms(5));
    assert_eq!(dropped(&room, NodeId(3), DropCause::WrongSender), before + 3);
    assert_eq!(dropped(&room, NodeId(3), DropCause::BadTag), 1);
}

#[test]
fn a_replayed_capture_neither_joins_nor_disturbs() {
    let mut room = Room::of(2);
    let capture = room.record();
    let [guest, kicked] = [3, 4].map(|number| room.join(number));
    room.settle(ms(100));
    room.tell(guest, |ring, now| ring.leave(now));
    room.tell(HOST, |ring, now| ring.kick(now, identity(4), false));
    room.wait_closed(kicked, ms(100));
    room.net.stall(NodeId(1), ms(100));
    room.net.run_for(ms(200));
    room.join(4);
    room.settle(ms(500));
    let (log, replay) = (room.log(HOST), capture.borrow().clone());
    for datagram in replay {
        room.net.inject(Datagram { from: addr(99), ..datagram.clone() });
        room.net.inject(datagram);
    }
    assert!(room.longest_gap(ms(500)) < ms(8));
    assert_eq!((room.loops().as_str(), room.log(HOST)), ("S2 S4 | S1", log));
}

#[test]
fn junk_is_counted_by_cause_and_dropped() {
    let mut room = Room::of(2);
    let mut corrupt = wire::seal(kind::ACK, &(), None);
    corrupt[5] ^= 1;
    let junk = [
        (vec![1, b'R', b'O'], DropCause::Truncated),
        (vec![0; 2000], DropCause::Oversized),
        (b"M-SEARCH * HTTP/1.1".to_vec(), DropCause::Foreign),
        (corrupt, DropCause::Corrupt),
        (wire::seal(200, &(), None), DropCause::Malformed),
    ];
    for (bytes, cause) in junk {
        room.net.inject(Datagram { from: addr(9), to: addr(0), bytes });
        assert!(room.longest_gap(ms(10)) < ms(5));
        assert_eq!(dropped(&room, HOST, cause), 1, "{cause:?}");
    }
}

#[test]
fn a_guest_with_other_rules_is_told_who_must_upgrade_and_takes_no_seat() {
    let (ours, theirs) =
        (wire::RulesVersion::default(), wire::RulesVersion { rules: 1, content: 60 });
    let mut room = Room::of(0);
    room.tell(HOST, |ring, _| ring.set_rules(theirs));
    let guest = room.join(1);
    let why = room.wait_closed(guest, ms(10)).unwrap();
    assert_eq!(why, Closed::OtherRules { ours, theirs });
    let host = wire::Target::from(room.net.addr(HOST));
    assert!(why.explain(&host).ends_with("Upgrade Ringout on this machine."));
    assert_eq!(room.order(HOST), "S0");
}
