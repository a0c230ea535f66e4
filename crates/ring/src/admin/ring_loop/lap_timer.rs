use std::time::Duration;

use crate::timers;

/// How long a lap takes, and so when the next is to be expected.
pub(super) struct LapTimer {
    /// Smoothed, and without what the lab adds.
    estimate: Duration,
    last: Duration,
    /// What the stations were last told.
    period: Duration,
}

impl LapTimer {
    pub fn new() -> Self {
        Self { estimate: Duration::ZERO, last: Duration::ZERO, period: timers::IDLE_PACE }
    }

    pub fn last(&self) -> Duration {
        self.last
    }

    pub fn estimate(&self) -> Duration {
        self.estimate
    }

    pub fn period(&self) -> Duration {
        self.period
    }

    pub fn record(&mut self, lap: Duration, was_slowed: bool) {
        self.last = lap;
        if !was_slowed {
            // Clipped, so that one stall does not slow the noticing of the next loss.
            let sample = lap.min(timers::overdue(self.estimate));
            self.estimate = (self.estimate * 7 + sample) / 8;
        }
    }

    /// Whoever made the laps long has been cut out.
    pub fn forget(&mut self) {
        self.estimate = Duration::ZERO;
    }

    pub fn expect_at_least(&mut self, lap: Duration) {
        self.estimate = self.estimate.max(lap);
    }

    /// A vector that seemed lost may only have been slow: the next is given longer.
    pub fn grow_patient(&mut self) {
        let patience = (self.estimate * 2).max(timers::overdue(Duration::ZERO) / 2);
        self.estimate = patience.min(timers::MAX_PATIENCE);
    }

    /// Sets the period of the lap that begins. `dwells` is all that the lab adds to it.
    pub fn begin_lap(&mut self, pace: Duration, slowest_hop: Duration, dwells: Duration) {
        // A lap is not late while the slowest hop is still resending.
        let resend = slowest_hop.min(self.estimate * 2) * 2;
        self.period = pace.max(self.estimate + resend + dwells);
    }
}
