use std::time::Duration;

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;

/// What a path does to each datagram. Chances run from 0 to 1.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Faults {
    pub loss: f64,
    pub duplication: f64,
    pub corruption: f64,
    pub delay: Duration,
    /// Up to this much more delay, drawn for each datagram, which also reorders them.
    pub jitter: Duration,
}

impl Faults {
    pub const WIRED: Self = Self::delaying(Duration::from_micros(80), Duration::from_micros(40));
    pub const WIFI: Self = Self::delaying(Duration::from_millis(2), Duration::from_millis(3));
    pub const BLOCKED: Self = Self::WIRED.losing(1.0);

    pub const fn delaying(delay: Duration, jitter: Duration) -> Self {
        Self { loss: 0.0, duplication: 0.0, corruption: 0.0, delay, jitter }
    }

    pub const fn losing(self, loss: f64) -> Self {
        Self { loss, ..self }
    }

    /// Gives `deliver` each copy of `bytes` that gets through, with its delay.
    pub fn apply(
        &self,
        dice: &mut Dice,
        bytes: Vec<u8>,
        mut deliver: impl FnMut(Duration, Vec<u8>),
    ) {
        if dice.chance(self.loss) {
            return;
        }
        let twin = dice.chance(self.duplication).then(|| bytes.clone());
        for mut copy in [Some(bytes), twin].into_iter().flatten() {
            if !copy.is_empty() && dice.chance(self.corruption) {
                let byte = dice.below(copy.len());
                copy[byte] ^= 1 << dice.below(8);
            }
            deliver(self.delay + dice.up_to(self.jitter), copy);
        }
    }
}

/// Seeded random choices.
#[derive(Clone, Debug)]
pub struct Dice(Pcg64Mcg);

impl Dice {
    pub fn new(seed: u64) -> Self {
        Self(Pcg64Mcg::seed_from_u64(seed))
    }

    pub fn chance(&mut self, chance: f64) -> bool {
        chance > 0.0 && self.0.random::<f64>() < chance
    }

    /// # Panics
    /// If `bound` is zero.
    pub fn below(&mut self, bound: usize) -> usize {
        self.0.random_range(0..bound)
    }

    pub fn up_to(&mut self, most: Duration) -> Duration {
        Duration::from_micros(self.0.random_range(0..=most.as_micros() as u64))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn faults_strike_at_their_rates() {
        let faults = Faults { loss: 0.2, duplication: 0.25, corruption: 0.1, ..Faults::WIFI };
        let mut dice = Dice::new(1);
        let mut arrived = Vec::new();
        for _ in 0..10_000 {
            faults.apply(&mut dice, vec![0; 4], |delay, bytes| arrived.push((delay, bytes)));
        }
        let corrupt = arrived.iter().filter(|(_, bytes)| *bytes != [0; 4]).count();
        assert!((9_700..10_300).contains(&arrived.len()), "{}", arrived.len());
        assert!((850..1_150).contains(&corrupt), "{corrupt}");
        assert!(arrived.iter().all(|(delay, _)| (2_000..=5_000).contains(&delay.as_micros())));
    }
}
