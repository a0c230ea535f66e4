use std::fmt;

use serde::{Deserialize, Serialize};

/// What two programs must have in common, beside the protocol, to play one game. The later is the greater.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct RulesVersion {
    /// Of the board's rules.
    #[serde(with = "postcard::fixint::be")]
    pub rules: u16,
    /// How many kinds of brick, bonus, force and mode it knows.
    #[serde(with = "postcard::fixint::be")]
    pub content: u16,
}

impl fmt::Display for RulesVersion {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}.{}", self.rules, self.content)
    }
}
