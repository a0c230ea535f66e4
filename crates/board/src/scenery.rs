use serde::{Deserialize, Serialize};

/// The backdrop, the bricks' material and the music of one of the campaign's worlds. It decides nothing in a game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Scenery {
    #[default]
    Daybreak,
    Foundry,
    Wildwood,
    Gale,
    Orbit,
}

impl Scenery {
    pub const ALL: [Self; 5] =
        [Self::Daybreak, Self::Foundry, Self::Wildwood, Self::Gale, Self::Orbit];
    /// A pack that names none has each for this many levels.
    const LEVELS_EACH: usize = 8;

    pub fn name(self) -> &'static str {
        match self {
            Self::Daybreak => "Daybreak",
            Self::Foundry => "Foundry",
            Self::Wildwood => "Wildwood",
            Self::Gale => "Gale",
            Self::Orbit => "Orbit",
        }
    }

    /// For a level that names none, by its place in its pack.
    pub fn of_place(index: usize) -> Self {
        Self::ALL[index / Self::LEVELS_EACH % Self::ALL.len()]
    }

    /// A room's seeds count up, so each round has the next.
    pub fn of_round(seed: u64) -> Self {
        Self::ALL[(seed % Self::ALL.len() as u64) as usize]
    }
}
