//! Maps a gateway's socket address to its URLs.

use std::net::{IpAddr, Ipv4Addr, SocketAddr};

use crate::browser::window;

/// Stands for the machine that the page came from, which may be known only by name.
const PAGE_HOST: IpAddr = IpAddr::V4(Ipv4Addr::UNSPECIFIED);

/// The gateway that the page came from.
pub fn get_home_gateway() -> SocketAddr {
    let default_port = if is_secure() { 443 } else { 80 };
    let port = window().location().port().unwrap_or_default().parse().unwrap_or(default_port);
    SocketAddr::new(PAGE_HOST, port)
}

/// Whether the page came from `gateway`, which another station may have named by its real address.
pub fn is_page_origin(gateway: SocketAddr) -> bool {
    let (home, hostname) = (get_home_gateway(), window().location().hostname().unwrap_or_default());
    let page_ip = hostname.trim_matches(['[', ']']).parse();
    gateway == home || (gateway.port() == home.port() && page_ip == Ok(gateway.ip()))
}

fn is_secure() -> bool {
    window().location().protocol().is_ok_and(|scheme| scheme == "https:")
}

/// `scheme` is `http` or `ws`, and gets its `s` if the page has one.
pub fn build_url(scheme: &str, gateway: SocketAddr, path: &str) -> String {
    let (location, secure) = (window().location(), if is_secure() { "s" } else { "" });
    let base = if gateway == get_home_gateway() {
        let page_path = location.pathname().unwrap_or_default();
        let directory = page_path.rsplit_once('/').map_or("", |(directory, _)| directory);
        format!("{}{directory}", location.host().unwrap_or_default())
    } else if gateway.ip() == PAGE_HOST {
        format!("{}:{}", location.hostname().unwrap_or_default(), gateway.port())
    } else {
        gateway.to_string()
    };
    format!("{scheme}{secure}://{base}/{path}")
}
