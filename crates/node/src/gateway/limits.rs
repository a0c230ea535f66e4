//! How many connections the gateway accepts, within the process's file descriptor limit.

const MAX_REQUEST_COUNT: usize = 256;
/// A full room behind one NAT needs 128 from one address, and more while they reconnect.
const MAX_WEBSOCKET_COUNT: usize = 320;
/// For all but connections: 64 hosted bots' sockets, multicast DNS, the window, and stored files.
const RESERVED_DESCRIPTOR_COUNT: usize = 160;
/// The soft limit is raised to this. It is `FD_SETSIZE`, above which `select` fails in C libraries.
const TARGET_DESCRIPTOR_LIMIT: usize = 1024;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct ConnectionLimits {
    /// Connections that are not WebSockets.
    pub request_count: usize,
    pub websocket_count: usize,
}

impl ConnectionLimits {
    const DEFAULT: Self =
        Self { request_count: MAX_REQUEST_COUNT, websocket_count: MAX_WEBSOCKET_COUNT };

    /// Raises the soft descriptor limit if the hard limit allows it, and otherwise lowers the limits.
    pub fn configure() -> Self {
        let descriptor_limit = raise_descriptor_limit();
        let limits = Self::fit_to(descriptor_limit);
        if limits != Self::DEFAULT {
            crate::notices::post(format!(
                "The system allows only {descriptor_limit} open files, so at most {} browsers can \
                 connect. Raise it to {TARGET_DESCRIPTOR_LIMIT} with `ulimit -n`.",
                limits.websocket_count
            ));
        }
        limits
    }

    fn fit_to(descriptor_limit: usize) -> Self {
        let available_count =
            descriptor_limit.saturating_sub(RESERVED_DESCRIPTOR_COUNT).max(descriptor_limit / 8);
        // A download is short, while each player needs a WebSocket for the whole session.
        let websocket_count = (available_count / 4 * 3).min(MAX_WEBSOCKET_COUNT);
        let request_count = (available_count - websocket_count).min(MAX_REQUEST_COUNT);
        Self { request_count, websocket_count }
    }

    pub fn get_requests_per_address(self) -> usize {
        (self.request_count * 3).div_ceil(8)
    }

    pub fn get_websockets_per_address(self) -> usize {
        self.websocket_count.div_ceil(2)
    }
}

/// Returns the resulting soft limit, capped at `TARGET_DESCRIPTOR_LIMIT`.
#[cfg(unix)]
fn raise_descriptor_limit() -> usize {
    use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};

    let cap = |limit: Option<u64>| limit.unwrap_or(u64::MAX).min(TARGET_DESCRIPTOR_LIMIT as u64);
    let Rlimit { current, maximum } = getrlimit(Resource::Nofile);
    let raised_limit = Rlimit { current: Some(cap(maximum)), maximum };
    if cap(current) < cap(maximum) && setrlimit(Resource::Nofile, raised_limit).is_ok() {
        return cap(maximum) as usize;
    }
    cap(current) as usize
}

/// Windows has no such limit on sockets.
#[cfg(not(unix))]
fn raise_descriptor_limit() -> usize {
    TARGET_DESCRIPTOR_LIMIT
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn target_limit_gives_the_documented_limits() {
        let limits = ConnectionLimits::fit_to(TARGET_DESCRIPTOR_LIMIT);
        assert_eq!((limits.request_count, limits.get_requests_per_address()), (256, 96));
        assert_eq!((limits.websocket_count, limits.get_websockets_per_address()), (320, 160));
    }

    #[test]
    fn connections_leave_the_reserved_descriptors_free() {
        for descriptor_limit in 192..=TARGET_DESCRIPTOR_LIMIT {
            let limits = ConnectionLimits::fit_to(descriptor_limit);
            let connection_count = limits.request_count + limits.websocket_count;
            assert!(connection_count + RESERVED_DESCRIPTOR_COUNT <= descriptor_limit);
            assert!(limits.request_count > 0 && limits.websocket_count > 0);
        }
    }
}
