//! The machine's network addresses, ranked by how likely guests are to reach them.

use std::net::IpAddr;

/// Name prefixes of container and virtual machine bridges.
const VIRTUAL_NAME_PREFIXES: [&str; 11] = [
    "br-",
    "cni",
    "docker",
    "incusbr",
    "lxcbr",
    "lxdbr",
    "podman",
    "vEthernet",
    "vboxnet",
    "virbr",
    "vmnet",
];
/// Lower-case parts of the Windows driver descriptions of the same.
const VIRTUAL_KEYWORDS: [&str; 2] = ["virtualbox", "vmware virtual"];
/// Windows' `IF_TYPE_PPP`, `IF_TYPE_PROP_VIRTUAL` (Wintun, WireGuard) and `IF_TYPE_TUNNEL`.
const VPN_INTERFACE_TYPES: [u32; 3] = [23, 53, 131];
/// Lower-case parts of the descriptions of Windows VPN drivers that may emulate Ethernet.
const VPN_KEYWORDS: [&str; 8] =
    ["vpn", "tap-win", "anyconnect", "fortinet", "pangp", "juniper", "hamachi", "zerotier"];

/// One address of a network adapter.
pub(crate) struct AdapterAddress {
    pub ip: IpAddr,
    name: String,
    is_point_to_point: bool,
    /// The interface type and the driver description, on Windows only.
    interface_type: Option<u32>,
    description: String,
}

impl AdapterAddress {
    fn is_vpn(&self) -> bool {
        self.is_point_to_point
            || self.interface_type.is_some_and(|number| VPN_INTERFACE_TYPES.contains(&number))
            || self.has_keyword(&VPN_KEYWORDS)
    }

    fn is_virtual(&self) -> bool {
        VIRTUAL_NAME_PREFIXES.iter().any(|prefix| self.name.starts_with(prefix))
            || self.has_keyword(&VIRTUAL_KEYWORDS)
    }

    fn has_keyword(&self, keywords: &[&str]) -> bool {
        let description = self.description.to_lowercase();
        keywords.iter().any(|keyword| description.contains(keyword))
    }
}

/// The addresses of all adapters that are up, except loopback.
pub(crate) fn list_addresses() -> Vec<AdapterAddress> {
    #[cfg(windows)]
    let adapters = netdev::get_interfaces();
    let mut addresses = Vec::new();
    for interface in if_addrs::get_if_addrs().unwrap_or_default() {
        if !interface.is_oper_up() || interface.is_loopback() {
            continue;
        }
        #[cfg(not(windows))]
        let (interface_type, description) = (None, None);
        #[cfg(windows)]
        let (interface_type, description) = {
            let adapter = adapters.iter().find(|adapter| adapter.name == interface.adapter_name);
            let description = adapter.and_then(|adapter| adapter.description.clone());
            (adapter.map(|adapter| adapter.if_type.value()), description)
        };
        addresses.push(AdapterAddress {
            ip: interface.ip(),
            is_point_to_point: interface.is_p2p(),
            name: interface.name,
            interface_type,
            description: Option::unwrap_or_default(description),
        });
    }
    addresses
}

/// Puts the likeliest first. `routed_ip` is the source address of the default route.
pub(crate) fn rank_addresses(addresses: &mut [AdapterAddress], routed_ip: Option<IpAddr>) {
    let routed_address = addresses.iter().find(|address| Some(address.ip) == routed_ip);
    let routed_name = routed_address.map(|address| address.name.clone());
    addresses.sort_by_cached_key(|address| {
        (
            // A VPN may hold the default route, but the guests are on the LAN.
            address.is_vpn(),
            Some(&address.name) != routed_name.as_ref(),
            address.is_virtual(),
            address.ip.is_ipv6(),
            // An adapter that got no DHCP lease.
            matches!(address.ip, IpAddr::V4(ip) if ip.is_link_local()),
            Some(address.ip) != routed_ip,
        )
    });
}

#[cfg(test)]
mod tests {
    use super::*;

    fn create_address(ip: &str, interface_type: u32, description: &str) -> AdapterAddress {
        AdapterAddress {
            ip: ip.parse().unwrap(),
            name: format!("Adapter {ip}"),
            is_point_to_point: false,
            interface_type: Some(interface_type),
            description: description.into(),
        }
    }

    #[test]
    fn windows_vpn_with_the_default_route_ranks_last() {
        for (interface_type, description) in [
            (53, "Wintun Userspace Tunnel"),
            (53, "WireGuard Tunnel"),
            (23, "Office"),
            (6, "TAP-Windows Adapter V9"),
            (6, "Cisco AnyConnect Virtual Miniport Adapter for Windows x64"),
        ] {
            let mut addresses = [
                create_address("10.8.0.2", interface_type, description),
                create_address("192.168.56.1", 6, "VirtualBox Host-Only Ethernet Adapter"),
                create_address("169.254.3.4", 6, "Realtek USB GbE Family Controller"),
                create_address("192.168.1.20", 71, "Intel(R) Wi-Fi 6 AX201 160MHz"),
            ];
            rank_addresses(&mut addresses, "10.8.0.2".parse().ok());
            assert_eq!(
                addresses.map(|address| address.ip.to_string()),
                ["192.168.1.20", "169.254.3.4", "192.168.56.1", "10.8.0.2"],
                "{description}"
            );
        }
    }
}
