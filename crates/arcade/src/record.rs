//! A station's state, as records that each fit the 12 bytes which a full room leaves it.
//! An entry's state is the round's tag, then as many records as fit.

use board::tuning::{HEIGHT, WIDTH};
use board::{BallTag, Feats, Vec2, vec2};
use serde::{Deserialize, Serialize};

use crate::digest::Digest;
use crate::{Act, Progress, Reaction};

pub(crate) const MOST_OWNERS: usize = 8;
/// Cells travel half a row at a time.
pub(crate) const STRIP: usize = board::COLUMNS / 2;
pub(crate) const STRIPS: usize = board::ROWS * 2;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Record {
    Lobby(LobbyState),
    Motion {
        paddle: Point,
        balls: Vec<Point>,
    },
    Tally {
        score: u32,
        progress: Progress,
    },
    Counters(Counters),
    Cells {
        strip: u8,
        codes: [u8; STRIP],
    },
    Act {
        count: u8,
        act: Act,
    },
    /// "This shared ball is on my board."
    Holding(BallTag),
    /// Of the log of results that this station holds.
    Results(Digest),
    Reaction {
        count: u8,
        reaction: Reaction,
    },
    Feats(Feats),
    /// The numbers of the shared balls, in the order of the motion's.
    Owners(Vec<u8>),
    Course(Course),
    /// Of a board that has stopped.
    FinalFeats(Feats),
}

/// A record replaces the last of its kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum RecordKind {
    Lobby,
    Results,
    Tally,
    Counters,
    Act,
    Motion,
    Reaction,
    Feats,
    Owners,
    Course,
    Holding(u8),
    Cells(u8),
}

impl Record {
    pub fn kind(&self) -> RecordKind {
        match *self {
            Self::Lobby(_) => RecordKind::Lobby,
            Self::Results(_) => RecordKind::Results,
            Self::Tally { .. } => RecordKind::Tally,
            Self::Counters(_) => RecordKind::Counters,
            Self::Act { .. } => RecordKind::Act,
            Self::Reaction { .. } => RecordKind::Reaction,
            Self::Feats(_) | Self::FinalFeats(_) => RecordKind::Feats,
            Self::Owners(_) => RecordKind::Owners,
            Self::Course(_) => RecordKind::Course,
            Self::Motion { .. } => RecordKind::Motion,
            Self::Holding(ball) => RecordKind::Holding(ball.number),
            Self::Cells { strip, .. } => RecordKind::Cells(strip),
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct LobbyState {
    pub ready: bool,
    pub is_bot: bool,
    /// It holds the present admin's room, having nothing more to offer it.
    pub is_in_step: bool,
    /// The start of the hash of the room's pack, once it is here.
    pub pack: Option<[u8; 4]>,
    pub pack_percent: u8,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Counters {
    pub level: u16,
    pub lives: i8,
    pub bricks: u8,
    pub incoming: u8,
    pub has_token: bool,
    pub is_helped: bool,
}

/// From which a reader, who has the round's levels, knows a board's scenery and where its groups are.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Course {
    /// Its place among the round's levels.
    pub level: u8,
    pub millis_travelled: u32,
}

/// Two lengths of twelve bits each: a position, or a paddle's centre and width.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Point([u8; 3]);

const STEPS: Vec2 = vec2(4095.0 / WIDTH, 4095.0 / (HEIGHT + 20.0));

impl From<Vec2> for Point {
    fn from(point: Vec2) -> Self {
        let steps = (point * STEPS).round().clamp(Vec2::ZERO, Vec2::splat(4095.0)).as_uvec2();
        let [_, bytes @ ..] = (steps.x << 12 | steps.y).to_be_bytes();
        Self(bytes)
    }
}

impl From<Point> for Vec2 {
    fn from(Point([high, middle, low]): Point) -> Self {
        let bits = u32::from_be_bytes([0, high, middle, low]);
        vec2((bits >> 12) as f32, (bits & 0xfff) as f32) / STEPS
    }
}

/// The round's tag and the records of an entry, up to the first that cannot be read.
pub(crate) fn read(state: &[u8]) -> Option<(u8, impl Iterator<Item = Record>)> {
    let (&tag, mut rest) = state.split_first()?;
    let records = std::iter::from_fn(move || {
        let (record, after) = postcard::take_from_bytes(rest).ok()?;
        rest = after;
        Some(record)
    });
    Some((tag, records))
}

/// One state with the newest record of each kind in `states`, which are oldest first.
pub(crate) fn merge(states: &[&[u8]]) -> Vec<u8> {
    let Some(&newest_tag) = states.last().and_then(|state| state.first()) else {
        return Vec::new();
    };
    let (mut merged, mut kinds) = (vec![newest_tag], Vec::new());
    for state in states.iter().rev() {
        let Some((&tag, mut rest)) = state.split_first() else { continue };
        while let Ok((record, after)) = postcard::take_from_bytes::<Record>(rest) {
            let kind = record.kind();
            let outlives_a_round =
                matches!(kind, RecordKind::Lobby | RecordKind::Results | RecordKind::Reaction);
            if !kinds.contains(&kind) && (tag == newest_tag || outlives_a_round) {
                kinds.push(kind);
                merged.extend(&rest[..rest.len() - after.len()]);
            }
            rest = after;
        }
    }
    merged
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn merged_states_keep_the_newest_of_each_kind_and_nothing_of_an_earlier_round() {
        let state = |tag, records: &[Record]| {
            Vec::from_iter([tag].into_iter().chain(records.iter().flat_map(wire::encode)))
        };
        let cells = |strip, code| Record::Cells { strip, codes: [code; STRIP] };
        let lobby = Record::Lobby(LobbyState { ready: true, ..LobbyState::default() });
        let merged = merge(&[
            &state(1, &[lobby.clone(), cells(0, 9)]),
            &state(2, &[cells(1, 9), cells(2, 9)]),
            &state(2, &[cells(1, 0)]),
        ]);
        assert_eq!(merged, state(2, &[cells(1, 0), cells(2, 9), lobby]));
    }

    #[test]
    fn every_record_fits_a_full_rooms_share() {
        let point = Point::from(Vec2::MAX);
        let score = (1 << 28) - 1;
        let records = [
            Record::Lobby(LobbyState { pack: Some([0; 4]), ..LobbyState::default() }),
            Record::Motion { paddle: point, balls: vec![point; 2] },
            Record::Tally { score, progress: Progress::Out { at_millis: 3_600_000, by: 63 } },
            Record::Tally { score, progress: Progress::Stopped { cleared: u16::MAX, lives: -128 } },
            Record::Counters(Counters { level: u16::MAX, ..Counters::default() }),
            Record::Feats(Feats { bricks: u16::MAX, ..Feats::default() }),
            Record::Owners(vec![63; MOST_OWNERS]),
            Record::Course(Course { level: u8::MAX, millis_travelled: u32::MAX }),
            Record::Act {
                count: 255,
                act: Act::Sent { to: 63, deed: crate::Deed::Token { fuse: u16::MAX } },
            },
            Record::Cells { strip: 35, codes: [255; STRIP] },
            Record::Holding(BallTag { number: 63, generation: u16::MAX }),
        ];
        for record in records {
            assert!(wire::encode(&record).len() < 12, "{record:?}");
        }
    }

    #[test]
    fn a_point_is_exact_to_a_tenth_of_a_unit() {
        let point = vec2(123.4, 517.8);
        assert!(Vec2::from(Point::from(point)).distance(point) < 0.1);
    }
}
