use rand::{Rng, SeedableRng};
use rand_pcg::Pcg32;
use serde::{Deserialize, Serialize};

/// Seeded chance. It uses only the generator's raw output, which no library update changes.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct SeededRandom(Pcg32);

impl SeededRandom {
    pub fn new(seed: u64) -> Self {
        Self(Pcg32::seed_from_u64(seed))
    }

    /// The same for every player of a match, whatever they have done so far.
    pub fn of_cell(seed: u64, level: u16, cell: usize) -> Self {
        Self::new(seed ^ (u64::from(level) << 48) ^ ((cell as u64 + 1) << 32))
    }

    /// From 0 up to, not including, 1.
    pub fn unit(&mut self) -> f32 {
        (self.0.next_u32() >> 8) as f32 / (1 << 24) as f32
    }

    /// Between `-most` and `most`.
    pub fn spread(&mut self, most: f32) -> f32 {
        (self.unit() * 2.0 - 1.0) * most
    }

    pub fn below(&mut self, bound: usize) -> usize {
        ((u64::from(self.0.next_u32()) * bound as u64) >> 32) as usize
    }

    pub fn pick<T: Copy>(&mut self, items: &[T]) -> Option<T> {
        items.get(self.below(items.len())).copied()
    }
}
