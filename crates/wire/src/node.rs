use std::net::SocketAddr;
use std::time::Duration;

/// A program on a network, as whatever drives it sees it: a thread with a real socket, or a
/// simulation. Times count from the driver's start.
pub trait Node {
    fn receive(&mut self, now: Duration, from: SocketAddr, bytes: &[u8]);

    /// Runs the node's timers and lets it send. Returns when it wants to run again; nothing once it has ended.
    fn advance(
        &mut self,
        now: Duration,
        send: &mut dyn FnMut(SocketAddr, Vec<u8>),
    ) -> Option<Duration>;
}
