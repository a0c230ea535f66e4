//! A device keeps its one seat: across tabs, restarts and slow links.

use netsim::{Faults, NodeId};
use ring::{Closed, Name, RingStatus};

use crate::room::{HOST, Room, identity, ms};

#[test]
fn the_newest_tab_takes_the_seat() {
    let mut room = Room::of(1);
    let old_tab = room.join_from_browser(2, 5000);
    room.settle(ms(500));
    let new_tab = room.join_from_browser(2, 5001);
    assert_eq!(room.wait_closed(old_tab, ms(50)), Some(Closed::Superseded));
    room.settle(ms(200));
    assert_eq!(room.order(HOST), "S0 S1 S2");
    assert_eq!(room.ring(new_tab).identity(), identity(2));
}

#[test]
fn an_old_tab_that_wakes_does_not_take_the_seat_back() {
    let mut room = Room::of(1);
    let old_tab = room.join_from_browser(2, 5000);
    room.settle(ms(500));
    room.net.stall(old_tab, ms(20_000));
    room.net.run_for(ms(5000));
    let new_tab = room.join_from_browser(2, 5001);
    room.net.run_for(ms(1000));
    room.net.kill(HOST);
    assert_eq!(room.wait_closed(old_tab, ms(20_000)), Some(Closed::Superseded));
    assert_eq!(room.ring(new_tab).status(room.now()), RingStatus::Linked);
}

#[test]
fn a_guest_joins_and_stays_linked_over_a_round_trip_of_seconds() {
    for (round_trip, is_browser) in [(600, true), (1500, true), (3000, true), (2000, false)] {
        let mut room = Room::of(2);
        let guest = if is_browser { room.join_from_browser(3, 5000) } else { room.join(3) };
        room.spoil_link(guest, Faults::delaying(ms(round_trip / 2), ms(0)));
        room.settle(ms(round_trip * 6));
        let gap = room.longest_gap(ms(30_000));
        let log = room.log(HOST);
        assert!(gap < ms(200), "round trip {round_trip} ms: a gap of {gap:?}, {log:?}");
        assert_eq!(room.admins(), [HOST]);
    }
}

#[test]
fn a_member_who_quits_returns_to_a_locked_room() {
    let mut room = Room::of(2);
    room.tell(HOST, |ring, _| ring.set_locked(true));
    room.tell(NodeId(1), |ring, now| ring.leave(now));
    room.wait_closed(NodeId(1), ms(500));
    room.join(1);
    room.settle(ms(500));
    assert_eq!(room.order(HOST), "S0 S1 S2");
}

#[test]
fn a_kicked_member_does_not_return_to_a_locked_room() {
    let mut room = Room::of(2);
    room.tell(HOST, |ring, _| ring.set_locked(true));
    room.tell(HOST, |ring, now| ring.kick(now, identity(1), false));
    room.wait_closed(NodeId(1), ms(500));
    let restarted = room.join(1);
    assert_eq!(room.wait_closed(restarted, ms(500)), Some(Closed::Locked));
}

#[test]
fn a_name_that_looks_like_another_gets_a_number() {
    let mut room = Room::of(3);
    for (number, name) in [(1, "Zoe"), (2, "Z\u{43e}e"), (3, "\u{3164}")] {
        room.tell(HOST, |ring, _| ring.rename(identity(number), Name::new(name)));
    }
    assert_eq!(room.order(HOST), "S0 Zoe Z\u{43e}e 2 Player");
}
