use std::collections::BTreeMap;

use crate::{Counter, RunId};

const MAX_SENDERS: usize = 1024;

/// Takes each (sender, counter) once, and allows for some reordering.
#[derive(Default)]
pub struct ReplayGuard {
    windows: BTreeMap<RunId, CounterWindow>,
    uses: u64,
}

#[derive(Default)]
struct CounterWindow {
    highest: u64,
    /// Bit n stands for the counter `highest - n`.
    seen: u128,
    last_use: u64,
}

impl ReplayGuard {
    pub fn accept(&mut self, sender: RunId, Counter(counter): Counter) -> bool {
        if self.windows.len() >= MAX_SENDERS && !self.windows.contains_key(&sender) {
            let idlest = self.windows.values().map(|window| window.last_use).min();
            self.windows.retain(|_, window| Some(window.last_use) != idlest);
        }
        self.uses += 1;
        let window = self.windows.entry(sender).or_default();
        window.last_use = self.uses;
        if counter > window.highest {
            window.seen = shifted(window.seen, counter - window.highest);
            window.highest = counter;
        }
        let bit = shifted(1, window.highest - counter);
        let fresh = bit & !window.seen != 0;
        window.seen |= bit;
        fresh
    }
}

fn shifted(bits: u128, by: u64) -> u128 {
    bits.unbounded_shl(u32::try_from(by).unwrap_or(u32::MAX))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn repeats_and_very_old_counters_are_stale() {
        let mut guard = ReplayGuard::default();
        let mut fresh = |counter| guard.accept(RunId([1; 6]), Counter(counter));
        let seen = [5, 3, 5, 3, 500, 400, 4, u64::MAX, 501].map(&mut fresh);
        assert_eq!(seen, [true, true, false, false, true, true, false, true, false]);
    }

    #[test]
    fn memory_is_bounded() {
        let mut guard = ReplayGuard::default();
        for n in 0..2000u16 {
            let [high, low] = n.to_be_bytes();
            guard.accept(RunId([0, 0, 0, 0, high, low]), Counter(1));
        }
        assert_eq!(guard.windows.len(), MAX_SENDERS);
    }
}
