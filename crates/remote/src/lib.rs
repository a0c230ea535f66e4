//! A board on one machine, played and watched from others. `protocol.md` specifies the link.

mod client;
mod connection;
mod dropped;
mod explain;
pub mod frame;
mod picture;
mod prediction;
mod server;
mod stream;
mod timers;

pub use client::{ConnectPlan, LinkStatus, RemoteClient};
pub use explain::explain;
pub use server::{MAX_WATCHERS, RemoteServer};
