use std::net::SocketAddr;

use serde::{Deserialize, Serialize};

use crate::key::short_mac;
use crate::{Instant, RunId, encode};

/// A cookie is good in the period that issued it and in the next.
const PERIOD_SECONDS: u64 = 5;

/// Proof that a sender receives at the address it claims.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Cookie(pub [u8; 8]);

/// Issues and checks cookies without remembering any.
pub(crate) struct CookieJar {
    secret: [u8; 32],
}

impl CookieJar {
    pub fn new(secret: [u8; 32]) -> Self {
        Self { secret }
    }

    pub fn issue(&self, now: Instant, addr: SocketAddr, run: RunId) -> Cookie {
        self.bake(period(now), addr, run)
    }

    pub fn accepts(&self, now: Instant, addr: SocketAddr, run: RunId, cookie: Cookie) -> bool {
        [period(now), period(now).saturating_sub(1)].into_iter().any(|period| {
            constant_time_eq::constant_time_eq_n(&self.bake(period, addr, run).0, &cookie.0)
        })
    }

    fn bake(&self, period: u64, addr: SocketAddr, run: RunId) -> Cookie {
        Cookie(short_mac(&self.secret, &encode(&(period, addr, run))))
    }
}

fn period(now: Instant) -> u64 {
    now.since_start().as_secs() / PERIOD_SECONDS
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;

    #[test]
    fn a_cookie_is_bound_to_address_run_and_time() {
        let jar = CookieJar::new([7; 32]);
        let (here, there) = ("10.0.0.1:1".parse().unwrap(), "10.0.0.1:2".parse().unwrap());
        let at = |seconds| Instant::START + Duration::from_secs(seconds);
        let run = RunId([1; 6]);
        let cookie = jar.issue(at(4), here, run);
        assert!(jar.accepts(at(9), here, run, cookie));
        assert!(!jar.accepts(at(10), here, run, cookie));
        assert!(!jar.accepts(at(4), there, run, cookie));
        assert!(!jar.accepts(at(4), here, RunId([2; 6]), cookie));
    }
}
