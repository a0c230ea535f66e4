//! Why a link ended, for programs.

use ring::Closed;

use crate::Fallible;

pub fn reason(why: Closed) -> &'static str {
    match why {
        Closed::Left => "left",
        Closed::RoomClosed => "room_closed",
        Closed::Kicked => "kicked",
        Closed::Superseded => "superseded",
        Closed::Banned => "banned",
        Closed::WrongCode | Closed::NeedsCode => "wrong_code",
        Closed::Full => "full",
        Closed::Locked => "locked",
        Closed::Version(_) | Closed::OtherRules { .. } => "version",
        Closed::Unreachable => "unreachable",
    }
}

/// An orderly end is a success; any other is a failure with these words.
pub fn outcome(why: Closed, words: impl FnOnce() -> String) -> Fallible {
    if why.is_orderly() { Ok(()) } else { Err(words().into()) }
}
