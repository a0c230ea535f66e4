//! ```text
//! | type: 1 | "RO": 2 | version: 1 | body: postcard | tag: 8 | CRC-32, big-endian: 4 |
//! ```

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::DecodeError;
use crate::key::{RoomKey, TAG_LEN};

pub const MAX_FRAME: usize = 1200;
pub const VERSION: u8 = 5;
/// The bytes of a frame that are not its body.
pub const OVERHEAD: usize = HEADER_LEN + TAG_LEN + CRC_LEN;

const PROTOCOL_ID: [u8; 2] = *b"RO";
const HEADER_LEN: usize = 4;
const CRC_LEN: usize = 4;

/// A frame that arrived intact. Who sent it is unknown until its tag is checked.
#[derive(Clone, Copy, Debug)]
pub struct Envelope<'a> {
    pub kind: u8,
    pub version: u8,
    pub body: &'a [u8],
    tagged: &'a [u8],
    tag: &'a [u8; TAG_LEN],
}

impl<'a> Envelope<'a> {
    pub fn open(datagram: &'a [u8]) -> Result<Self, DecodeError> {
        use DecodeError::*;
        if datagram.len() > MAX_FRAME {
            return Err(Oversized);
        }
        let (checked, crc) = datagram.split_last_chunk::<CRC_LEN>().ok_or(Truncated)?;
        let (tagged, tag) = checked.split_last_chunk().ok_or(Truncated)?;
        let (&[kind, id @ .., version], body) =
            tagged.split_first_chunk::<HEADER_LEN>().ok_or(Truncated)?;
        if id != PROTOCOL_ID {
            return Err(Foreign);
        }
        if crc32fast::hash(checked).to_be_bytes() != *crc {
            return Err(Corrupt);
        }
        Ok(Self { kind, version, body, tagged, tag })
    }

    pub fn is_tagged_by(&self, key: &RoomKey) -> bool {
        key.verifies(self.tagged, self.tag)
    }
}

/// Builds a frame. Without a key its tag is all zeros.
pub fn seal(kind: u8, body: &impl Serialize, key: Option<&RoomKey>) -> Vec<u8> {
    let mut frame = Vec::with_capacity(128);
    frame.extend([kind, PROTOCOL_ID[0], PROTOCOL_ID[1], VERSION]);
    let mut frame = append(body, frame);
    frame.extend(key.map_or([0; TAG_LEN], |key| key.tag(&frame)));
    frame.extend(crc32fast::hash(&frame).to_be_bytes());
    debug_assert!(frame.len() <= MAX_FRAME, "a frame of type {kind} has {} bytes", frame.len());
    frame
}

/// Reads the value with which `bytes` begin.
pub fn decode_start<T: DeserializeOwned>(bytes: &[u8]) -> Result<(T, &[u8]), DecodeError> {
    postcard::take_from_bytes(bytes).map_err(|_| DecodeError::Malformed)
}

pub fn encode(value: &impl Serialize) -> Vec<u8> {
    append(value, Vec::new())
}

/// Reads a value that fills `bytes` exactly.
pub fn decode<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, DecodeError> {
    match decode_start(bytes)? {
        (value, []) => Ok(value),
        _ => Err(DecodeError::Malformed),
    }
}

fn append(value: &impl Serialize, mut bytes: Vec<u8>) -> Vec<u8> {
    postcard::to_extend(value, &mut bytes)
        .expect("plain data always encodes into a growing buffer");
    bytes
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Salt;

    fn key(salt: u8) -> RoomKey {
        RoomKey::derive(None, Salt([salt; 16]))
    }

    #[test]
    fn a_sealed_frame_opens_under_its_own_key_only() {
        let frame = seal(7, &300u32, Some(&key(1)));
        let envelope = Envelope::open(&frame).unwrap();
        assert_eq!((envelope.kind, decode(envelope.body)), (7, Ok(300u32)));
        assert!(envelope.is_tagged_by(&key(1)));
        assert!(!envelope.is_tagged_by(&key(2)));
    }

    #[test]
    fn every_flipped_bit_and_every_truncation_is_caught() {
        let frame = seal(1, &"scene", Some(&key(1)));
        for bit in 0..frame.len() * 8 {
            let mut damaged = frame.clone();
            damaged[bit / 8] ^= 1 << (bit % 8);
            assert!(Envelope::open(&damaged).is_err(), "bit {bit}");
        }
        for len in 0..frame.len() {
            assert!(Envelope::open(&frame[..len]).is_err(), "{len} bytes");
        }
    }

    #[test]
    fn errors_name_the_fault() {
        assert_eq!(Envelope::open(&[0; 15]).unwrap_err(), DecodeError::Truncated);
        assert_eq!(Envelope::open(&[0; 1201]).unwrap_err(), DecodeError::Oversized);
        assert_eq!(Envelope::open(b"GET / HTTP/1.1\r\n\r\n").unwrap_err(), DecodeError::Foreign);
        assert_eq!(decode::<u8>(&[1, 2]), Err(DecodeError::Malformed));
    }
}
