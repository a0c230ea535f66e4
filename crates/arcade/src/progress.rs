use serde::{Deserialize, Serialize};

/// How a player stands in a round. Times are by the match clock.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Progress {
    Playing {
        cleared: u16,
    },
    /// By the end of the round.
    Stopped {
        cleared: u16,
        lives: i8,
    },
    Won {
        at_millis: u32,
    },
    /// `by` is the number of whoever sent the last row that landed or the last token, or else the player's own.
    Out {
        at_millis: u32,
        by: u8,
    },
}

impl Progress {
    pub fn is_final(self) -> bool {
        !matches!(self, Self::Playing { .. })
    }

    /// The bricks of a game that was neither won nor lost.
    pub fn cleared(self) -> u16 {
        match self {
            Self::Playing { cleared } | Self::Stopped { cleared, .. } => cleared,
            Self::Won { .. } | Self::Out { .. } => 0,
        }
    }

    /// Won or out: its player is a ghost now.
    pub fn is_decided(self) -> bool {
        matches!(self, Self::Won { .. } | Self::Out { .. })
    }

    pub fn is_out(self) -> bool {
        matches!(self, Self::Out { .. })
    }
}
