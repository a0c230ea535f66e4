//! The way in, for a newcomer and for a station that lost its admin alike:
//! knock, get a challenge, send a connect request.

use std::collections::VecDeque;
use std::net::SocketAddr;
use std::time::Duration;

use wire::handshake::{Challenge, Knock};
use wire::{Cookie, Instant, RoomCode, Salt};

use crate::bounded::push_bounded;
use crate::frame::{Connect, Refused, Request, kind};
use crate::port::SentRequest;
use crate::station::Station;
use crate::traffic::DropCause;
use crate::{Access, Closed, Contact, Token, timers};

const MAX_DOORS: usize = 8;
/// A browser knocks at so many of the first heirs all the time, and at the rest in turn.
const HEIRS_TRIED: usize = 3;

/// Knocks at every address where an admin may be, and asks the first that answers for a seat.
#[derive(Default)]
pub(super) struct Joiner {
    /// Kept until a room has accepted the key made from it.
    first_join: Option<Option<RoomCode>>,
    /// Until then, only the room with this salt will do.
    preferred: Option<(Salt, Instant)>,
    doors: VecDeque<KnockTarget>,
    seat_waits: u8,
    /// Any heir would have answered by now.
    is_long_lost: bool,
}

struct KnockTarget {
    addr: SocketAddr,
    /// Each knock's nonce is this plus its send time in microseconds, so a challenge gives its own round trip.
    nonce_base: u64,
    knocked_at: Instant,
    knock_at: Instant,
    /// An admin was heard of there.
    is_sought: bool,
}

impl KnockTarget {
    fn make_nonce(&self, now: Instant) -> [u8; 8] {
        self.nonce_base.wrapping_add(now.since_start().as_micros() as u64).to_be_bytes()
    }

    /// `None` unless `nonce` is that of a recent knock at this address.
    fn get_round_trip(&self, now: Instant, nonce: [u8; 8]) -> Option<Duration> {
        let micros =
            u64::from_be_bytes(self.make_nonce(now)).wrapping_sub(u64::from_be_bytes(nonce));
        Some(Duration::from_micros(micros)).filter(|&age| age <= timers::KNOCK_TIMEOUT)
    }
}

impl Joiner {
    pub fn first(now: Instant, station: &mut Station, access: Access) -> Self {
        let preferred = access.last_seen.map(|(_, salt)| (salt, now + timers::PREFER_LAST_ROOM));
        let mut joiner = Self { first_join: Some(access.code), preferred, ..Self::default() };
        for addr in access.addresses.into_iter().chain(access.last_seen.map(|(addr, _)| addr)) {
            joiner.remember(now, station, addr);
        }
        joiner
    }

    /// Knocks at `addr` from now on, unless it does already.
    pub fn remember(&mut self, now: Instant, station: &mut Station, addr: SocketAddr) {
        if !self.knocks_at(addr) {
            let door = KnockTarget {
                addr,
                nonce_base: u64::from_be_bytes(station.entropy.draw()),
                knocked_at: now,
                knock_at: now,
                is_sought: false,
            };
            push_bounded(&mut self.doors, door, MAX_DOORS);
        }
    }

    /// A browser cannot poll the others. It knocks wherever the room may go on.
    pub fn remember_gateways(
        &mut self,
        now: Instant,
        station: &mut Station,
        admin: Option<Contact>,
        lost_since: Instant,
    ) {
        let Some(home) = station.home_gateway else { return };
        self.is_long_lost = now - lost_since >= timers::HEIRS_GIVEN_UP;
        let heirs = station.roster.heirs().take(HEIRS_TRIED).map(|heir| heir.contact.addr);
        // After a split, the room may go on under somebody whom this side had given up.
        let turn = (now - lost_since).div_duration_f64(timers::NEXT_GATEWAY) as usize;
        let others = &station.possible_gateways;
        let other =
            turn.checked_sub(1).and_then(|turn| others.get(turn.checked_rem(others.len())?));
        let admin = admin.map(|admin| admin.addr);
        let wanted: Vec<_> = heirs.chain(other.copied()).chain(admin).chain([home]).collect();
        self.doors.retain(|door| wanted.contains(&door.addr) || door.is_sought);
        for addr in wanted {
            self.remember(now, station, addr);
        }
    }

    /// Knocks at `addr` at once: an admin was just heard of there.
    pub fn seek(&mut self, now: Instant, station: &mut Station, addr: SocketAddr) {
        self.remember(now, station, addr);
        for door in self.doors.iter_mut().filter(|door| door.addr == addr) {
            door.is_sought = true;
            door.knock_at = door.knock_at.min(door.knocked_at + timers::UNHURRIED);
        }
    }

