use std::time::Duration;

/// No frame is resent sooner than this.
const MIN_RESEND: Duration = Duration::from_micros(2500);

/// The smoothed round trip to one peer.
#[derive(Clone, Copy, Debug)]
pub struct RoundTrip {
    smoothed: Duration,
    guessed: bool,
}

impl RoundTrip {
    pub fn guess(smoothed: Duration) -> Self {
        Self { smoothed, guessed: true }
    }

    pub fn sample(&mut self, round_trip: Duration) {
        // Clipped, so that one stall does not slow the repair of the next failure.
        let clipped = round_trip.min(self.resend_interval());
        self.smoothed = if self.guessed { clipped } else { (self.smoothed * 3 + clipped) / 4 };
        self.guessed = false;
    }

    pub fn smoothed(self) -> Duration {
        self.smoothed
    }

    pub fn resend_interval(self) -> Duration {
        (self.smoothed * 2).max(MIN_RESEND)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_stall_barely_moves_it_but_a_slow_path_does() {
        let mut rtt = RoundTrip::guess(Duration::from_millis(50));
        rtt.sample(Duration::from_micros(200));
        rtt.sample(Duration::from_millis(200));
        assert_eq!(rtt.resend_interval(), MIN_RESEND);
        for _ in 0..40 {
            rtt.sample(Duration::from_millis(50));
        }
        assert_eq!(rtt.resend_interval().as_millis(), 99);
    }
}
