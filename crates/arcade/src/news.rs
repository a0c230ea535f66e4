//! What a peer tells whoever runs it: each change once, when it happens.

use std::net::SocketAddr;

use ring::{Closed, Name};
use wire::Salt;

use crate::{ChatLine, Deed, Mode, RoundResult, SeriesSummary, Wait};

#[derive(Clone, Debug, PartialEq)]
pub enum News {
    Joined {
        name: Name,
    },
    /// Where to look for the room after a restart.
    AdminAt(SocketAddr, Salt),
    Ring {
        players: Vec<Name>,
    },
    Admin {
        name: Name,
    },
    MatchStarted {
        mode: Mode,
    },
    Boards(Vec<BoardLine>),
    DeedSent(DeedNews),
    DeedReceived(DeedNews),
    /// Told again for a round whenever a better attested result replaces a provisional one.
    MatchEnded(RoundResult),
    /// Follows a series' last result, and any of its results that is told after that.
    SeriesEnded(SeriesSummary),
    /// At the admin: the room is held up.
    Waiting(Wait),
    Chat(ChatLine),
    /// This line was not taken, since too many are waiting to be sent.
    ChatRefused(String),
    Closed(Closed),
}

#[derive(Clone, Debug, PartialEq)]
pub struct BoardLine {
    pub name: Name,
    pub score: u32,
    pub lives: i32,
    /// Counted from one.
    pub level: u32,
    pub bricks: u8,
    pub place: u8,
}

#[derive(Clone, Debug, PartialEq)]
pub struct DeedNews {
    pub from: Name,
    pub to: Name,
    /// No other deed of this sender's has it.
    pub id: u64,
    pub deed: Deed,
}