    pub fn knocks_at(&self, addr: SocketAddr) -> bool {
        self.doors.iter().any(|door| door.addr == addr)
    }

    pub fn sent_cookie(station: &Station, to: SocketAddr, cookie: Cookie) -> bool {
        let has_it =
            |sent: &SentRequest| matches!(sent.request, Request::Connect(own, _) if own == cookie);
        station.port.outbox.iter().any(|sent| sent.to.addr == to && has_it(sent))
    }

    pub fn stop(&mut self, station: &mut Station) {
        *self = Self::default();
        station.port.outbox.cancel(is_connect);
    }

    pub fn advance(&mut self, now: Instant, station: &mut Station) {
        let is_connecting = station.port.outbox.iter().any(is_connect);
        for door in self.doors.iter_mut().filter(|door| door.knock_at <= now) {
            door.knock_at = now + timers::KNOCK_AGAIN;
            if !is_connecting {
                door.knocked_at = now;
                let knock = Knock::new(station.port.run, door.make_nonce(now));
                station.port.transmit(door.addr, wire::seal(kind::KNOCK, &knock, None));
            }
        }
    }

    pub fn next_deadline(&self) -> Option<Instant> {
        self.doors.iter().map(|door| door.knock_at).min()
    }

    /// The nonce, not the address, ties a challenge to its knock: a host with several interfaces
    /// may answer from another address than the one asked, and that is then the one to use.
    pub fn handle_challenge(
        &mut self,
        now: Instant,
        station: &mut Station,
        from: SocketAddr,
        challenge: Challenge,
    ) -> Result<(), Closed> {
        let answered = self
            .doors
            .iter()
            .find_map(|door| Some((door, door.get_round_trip(now, challenge.nonce)?)));
        let Some((door, round_trip)) = answered else {
            station.port.drop_frame(DropCause::Stale);
            return Ok(());
        };
        let is_second_best =
            self.preferred.is_some_and(|(salt, until)| salt != challenge.salt && now < until);
        if is_second_best || station.port.outbox.iter().any(is_connect) {
            return Ok(());
        }
        let is_another_room =
            station.port.key.as_ref().is_none_or(|key| key.salt() != challenge.salt);
        // To a member, it is one that happens to use the address.
        if is_another_room && self.first_join.is_none() {
            // But a page goes with its host, which has given the old room up.
            let is_home = station.home_gateway == Some(door.addr);
            return if is_home && self.is_long_lost { Err(Closed::Unreachable) } else { Ok(()) };
        }
        challenge.check_rules(station.rules)?;
        if is_another_room && let Some(code) = &self.first_join {
            let key = challenge.key(code.as_ref()).ok_or(Closed::NeedsCode)?;
            if let Some(get_token) = &mut station.token_provider {
                station.credentials.token = get_token(&key);
            }
            station.port.key = Some(key);
        }
        let connect = Connect {
            token: station.credentials.token,
            role: station.credentials.role,
            is_in_browser: station.home_gateway.is_some(),
            round_trip: round_trip.into(),
            name: station.credentials.name.clone(),
        };
        let admin = Contact { run: challenge.admin, addr: from };
        station.port.guess(admin.run, round_trip);
        let request = Request::Connect(challenge.cookie, connect);
        station.port.request_times(
            now,
            admin,
            request,
            timers::UNHURRIED,
            timers::count_connect_tries(round_trip),
        );
        Ok(())
    }

    pub fn refused(
        &mut self,
        now: Instant,
        station: &mut Station,
        why: Refused,
    ) -> Result<(), Closed> {
        match why {
            Refused::Full => return Err(Closed::Full),
            Refused::Locked => return Err(Closed::Locked),
            Refused::Banned => return Err(Closed::Banned),
            Refused::Kicked => return Err(Closed::Kicked),
            Refused::Superseded => return Err(Closed::Superseded),
            Refused::SeatInUse => self.seat_waits = self.seat_waits.saturating_add(1),
            Refused::SeatInDoubt => {}
        }
        if self.seat_waits > timers::SEAT_WAITS {
            // The other holder of the token is alive, so this is a second player with a copy of it.
            station.credentials.token = Token(station.entropy.draw());
        }
        for door in &mut self.doors {
            (door.knocked_at, door.knock_at) = (now + timers::SEAT_WAIT, now + timers::SEAT_WAIT);
        }
        Ok(())
    }
}

fn is_connect(sent: &SentRequest) -> bool {
    matches!(sent.request, Request::Connect(..))
}
