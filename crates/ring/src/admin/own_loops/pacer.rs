//! How often the loops of one may go round. On Wi-Fi they all share the air, and nothing tells how
//! much there is but that round trips rise above their least when it is full.

use std::time::Duration;

use wire::Instant;

/// Fewer loops than this cannot fill the air, and say too little about it.
const LEAST_LOOPS: usize = 4;
/// The time allowed for each loop's lap at first, and at least: that spares the admin's processor.
const FIRST_GAP: Duration = Duration::from_micros(600);
const LEAST_GAP: Duration = Duration::from_micros(260);
/// With this much time for each loop, there is no need to know how much less would do.
const AMPLE_GAP: Duration = Duration::from_millis(1);
/// At such a pace nobody is playing, and a download that fills the air says nothing of the loops.
const IDLE_PERIOD: Duration = Duration::from_millis(100);
const LONGEST_PERIOD: Duration = Duration::from_millis(200);
const SHORTEST_STEP: Duration = Duration::from_millis(60);
const PERIODS_PER_STEP: u32 = 3;
/// Queues are building once round trips exceed their usual excess by this, or by a third of it.
const QUEUE_SIGN: Duration = Duration::from_micros(1200);
/// How much slower than the limit the loops cruise, which leaves air for other traffic.
const HEADROOM: f64 = 1.19;
const PROBE_FACTOR: f64 = 0.97;
/// After so many steps with no sign of the limit, it is far off, and the steps grow.
const CAREFUL_STEPS: u8 = 8;
const BOLD_PROBE_FACTOR: f64 = 0.88;
const YIELD_FACTOR: f64 = 1.12;
/// A delay that slowing down by this much has not cured is not of the loops' making.
const FUTILE_FACTOR: f64 = 1.7;
/// The limit is looked for again this long after it was found, or after a passing jam.
const CRUISE: Duration = Duration::from_secs(5);
const CRUISE_AFTER_JAM: Duration = Duration::from_secs(1);

/// Cruises below the medium's limit. Now and then it speeds up until queues build, and so finds
/// the limit again; whenever they build by themselves, it yields until they have drained.
pub(super) struct Pacer {
    /// The time allowed for each loop, unless the pace asks for more.
    gap: Duration,
    phase: PacerPhase,
    step_ends_at: Instant,
    /// By how much this step's round trips exceeded their loops' least.
    excesses: Vec<Duration>,
    /// How many of its launches found their loop's window full.
    held_back: usize,
    /// The median excess with nothing queued.
    usual_excess: Duration,
    is_air_scarce: bool,
}

#[derive(Clone, Copy)]
enum PacerPhase {
    Cruising { until: Instant },
    Probing { steps: u8 },
    Yielding { from_gap: Duration, last_excess: Duration, then_cruise: Duration },
}

impl Default for Pacer {
    fn default() -> Self {
        Self {
            gap: FIRST_GAP,
            phase: PacerPhase::Probing { steps: 0 },
            step_ends_at: Instant::START,
            excesses: Vec::new(),
            held_back: 0,
            usual_excess: Duration::from_millis(2),
            is_air_scarce: false,
        }
    }
}

impl Pacer {
    /// The time between two laps of each of `loops` loops. `floor` is what the pace asks for.
    pub fn period(&self, floor: Duration, loops: usize) -> Duration {
        if !is_needed(floor, loops) {
            return floor;
        }
        // Only a probe goes faster than the pace, to see whether the pace itself leaves headroom.
        let is_probing = matches!(self.phase, PacerPhase::Probing { .. });
        let floor =
            if is_probing && !is_ample(floor, loops) { floor.div_f64(HEADROOM) } else { floor };
        (self.gap * loops as u32).clamp(floor, LONGEST_PERIOD)
    }

    /// The loops go as fast as the air allows, so anything else that is sent slows them.
    pub fn is_air_scarce(&self) -> bool {
        self.is_air_scarce
    }

