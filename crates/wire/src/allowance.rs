use std::collections::BTreeMap;
use std::time::Duration;

use crate::Instant;

/// Lets each `K` do something `burst` times at once, and then once every `interval`.
pub struct Allowance<K> {
    burst: u32,
    interval: Duration,
    /// When each will have its whole burst again. Those who have it are forgotten.
    debts: BTreeMap<K, Instant>,
}

impl<K: Ord> Allowance<K> {
    pub fn new(burst: u32, interval: Duration) -> Self {
        Self { burst, interval, debts: BTreeMap::new() }
    }

    pub fn allows(&self, now: Instant, who: &K) -> bool {
        self.debts.get(who).is_none_or(|&paid_at| paid_at - now <= self.interval * (self.burst - 1))
    }

    pub fn spend(&mut self, now: Instant, who: K) {
        self.debts.retain(|_, paid_at| *paid_at > now);
        *self.debts.entry(who).or_insert(now) += self.interval;
    }

    /// Whether `who` could spend with no more than `most` being remembered.
    pub(crate) fn has_room_for(&self, now: Instant, who: &K, most: usize) -> bool {
        self.debts.contains_key(who) || self.debts.values().filter(|&&at| at > now).count() < most
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_burst_is_followed_by_one_in_each_interval_and_is_each_ones_own() {
        let mut allowance = Allowance::new(3, Duration::from_secs(1));
        let mut tries = |seconds, who| {
            let now = Instant::START + Duration::from_secs(seconds);
            let spend =
                |_: &u8| allowance.allows(now, &who).then(|| allowance.spend(now, who)).is_some();
            (0..9).filter(spend).count()
        };
        assert_eq!([tries(0, 'a'), tries(1, 'a'), tries(1, 'b'), tries(60, 'a')], [3, 1, 3, 3]);
    }
}
