//! Gives an admin a gateway if its room is to have one, and keeps the room told where that is.

use std::io::ErrorKind;
use std::net::SocketAddr;
use std::time::Duration;

use arcade::Peer;
use ring::{Role, Roster};
use wire::Instant;

use crate::gateway::{Gateway, OriginPolicy, page};
use crate::port::TappedSocket;
use crate::{notices, reachable_at};

/// How soon the room hears that the machine has another address, and a busy port is tried again.
const REVIEW: Duration = Duration::from_secs(2);

#[derive(Default)]
pub(crate) struct GatewayKeeper {
    review_at: Instant,
    has_complained: bool,
    /// It is filled while this station follows too, for the pages that it may have to take over.
    pub origin_policy: OriginPolicy,
}

impl GatewayKeeper {
    /// A host's is open from the start, so that its link can be shown at once. Returns where
    /// guests find the page.
    pub fn open_for_host(&mut self, port: &mut TappedSocket) -> Option<SocketAddr> {
        if !page::is_installed() {
            notices::post(page::MISSING);
            return None;
        }
        self.open(port);
        page_addr(port)
    }

    fn open(&mut self, port: &mut TappedSocket) {
        let addr = port.socket.addr;
        self.allow_own_addresses(addr);
        match Gateway::open(addr, self.origin_policy.clone()) {
            Ok(gateway) => port.gateway = Some(gateway),
            Err(_) if self.has_complained => {}
            Err(error) => {
                self.has_complained = true;
                let cause = match error.kind() {
                    ErrorKind::AddrInUse => "is in use by another program".into(),
                    _ => format!("cannot be opened ({error})"),
                };
                notices::post(format!(
                    "Phones cannot join: TCP port {} {cause}. Free it, or choose another port with --listen.",
                    addr.port()
                ));
            }
        }
    }

    fn allow_own_addresses(&self, bound_addr: SocketAddr) {
        for addr in reachable_at(bound_addr) {
            self.origin_policy.add_room_address(addr.ip());
        }
    }

    fn allow_possible_admins(&self, roster: &Roster) {
        for member in roster.members() {
            if member.role == Role::Host || member.could_lead() {
                self.origin_policy.add_room_address(member.contact.addr.ip());
            }
        }
    }

    pub fn tend(&mut self, now: Instant, peer: &mut Peer, port: &mut TappedSocket) {
        for addr in port.gateway.iter_mut().flat_map(|gateway| gateway.tend(now)) {
            peer.handle_closed_line(now, addr);
        }
        let ring = peer.ring();
        if let Some(page_addr) = ring.roster().page_addr() {
            self.origin_policy.add_room_address(page_addr.ip());
        }
        if !ring.is_admin() || !ring.roster().serves_browsers() {
            self.review_at = now;
            return;
        }
        if now < self.review_at {
            return;
        }
        self.review_at = now + REVIEW;
        self.allow_own_addresses(port.socket.addr);
        self.allow_possible_admins(ring.roster());
        // An heir without a page can still carry on with the phones that have one.
        let has_phones = ring.roster().members().iter().any(|member| member.is_in_browser);
        if port.gateway.is_none() && (page::is_installed() || has_phones) {
            self.open(port);
        }
        peer.set_page_addr(page_addr(port));
    }
}

fn page_addr(port: &TappedSocket) -> Option<SocketAddr> {
    if port.gateway.is_none() || !page::is_installed() {
        return None;
    }
    reachable_at(port.socket.addr).into_iter().next()
}
