//! Everything that Ringout reads from disk or leaves there. `docs/files.md` gives the formats.
//!
//! Each score, save and replay is a file of its own, written whole or not at all, so two copies of
//! the game cannot lose each other's, and one damaged file costs only itself.

mod bests;
mod cells;
pub mod export;
mod files;
mod locked_file;
mod open_rooms;
pub mod pack_rewrite;
pub mod packs;
mod profile;
mod replays;
mod retry_queue;
mod saves;
mod scores;
mod seats;
mod series;
mod settings;
mod tickets;
mod typed_path;
mod window_sizes;

pub use files::{Error, Problem, numbered_names, write_atomically};
pub use open_rooms::{AbandonedRoom, RoomFolder};
pub use profile::{Listing, Profile};
pub use replays::ReplayFile;
pub use retry_queue::{RETRY_INTERVAL, RetryQueue};
pub use saves::read_save;
pub use seats::{LastAdmin, SeatRequest, StoredSeat};
pub use tickets::SeatTicket;
pub use typed_path::{typed_path, with_home};
pub use window_sizes::WindowSize;
