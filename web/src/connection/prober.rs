//! Tests a gateway's reachability with HTTP requests to `/ping`. Browsers do not penalise a failed
//! request, as they do a failed WebSocket.

use std::cell::Cell;
use std::net::SocketAddr;
use std::rc::Rc;
use std::time::Duration;

use wasm_bindgen_futures::{JsFuture, spawn_local};
use web_sys::{AbortController, RequestCache, RequestCredentials, RequestInit, RequestMode};
use wire::Instant;

use super::build_url;
use crate::browser::window;

/// The time between requests while they complete.
const PING_INTERVAL: Duration = Duration::from_millis(300);
/// The time between requests while they hang. Earlier ones stay pending, since the link may be slow.
const PENDING_PING_INTERVAL: Duration = Duration::from_secs(3);
const PING_TIMEOUT: Duration = Duration::from_secs(15);
/// How long a result holds. A success holds for two of its round trips more.
const RESULT_LIFETIME: Duration = Duration::from_secs(1);
const MAX_ROUND_TRIP: Duration = Duration::from_secs(5);

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Reachability {
    Reachable,
    /// Requests fail at once: the port is closed, or the device is offline.
    Refused,
    /// No request has completed lately: packets are being dropped, or the link is slow.
    Unknown,
}

pub(super) struct Prober {
    gateway: SocketAddr,
    pending: Vec<Ping>,
    last_sent_at: Option<Instant>,
    /// The newest result, and when it expires.
    result: (Reachability, Instant),
}

impl Prober {
    pub fn new(gateway: SocketAddr) -> Self {
        let result = (Reachability::Unknown, Instant::START);
        Self { gateway, pending: Vec::new(), last_sent_at: None, result }
    }

    pub fn poll(&mut self, now: Instant) -> Reachability {
        for ping in self.pending.extract_if(.., |ping| ping.has_succeeded.get().is_some()) {
            self.result = if ping.has_succeeded.get() == Some(true) {
                let round_trip = (now - ping.sent_at).min(MAX_ROUND_TRIP);
                (Reachability::Reachable, now + RESULT_LIFETIME + round_trip * 2)
            } else {
                (Reachability::Refused, now + RESULT_LIFETIME)
            };
        }
        self.pending.retain(|ping| now - ping.sent_at < PING_TIMEOUT);

        let is_newest_pending = self.pending.last().map(|ping| ping.sent_at) == self.last_sent_at;
        let interval = if is_newest_pending { PENDING_PING_INTERVAL } else { PING_INTERVAL };
        if self.last_sent_at.is_none_or(|sent_at| now - sent_at >= interval) {
            self.last_sent_at = Some(now);
            self.pending.push(Ping::send(now, self.gateway));
        }
        let (reachability, expires_at) = self.result;
        if now < expires_at { reachability } else { Reachability::Unknown }
    }
}

/// Dropping it aborts the request.
struct Ping {
    sent_at: Instant,
    has_succeeded: Rc<Cell<Option<bool>>>,
    abort: Option<AbortController>,
}

impl Ping {
    fn send(now: Instant, gateway: SocketAddr) -> Self {
        let (abort, options) = (AbortController::new().ok(), RequestInit::new());
        options.set_mode(RequestMode::NoCors);
        options.set_cache(RequestCache::NoStore);
        // Chromium pools these connections apart from the page's, so hung pings cannot delay a reload.
        options.set_credentials(RequestCredentials::Omit);
        options.set_signal(abort.as_ref().map(AbortController::signal).as_ref());
        let url = build_url("http", gateway, "ping");
        let response = JsFuture::from(window().fetch_with_str_and_init(&url, &options));
        let has_succeeded = Rc::new(Cell::new(None));
        let result = has_succeeded.clone();
        spawn_local(async move { result.set(Some(response.await.is_ok())) });
        Self { sent_at: now, has_succeeded, abort }
    }
}

impl Drop for Ping {
    fn drop(&mut self) {
        if let Some(abort) = &self.abort {
            abort.abort();
        }
    }
}
