//! The station vector: the token, and all that rides on it.

use serde::{Deserialize, Serialize};
use wire::{MAX_FRAME, Micros, OVERHEAD};

use crate::report::Report;
use crate::{Epoch, Lap, Seat};

pub const MAX_SCENE: usize = 15;
/// What the fields before the notes can take, the scene aside.
const MAX_HEADER: usize = 42;
/// The bytes that all entries share.
pub const CAPACITY: usize = MAX_FRAME - OVERHEAD - MAX_HEADER - MAX_SCENE;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Vector {
    pub epoch: Epoch,
    pub lap: Lap,
    /// How often this hop has sent it before.
    pub attempt: u8,
    /// When to expect the next lap.
    pub period: Micros,
    /// How long the last lap took.
    pub lap_time: Micros,
    /// Which allotment of seats the notes refer to.
    pub seating: u32,
    /// The bytes that each station's entry may take.
    pub share: u16,
    pub route: Route,
    pub scene: Vec<u8>,
    /// A station's entry is the notes that bear its seat.
    pub notes: Vec<Note>,
}

/// Which kind of loop a vector is on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Route {
    Ring,
    /// The ring, as the lab has changed it.
    Lab(LabStyle),
    /// From the admin to a station that has a loop of its own. `losses` changes with each lost lap.
    Out {
        losses: u8,
    },
    /// And from there back to the admin. A station whose roster is out of date has not read it.
    Back {
        was_read: bool,
    },
}

impl Route {
    pub(crate) fn of_ring(style: LabStyle) -> Self {
        if style == LabStyle::default() { Self::Ring } else { Self::Lab(style) }
    }

    pub fn is_ring(self) -> bool {
        matches!(self, Self::Ring | Self::Lab(_))
    }
}

/// How the lab has changed the ring. The default is the real thing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct LabStyle {
    /// No hop acks, resends or probes: every loss costs a three-phase repair.
    pub classic: bool,
    /// Each station holds the vector until the admin says "step".
    pub frozen: bool,
    /// Each station holds the vector for this many milliseconds.
    pub dwell_ms: u16,
}

impl LabStyle {
    pub fn dwell(self) -> std::time::Duration {
        std::time::Duration::from_millis(self.dwell_ms.into())
    }

    /// Whether the vector is slow enough for each station to tell the admin that it has it.
    pub fn is_tracked(self) -> bool {
        self.frozen || self.dwell_ms > 0
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Note {
    pub seat: Seat,
    pub content: NoteContent,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum NoteContent {
    /// For everyone; the newest wins.
    State(Vec<u8>),
    /// A stretch of the byte stream of events for one recipient.
    Letter {
        to: Seat,
        offset: u64,
        bytes: Vec<u8>,
    },
    /// What the recipient leaves in place of a letter: how much of the stream it has.
    Receipt {
        to: Seat,
        offset: u64,
    },
    Report(Report),
    /// For the admin: the seats whose state this station wants first, when not all fit a frame.
    Focus(Vec<Seat>),
}

impl Note {
    pub fn size(&self) -> usize {
        postcard::serialized_size(self).unwrap_or(CAPACITY)
    }

    /// How many bytes could be added to this empty note within `budget`.
    pub(crate) fn room_within(&self, budget: usize) -> usize {
        let room = budget.saturating_sub(self.size());
        // From 128 bytes on, their count takes a second byte.
        if room < 128 { room } else { room - 1 }
    }
}

impl Vector {
    pub fn style(&self) -> LabStyle {
        match self.route {
            Route::Lab(style) => style,
            _ => LabStyle::default(),
        }
    }

    /// The bytes that notes can still take, in a vector whose header will not change.
    pub(crate) fn room_in_frame(&self) -> usize {
        // The count of notes may come to take a second byte.
        MAX_FRAME.saturating_sub(OVERHEAD + wire::encode(self).len() + 1)
    }

    pub(crate) fn load(&self) -> usize {
        self.notes.iter().map(Note::size).sum()
    }

    /// Whether it is sure to fit a frame, whatever becomes of its header.
    pub(crate) fn is_within_limits(&self) -> bool {
        self.scene.len() <= MAX_SCENE && (!self.route.is_ring() || self.load() <= CAPACITY)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::roster::{MAX_HOSTS, MAX_PLAYERS};

    #[test]
    fn the_largest_vector_fits_a_frame_and_a_full_room_gets_15_bytes_each() {
        assert!(CAPACITY / usize::from(MAX_PLAYERS + MAX_HOSTS) >= 15);
        let note = |bytes| Note { seat: Seat(0), content: NoteContent::State(vec![0; bytes]) };
        let vector = Vector {
            epoch: Epoch { term: u16::MAX, admin: Seat(u8::MAX), counter: u32::MAX },
            lap: Lap(u32::MAX),
            attempt: u8::MAX,
            period: Micros(u32::MAX),
            lap_time: Micros(u32::MAX),
            seating: u32::MAX,
            share: u16::MAX,
            route: Route::Lab(LabStyle { dwell_ms: u16::MAX, ..LabStyle::default() }),
            scene: vec![0; MAX_SCENE],
            notes: vec![note(0); CAPACITY / 3],
        };
        assert_eq!(vector.load(), CAPACITY / 3 * 3);
        assert!(wire::encode(&vector).len() + OVERHEAD + CAPACITY % 3 <= MAX_FRAME);
        for budget in 3..CAPACITY {
            assert!(note(note(0).room_within(budget)).size() <= budget, "{budget}");
        }
    }
}
