use std::fmt;

use argon2::{Algorithm, Argon2, Params, Version};
use chacha20poly1305::ChaCha20Poly1305;
use chacha20poly1305::aead::{Aead, KeyInit};
use serde::{Deserialize, Serialize};

use crate::{DecodeError, RoomCode};

pub(crate) const TAG_LEN: usize = 8;

// Costly enough to slow a search of the code from a capture, cheap enough for 64 to join at once.
const ARGON2_MEMORY_KIB: u32 = 8 * 1024;
const ARGON2_PASSES: u32 = 2;

/// Secret random bytes from which a node draws all its other random values.
#[derive(Clone)]
pub struct Entropy(blake3::OutputReader);

impl Entropy {
    pub fn new(seed: &[u8]) -> Self {
        Self(blake3::Hasher::new_derive_key("ringout 1 entropy").update(seed).finalize_xof())
    }

    pub fn draw<const N: usize>(&mut self) -> [u8; N] {
        let mut bytes = [0; N];
        self.0.fill(&mut bytes);
        bytes
    }

    /// An independent stream, for another part of the node.
    pub fn fork(&mut self) -> Self {
        Self::new(&self.draw::<32>())
    }
}

/// Names one run of one process, so that frames for an earlier run mean nothing to this one.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct RunId(pub [u8; 6]);

impl fmt::Debug for RunId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", data_encoding::HEXLOWER.encode_display(&self.0))
    }
}

/// Makes a room's key its own, even where its code was used before.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Salt(pub [u8; 16]);

#[derive(Clone)]
pub struct RoomKey {
    salt: Salt,
    open: bool,
    secret: [u8; 32],
}

impl RoomKey {
    /// An open room has no code; its key only keeps its frames apart from other rooms'.
    pub fn derive(code: Option<&RoomCode>, salt: Salt) -> Self {
        let secret = match code {
            Some(code) => stretch(code, salt),
            None => blake3::derive_key("ringout 1 open room", &salt.0),
        };
        Self { salt, open: code.is_none(), secret }
    }

    pub fn salt(&self) -> Salt {
        self.salt
    }

    pub fn is_open(&self) -> bool {
        self.open
    }

    /// Hides `bytes` from whoever lacks this key, and adds 16 bytes. A `nonce` must never be used twice.
    pub fn encrypt(&self, nonce: [u8; 12], bytes: &[u8]) -> Vec<u8> {
        let encrypted = self.cipher().encrypt(&nonce.into(), bytes);
        encrypted.expect("the cipher refuses only what is longer than 256 GiB")
    }

    pub fn decrypt(&self, nonce: [u8; 12], bytes: &[u8]) -> Result<Vec<u8>, DecodeError> {
        self.cipher().decrypt(&nonce.into(), bytes).map_err(|_| DecodeError::Unreadable)
    }

    fn cipher(&self) -> ChaCha20Poly1305 {
        ChaCha20Poly1305::new(&blake3::derive_key("ringout 2 cipher", &self.secret).into())
    }

    pub(crate) fn tag(&self, bytes: &[u8]) -> [u8; TAG_LEN] {
        short_mac(&self.secret, bytes)
    }

    pub(crate) fn verifies(&self, bytes: &[u8], tag: &[u8; TAG_LEN]) -> bool {
        constant_time_eq::constant_time_eq_n(&self.tag(bytes), tag)
    }
}

pub(crate) fn short_mac(secret: &[u8; 32], bytes: &[u8]) -> [u8; TAG_LEN] {
    shortened(blake3::keyed_hash(secret, bytes))
}

/// The first bytes of the BLAKE3 hash.
pub fn digest<const N: usize>(bytes: &[u8]) -> [u8; N] {
    shortened(blake3::hash(bytes))
}

fn shortened<const N: usize>(hash: blake3::Hash) -> [u8; N] {
    std::array::from_fn(|i| hash.as_bytes()[i])
}

fn stretch(code: &RoomCode, salt: Salt) -> [u8; 32] {
    let mut secret = [0; 32];
    Params::new(ARGON2_MEMORY_KIB, ARGON2_PASSES, 1, None)
        .map(|params| Argon2::new(Algorithm::Argon2id, Version::V0x13, params))
        .and_then(|argon2| {
            argon2.hash_password_into(code.as_str().as_bytes(), &salt.0, &mut secret)
        })
        .expect("the parameters and lengths are constants within Argon2's limits");
    secret
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_key_depends_on_both_code_and_salt() {
        let tag = |code: &str, salt| {
            RoomKey::derive(code.parse().ok().as_ref(), Salt([salt; 16])).tag(b"x")
        };
        assert_eq!(tag("7KQ2MX", 1), tag("7kq-2mx", 1));
        assert_ne!(tag("7KQ2MX", 1), tag("7KQ2MY", 1));
        assert_ne!(tag("7KQ2MX", 1), tag("7KQ2MX", 2));
        assert_ne!(tag("7KQ2MX", 1), tag("", 1));
    }

    #[test]
    fn what_is_encrypted_opens_only_unchanged_and_under_its_own_key_and_nonce() {
        let [key, other] = [1, 2].map(|salt| RoomKey::derive(None, Salt([salt; 16])));
        let mut hidden = key.encrypt([1; 12], b"Zebulon");
        assert_eq!(key.decrypt([1; 12], &hidden).unwrap(), b"Zebulon");
        assert!(key.decrypt([2; 12], &hidden).is_err() && other.decrypt([1; 12], &hidden).is_err());
        hidden[0] ^= 1;
        assert_eq!(key.decrypt([1; 12], &hidden), Err(DecodeError::Unreadable));
    }
}
