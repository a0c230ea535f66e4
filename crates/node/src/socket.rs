//! A UDP socket that never blocks, and never fails once bound.

use std::io::{self, ErrorKind};
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, TcpListener, UdpSocket};

use rustix::event::{PollFd, PollFlags};
use socket2::{Domain, Type};

use crate::address::canonical;
use crate::{Error, Listen};

/// Room for the acks of a whole roster at once. The system may grant less.
const RECEIVE_BUFFER: usize = 1 << 20;
/// Any UDP datagram fits. Windows reports a longer one than the buffer as an error (10040), with no
/// sender; this way an oversized one is read and counted like any other junk.
pub(crate) const BUFFER_LEN: usize = 65_536;

pub(crate) struct Socket {
    udp: UdpSocket,
    pub addr: SocketAddr,
}

pub(crate) enum Received {
    Datagram(usize, SocketAddr),
    /// Not this socket's end: there may be more behind it.
    Fault,
    Nothing,
}

impl Socket {
    pub fn bind(listen: Listen) -> Result<Self, Error> {
        let addr = match listen {
            Listen::At(addr) => addr,
            Listen::Everywhere(port)
                if socket2::Socket::new(Domain::IPV6, Type::DGRAM, None).is_ok() =>
            {
                (Ipv6Addr::UNSPECIFIED, port).into()
            }
            Listen::Everywhere(port) => (Ipv4Addr::UNSPECIFIED, port).into(),
        };
        Self::open(addr).map_err(|error| {
            if error.kind() == ErrorKind::AddrInUse {
                Error::PortInUse(addr)
            } else {
                Error::Listen(addr, error)
            }
        })
    }

    /// Where any port will do, one whose number is free for a gateway too.
    pub fn bind_with_free_tcp_port(listen: Listen) -> Result<Self, Error> {
        for _ in 0..if listen.port() == 0 { 8 } else { 0 } {
            let socket = Self::bind(listen)?;
            if TcpListener::bind(socket.addr).is_ok() {
                return Ok(socket);
            }
        }
        Self::bind(listen)
    }

    fn open(addr: SocketAddr) -> io::Result<Self> {
        let socket = socket2::Socket::new(Domain::for_address(addr), Type::DGRAM, None)?;
        if addr.is_ipv6() {
            // Windows and the BSDs default to IPv6 only.
            socket.set_only_v6(false)?;
        }
        _ = socket.set_recv_buffer_size(RECEIVE_BUFFER);
        socket.set_nonblocking(true)?;
        socket.bind(&addr.into())?;
        let udp = UdpSocket::from(socket);
        Ok(Self { addr: udp.local_addr()?, udp })
    }

    /// A failure (network down, no route, a full queue) is a lost packet like any other.
    pub fn send(&self, to: SocketAddr, bytes: &[u8]) {
        let to = match to.ip() {
            IpAddr::V4(ip) if self.addr.is_ipv6() => (ip.to_ipv6_mapped(), to.port()).into(),
            _ => to,
        };
        _ = self.udp.send_to(bytes, to);
    }

    pub fn receive(&self, buffer: &mut [u8]) -> Received {
        Received::from(self.udp.recv_from(buffer))
    }

    /// What to wait for.
    pub fn interest(&self) -> PollFd<'_> {
        PollFd::new(&self.udp, PollFlags::IN)
    }
}

impl From<io::Result<(usize, SocketAddr)>> for Received {
    fn from(result: io::Result<(usize, SocketAddr)>) -> Self {
        match result {
            Ok((len, from)) => Self::Datagram(len, canonical(from)),
            Err(error) if error.kind() == ErrorKind::WouldBlock => Self::Nothing,
            // Windows answers a send to a dead peer by failing the next receive (10054).
            Err(_) => Self::Fault,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_reset_is_not_the_end_of_the_queue() {
        assert!(matches!(Received::from(Err(ErrorKind::ConnectionReset.into())), Received::Fault));
    }

    #[test]
    fn a_failed_send_is_survived_and_an_oversized_datagram_is_read_whole() {
        let socket = Socket::bind(Listen::LOOPBACK).unwrap();
        socket.send("[::1]:9".parse().unwrap(), b"of the wrong family");
        socket.send(socket.addr, &[7; 9000]);
        assert_eq!(rustix::event::poll(&mut [socket.interest()], None), Ok(1));
        assert!(
            matches!(socket.receive(&mut vec![0; BUFFER_LEN]), Received::Datagram(9000, from) if from == socket.addr)
        );
        assert!(matches!(Socket::bind(Listen::At(socket.addr)), Err(Error::PortInUse(_))));
    }
}
