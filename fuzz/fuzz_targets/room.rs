//! A running room, in which somebody who has the key alters frames and tags them anew.
#![no_main]

use std::cell::RefCell;
use std::rc::Rc;

use arcade::{Mode, RoomSettings, StartRule};
use board::{Brick, Grid, Level, Pack, Skill};
use netsim::Datagram;
use ring::frame::{Frame, Request};
use trials::{HOST, Party, ms};
use wire::{DecodeError, Envelope, RoomKey};

libfuzzer_sys::fuzz_target!(|input: (u8, Vec<(u8, u8, u8)>)| {
    let (mode, edits) = input;
    let level = Level {
        bricks: Grid::from_fn(|spot| (spot.row() > 15).then_some(Brick::Bomb)),
        ..Level::default()
    };
    let mode = Mode::ALL[usize::from(mode) % Mode::ALL.len()];
    let settings = RoomSettings {
        playlist: vec![mode],
        start: StartRule::At(2),
        time_limit: Some(ms(1500)),
        ..RoomSettings::new("", 1)
    };
    let mut party = Party::open(settings, Pack { levels: vec![level], ..Pack::default() }.into());
    party.net.timer_grain = ms(50);
    for number in 1..=2 {
        party.join_bot(number, Skill::Expert);
    }
    let key = party.net.node(HOST).peer.ring().key().cloned().unwrap();

    // Each edit lets some frames pass, then sets one byte of the next one's body.
    let (mut edits, mut passed) = (edits.into_iter().peekable(), 0);
    let forged = Rc::new(RefCell::new(Vec::new()));
    let forgeries = forged.clone();
    party.net.set_filter(move |_, datagram| {
        passed += 1;
        let Some((_, place, byte)) = edits.next_if(|&(wait, ..)| passed > u32::from(wait)) else {
            return true;
        };
        passed = 0;
        let forgery = alter(&datagram.bytes, place.into(), byte, &key);
        if let Ok(frame) = forgery {
            forgeries.borrow_mut().push(Datagram { bytes: frame.encode(&key), ..datagram.clone() });
        }
        false
    });
    while party.net.now() < ms(6000) {
        party.net.run_until(ms(500), |_| !forged.borrow().is_empty());
        for datagram in forged.take() {
            party.net.inject(datagram);
        }
    }
    for id in party.net.ids() {
        party.view(id);
    }
});

/// Sets one byte of a frame's body; of a piece, one beneath its encryption.
fn alter(datagram: &[u8], place: usize, byte: u8, key: &RoomKey) -> Result<Frame, DecodeError> {
    if let Frame::Request(header, Request::Piece(piece)) =
        Frame::decode(&Envelope::open(datagram)?, Some(key))?
    {
        let mut bytes = wire::encode(&piece);
        let place = place % bytes.len();
        bytes[place] = byte;
        return Ok(Frame::Request(header, Request::Piece(wire::decode(&bytes)?)));
    }
    let mut bytes = datagram[..datagram.len() - 4].to_vec();
    let place = 4 + place % (bytes.len() - 12).max(1);
    bytes[place] = byte;
    bytes.extend(crc32fast::hash(&bytes).to_be_bytes());
    Frame::decode(&Envelope::open(&bytes)?, Some(key))
}
