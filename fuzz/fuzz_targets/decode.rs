//! Any bytes, as a datagram and as a pack file.
#![no_main]

use ring::frame::Frame;
use wire::{Envelope, RoomKey, Salt};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Ok(reading) = board::formats::read(bytes, "fuzz") {
        let written = board::formats::write(&reading.pack);
        assert_eq!(board::formats::read(written.as_bytes(), "fuzz").unwrap().pack, reading.pack);
    }
    _ = Envelope::open(bytes);

    // A fuzzer would never guess the CRC, so it is given a valid envelope too.
    let Some((&kind, body)) = bytes.split_first() else { return };
    let mut datagram = [&[kind, b'R', b'O', wire::VERSION], body, &[0; 8]].concat();
    datagram.extend(crc32fast::hash(&datagram).to_be_bytes());
    let Ok(envelope) = Envelope::open(&datagram) else { return };
    let key = RoomKey::derive(None, Salt([0; 16]));
    _ = remote::frame::FrameBody::decode(&envelope, &key);
    if let Ok(frame) = Frame::decode(&envelope, Some(&key))
        && body.len() < 1000
    {
        let again = frame.encode(&key);
        assert_eq!(Frame::decode(&Envelope::open(&again).unwrap(), Some(&key)), Ok(frame));
    }
});
