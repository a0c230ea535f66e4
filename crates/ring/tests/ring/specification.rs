//! The examples in `protocol.md` are what the code sends and reads.

use ring::frame::*;
use ring::vector::{Note, NoteContent, Route, Vector};
use ring::{Contact, Epoch, Lap, Name, Role, Seat, Token};
use wire::handshake::{Challenge, Knock};
use wire::{Cookie, Counter, Envelope, Header, Micros, RoomKey, RunId, Salt};

const SPECIFICATION: &str = include_str!("../../../../protocol.md");

/// The hex digits of the block that opens with `example: NAME`, without the remarks after each `|`.
fn example(name: &str) -> String {
    let lines = SPECIFICATION
        .lines()
        .skip_while(|line| *line != format!("example: {name}"))
        .skip(1)
        .take_while(|line| *line != "```");
    lines.flat_map(|line| line.split('|').next()).flat_map(str::split_whitespace).collect()
}

#[test]
fn every_example_is_exact_in_both_directions() {
    let salt = Salt(std::array::from_fn(|i| i as u8));
    let key = RoomKey::derive("7KQ2MX".parse().ok().as_ref(), salt);
    let (admin, station) = (RunId([0xaa; 6]), RunId([0xbb; 6]));
    let (down, up) = (
        Header { from: admin, to: station, counter: Counter(9) },
        Header { from: station, to: admin, counter: Counter(1) },
    );
    let (epoch, lap, cookie, nonce) =
        (Epoch { term: 1, admin: Seat(0), counter: 4 }, Lap(300), Cookie([0xcc; 8]), [0xdd; 8]);
    let contact = |run, addr: &str| Contact { run: RunId([run; 6]), addr: addr.parse().unwrap() };
    let notes = vec![
        Note { seat: Seat(1), content: NoteContent::State(vec![0x11, 0x22]) },
        Note {
            seat: Seat(2),
            content: NoteContent::Letter { to: Seat(1), offset: 0, bytes: vec![1, 0x33] },
        },
    ];
    let vector = Vector {
        epoch,
        lap,
        attempt: 0,
        period: Micros(3572),
        lap_time: Micros(400),
        seating: 3,
        share: 376,
        route: Route::Ring,
        scene: vec![0xee],
        notes,
    };
    let own_loop = Vector {
        period: Micros(7144),
        lap_time: Micros(3000),
        share: 48,
        route: Route::Out { losses: 2 },
        notes: vector.notes[..1].to_vec(),
        ..vector.clone()
    };
    let links = Links {
        epoch,
        seat: Seat(1),
        predecessor: contact(0xaa, "10.0.0.1:47474"),
        successor: contact(0x99, "10.0.0.3:5000"),
    };
    let connect = Connect {
        token: Token([0x77; 16]),
        role: Role::Player,
        is_in_browser: false,
        round_trip: Micros(200),
        name: Name::new("Zoë"),
    };
    let frames = [
        ("station vector", Frame::Vector(vector)),
        ("own loop", Frame::Vector(own_loop)),
        ("links update", Frame::Request(down, Request::Links(links))),
        ("ring disconnect", Frame::Request(down, Request::RingDisconnect(Parting::RoomClosed))),
        ("connect request", Frame::Request(up, Request::Connect(cookie, connect))),
        ("disconnect request", Frame::Request(up, Request::Disconnect)),
        ("vector request", Frame::Request(up, Request::Vector(epoch, Complaint::SuccessorSilent))),
        ("hop ack", Frame::Ack(Ack::Hop(HopAck { epoch, lap, attempt: 1, first: 1 }))),
        (
            "control ack",
            Frame::Ack(Ack::Control(
                Header { counter: Counter(1), ..down },
                Reply::Admitted(epoch),
            )),
        ),
        ("knock", Frame::Knock(Knock::new(station, nonce))),
        (
            "challenge",
            Frame::Challenge(Challenge {
                admin,
                nonce,
                salt,
                open: false,
                cookie,
                rules: wire::RulesVersion { rules: 1, content: 59 },
            }),
        ),
    ];
    assert_eq!(SPECIFICATION.matches("\nexample: ").count(), frames.len());
    let hex = |frame: &Frame| data_encoding::HEXLOWER.encode(&frame.encode(&key));
    let wrong: Vec<_> = frames
        .iter()
        .filter(|(name, frame)| example(name) != hex(frame))
        .map(|(name, frame)| format!("{name}: {}", hex(frame)))
        .collect();
    assert!(wrong.is_empty(), "{wrong:#?}");
    for (name, frame) in frames {
        let bytes = data_encoding::HEXLOWER.decode(example(name).as_bytes()).unwrap();
        assert_eq!(Frame::decode(&Envelope::open(&bytes).unwrap(), Some(&key)), Ok(frame));
    }
}
