//! The events of the game: each reaches its one recipient exactly once.

use board::{Checkpoint, Crossing, Feats};
use miniz_oxide::deflate::compress_to_vec;
use miniz_oxide::inflate::decompress_to_vec_with_limit;
use ring::{Identity, MailboxFull, Name, PrivateBytes, Ring};
use serde::{Deserialize, Serialize};

use crate::digest::Digest;
use crate::room::RoundId;
use crate::{Colour, Conduct, Deed, HostPass, Progress};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) enum Message {
    ForPlayer(RoundId, ForPlayer),
    /// A [`ForAdmin`], which may hold names and chat.
    ForAdmin(PrivateBytes),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) enum ForPlayer {
    Deed {
        id: u64,
        deed: Deed,
        /// When it was earned by the match clock, in ms, if it has waited out its warning for this player.
        overdue_since: Option<u32>,
    },
    Ball(Crossing),
    /// Where a restarted player's board stood, if anyone saw it.
    Board(Option<DeflatedBoard>),
}

/// A board as the others last saw it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct SeenBoard {
    /// Its tick is the match clock at that time.
    pub checkpoint: Checkpoint,
    pub progress: Progress,
    /// How many rows were on their way, and who attacked last, if that was seen.
    pub incoming: u8,
    pub attacker: Option<u8>,
    pub feats: Feats,
}

/// A [`SeenBoard`] takes a kilobyte, and in a full room the admin sends a dozen bytes a lap.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct DeflatedBoard(Vec<u8>);

impl DeflatedBoard {
    const MAX_INFLATED: usize = 16 * 1024;

    pub fn of(board: &SeenBoard) -> Self {
        Self(compress_to_vec(&wire::encode(board), 6))
    }

    pub fn inflate(&self) -> Option<Box<SeenBoard>> {
        let bytes = decompress_to_vec_with_limit(&self.0, Self::MAX_INFLATED).ok()?;
        wire::decode(&bytes).ok()
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) enum ForAdmin {
    /// With the line's id.
    Say(u64, String),
    Wear(Colour),
    Rename(Name),
    ShowPass(HostPass),
    Conduct(Conduct),
    WantBoard(RoundId),
    /// For the result of the round with this number that has this digest.
    Vote(u32, Digest),
}

/// Sends an event. One that cannot be queued has a recipient who is gone, and every kind of event
/// is either repeated when the admin changes or is of no use to anyone else.
pub(crate) fn tell(ring: &mut Ring, to: Identity, message: &Message) -> Result<(), MailboxFull> {
    ring.send(to, wire::encode(message))
}

pub(crate) fn tell_admin(ring: &mut Ring, message: ForAdmin) -> Result<(), MailboxFull> {
    let admin = ring.roster().admin().ok_or(MailboxFull)?.identity;
    let private = ring.encrypt(&wire::encode(&message)).ok_or(MailboxFull)?;
    tell(ring, admin, &Message::ForAdmin(private))
}
