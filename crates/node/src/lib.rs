//! Where Ringout meets the machine: sockets, the clock, and the threads that drive the pure crates.
//! A window holds a handle from here, reads snapshots from it and sends it commands.

mod adapters;
mod address;
mod address_monitor;
mod capture;
mod clock;
mod discovery;
mod driver;
mod finder;
mod gateway;
mod gateway_keeper;
mod host_plan;
mod hosting;
mod notices;
mod port;
mod prompt;
mod recorder;
mod remote_board;
mod resuming;
mod socket;
mod station;
mod table;
mod typed_address;

pub use address::{Listen, reachable_at, resolve};
pub use address_monitor::AddressMonitor;
pub use clock::{entropy, now, random_code, random_seed};
pub use discovery::RoomBrowser;
pub use driver::{Driver, Sabotage};
pub use finder::LanFinder;
pub use gateway::{PageFile, install_page};
pub use host_plan::{HostPlan, LaunchOptions};
pub use hosting::HostedRoom;
pub use netsim::Faults;
pub use notices::{post as post_notice, take_notice};
pub use remote_board::{BoardService, RemoteBoard};
pub use resuming::InterruptedRoom;
pub use station::{JoinPlan, StationHandle};
pub use table::SharedTable;

use std::net::SocketAddr;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("UDP port {} is in use, perhaps by another Ringout. Close that program, or choose another port.", .0.port())]
    PortInUse(SocketAddr),
    #[error(
        "Cannot listen on {0}: {1}. Choose one of this machine's addresses, and a port above 1023."
    )]
    Listen(SocketAddr, std::io::Error),
    #[error(
        "Cannot find \"{0}\". Give the address that the host's window shows, such as 192.168.1.20 or 192.168.1.20:47474."
    )]
    UnknownHost(String),
    #[error(
        "\"{0}\" is not an address: {1}. Give the one that the host's window shows, such as 192.168.1.20."
    )]
    NoAddress(String, &'static str),
    #[error("Cannot write the capture to {}: {}", .0.display(), .1)]
    Capture(std::path::PathBuf, std::io::Error),
    #[error(
        "The interrupted room's files are damaged. Open a new room; its results are under Records."
    )]
    DamagedRoom,
    #[error("Cannot look for rooms on this network ({0}). Type the host's address instead.")]
    Discovery(#[from] mdns_sd::Error),
}
