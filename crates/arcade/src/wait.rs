use std::fmt;

use ring::Name;

const NAMES_SHOWN: usize = 5;

/// For whom a room is held up, and what they lack.
#[derive(Clone, Debug, PartialEq)]
pub struct Wait {
    pub what: Awaited,
    pub names: Vec<Name>,
}

impl Wait {
    /// None if there is nobody to wait for.
    pub(crate) fn for_any(what: Awaited, names: Vec<Name>) -> Option<Self> {
        (!names.is_empty()).then_some(Self { what, names })
    }
}

impl fmt::Display for Wait {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let names: Vec<_> = self.names.iter().take(NAMES_SHOWN).map(Name::as_str).collect();
        let mut names = names.join(", ");
        if self.names.len() > NAMES_SHOWN {
            names += &format!(" and {} more", self.names.len() - NAMES_SHOWN);
        }
        match self.what {
            Awaited::Pack => write!(f, "Waiting for the pack to reach {names}."),
            Awaited::Return => write!(f, "Waiting up to two minutes for {names} to come back."),
            Awaited::Results => {
                write!(f, "Waiting up to two minutes for the results to reach {names}.")
            }
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Awaited {
    /// A round starts once they have its levels.
    Pack,
    /// They are out of reach, and are too many for a round to start by itself without them.
    Return,
    /// The room closes once they have them, or have been gone for two minutes.
    Results,
}
