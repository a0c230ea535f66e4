//! Addresses as people type them and as they need to be shown.

use std::net::{IpAddr, Ipv4Addr, SocketAddr, ToSocketAddrs, UdpSocket};

use serde::{Deserialize, Serialize};
use wire::Target;

use crate::typed_address::{self, Host};
use crate::{Error, adapters};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Listen {
    /// On every interface, by IPv4 and IPv6 alike.
    Everywhere(u16),
    At(SocketAddr),
}

impl Listen {
    pub const LOOPBACK: Self = Self::At(SocketAddr::new(IpAddr::V4(Ipv4Addr::LOCALHOST), 0));

    pub fn with_port(self, port: u16) -> Self {
        match self {
            Self::Everywhere(_) => Self::Everywhere(port),
            Self::At(addr) => Self::At(SocketAddr::new(addr.ip(), port)),
        }
    }

    pub fn port(self) -> u16 {
        match self {
            Self::Everywhere(port) => port,
            Self::At(addr) => addr.port(),
        }
    }

    /// How a process on the same machine reaches it.
    pub fn local_addr(self) -> SocketAddr {
        match self {
            Self::At(addr) if !addr.ip().is_unspecified() => addr,
            _ => (Ipv4Addr::LOCALHOST, self.port()).into(),
        }
    }
}

/// Takes a name, an address or a link, with or without a port. It may wait for DNS, so windows
/// use a [`LanFinder`](crate::LanFinder).
pub fn resolve(typed: &str, usual_port: u16) -> Result<Target, Error> {
    let typed = typed.trim();
    let shown = || typed.escape_debug().to_string();
    let (host, port) =
        typed_address::parse(typed).map_err(|cause| Error::NoAddress(shown(), cause))?;
    let port = port.unwrap_or(usual_port);
    let found = match host {
        Host::Ip(ip) => vec![SocketAddr::new(ip, port)],
        Host::ToLookUp(name) => (name, port).to_socket_addrs().into_iter().flatten().collect(),
    };
    // A host prints its wildcard address, and people paste it.
    let reachable = |addr| Listen::At(canonical(addr)).local_addr();
    let addresses: Vec<_> = found.into_iter().map(reachable).collect();
    if addresses.is_empty() {
        Err(Error::UnknownHost(shown()))
    } else {
        Ok(Target { typed: typed.into(), addresses })
    }
}

/// One spelling for each peer, whichever family the socket is of.
pub(crate) fn canonical(addr: SocketAddr) -> SocketAddr {
    match addr {
        SocketAddr::V6(v6) if v6.ip().to_ipv4_mapped().is_none() => {
            std::net::SocketAddrV6::new(*v6.ip(), v6.port(), 0, v6.scope_id()).into()
        }
        _ => (addr.ip().to_canonical(), addr.port()).into(),
    }
}

/// The addresses to tell guests, the likeliest first.
pub fn reachable_at(bound: SocketAddr) -> Vec<SocketAddr> {
    if !bound.ip().is_unspecified() {
        return vec![bound];
    }
    let mut adapter_addresses = adapters::list_addresses();
    adapter_addresses.retain(|address| {
        !matches!(address.ip, IpAddr::V6(ip) if ip.is_unicast_link_local() || bound.is_ipv4())
    });
    adapters::rank_addresses(&mut adapter_addresses, default_route_ip());
    let addresses: Vec<_> =
        adapter_addresses.iter().map(|address| SocketAddr::new(address.ip, bound.port())).collect();
    if addresses.is_empty() { vec![Listen::At(bound).local_addr()] } else { addresses }
}

/// Connecting a UDP socket only looks the route up. Nothing is sent, and the addresses are those
/// reserved for documentation.
fn default_route_ip() -> Option<IpAddr> {
    let source_towards = |(here, far): (&str, &str)| {
        let socket = UdpSocket::bind(here).ok()?;
        socket.connect(far).ok()?;
        Some(socket.local_addr().ok()?.ip())
    };
    [("0.0.0.0:0", "203.0.113.1:9"), ("[::]:0", "[2001:db8::1]:9")]
        .into_iter()
        .find_map(source_towards)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn addresses_are_taken_as_people_type_them() {
        let first = |typed| resolve(typed, 7).map(|target| target.addresses[0].to_string()).ok();
        let cases = [
            (" 10.0.0.1 ", "10.0.0.1:7"),
            ("10.0.0.1:9", "10.0.0.1:9"),
            ("fd00::1", "[fd00::1]:7"),
            ("[fd00::1]", "[fd00::1]:7"),
            ("[fd00::1]:9", "[fd00::1]:9"),
            ("[::ffff:10.0.0.1]:9", "10.0.0.1:9"),
            ("0.0.0.0:9", "127.0.0.1:9"),
            ("[::]:9", "127.0.0.1:9"),
        ];
        for (typed, expected) in cases {
            assert_eq!(first(typed).as_deref(), Some(expected));
        }
        assert!(
            resolve("localhost:9", 7)
                .unwrap()
                .addresses
                .iter()
                .all(|addr| addr.ip().is_loopback() && addr.port() == 9)
        );
        assert_eq!(first("10.0.0.1:99999"), None);
    }
}
