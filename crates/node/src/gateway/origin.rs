//! Which pages may open a WebSocket. Without this check, any website that a guest has open could
//! join an open room through the guest's browser.

use std::collections::VecDeque;
use std::net::IpAddr;
use std::sync::Arc;

use hyper::{HeaderMap, Uri, header};
use parking_lot::Mutex;

const MAX_ADDRESS_COUNT: usize = 512;
/// Reserved for local use (RFC 6761, 6762 and 8375, and ICANN), so no website can have such a name.
const LOCAL_SUFFIXES: [&str; 4] = [".local", ".localhost", ".home.arpa", ".internal"];

/// Clones share the list of addresses.
#[derive(Clone, Default)]
pub(crate) struct OriginPolicy {
    /// The public addresses at which this room's admins and heirs have been, oldest first.
    room_addresses: Arc<Mutex<VecDeque<IpAddr>>>,
}

impl OriginPolicy {
    pub fn add_room_address(&self, ip: IpAddr) {
        let ip = ip.to_canonical();
        if is_private_address(ip) || ip.is_unspecified() {
            return;
        }
        let mut room_addresses = self.room_addresses.lock();
        if !room_addresses.contains(&ip) {
            if room_addresses.len() >= MAX_ADDRESS_COUNT {
                room_addresses.pop_front();
            }
            room_addresses.push_back(ip);
        }
    }

    pub(super) fn allows(&self, headers: &HeaderMap) -> bool {
        // Browsers always send Origin, and any other client could forge it.
        let Some(origin) = headers.get(header::ORIGIN) else { return true };
        let Ok(origin) = Uri::try_from(origin.as_bytes()) else { return false };
        // The origin `null`, of a sandboxed frame, has no scheme.
        let (Some("http" | "https"), Some(authority)) = (origin.scheme_str(), origin.authority())
        else {
            return false;
        };
        let Ok(ip) = authority.host().trim_matches(['[', ']']).parse::<IpAddr>() else {
            // A name that equals Host proves nothing: after DNS rebinding it always does.
            return is_local_name(&authority.host().to_ascii_lowercase());
        };
        // An IP address cannot be rebound, so if it equals Host, this gateway served the page.
        let is_same_origin =
            headers.get(header::HOST).is_some_and(|host| host == authority.as_str());
        let ip = ip.to_canonical();
        is_same_origin || is_private_address(ip) || self.room_addresses.lock().contains(&ip)
    }
}

/// All of these are allowed, because an heir does not know every interface of an earlier admin.
fn is_private_address(ip: IpAddr) -> bool {
    match ip {
        IpAddr::V4(ip) => {
            // 100.64.0.0/10 (RFC 6598), which Tailscale uses.
            let is_shared_range = matches!(ip.octets(), [100, 64..=127, ..]);
            ip.is_loopback() || ip.is_private() || ip.is_link_local() || is_shared_range
        }
        IpAddr::V6(ip) => ip.is_loopback() || ip.is_unique_local() || ip.is_unicast_link_local(),
    }
}

/// A single label, such as `localhost`, or a name with a reserved suffix.
fn is_local_name(name: &str) -> bool {
    let name = name.strip_suffix('.').unwrap_or(name);
    !name.contains(['.', ':']) || LOCAL_SUFFIXES.iter().any(|suffix| name.ends_with(suffix))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn is_allowed(policy: &OriginPolicy, origin: &str, host: &str) -> bool {
        let headers = [(header::ORIGIN, origin), (header::HOST, host)];
        let headers = headers.map(|(name, value)| (name, value.parse().unwrap()));
        policy.allows(&HeaderMap::from_iter(headers))
    }

    #[test]
    fn local_origins_are_allowed() {
        for origin in [
            "http://localhost:8080",
            "http://127.0.0.1:8080",
            "http://[::1]:8080",
            "http://192.168.1.7:50123",
            "http://100.101.1.2:47474",
            "http://[fd09::1]:47474",
            "http://Zoes-Laptop.local:47474",
            "http://laptop:47474",
        ] {
            assert!(is_allowed(&OriginPolicy::default(), origin, "192.168.1.20:47474"), "{origin}");
        }
    }

    #[test]
    fn foreign_origins_are_refused() {
        for origin in [
            "https://example.com",
            "http://203.0.113.9",
            "http://[2001:db8::9]:47474",
            "http://[::ffff:203.0.113.9]",
            "http://100.128.0.1",
            "http://laptop.local.example.com",
            "http://192.168.1.20.example.com",
            "null",
            "chrome-extension://abcdef",
            "",
        ] {
            assert!(
                !is_allowed(&OriginPolicy::default(), origin, "192.168.1.20:47474"),
                "{origin}"
            );
        }
    }

    #[test]
    fn rebound_name_is_refused() {
        let policy = OriginPolicy::default();
        assert!(!is_allowed(&policy, "http://example.com:47474", "example.com:47474"));
    }

    #[test]
    fn public_address_is_allowed_for_its_own_gateway() {
        let policy = OriginPolicy::default();
        assert!(is_allowed(&policy, "http://203.0.113.9:47474", "203.0.113.9:47474"));
        assert!(!is_allowed(&policy, "http://203.0.113.9", "203.0.113.9:47474"));
    }

    #[test]
    fn public_address_of_the_room_is_allowed_on_any_port() {
        let policy = OriginPolicy::default();
        policy.add_room_address("203.0.113.9".parse().unwrap());
        assert!(is_allowed(&policy, "http://203.0.113.9:47474", "203.0.113.10:50123"));
        assert!(!is_allowed(&policy, "http://203.0.113.8:47474", "203.0.113.10:50123"));
    }
}
