use std::fmt;
use std::net::SocketAddr;

use serde::{Deserialize, Serialize};
use wire::RunId;

/// A member's number in the roster: the short name under which its entry travels.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Seat(pub u8);

/// One vector's lifetime. It rises at every relink.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Epoch {
    /// Rises whenever the admin's role moves.
    pub term: u16,
    pub admin: Seat,
    pub counter: u32,
}

impl Epoch {
    pub(crate) fn same_reign(self, other: Self) -> bool {
        (self.term, self.admin) == (other.term, other.admin)
    }
}

impl fmt::Display for Epoch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}.{}.{}", self.term, self.admin.0, self.counter)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Lap(pub u32);

/// The secret with which a restarted process reclaims its seat.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Token(pub [u8; 16]);

impl Token {
    pub fn identity(&self) -> Identity {
        let hash = blake3::derive_key("ringout 1 identity", &self.0);
        Identity(std::array::from_fn(|i| hash[i]))
    }
}

/// The public hash of a [`Token`]. It names a member across restarts, takeovers and merges.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Identity(pub [u8; 8]);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Role {
    /// Has no board, and is there to be the admin.
    Host,
    /// Has a board, and takes over if the admin dies.
    Player,
    /// Has a board, but lives in the host's process and would die with it.
    HostedBot,
    Spectator,
}

impl Role {
    /// A class of watchers who come and go would bury the ring's own incidents.
    pub(crate) fn is_logged(self) -> bool {
        self != Self::Spectator
    }
    pub fn plays(self) -> bool {
        matches!(self, Self::Player | Self::HostedBot)
    }
}

/// A process and where to reach it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Contact {
    pub run: RunId,
    pub addr: SocketAddr,
}

impl Contact {
    /// Translates a contact that `teller` gave us into one that works from here.
    pub(crate) fn told_by(self, teller: Contact) -> Self {
        if self.run == teller.run {
            return teller;
        }
        let mut addr = self.addr;
        if addr.ip().is_loopback() && !teller.addr.ip().is_loopback() {
            // To the teller, loopback means its own machine.
            addr = teller.addr;
            addr.set_port(self.addr.port());
        }
        if let (SocketAddr::V6(addr), SocketAddr::V6(via)) = (&mut addr, teller.addr)
            && addr.ip().is_unicast_link_local()
        {
            addr.set_scope_id(via.scope_id());
        }
        Self { addr, ..self }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn told(addr: &str, by: &str) -> String {
        let contact =
            |run, addr: &str| Contact { run: RunId([run; 6]), addr: addr.parse().unwrap() };
        contact(1, addr).told_by(contact(2, by)).addr.to_string()
    }

    #[test]
    fn addresses_are_translated_for_each_viewer() {
        assert_eq!(told("127.0.0.1:5", "10.0.0.1:9"), "10.0.0.1:5");
        assert_eq!(told("[::1]:5", "10.0.0.1:9"), "10.0.0.1:5");
        assert_eq!(told("127.0.0.2:5", "127.0.0.1:9"), "127.0.0.2:5");
        assert_eq!(told("10.0.0.7:5", "127.0.0.1:9"), "10.0.0.7:5");
        assert_eq!(told("[fe80::7]:5", "[fe80::1%3]:9"), "[fe80::7%3]:5");
    }
}
