//! Where a host is.

use std::fmt;
use std::net::SocketAddr;

use crate::RoomCode;

pub const ROOM_PORT: u16 = 47474;
pub const BOARD_PORT: u16 = 47475;

/// Where to join: what was typed, and the addresses that it stands for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Target {
    pub typed: String,
    pub addresses: Vec<SocketAddr>,
}

impl Target {
    pub fn port(&self) -> u16 {
        self.addresses.first().map_or(ROOM_PORT, SocketAddr::port)
    }
}

impl From<SocketAddr> for Target {
    fn from(addr: SocketAddr) -> Self {
        Self { typed: addr.to_string(), addresses: vec![addr] }
    }
}

impl fmt::Display for Target {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.typed)
    }
}

/// The link that brings a browser into the room whose page is at `addr`. The code is in its
/// fragment, which a browser does not send.
pub fn page_link(addr: SocketAddr, code: Option<&RoomCode>) -> String {
    let fragment = code.map(|code| format!("#code={}", code.as_str())).unwrap_or_default();
    format!("http://{addr}/{fragment}")
}

/// A room's address, as short as a guest may type it.
pub fn shortest_form(addr: SocketAddr) -> String {
    if addr.port() == ROOM_PORT { addr.ip().to_string() } else { addr.to_string() }
}
