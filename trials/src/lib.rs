//! Whole rooms in virtual time, running the same `Peer` and board as the real program.

pub mod blackouts;
mod device_clock;
pub mod faults;
pub mod link;
mod party;
pub mod shirkers;
pub mod tournament;

pub use party::{HOST, Party, VirtualStation, ms};
