//! A virtual datagram network. Time is a number, faults come from a seed, and a run repeats exactly.

mod cell;
mod datagram;
mod faults;
mod network;

pub use cell::{Fades, Radio};
pub use datagram::{Datagram, NodeId};
pub use faults::{Dice, Faults};
pub use network::Network;
