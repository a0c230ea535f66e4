//! Gathers the figures that stations report on the vector, and keeps their recent history.

use std::collections::{BTreeMap, VecDeque};
use std::time::Duration;

use wire::{Instant, RunId};

use super::journal::Journal;
use crate::bounded::push_bounded;
use crate::report::{LapFigures, Report, unscale_loss};
use crate::traffic::DropCause;
use crate::{CutCause, Epoch, Member, Role, Seat, timers};

/// Two minutes of samples.
const MAX_SAMPLES: usize = 480;
/// A single report can precede the first ack of a new successor.
const MIN_UNACKNOWLEDGED_REPORTS: u8 = 3;

/// What is known of one station.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct StationFigures {
    /// Of its hop to its successor, or of its own loop.
    pub round_trip: Option<Duration>,
    /// The share of vectors lost there, over ten seconds.
    pub loss: f64,
    /// Why it has a loop of its own, and where the hop began if a hop was at fault.
    pub cut: Option<(CutCause, Option<Seat>)>,
    pub bytes_per_second: u32,
    pub frames_per_second: u16,
    pub resends: u32,
    pub drops: [u32; DropCause::ALL.len()],
    /// Consecutive reports that its successor acks nothing.
    unacknowledged_report_count: u8,
}

impl StationFigures {
    /// Whether its successor takes the vector without ever acking it.
    pub fn is_unacknowledged(&self) -> bool {
        self.unacknowledged_report_count >= MIN_UNACKNOWLEDGED_REPORTS
    }

