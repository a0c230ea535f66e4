//! The reports that stations put on the vector: making this station's, and what the ring itself
//! needs of the others'.

use std::collections::BTreeMap;
use std::time::Duration;

use wire::{Instant, RunId};

use crate::hop_meter::{HopFigures, HopMeter};
use crate::report::{Report, scale_loss, unscale_loss};
use crate::timers;
use crate::traffic::{DropCause, Traffic};

/// A full room has no space for a report and anything else, so reports skip laps.
const LAPS_BETWEEN_REPORTS: u64 = 4;

/// Makes this station's reports, each kind in its turn.
pub(crate) struct ReportMaker {
    last_at: Instant,
    last_lap: u64,
    made: usize,
    /// The totals at the last report of traffic.
    traffic_reported: (Instant, Traffic),
}

impl ReportMaker {
    pub fn new(now: Instant) -> Self {
        Self { last_at: now, last_lap: 0, made: 0, traffic_reported: (now, Traffic::default()) }
    }

    /// The next report, if it is time for one. `laps` is how often the vector has been here.
    /// Only a station on the ring has a hop, and so a `meter`.
    pub fn take_due(
        &mut self,
        now: Instant,
        laps: u64,
        meter: Option<&HopMeter>,
        traffic: &Traffic,
    ) -> Option<Report> {
        let waited = now - self.last_at;
        let is_ring_slow = waited >= timers::REPORT * LAPS_BETWEEN_REPORTS as u32;
        let laps_between = if is_ring_slow { 2 } else { LAPS_BETWEEN_REPORTS };
        if waited < timers::REPORT || laps - self.last_lap < laps_between {
            return None;
        }
        self.last_at = now;
        self.last_lap = laps;
        self.made += 1;
        match self.made % 4 {
            0 => self.drop_report(traffic),
            2 => Some(self.traffic_report(now, traffic)),
            _ => {
                let Some(HopFigures { round_trip, least, loss }) = meter?.read(now) else {
                    return Some(Report::Unacknowledged);
                };
                Some(Report::Hop {
                    round_trip: round_trip.into(),
                    least: least.into(),
                    loss: scale_loss(loss),
                })
            }
        }
    }

    fn traffic_report(&mut self, now: Instant, traffic: &Traffic) -> Report {
        let (at, before) = std::mem::replace(&mut self.traffic_reported, (now, *traffic));
        let rate = |count: u64| count as f64 / (now - at).as_secs_f64();
        Report::Sent {
            bytes_per_second: rate(traffic.bytes_sent - before.bytes_sent) as u32,
            frames_per_second: rate(traffic.frames_sent - before.frames_sent) as u16,
            resends: traffic.resends.min(1 << 27) as u32,
        }
    }

    /// The causes that have struck take turns.
    fn drop_report(&self, traffic: &Traffic) -> Option<Report> {
        let struck: Vec<_> =
            DropCause::ALL.into_iter().filter(|&cause| traffic.dropped(cause) > 0).collect();
        let cause = *struck.get((self.made / 4).checked_rem(struck.len())?)?;
        Some(Report::Dropped {
            cause,
            count: traffic.dropped(cause).try_into().unwrap_or(u32::MAX),
        })
    }
}

/// What each station on the ring last said of its hop. From it an admin knows how late a lap may be,
/// and who holds the others up.
#[derive(Default)]
pub(crate) struct HopReports(BTreeMap<RunId, HopFigures>);

impl HopReports {
    pub fn take_report(&mut self, from: RunId, report: Report) {
        if let Report::Hop { round_trip, least, loss } = report {
            let (round_trip, least) = (round_trip.get(), least.get());
            self.0.insert(from, HopFigures { round_trip, least, loss: unscale_loss(loss) });
        }
    }

    pub fn of(&self, run: RunId) -> Option<HopFigures> {
        self.0.get(&run).copied()
    }

    pub fn keep(&mut self, keep: impl Fn(RunId) -> bool) {
        self.0.retain(|&run, _| keep(run));
    }

    pub fn slowest(&self) -> Duration {
        self.0.values().map(|hop| hop.round_trip).max().unwrap_or_default()
    }
}
