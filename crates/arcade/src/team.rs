use serde::{Deserialize, Serialize};

use crate::Colour;

/// One side of a round that is played in teams. Its players wear its colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Team {
    Red,
    Blue,
    Green,
    Gold,
}

impl Team {
    pub const ALL: [Self; 4] = [Self::Red, Self::Blue, Self::Green, Self::Gold];

    pub fn name(self) -> &'static str {
        match self {
            Self::Red => "Red",
            Self::Blue => "Blue",
            Self::Green => "Green",
            Self::Gold => "Gold",
        }
    }

    pub fn colour(self) -> Colour {
        Colour(match self {
            Self::Red => 1,
            Self::Blue => 6,
            Self::Green => 3,
            Self::Gold => 2,
        })
    }
}
