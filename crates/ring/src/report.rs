use serde::{Deserialize, Serialize};
use wire::Micros;

use crate::traffic::DropCause;
use crate::{CutCause, Epoch, Seat};

/// What a loss of 100% is in a report.
const LOSS_SCALE: f64 = 10_000.0;

/// One of a station's figures, small enough for its share of the vector.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Report {
    /// Of its hop to its successor; the loss is in hundredths of a percent.
    Hop {
        round_trip: Micros,
        least: Micros,
        loss: u16,
    },
    Sent {
        bytes_per_second: u32,
        frames_per_second: u16,
        resends: u32,
    },
    Dropped {
        cause: DropCause,
        count: u32,
    },
    /// Of a station's own loop. The admin measures it, and writes it under that station's seat.
    Loop {
        cause: CutCause,
        predecessor: Option<Seat>,
        round_trip: Micros,
        loss: u16,
    },
    /// The admin's count of laps, for dashboards that are not on the ring.
    Laps(LapFigures),
    /// Replaces `Hop` while the successor has acked no vector for ten seconds, or none at all.
    Unacknowledged,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct LapFigures {
    pub epoch: Epoch,
    pub laps: u64,
    pub per_second: f32,
    /// The mean and the longest; none if no lap was completed lately.
    pub lap_time: Option<(Micros, Micros)>,
}

pub(crate) fn scale_loss(loss: f64) -> u16 {
    (loss * LOSS_SCALE).round() as u16
}

pub(crate) fn unscale_loss(loss: u16) -> f64 {
    (f64::from(loss) / LOSS_SCALE).min(1.0)
}
