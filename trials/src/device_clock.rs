use std::time::Duration;

use wire::Instant;

/// One device's clock, as an offset from the network's.
#[derive(Clone, Copy, Default)]
pub struct DeviceClock {
    /// The sum of its forward steps.
    pub lead: Duration,
    /// The sum of the sleeps during which it stood still.
    pub lag: Duration,
}

impl DeviceClock {
    pub(crate) fn to_local(self, network_time: Duration) -> Instant {
        Instant::START + (network_time + self.lead).saturating_sub(self.lag)
    }

    pub(crate) fn to_network(self, local_time: Instant) -> Duration {
        (local_time.since_start() + self.lag).saturating_sub(self.lead)
    }
}
