//! The modes of a room. Each is one module that answers every question about it, and nothing
//! outside this folder asks which mode is being played.

mod coop;
mod hot_token;
mod race;
mod rules;
mod survival;
mod versus;

use serde::{Deserialize, Serialize};

pub use self::rules::{Contestant, Figure, Merit, ModeRules, TeamRanking};

macro_rules! modes {
    ($($variant:ident $id:literal $rules:path;)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
        pub enum Mode { $(#[serde(rename = $id)] $variant),* }

        impl Mode {
            pub const ALL: [Self; [$($id),*].len()] = [$(Self::$variant),*];

            /// Its name on the command line, in events and in stored files.
            pub fn id(self) -> &'static str {
                match self { $(Self::$variant => $id),* }
            }

            pub fn rules(self) -> &'static dyn ModeRules {
                match self { $(Self::$variant => &$rules),* }
            }
        }
    };
}

modes! {
    Race "race" race::Race;
    Versus "versus" versus::Versus;
    Coop "coop" coop::Coop;
    HotToken "hot-token" hot_token::HotToken;
}

/// About twenty minutes. The simplest comes first, and each comes once before any comes again.
pub const EVENING: [Mode; 7] = [
    Mode::Race,
    Mode::HotToken,
    Mode::Coop,
    Mode::Versus,
    Mode::Race,
    Mode::Versus,
    Mode::HotToken,
];

impl Mode {
    pub fn from_id(id: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|mode| mode.id() == id)
    }

    pub fn name(self) -> &'static str {
        self.rules().name()
    }
}
