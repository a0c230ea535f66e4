//! What the laps of one station's own loop have shown of its link.

use std::collections::VecDeque;
use std::time::Duration;

use wire::Instant;

use crate::admin::shape::SLOW_HOP;
use crate::bounded::push_bounded;
use crate::hop_meter::{HopFigures, HopMeter};
use crate::{CutCause, timers};

/// A link is fit for the ring within all three. They lie well inside what gets a station cut.
const FIT_LEAST: Duration = Duration::from_micros(800);
const FIT_MEAN: Duration = Duration::from_millis(3);
const FIT_LOSS: f64 = 0.01;
/// A link is lossy, and not now and then dark, if it loses this share of laps,
const LOSSY: f64 = 0.03;
/// on this many separate occasions within the memory of trouble.
const LOSSY_OCCASIONS: usize = 12;

#[derive(Default)]
pub(super) struct LinkRecord {
    meter: HopMeter,
    /// When the latest runs of lost laps ended.
    loss_runs: VecDeque<Instant>,
    silent_at: Option<Instant>,
    sound_since: Option<Instant>,
}

impl LinkRecord {
    /// A lap came back, after `lost` did not.
    pub fn record(&mut self, now: Instant, round_trip: Duration, lost: usize) {
        self.meter.record(now, round_trip, lost.try_into().unwrap_or(u8::MAX));
        if lost > 0 {
            push_bounded(&mut self.loss_runs, now, LOSSY_OCCASIONS);
        }
    }

    pub fn note_silence(&mut self, now: Instant) {
        self.silent_at = Some(now);
        self.restart_spell();
    }

    pub fn restart_spell(&mut self) {
        self.sound_since = None;
    }

    pub fn figures(&self, now: Instant) -> Option<HopFigures> {
        self.meter.read(now)
    }

    pub fn least_round_trip(&self, now: Instant) -> Option<Duration> {
        self.meter.least(now)
    }

    /// Since when it has been fit for the ring, as of the last [`review`](Self::review).
    pub fn sound_since(&self) -> Option<Instant> {
        self.sound_since
    }

    pub fn review(&mut self, now: Instant) {
        let is_fit = self.figures(now).is_some_and(|HopFigures { round_trip, least, loss }| {
            least < FIT_LEAST && round_trip < FIT_MEAN && loss < FIT_LOSS
        });
        self.sound_since = if is_fit { self.sound_since.or(Some(now)) } else { None };
    }

    /// The worst that is wrong with it now.
    pub fn trouble(&self, now: Instant) -> Option<CutCause> {
        let is_recent = |at: &Instant| now - *at < timers::TROUBLE_MEMORY;
        let figures = self.figures(now).unwrap_or_default();
        let occasions = self.loss_runs.iter().filter(|at| is_recent(at)).count();
        if figures.loss >= LOSSY && occasions >= LOSSY_OCCASIONS {
            Some(CutCause::Lossy)
        } else if self.silent_at.as_ref().is_some_and(is_recent) {
            Some(CutCause::Silent)
        } else if figures.least > SLOW_HOP || figures.round_trip > FIT_MEAN {
            Some(CutCause::Slow)
        } else {
            None
        }
    }
}
