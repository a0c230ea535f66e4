use std::collections::BTreeMap;
use std::net::{SocketAddr, SocketAddrV6};
use std::time::Duration;

use arcade::{FoundRoom, Mode};
use board::Title;
use mdns_sd::{Receiver, ResolvedService, ScopedIp, ServiceDaemon, ServiceEvent};
use wire::{Instant, Target};

use super::{SERVICE, daemon};
use crate::{Error, now};

/// Left alone, the queries grow ever rarer, and a room that was out of reach stays unfound.
const BROWSE: Duration = Duration::from_secs(4);
/// A host that dies says no goodbye, so each room is asked whether it is still there. It has this
/// long to answer (RFC 6762, 10.4): Wi-Fi drops multicast freely.
const DOUBT: Duration = Duration::from_secs(10);
const MAX_ROOMS: usize = 100;
const MAX_ADDRESSES: usize = 6;

/// Listens for rooms until it is dropped.
pub struct RoomBrowser {
    daemon: ServiceDaemon,
    events: Receiver<ServiceEvent>,
    rooms: BTreeMap<String, FoundRoom>,
    browse_at: Instant,
}

impl RoomBrowser {
    pub fn start() -> Result<Self, Error> {
        let daemon = daemon()?;
        Ok(Self {
            events: daemon.browse(SERVICE)?,
            daemon,
            rooms: BTreeMap::new(),
            browse_at: now() + BROWSE,
        })
    }

    /// Call it often: it also keeps the list fresh.
    pub fn rooms(&mut self) -> Vec<FoundRoom> {
        for event in self.events.try_iter() {
            match event {
                ServiceEvent::ServiceResolved(service)
                    if self.rooms.len() < MAX_ROOMS
                        || self.rooms.contains_key(&service.fullname) =>
                {
                    self.rooms
                        .extend(describe(&service).map(|room| (service.fullname.clone(), room)));
                }
                ServiceEvent::ServiceRemoved(_, name) => _ = self.rooms.remove(&name),
                _ => {}
            }
        }
        if self.browse_at <= now() {
            self.browse_at = now() + BROWSE;
            for name in self.rooms.keys() {
                _ = self.daemon.verify(name.clone(), DOUBT);
            }
            if let Ok(events) = self.daemon.browse(SERVICE) {
                self.events = events;
            }
        }
        let mut rooms: Vec<_> = self.rooms.values().cloned().collect();
        rooms.sort_by(|a, b| a.name.as_str().cmp(b.name.as_str()));
        rooms
    }
}

impl Drop for RoomBrowser {
    fn drop(&mut self) {
        _ = self.daemon.shutdown();
    }
}

fn describe(service: &ResolvedService) -> Option<FoundRoom> {
    let fact = |key| service.get_property_val_str(key).unwrap_or_default();
    let socket_addr = |ip: &ScopedIp| match ip {
        ScopedIp::V6(ip) if ip.addr().is_unicast_link_local() => {
            SocketAddrV6::new(*ip.addr(), service.port, 0, ip.scope_id().index).into()
        }
        _ => SocketAddr::new(ip.to_ip_addr(), service.port),
    };
    let mut addresses: Vec<_> = service.addresses.iter().map(socket_addr).collect();
    addresses.sort_by_key(|addr| (addr.is_ipv6(), addr.ip().is_loopback(), *addr));
    // Stations of one family can all reach each other directly; a mixed ring needs relays.
    let first = *addresses.first()?;
    addresses.retain(|addr| addr.is_ipv4() == first.is_ipv4());
    addresses.truncate(MAX_ADDRESSES);
    Some(FoundRoom {
        name: Title::new(fact("name")),
        mode: Mode::ALL.into_iter().find(|mode| mode.name() == fact("mode"))?,
        players: fact("players").parse().ok()?,
        max_players: fact("max").parse().ok()?,
        is_open: fact("open") == "true",
        target: Target { typed: first.to_string(), addresses },
    })
}
