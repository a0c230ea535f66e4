use wire::{Closed, Target};

use crate::MAX_WATCHERS;

/// [`Closed::explain`], for a link to a board.
pub fn explain(why: Closed, target: &Target) -> String {
    match why {
        Closed::Left => "You left the board.".into(),
        Closed::RoomClosed => "The board's server has closed.".into(),
        Closed::Full => format!(
            "The paddle is taken, or {} are watching already. A dropped player's paddle is kept for 30 s.",
            MAX_WATCHERS
        ),
        _ => why.explain(target),
    }
}
