//! Rooms on the LAN, by multicast DNS. The code is never part of what is announced.

mod announcer;
mod browser;

use mdns_sd::ServiceDaemon;

pub(crate) use self::announcer::Announcer;
pub use self::browser::RoomBrowser;

const SERVICE: &str = "_ringout._udp.local.";

fn daemon() -> Result<ServiceDaemon, mdns_sd::Error> {
    let daemon = ServiceDaemon::new()?;
    daemon.set_ip_check_interval(1)?;
    Ok(daemon)
}
