//! No datagram may cause a panic, not even from somebody who has the key.

use std::sync::LazyLock;

use netsim::{Datagram, NodeId};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::RngSeed;
use ring::frame::{Frame, Request};
use wire::{Encrypted, Envelope, RoomKey};

use crate::room::*;

fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

fn begin_story(room: &mut Room) {
    room.join(4);
    room.tell(NodeId(1), |ring, _| _ = ring.send(identity(3), vec![1; 20]));
    room.net.stall(NodeId(2), ms(70));
}

static REAL_FRAMES: LazyLock<Vec<Datagram>> = LazyLock::new(|| {
    let mut room = Room::of(3);
    let capture = room.record();
    begin_story(&mut room);
    room.net.run_for(ms(120));
    capture.take()
});

/// Bytes that serialise as themselves.
struct Raw<'a>(&'a [u8]);

impl serde::Serialize for Raw<'_> {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        use serde::ser::SerializeTuple;
        let mut tuple = serializer.serialize_tuple(self.0.len())?;
        self.0.iter().try_for_each(|byte| tuple.serialize_element(byte))?;
        tuple.end()
    }
}

/// Sets some bytes of a frame's body, beneath its encryption if it has any.
fn alter(real: &Datagram, edits: &[(Index, u8)], key: &RoomKey) -> Vec<u8> {
    let edit = |mut bytes: Vec<u8>| {
        for (at, byte) in edits {
            *at.get_mut(&mut bytes) = *byte;
        }
        bytes
    };
    let hide = |header, plain| Encrypted::new(&Raw(&edit(plain)), header, key);
    let body = match decode(real) {
        Frame::Request(header, Request::Piece(piece)) => {
            wire::encode(&(header, hide(header, wire::encode(&piece))))
        }
        Frame::Request(header, Request::Connect(cookie, connect)) => {
            wire::encode(&(header, cookie, hide(header, wire::encode(&connect))))
        }
        _ => edit(Envelope::open(&real.bytes).unwrap().body.to_vec()),
    };
    wire::seal(real.bytes[0], &Raw(&body), Some(key))
}

#[test]
fn every_real_frame_encodes_back_to_its_bytes() {
    let key = Room::of(0).key;
    assert!(REAL_FRAMES.iter().all(|datagram| decode(datagram).encode(&key) == datagram.bytes));
}

proptest! {
    #![proptest_config(seeded(4000))]

    #[test]
    fn random_bytes_are_refused(bytes in vec(any::<u8>(), 0..1400)) {
        prop_assert!(Envelope::open(&bytes).is_err());
    }

    #[test]
    fn whatever_decodes_survives_a_round_trip(kind in 0..17u8, body in vec(prop_oneof![0..4u8, any::<u8>()], 0..70)) {
        let sealed = wire::seal(kind, &Raw(&body), None);
        let key = RoomKey::derive(None, SALT);
        if let Ok(frame) = Frame::decode(&Envelope::open(&sealed).unwrap(), Some(&key)) {
            prop_assert_eq!(Frame::decode(&Envelope::open(&frame.encode(&key)).unwrap(), Some(&key)), Ok(frame));
        }
    }
}

proptest! {
    #![proptest_config(seeded(600))]

    /// The same story is run again, with one frame altered and sealed anew in place of the real one.
    #[test]
    fn an_altered_frame_with_a_valid_tag_leaves_the_host_running(victim: Index, edits in vec(any::<(Index, u8)>(), 1..4)) {
        let real = victim.get(&REAL_FRAMES).clone();
        let mut room = Room::of(3);
        let altered = Datagram { bytes: alter(&real, &edits, &room.key), ..real.clone() };
        let lost = room.lose_once(move |datagram, _| *datagram == real);
        begin_story(&mut room);
        prop_assert!(room.net.run_until(ms(120), |_| lost.get()).is_some());
        room.net.inject(altered);
        room.net.run_for(ms(200));
        prop_assert_eq!(room.admins(), [HOST]);
    }
}
