//! What a stranger meets, at a room or at a remote board: a knock is answered by a challenge, whose
//! cookie proves the stranger's address, and guesses of the code are rationed.

use std::net::{IpAddr, SocketAddr};
use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::cookie::CookieJar;
use crate::{
    Allowance, Closed, Cookie, DecodeError, Envelope, Header, Instant, RoomCode, RoomKey,
    RulesVersion, RunId, Salt, decode_start, seal,
};

pub const KNOCK: u8 = 8;
pub const CHALLENGE: u8 = 9;
/// Its body is the cookie of the request that had the wrong code.
pub const REFUSAL: u8 = 10;

const GUESS_BURST: u32 = 10;
const GUESS_INTERVAL: Duration = Duration::from_millis(500);
/// Guessers beyond this many share one allowance.
const MAX_GUESSERS: usize = 1024;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Knock {
    pub run: RunId,
    pub nonce: [u8; 8],
    /// Makes a knock as long as its answer, so that a host cannot amplify a flood.
    padding: [u8; 29],
}

impl Knock {
    pub fn new(run: RunId, nonce: [u8; 8]) -> Self {
        Self { run, nonce, padding: [0; _] }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Challenge {
    pub admin: RunId,
    pub nonce: [u8; 8],
    pub salt: Salt,
    pub open: bool,
    pub cookie: Cookie,
    pub rules: RulesVersion,
}

impl Challenge {
    /// With other rules, a guest could neither read the levels nor play them as the others do.
    pub fn check_rules(&self, ours: RulesVersion) -> Result<(), Closed> {
        if self.rules == ours {
            Ok(())
        } else {
            Err(Closed::OtherRules { ours, theirs: self.rules })
        }
    }

    /// None if it takes a code and there is none.
    pub fn key(&self, code: Option<&RoomCode>) -> Option<RoomKey> {
        Some(RoomKey::derive(if self.open { None } else { Some(code?) }, self.salt))
    }
}

/// All versions agree on this much: a knock of another version is answered by an empty refusal.
pub fn version_refusal() -> Vec<u8> {
    seal(REFUSAL, &(), None)
}

/// The start of a request to come in, which can be read without the key that it may have wrong.
pub fn header_and_cookie(envelope: &Envelope<'_>) -> Result<(Header, Cookie), DecodeError> {
    decode_start(envelope.body).map(|(start, _)| start)
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TurnedAway {
    NoCookie,
    /// Past its limit a guesser hears nothing, right or wrong.
    RateLimited,
    /// To be answered by a refusal.
    WrongCode,
}

/// The host's side of the handshake. It keeps nothing for a stranger but a count of wrong guesses.
pub struct Door {
    cookies: CookieJar,
    wrong_guesses: Allowance<Option<IpAddr>>,
}

impl Door {
    pub fn new(secret: [u8; 32]) -> Self {
        Self {
            cookies: CookieJar::new(secret),
            wrong_guesses: Allowance::new(GUESS_BURST, GUESS_INTERVAL),
        }
    }

    pub fn challenge(
        &self,
        now: Instant,
        from: SocketAddr,
        knock: &Knock,
        admin: RunId,
        key: &RoomKey,
        rules: RulesVersion,
    ) -> Challenge {
        let cookie = self.cookies.issue(now, from, knock.run);
        Challenge {
            admin,
            nonce: knock.nonce,
            salt: key.salt(),
            open: key.is_open(),
            cookie,
            rules,
        }
    }

    /// Whether a request to come in may go on.
    pub fn screen(
        &mut self,
        now: Instant,
        (addr, run): (SocketAddr, RunId),
        cookie: Cookie,
        has_key: bool,
        is_member: bool,
    ) -> Result<(), TurnedAway> {
        if !self.cookies.accepts(now, addr, run, cookie) {
            return Err(TurnedAway::NoCookie);
        }
        // A member must get back in even if somebody at its address is guessing.
        if has_key && is_member {
            return Ok(());
        }
        let ip = Some(addr.ip());
        let guesser =
            if self.wrong_guesses.has_room_for(now, &ip, MAX_GUESSERS) { ip } else { None };
        if !self.wrong_guesses.allows(now, &guesser) {
            return Err(TurnedAway::RateLimited);
        }
        if has_key {
            return Ok(());
        }
        self.wrong_guesses.spend(now, guesser);
        Err(TurnedAway::WrongCode)
    }
}
