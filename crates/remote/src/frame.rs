//! The link's frames. After the handshake each is a [`Header`] and a body; none is resent, since
//! each repeats all that is not yet confirmed.

use board::{Input, Order, Tick};
use serde::{Deserialize, Serialize};
use wire::{Cookie, DecodeError, Encrypted, Envelope, Header, RoomKey, decode, seal};

pub const HELLO: u8 = 32;
pub const INPUT: u8 = 33;
pub const SNAPSHOT: u8 = 34;
pub const CLOSE: u8 = 35;

pub const PART_LEN: usize = 1100;
pub const MAX_PARTS: u8 = 8;
/// As many as are sure to fit a frame.
pub const MAX_ACTIONS: usize = 100;

#[derive(Clone, Debug, PartialEq)]
pub enum FrameBody {
    Hello(Hello),
    Input(ClientInputs),
    Snapshot(SnapshotPart),
    Close(Farewell),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Hello {
    pub cookie: Cookie,
    /// Reclaims the paddle after a drop. A watcher has none.
    pub token: Option<[u8; 16]>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ClientInputs {
    /// The newest snapshot that the client has whole.
    pub snapshot: u32,
    /// How many of the server's orders it has.
    pub orders: u32,
    /// The number of the first action below.
    pub first: u32,
    pub actions: Vec<ClientAction>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum ClientAction {
    /// For the game with this tag, at this tick.
    Input(u8, Tick, Input),
    Order(Order),
}

/// A snapshot, or a piece of one too long for a frame.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SnapshotPart {
    pub snapshot: u32,
    pub index: u8,
    pub count: u8,
    pub bytes: Vec<u8>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Farewell {
    Leaving,
    Full,
}

impl FrameBody {
    /// Reads the body. It says nothing of the tag.
    pub fn decode(envelope: &Envelope<'_>, key: &RoomKey) -> Result<(Header, Self), DecodeError> {
        let bytes = envelope.body;
        match envelope.kind {
            HELLO => {
                let (header, cookie, token): (Header, Cookie, Encrypted) = decode(bytes)?;
                Ok((header, Self::Hello(Hello { cookie, token: token.open(header, key)? })))
            }
            INPUT => decode(bytes).map(|(header, body)| (header, Self::Input(body))),
            SNAPSHOT => decode(bytes).map(|(header, body)| (header, Self::Snapshot(body))),
            CLOSE => decode(bytes).map(|(header, body)| (header, Self::Close(body))),
            _ => Err(DecodeError::Malformed),
        }
    }

    pub fn encode(&self, header: Header, key: &RoomKey) -> Vec<u8> {
        match self {
            Self::Hello(Hello { cookie, token }) => {
                seal(HELLO, &(header, cookie, Encrypted::new(token, header, key)), Some(key))
            }
            Self::Input(body) => seal(INPUT, &(header, body), Some(key)),
            Self::Snapshot(body) => seal(SNAPSHOT, &(header, body), Some(key)),
            Self::Close(body) => seal(CLOSE, &(header, body), Some(key)),
        }
    }
}

/// A client predicts the server's board, and so must have its rules.
pub(crate) const RULES_VERSION: wire::RulesVersion =
    wire::RulesVersion { rules: board::RULES_VERSION, content: board::CONTENT_COUNT as u16 };
