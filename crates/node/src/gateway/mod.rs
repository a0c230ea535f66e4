//! The way in for browsers: the page over HTTP, and then a WebSocket *line* for each one's
//! datagrams. A line ends at this station. Nothing that comes on one is passed to any other address.

mod http;
mod limits;
mod line;
mod origin;
pub(crate) mod page;
mod permit;

use std::collections::BTreeMap;
use std::io;
use std::net::{SocketAddr, TcpListener};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use rustix::event::{PollFd, PollFlags};
use socket2::{Domain, Type};
use wire::Instant;

use self::http::HttpServer;
use self::line::Line;
pub(crate) use self::origin::OriginPolicy;
pub use self::page::{PageFile, install_page};

const BACKLOG: i32 = 512;
/// What the system may hold of a download. A larger buffer would hide a client that never reads.
const DOWNLOAD_BUFFER: usize = 64 * 1024;

/// Waiting on many lines costs more than serving one. With so many, the thread rests this long before
/// it waits, and then serves all that has gathered.
const CROWD: usize = 16;
const REST_IN_A_CROWD: Duration = Duration::from_millis(1);

/// It belongs to a station's thread, which waits for its lines together with the UDP socket.
pub(crate) struct Gateway {
    /// Each browser goes by the address of its own end, to which bans and limits apply.
    lines: BTreeMap<SocketAddr, Line>,
    newcomers: Receiver<(SocketAddr, Line)>,
    _server: HttpServer,
}

impl Gateway {
    pub fn open(addr: SocketAddr, origin_policy: OriginPolicy) -> io::Result<Self> {
        let (intake, newcomers) = mpsc::channel();
        let server = HttpServer::start(listen(addr)?, intake, origin_policy)?;
        Ok(Self { lines: BTreeMap::new(), newcomers, _server: server })
    }

    pub fn has_line_to(&self, addr: SocketAddr) -> bool {
        self.lines.contains_key(&addr)
    }

    pub fn send(&mut self, now: Instant, to: SocketAddr, datagram: &[u8]) {
        if let Some(line) = self.lines.get_mut(&to) {
            line.send(now, datagram);
        }
    }

    /// Takes new lines in, and returns the addresses of those that have ended.
    pub fn tend(&mut self, now: Instant) -> Vec<SocketAddr> {
        let ended = self.lines.extract_if(.., |_, line| line.is_over(now));
        let ended = ended.map(|(addr, _)| addr).collect();
        self.lines.extend(self.newcomers.try_iter());
        ended
    }

    /// What to wait for: one entry for each line.
    pub fn interests(&self) -> impl Iterator<Item = PollFd<'_>> {
        self.lines.values().map(|line| {
            let writing = if line.is_stalled() { PollFlags::OUT } else { PollFlags::empty() };
            PollFd::new(line.stream(), PollFlags::IN | writing)
        })
    }

    pub fn rest(&self) -> Duration {
        if self.lines.len() >= CROWD && !self.has_more() { REST_IN_A_CROWD } else { Duration::ZERO }
    }

    /// Something can be read without waiting.
    pub fn has_more(&self) -> bool {
        self.lines.values().any(Line::has_more)
    }

    /// `happened` is what came of waiting for the [`interests`](Self::interests), in their order.
    pub fn serve(
        &mut self,
        now: Instant,
        happened: &[PollFlags],
        mut deliver: impl FnMut(SocketAddr, &[u8]),
    ) {
        for ((&from, line), &flags) in self.lines.iter_mut().zip(happened) {
            if flags.contains(PollFlags::OUT) {
                line.unstall();
            }
            if line.has_more() || !flags.difference(PollFlags::OUT).is_empty() {
                line.receive(now, |datagram| deliver(from, datagram));
            }
        }
    }
}

fn listen(addr: SocketAddr) -> io::Result<TcpListener> {
    let socket = socket2::Socket::new(Domain::for_address(addr), Type::STREAM, None)?;
    if addr.is_ipv6() {
        socket.set_only_v6(false)?;
    }
    // A restarted host must not wait for its old connections to time out. On Windows it need not,
    // and the option would let it take a port that is in use.
    socket.set_reuse_address(cfg!(unix))?;
    socket.set_send_buffer_size(DOWNLOAD_BUFFER)?;
    socket.set_nonblocking(true)?;
    socket.bind(&addr.into())?;
    socket.listen(BACKLOG)?;
    Ok(socket.into())
}
