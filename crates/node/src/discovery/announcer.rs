use std::net::SocketAddr;
use std::time::Duration;

use arcade::Peer;
use mdns_sd::{IfKind, ServiceDaemon, ServiceInfo};
use ring::Role;
use wire::Instant;

use super::{SERVICE, daemon};

const ANNOUNCE_CHECK: Duration = Duration::from_secs(1);

/// Announces a room for as long as its node is the admin.
pub(crate) struct Announcer {
    addr: SocketAddr,
    check_at: Instant,
    running: Option<(ServiceDaemon, String)>,
    announced: Vec<(&'static str, String)>,
}

impl Announcer {
    pub fn new(addr: SocketAddr) -> Self {
        Self { addr, check_at: Instant::START, running: None, announced: Vec::new() }
    }

    pub fn follow(&mut self, now: Instant, peer: &Peer) {
        if self.check_at > now || self.addr.ip().is_loopback() {
            return;
        }
        self.check_at = now + ANNOUNCE_CHECK;
        let ring = peer.ring();
        // An heir's socket is open to all, but a room that never left this machine should not start to.
        let is_shared = || {
            ring.me().is_some_and(|me| me.role == Role::Host)
                || ring.roster().linked().any(|member| !member.contact.addr.ip().is_loopback())
        };
        if !ring.is_admin() || !is_shared() {
            return self.withdraw();
        }
        let view = peer.view(now);
        let Some(settings) = &view.settings else { return };
        let facts = vec![
            ("v", wire::VERSION.to_string()),
            ("name", plain::line(settings.name.as_str(), 60)),
            ("mode", view.mode.name().into()),
            ("players", view.players.len().to_string()),
            ("max", view.max_players.to_string()),
            ("open", ring.key().is_some_and(|key| key.is_open()).to_string()),
        ];
        // A failure is tried again at the next check; a typed address works meanwhile.
        if facts != self.announced {
            match self.announce(&format!("ringout-{:?}", ring.run()), &facts) {
                Ok(()) => self.announced = facts,
                Err(error) => tracing::warn!("the room was not announced: {error}"),
            }
        }
    }

    fn announce(&mut self, instance: &str, facts: &[(&str, String)]) -> Result<(), mdns_sd::Error> {
        let (ip, host) = (self.addr.ip(), format!("{instance}.local."));
        let service = match ip.is_unspecified() {
            true => ServiceInfo::new(SERVICE, instance, &host, (), self.addr.port(), facts)?
                .enable_addr_auto(),
            false => ServiceInfo::new(SERVICE, instance, &host, ip, self.addr.port(), facts)?,
        };
        if self.running.is_none() {
            let daemon = daemon()?;
            if ip.is_ipv4() {
                daemon.disable_interface(IfKind::IPv6)?;
            }
            self.running = Some((daemon, service.get_fullname().into()));
        }
        if let Some((daemon, _)) = &self.running {
            daemon.register(service)?;
        }
        Ok(())
    }

    fn withdraw(&mut self) {
        self.announced.clear();
        if let Some((daemon, name)) = self.running.take() {
            _ = daemon.unregister(&name);
            _ = daemon.shutdown().map(|done| done.recv_timeout(Duration::from_millis(100)));
        }
    }
}

impl Drop for Announcer {
    fn drop(&mut self) {
        self.withdraw();
    }
}
