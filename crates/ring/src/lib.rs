//! The token ring of `protocol.md`. Datagrams and time go in; datagrams, events and the next
//! deadline come out. What the vector carries is opaque here: see [`Payload`].

mod admin;
mod bounded;
mod bulk;
mod cut;
mod deliveries;
mod duty;
mod follower;
pub mod frame;
pub mod health;
mod hop;
mod hop_meter;
mod ids;
mod interface;
mod mail;
mod moderation;
mod name;
mod payload;
mod port;
mod register_map;
mod report;
mod reporting;
mod ring;
mod roster;
mod slot;
mod station;
pub mod timers;
mod traffic;
mod upload;
pub mod vector;

pub use admin::LabAction;
pub use bulk::{MAX_DOCUMENT, MAX_UPLOAD};
pub use cut::{CutCause, CutReason};
pub use ids::{Contact, Epoch, Identity, Lap, Role, Seat, Token};
pub use interface::{Access, Credentials, RingEvent, RingStatus, SavedRing, TokenProvider};
pub use mail::{MailboxFull, PrivateBytes};
pub use moderation::{Dismissal, Moderation};
pub use name::Name;
pub use payload::Payload;
pub use ring::Ring;
pub use roster::{MAX_PLAYERS, MAX_SPECTATORS, Member, Roster};
pub use slot::Slot;
pub use station::MAX_FOCUS;
pub use wire::Closed;
