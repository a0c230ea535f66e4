//! The part of a board's state that only the modes of a room use.

use glam::Vec2;
use serde::{Deserialize, Serialize};

use crate::Tick;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct PartyState {
    /// Once the board is a ghost's: how its own game ended.
    pub ghost: Option<Fate>,
    /// Bricks towards a ghost's next deed, or towards passing a token.
    pub bank: u8,
    pub token: Option<HeldToken>,
    /// Counted from zero.
    pub stage: u8,
    /// See [`HelpRules`](crate::HelpRules).
    pub help_steps: u8,
    pub net_until: Tick,
    pub(crate) next_drop: Tick,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Fate {
    Finished,
    Out,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct HeldToken {
    pub position: Vec2,
    pub(crate) velocity: Vec2,
    pub(crate) since: Tick,
    /// Others that wait behind it.
    pub(crate) waiting: u8,
}

/// What took a life.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Loss {
    Ball,
    Crushed,
    Token,
    /// See [`Input::MissedFuse`](crate::Input::MissedFuse).
    MissedFuse,
    Restart,
}
