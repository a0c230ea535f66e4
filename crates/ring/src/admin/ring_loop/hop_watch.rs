//! Finds the stations that hold the ring up, from what all report of their hops.

use std::time::Duration;

use wire::Instant;

use crate::admin::shape::{Cut, SLOW_HOP};
use crate::hop_meter::HopFigures;
use crate::{CutCause, Seat, timers};

/// A ring whose lap is shorter is as quick as loops of one would be.
const SLOW_LAP: Duration = Duration::from_millis(6);
/// A hop stands out once it is worse than the better hops, times these, by this much.
const OUTSTANDING_DELAY: (u32, Duration) = (4, Duration::from_millis(8));
const OUTSTANDING_LOSS: (f64, f64) = (3.0, 0.03);

#[derive(Default)]
pub(super) struct HopWatch {
    bad_since: Option<Instant>,
}

/// The hop out of `from`.
pub(super) struct WatchedHop {
    pub from: Seat,
    pub figures: HopFigures,
}

impl HopWatch {
    /// The ring has other hops now.
    pub fn begin_anew(&mut self) {
        self.bad_since = None;
    }

    /// `hops` are in the ring's order, the admin's first. `is_crowded` says that the air is shared
    /// with many loops of one.
    pub fn find_cuts(
        &mut self,
        now: Instant,
        hops: &[WatchedHop],
        lap: Duration,
        is_crowded: bool,
    ) -> Vec<(Seat, Cut)> {
        let (factor, margin) = OUTSTANDING_DELAY;
        let delay_limit = lower_quartile(hops, |hop| hop.round_trip) * factor + margin;
        let minds_distance = lap > SLOW_LAP || is_crowded;
        let is_slow = |hop: &HopFigures| {
            (minds_distance && hop.least > SLOW_HOP) || hop.round_trip > delay_limit
        };
        let slow: Vec<_> = hops.iter().map(|hop| is_slow(&hop.figures)).collect();

        // Loss on every hop is best met by the ring's own resends.
        let (factor, margin) = OUTSTANDING_LOSS;
        let loss_limit = lower_quartile(hops, |hop| hop.loss) * factor + margin;
        let lossy: Vec<_> = hops.iter().map(|hop| hop.figures.loss > loss_limit).collect();

        let mut cuts = culprits(hops, &slow, CutCause::Slow, CutCause::SlowHop);
        if cuts.is_empty() && is_admins_fault(&slow) {
            // Every lap crosses the admin's link twice. Only loops of one can overlap their laps.
            cuts = hops[1..].iter().map(|hop| (hop.from, CutCause::Slow.into())).collect();
        }
        if cuts.is_empty() {
            cuts = culprits(hops, &lossy, CutCause::Lossy, CutCause::LossyHop);
        }
        self.bad_since = if cuts.is_empty() { None } else { self.bad_since.or(Some(now)) };
        let is_certain = self.bad_since.is_some_and(|since| now - since >= timers::BAD_HOP);
        if is_certain { cuts } else { Vec::new() }
    }
}

fn lower_quartile<T: PartialOrd + Copy + Default>(
    hops: &[WatchedHop],
    read: fn(&HopFigures) -> T,
) -> T {
    let mut values: Vec<_> = hops.iter().map(|hop| read(&hop.figures)).collect();
    values.sort_by(|a, b| a.partial_cmp(b).unwrap_or(std::cmp::Ordering::Equal));
    values.get(values.len() / 4).copied().unwrap_or_default()
}

fn is_admins_fault(is_bad: &[bool]) -> bool {
    is_bad.first() == Some(&true) && is_bad.last() == Some(&true)
}

/// A poor link spoils both the hop into its station and the hop out. Of a lone bad hop, one end goes.
fn culprits(
    hops: &[WatchedHop],
    is_bad: &[bool],
    of_link: CutCause,
    of_hop: CutCause,
) -> Vec<(Seat, Cut)> {
    let last = hops.len() - 1;
    let between_bad_hops = (1..=last).filter(|&place| is_bad[place - 1] && is_bad[place]);
    let cuts: Vec<_> = between_bad_hops.map(|place| (hops[place].from, of_link.into())).collect();
    if !cuts.is_empty() || is_admins_fault(is_bad) {
        return cuts;
    }
    let blame = |place: usize| match place {
        0 => (hops[1].from, of_link.into()),
        _ if place == last => (hops[last].from, of_link.into()),
        _ => (hops[place + 1].from, Cut { cause: of_hop, predecessor: Some(hops[place].from) }),
    };
    (0..=last).filter(|&place| is_bad[place]).map(blame).collect()
}
