//! The systems that are compared.

use std::net::SocketAddr;

use wire::Node;

use super::token_ring::{self, RingOptions};
use super::workload::Workload;
use super::{mesh, relay};

#[derive(Clone, Copy, PartialEq)]
pub enum System {
    Ringout,
    OneRing,
    /// With this many ticks a second: 60, 30 or 15.
    Renet(u32),
    RenetAtOnce,
    Ggrs,
}

impl System {
    pub fn name(self) -> String {
        match self {
            Self::Ringout => "Ringout".into(),
            Self::OneRing => "Ringout, one ring".into(),
            Self::Renet(ticks) => format!("renet, {ticks} ticks"),
            Self::RenetAtOnce => "renet, at once".into(),
            Self::Ggrs => "ggrs".into(),
        }
    }

    /// `addrs` are the host's or the server's, which a mesh does without, and then the players'.
    pub fn nodes(
        self,
        addrs: &[SocketAddr],
        workload: &Workload,
    ) -> Vec<(SocketAddr, Box<dyn Node + Send>)> {
        let addrs = if self == Self::Ggrs { &addrs[1..] } else { addrs };
        let nodes = match self {
            Self::Ringout => token_ring::nodes(addrs, workload, RingOptions::default()),
            Self::OneRing => token_ring::nodes(
                addrs,
                workload,
                RingOptions { is_one_ring: true, ..RingOptions::default() },
            ),
            Self::Renet(ticks) => relay::nodes(addrs, workload, 60 / ticks, false),
            Self::RenetAtOnce => relay::nodes(addrs, workload, 1, true),
            Self::Ggrs => mesh::nodes(addrs, workload),
        };
        addrs.iter().copied().zip(nodes).collect()
    }
}
