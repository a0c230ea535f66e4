use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::{DecodeError, Header, RoomKey, decode, encode};

/// The part of a control frame that only the holders of the room's key can read.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Encrypted(Vec<u8>);

impl Encrypted {
    pub fn new(value: &impl Serialize, header: Header, key: &RoomKey) -> Self {
        Self(key.encrypt(nonce(header), &encode(value)))
    }

    pub fn open<T: DeserializeOwned>(
        &self,
        header: Header,
        key: &RoomKey,
    ) -> Result<T, DecodeError> {
        decode(&key.decrypt(nonce(header), &self.0)?)
    }
}

/// A run is random and uses each counter once, so no two frames share a nonce.
fn nonce(header: Header) -> [u8; 12] {
    let mut nonce = [0; 12];
    nonce[..6].copy_from_slice(&header.from.0);
    nonce[6..].copy_from_slice(&header.counter.0.to_le_bytes()[..6]);
    nonce
}
