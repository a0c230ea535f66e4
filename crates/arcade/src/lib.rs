//! The game that the ring carries. [`Peer`] is one whole participant: a station, a player's side
//! of the match, and the referee, who wakes if this node is the admin.

mod command;
mod knowledge;
mod message;
mod miniature;
mod news;
mod offer;
mod packs;
mod parcel;
mod peer;
mod player;
mod record;
mod referee;
mod results;
mod room;
mod saved;
mod scene;
mod series;
mod standings;
mod view;
mod wait;

pub use command::{Command, HostCommand};
pub use miniature::{Miniature, Progress};
pub use news::{BoardLine, News};
pub use parcel::Parcel;
pub use peer::Peer;
pub use player::Aim;
pub use results::{RoundResult, Standing, keep_best};
pub use room::{COLOURS, ChatLine, Colour, MAX_CHAT_CHARS, Settings, StartRule};
pub use saved::{RoomSummary, SavedRoom};
pub use scene::Stage;
pub use view::{AttackView, BoardView, PlayerView, RoomView, RoundView};
pub use wait::{Awaited, Wait};
