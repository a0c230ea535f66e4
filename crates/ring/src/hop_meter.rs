use std::time::Duration;

use wire::Instant;

const LOSS_SECONDS: usize = 10;
const ROUND_TRIP_SECONDS: u64 = 2;

/// The round trip and the loss of one hop, or of a loop of one station, second by second.
#[derive(Default)]
pub(crate) struct HopMeter {
    seconds: [Second; LOSS_SECONDS],
}

#[derive(Clone, Copy, Default)]
struct Second {
    number: u64,
    delivered: u32,
    lost: u32,
    round_trips: Duration,
    least: Duration,
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct HopFigures {
    /// The mean of the last two seconds, and their least.
    pub round_trip: Duration,
    pub least: Duration,
    /// The share of copies lost, over ten seconds.
    pub loss: f64,
}

impl HopMeter {
    /// A vector got through, after `lost` copies did not.
    pub fn record(&mut self, now: Instant, round_trip: Duration, lost: u8) {
        let number = now.since_start().as_secs();
        let second = &mut self.seconds[number as usize % LOSS_SECONDS];
        if second.number != number {
            *second = Second { number, ..Second::default() };
        }
        second.least =
            if second.delivered == 0 { round_trip } else { second.least.min(round_trip) };
        second.delivered += 1;
        second.lost += u32::from(lost);
        second.round_trips += round_trip;
    }

    /// Nothing without a recent ack.
    pub fn read(&self, now: Instant) -> Option<HopFigures> {
        let newest = self
            .seconds
            .iter()
            .filter(|second| second.delivered > 0)
            .map(|second| second.number)
            .max()?;
        let recent = self.sum(newest, ROUND_TRIP_SECONDS);
        let all = self.sum(now.since_start().as_secs(), LOSS_SECONDS as u64);
        let loss = f64::from(all.lost) / f64::from(all.lost + all.delivered);
        let round_trip = recent.round_trips / recent.delivered;
        (all.delivered > 0).then_some(HopFigures { round_trip, least: recent.least, loss })
    }

    /// The least round trip of the last ten seconds: that of the path with nothing queued on it.
    pub fn least(&self, now: Instant) -> Option<Duration> {
        let all = self.sum(now.since_start().as_secs(), LOSS_SECONDS as u64);
        (all.delivered > 0).then_some(all.least)
    }

    fn sum(&self, last: u64, count: u64) -> Second {
        let within = self
            .seconds
            .iter()
            .filter(|second| second.delivered > 0 && second.number + count > last);
        within.fold(Second { least: Duration::MAX, ..Second::default() }, |sum, second| Second {
            number: last,
            delivered: sum.delivered + second.delivered,
            lost: sum.lost + second.lost,
            round_trips: sum.round_trips + second.round_trips,
            least: sum.least.min(second.least),
        })
    }
}
