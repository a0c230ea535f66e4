//! What a ring's user gives it, and gets from it.

use std::net::SocketAddr;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use wire::{Closed, RoomCode, RoomKey, Salt};

use crate::{Identity, Name, Role, Roster, Slot, Token};

/// Who this node is to the room.
#[derive(Clone, Debug)]
pub struct Credentials {
    pub name: Name,
    pub role: Role,
    pub token: Token,
}

/// Returns the token to present to the room that has this key.
pub type TokenProvider = Box<dyn FnMut(&RoomKey) -> Token + Send>;

/// How to get into a room.
#[derive(Clone, Default)]
pub struct Access {
    /// The host's addresses; the first to answer is used.
    pub addresses: Vec<SocketAddr>,
    /// Where the admin was when an earlier run last heard it, and which room that was. It is tried
    /// first: the host may have died since, or opened another room.
    pub last_seen: Option<(SocketAddr, Salt)>,
    pub code: Option<RoomCode>,
    /// Spares deriving the key again, where it is at hand.
    pub key: Option<RoomKey>,
}

/// What a host keeps of the ring, to open it again after a crash.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct SavedRing {
    pub(crate) term: u16,
    pub(crate) roster: Roster,
}

#[derive(Clone, Debug, PartialEq)]
pub enum RingEvent {
    /// An admin has taken this station in: at first, and after every loss of contact.
    Admitted {
        admin: SocketAddr,
    },
    /// This node has become the admin.
    Leading,
    Roster,
    Document(Slot),
    Message {
        from: Identity,
        bytes: Vec<u8>,
    },
    /// At the admin: a member's upload is whole.
    Upload {
        from: Identity,
        bytes: Arc<[u8]>,
    },
    Closed(Closed),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RingStatus {
    /// Joining, reconnecting, or left alone with a room that it has taken over.
    Seeking,
    Linked,
    Leaving,
    Closed(Closed),
}
