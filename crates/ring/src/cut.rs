//! Why a station has a loop of its own.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::Name;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum CutCause {
    Watcher,
    ByHand,
    Slow,
    Lossy,
    Silent,
    /// The admin's own link went quiet, which is no fault of the station's.
    AdminsLink,
    /// These three are faults of the hop into it, and not of its link to the admin.
    SlowHop,
    LossyHop,
    Unreachable,
    Browser,
}

impl CutCause {
    pub fn is_of_a_hop(self) -> bool {
        matches!(self, Self::SlowHop | Self::LossyHop | Self::Unreachable)
    }

    /// No measurement ends such a cut, and neither does holding the ring as one.
    pub fn is_deliberate(self) -> bool {
        matches!(self, Self::Watcher | Self::ByHand | Self::Browser)
    }
}

/// A cause as people are told it. It completes "… has a loop of its own: ".
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct CutReason {
    pub cause: CutCause,
    /// Where the hop began, if a hop was at fault.
    pub predecessor: Option<Name>,
}

impl fmt::Display for CutReason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let from = self.predecessor.as_ref().map_or("the station before it", Name::as_str);
        match self.cause {
            CutCause::Watcher => write!(f, "a watcher must not slow the players"),
            CutCause::Browser => write!(f, "a browser can reach only the host"),
            CutCause::ByHand => write!(f, "the host cut it out in the lab"),
            CutCause::Slow => write!(f, "its link is too slow for a shared lap"),
            CutCause::Lossy => write!(f, "its link loses frames"),
            CutCause::Silent => write!(f, "its link went quiet"),
            CutCause::AdminsLink => write!(f, "the host's own link went quiet"),
            CutCause::SlowHop => write!(f, "the hop from {from} was slow"),
            CutCause::LossyHop => write!(f, "the hop from {from} lost frames"),
            CutCause::Unreachable => write!(f, "{from} cannot reach it"),
        }
    }
}
