use std::fmt;
use std::time::Duration;

use super::StationFigures;
use crate::CutCause;

const NOTICEABLE_LOSS: f64 = 0.1;
const NOTICEABLE_ROUND_TRIP: Duration = Duration::from_millis(60);

/// What a player is told of their own link.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LinkTrouble {
    DropsOut,
    Lossy { percent: u8 },
    Slow { millis: u32 },
}

impl LinkTrouble {
    pub(crate) fn of(figures: &StationFigures) -> Option<Self> {
        // A hop on the ring has two ends, and the other may be at fault.
        let (cause, _) = figures.cut?;
        let round_trip = figures.round_trip.unwrap_or_default();
        if cause == CutCause::Silent {
            Some(Self::DropsOut)
        } else if figures.loss >= NOTICEABLE_LOSS {
            Some(Self::Lossy { percent: (figures.loss * 100.0).round() as u8 })
        } else if round_trip >= NOTICEABLE_ROUND_TRIP {
            Some(Self::Slow { millis: round_trip.as_millis() as u32 })
        } else {
            None
        }
    }
}

impl fmt::Display for LinkTrouble {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::DropsOut => write!(f, "Your connection drops out"),
            Self::Lossy { percent } => write!(f, "Your connection loses {percent}%"),
            Self::Slow { millis } => write!(f, "Your connection is slow: {millis} ms"),
        }
    }
}