    pub(super) fn clear_link_figures(&mut self) {
        (self.round_trip, self.loss, self.cut) = (None, 0.0, None);
        self.unacknowledged_report_count = 0;
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct HealthSample {
    pub at: Instant,
    /// The mean and the longest lap; none if no lap was completed.
    pub lap_time: Option<(Duration, Duration)>,
    pub laps_per_second: f64,
    /// Of the worst hop.
    pub loss: f64,
    /// Sent by all stations but the watchers.
    pub bytes_per_second: f64,
}

/// Only a [`HealthSurvey`](super::HealthSurvey) reads it: the protocol takes no decision from here.
pub(crate) struct Monitor {
    pub journal: Journal,
    /// The moment at which the admin's clock showed the journal's stamp.
    pub journal_taken_at: Instant,
    pub figures: BTreeMap<RunId, StationFigures>,
    /// Since when each member that is not linked has been so.
    pub unlinked_since: BTreeMap<RunId, Instant>,
    pub samples: VecDeque<HealthSample>,
    pub laps: u64,
    pub epoch: Option<Epoch>,
    sampling: SampleInProgress,
    /// The admin's own count, at a dashboard that sees no lap of the players'.
    told: Option<LapFigures>,
}

/// The laps since the last sample.
#[derive(Default)]
struct SampleInProgress {
    began: Instant,
    laps: u32,
    timed: u32,
    total: Duration,
    longest: Duration,
}

impl Monitor {
    pub fn new(now: Instant) -> Self {
        Self {
            journal: Journal::default(),
            journal_taken_at: Instant::START,
            figures: BTreeMap::new(),
            unlinked_since: BTreeMap::new(),
            samples: VecDeque::new(),
            laps: 0,
            epoch: None,
            told: None,
            sampling: SampleInProgress { began: now, ..SampleInProgress::default() },
        }
    }

    pub fn count_lap(&mut self, epoch: Epoch, lap_time: Duration) {
        self.told = None;
        self.laps += 1;
        self.epoch = Some(epoch);
        self.sampling.laps += 1;
        self.sampling.timed += u32::from(!lap_time.is_zero());
        self.sampling.total += lap_time;
        self.sampling.longest = self.sampling.longest.max(lap_time);
    }

    pub fn take_journal(&mut self, now: Instant, journal: Journal) {
        (self.journal, self.journal_taken_at) = (journal, now);
    }

    /// For a new admin, whose clock is not its predecessor's.
    pub fn begin_journal(&mut self) {
        self.take_journal(Instant::START, Journal::default());
        self.told = None;
    }

    pub fn keep_figures(&mut self, keep: impl Fn(RunId) -> bool) {
        self.figures.retain(|&run, _| keep(run));
    }

    pub fn take_report(&mut self, from: RunId, report: Report) {
        let figures = self.figures.entry(from).or_default();
        match report {
            Report::Hop { round_trip, loss, .. } => {
                figures.round_trip = Some(round_trip.get());
                (figures.loss, figures.cut) = (unscale_loss(loss), None);
                figures.unacknowledged_report_count = 0;
            }
            // The classic ring has no hop acks.
            Report::Unacknowledged if self.journal.style.classic => {
                figures.unacknowledged_report_count = 0;
            }
            Report::Unacknowledged => {
                let report_count = figures.unacknowledged_report_count.saturating_add(1);
                figures.clear_link_figures();
                figures.unacknowledged_report_count = report_count;
            }
            Report::Loop { cause, predecessor, round_trip, loss } => {
                figures.round_trip = (round_trip.0 > 0).then_some(round_trip.get());
                (figures.loss, figures.cut) = (unscale_loss(loss), Some((cause, predecessor)));
                figures.unacknowledged_report_count = 0;
            }
            Report::Laps(told) => {
                (self.laps, self.epoch, self.told) = (told.laps, Some(told.epoch), Some(told))
            }
            Report::Sent { bytes_per_second, frames_per_second, resends } => {
                *figures =
                    StationFigures { bytes_per_second, frames_per_second, resends, ..*figures };
            }
            Report::Dropped { cause, count } => figures.drops[cause as usize] = count,
        }
    }

    /// Without those of a hop or a loop that the member no longer has.
    pub fn figures_of(&self, member: &Member) -> StationFigures {
        let mut figures = self.figures.get(&member.contact.run).copied().unwrap_or_default();
        if member.has_own_loop != figures.cut.is_some() {
            figures.clear_link_figures();
        }
        figures
    }

    /// What an admin tells the dashboards of its laps.
    pub fn lap_figures(&self) -> Option<LapFigures> {
        let sample = self.samples.back()?;
        Some(LapFigures {
            epoch: self.epoch?,
            laps: self.laps,
            per_second: sample.laps_per_second as f32,
            lap_time: sample.lap_time.map(|(mean, longest)| (mean.into(), longest.into())),
        })
    }

    /// `is_cut_off` means that this station gets no vectors, so every reported figure is stale.
    pub fn advance(&mut self, now: Instant, roster: &crate::Roster, is_cut_off: bool) {
        if now < self.next_deadline() {
            return;
        }
        if is_cut_off {
            self.told = None;
            for figures in self.figures.values_mut() {
                figures.clear_link_figures();
                (figures.bytes_per_second, figures.frames_per_second) = (0, 0);
            }
        }
        let unlinked_runs = roster
            .members
            .values()
            .filter(|member| !member.linked)
            .map(|member| member.contact.run);
        self.unlinked_since = unlinked_runs
            .map(|run| (run, self.unlinked_since.get(&run).copied().unwrap_or(now)))
            .collect();
        let sampling = std::mem::replace(
            &mut self.sampling,
            SampleInProgress { began: now, ..SampleInProgress::default() },
        );
        let linked = || {
            roster
                .linked()
                .filter(|member| member.role != Role::Spectator)
                .map(|member| self.figures_of(member))
        };
        let mut sample = HealthSample {
            at: now,
            lap_time: sampling
                .total
                .checked_div(sampling.timed)
                .map(|mean| (mean, sampling.longest)),
            laps_per_second: f64::from(sampling.laps) / (now - sampling.began).as_secs_f64(),
            loss: linked().map(|figures| figures.loss).fold(0.0, f64::max),
            bytes_per_second: linked().map(|figures| f64::from(figures.bytes_per_second)).sum(),
        };
        if let Some(told) = self.told {
            sample.lap_time = told.lap_time.map(|(mean, longest)| (mean.get(), longest.get()));
            sample.laps_per_second = f64::from(told.per_second);
        }
        push_bounded(&mut self.samples, sample, MAX_SAMPLES);
    }

    pub fn next_deadline(&self) -> Instant {
        self.sampling.began + timers::REPORT
    }
}
