//! What players do that the whole room is shown. It travels as state, which costs next to nothing
//! and decides nothing: of two in one lap, only the second is seen.

use std::collections::{BTreeMap, VecDeque};

use ring::Identity;
use serde::{Deserialize, Serialize};
use wire::Instant;

use crate::Deed;
use crate::timers::SHOWN_FOR;

const MOST_KEPT: usize = 64;

/// Players are named by their numbers in the round.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Act {
    Sent {
        to: u8,
        deed: Deed,
    },
    /// It has returned a shared ball of another's.
    Saved {
        owner: u8,
    },
    Dropped {
        owner: u8,
    },
    /// A token has blown up on its board.
    Burned,
    /// On its last life, it has returned a ball with the very end of the paddle.
    NarrowReturn,
    /// It has passed a token as the fuse ran out.
    NarrowPass {
        to: u8,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Reaction {
    Applause,
    Laughter,
    Shock,
    Love,
}

impl Reaction {
    pub const ALL: [Self; 4] = [Self::Applause, Self::Laughter, Self::Shock, Self::Love];

    pub fn emoji(self) -> &'static str {
        match self {
            Self::Applause => "👏",
            Self::Laughter => "😂",
            Self::Shock => "😱",
            Self::Love => "💖",
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Applause => "Applaud",
            Self::Laughter => "Laugh",
            Self::Shock => "Gasp",
            Self::Love => "Send love",
        }
    }
}

/// The newest thing that this station has to show, with a count that tells it from the last.
pub(crate) struct Showing<T> {
    count: u8,
    newest: Option<(T, Instant)>,
}

impl<T> Default for Showing<T> {
    fn default() -> Self {
        Self { count: 0, newest: None }
    }
}

impl<T: Copy> Showing<T> {
    /// Returns its count.
    pub fn show(&mut self, now: Instant, thing: T) -> u8 {
        self.count = self.count.wrapping_add(1);
        self.newest = Some((thing, now));
        self.count
    }

    pub fn shown_at(&self) -> Option<Instant> {
        self.newest.map(|(_, at)| at)
    }

    pub fn fresh(&self, now: Instant) -> Option<(u8, T)> {
        let (thing, at) = self.newest?;
        (now - at < SHOWN_FOR).then_some((self.count, thing))
    }
}

/// What every station has shown of late.
pub(crate) struct SeenLog<T> {
    counts: BTreeMap<Identity, u8>,
    newest_first: VecDeque<Seen<T>>,
}

#[derive(Clone, Copy, Debug)]
pub struct Seen<T> {
    /// One more than that of the one before.
    pub serial: u64,
    pub by: Identity,
    pub what: T,
    pub at: Instant,
}

impl<T> Default for SeenLog<T> {
    fn default() -> Self {
        Self { counts: BTreeMap::new(), newest_first: VecDeque::new() }
    }
}

impl<T> SeenLog<T> {
    /// The same thing is read on many laps, and noted once.
    pub fn note(&mut self, now: Instant, by: Identity, count: u8, what: T) {
        if self.counts.insert(by, count) == Some(count) {
            return;
        }
        let serial = self.newest_first.front().map_or(1, |last| last.serial + 1);
        self.newest_first.truncate(MOST_KEPT - 1);
        self.newest_first.push_front(Seen { serial, by, what, at: now });
    }

    pub fn keep_stations(&mut self, keep: impl Fn(Identity) -> bool) {
        self.counts.retain(|&station, _| keep(station));
    }

    pub fn newest_first(&self) -> impl Iterator<Item = &Seen<T>> {
        self.newest_first.iter()
    }
}
