//! What every Ringout datagram has in common, and the tools to deliver one reliably.
//! `protocol.md` gives the bytes.

mod allowance;
mod closed;
mod code;
mod cookie;
mod decode_error;
mod encrypted;
mod envelope;
pub mod handshake;
mod key;
mod node;
mod outbox;
mod replay;
mod rtt;
mod rules_version;
mod target;
mod time;

pub use allowance::Allowance;
pub use closed::Closed;
pub use code::{BadCode, RoomCode};
pub use cookie::Cookie;
pub use decode_error::DecodeError;
pub use encrypted::Encrypted;
pub use envelope::{Envelope, MAX_FRAME, OVERHEAD, VERSION, decode, decode_start, encode, seal};
pub use key::{Entropy, RoomKey, RunId, Salt, digest};
pub use node::Node;
pub use outbox::{Counter, Due, Header, Outbox, Retry};
pub use replay::ReplayGuard;
pub use rtt::RoundTrip;
pub use rules_version::RulesVersion;
pub use target::{BOARD_PORT, ROOM_PORT, Target, page_link, shortest_form};
pub use time::{Instant, Micros, earliest};