    pub fn note_excess(&mut self, excess: Duration) {
        self.excesses.push(excess);
    }

    pub fn note_held_back(&mut self) {
        self.held_back += 1;
    }

    pub fn advance(&mut self, now: Instant, floor: Duration, loops: usize) {
        if now < self.step_ends_at {
            return;
        }
        let mut excesses = std::mem::take(&mut self.excesses);
        let is_window_bound = std::mem::take(&mut self.held_back) * 4 > excesses.len();
        excesses.sort();
        if !is_needed(floor, loops) {
            self.is_air_scarce = false;
        } else if excesses.len() >= loops {
            self.step(now, floor, loops, excesses[excesses.len() / 2], is_window_bound);
        }
        self.step_ends_at = now + SHORTEST_STEP.max(self.period(floor, loops) * PERIODS_PER_STEP);
    }

    fn step(
        &mut self,
        now: Instant,
        floor: Duration,
        loops: usize,
        excess: Duration,
        is_window_bound: bool,
    ) {
        let is_jammed = excess > self.usual_excess + QUEUE_SIGN.max(self.usual_excess / 3);
        let gap = self.period(floor, loops) / loops as u32;
        self.is_air_scarce |= is_jammed;
        self.phase = match self.phase {
            PacerPhase::Cruising { .. } if is_jammed => {
                self.begin_yielding(gap, excess, CRUISE_AFTER_JAM)
            }
            PacerPhase::Cruising { until } => {
                self.usual_excess = (self.usual_excess * 7 + excess) / 8;
                if now < until {
                    return;
                }
                PacerPhase::Probing { steps: 0 }
            }
            PacerPhase::Probing { .. } if is_jammed => self.begin_yielding(gap, excess, CRUISE),
            PacerPhase::Probing { steps } => self.probe(now, floor, loops, steps),
            PacerPhase::Yielding { then_cruise, .. } if !is_jammed => {
                PacerPhase::Cruising { until: now + then_cruise }
            }
            PacerPhase::Yielding { from_gap, last_excess, then_cruise } => {
                let is_futile = gap >= from_gap.mul_f64(FUTILE_FACTOR) && !is_window_bound;
                if is_futile || gap * (loops as u32 + 1) > LONGEST_PERIOD {
                    self.usual_excess = excess;
                    self.gap = from_gap;
                } else if excess > last_excess.mul_f64(0.9) {
                    self.gap = gap.mul_f64(YIELD_FACTOR);
                }
                PacerPhase::Yielding { from_gap, last_excess: excess, then_cruise }
            }
        };
    }

    fn begin_yielding(
        &mut self,
        gap: Duration,
        excess: Duration,
        then_cruise: Duration,
    ) -> PacerPhase {
        self.gap = gap.mul_f64(HEADROOM);
        PacerPhase::Yielding { from_gap: gap, last_excess: excess, then_cruise }
    }

    fn probe(&mut self, now: Instant, floor: Duration, loops: usize, steps: u8) -> PacerPhase {
        let before = self.period(floor, loops);
        let factor = if steps < CAREFUL_STEPS { PROBE_FACTOR } else { BOLD_PROBE_FACTOR };
        self.gap = self.gap.min(before / loops as u32).mul_f64(factor).max(LEAST_GAP);
        if self.period(floor, loops) < before {
            return PacerPhase::Probing { steps: steps.saturating_add(1) };
        }
        self.is_air_scarce = false;
        // The air may be no more than was just tried, and more players may come.
        self.gap = if is_ample(floor, loops) { FIRST_GAP } else { self.gap };
        PacerPhase::Cruising { until: now + CRUISE }
    }
}

fn is_needed(floor: Duration, loops: usize) -> bool {
    loops >= LEAST_LOOPS && floor < IDLE_PERIOD
}

fn is_ample(floor: Duration, loops: usize) -> bool {
    floor >= AMPLE_GAP * loops as u32
}
