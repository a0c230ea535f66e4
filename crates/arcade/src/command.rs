use std::sync::Arc;

use board::Handicap;
use ring::{Identity, LabAction, Name};
use serde::{Deserialize, Serialize};

use crate::{Aim, Colour, CompressedPack, Reaction, RoomSettings, RoundResult};

/// What a window or a terminal asks of its peer.
#[derive(Clone, Debug, PartialEq)]
pub enum PeerCommand {
    Ready(bool),
    Say(String),
    React(Reaction),
    Wear(Colour),
    /// During a round, it takes effect at the end.
    Rename(Name),
    Aim(Aim),
    /// Results of this room that an earlier run of this player had stored.
    Recall(Vec<RoundResult>),
    /// The players whose boards this window shows large. Their news comes first on a crowded link.
    Focus(Vec<Identity>),
    /// An admin hands the room on first.
    Leave,
    /// Makes this player the room's conductor, if the host has issued that pass.
    ShowPass(HostPass),
    /// Ignored unless this node is the admin or the conductor.
    Conduct(Conduct),
    /// Ignored unless this node is the admin.
    Host(HostCommand),
}

#[derive(Clone, Debug, PartialEq)]
pub enum HostCommand {
    /// With every linked player, ready or not, once all have the pack.
    Start,
    /// A start that is waiting for the pack goes ahead with those who have it.
    StartAnyway,
    /// Between rounds, it keeps the next from starting by itself.
    Pause,
    Resume,
    /// Ends the round now, and ranks the players as they stand. It calls off a start that is waiting.
    End,
    Close,
    Kick(Identity),
    Ban(Identity),
    Lock(bool),
    /// As soon as that station has joined and holds the room, if that is within 20 s.
    HandOver(Identity),
    /// From the next round on.
    Configure(RoomSettings),
    /// Not during a round.
    UsePack(Arc<CompressedPack>),
    /// Moves a player to this place in the seating order, counted from zero.
    Seat {
        player: Identity,
        place: usize,
    },
    ShuffleSeating,
    /// The first player to show it becomes the conductor.
    IssuePass(HostPass),
    SetHandicap(Identity, Handicap),
    Lab(LabAction),
}

/// What a host can do from their own game's window.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Conduct {
    Start,
    Pause,
    Resume,
}

impl From<Conduct> for HostCommand {
    fn from(conduct: Conduct) -> Self {
        match conduct {
            Conduct::Start => Self::Start,
            Conduct::Pause => Self::Pause,
            Conduct::Resume => Self::Resume,
        }
    }
}

/// A random secret that a host's window gives to the game's window that it opens. It works once.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct HostPass(pub [u8; 16]);
