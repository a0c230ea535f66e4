//! A bounded map that two admins can write independently and merge in any order.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

/// Each value has a sequence number. Per key the highest wins, and past `CAPACITY` keys the lowest is evicted.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct RegisterMap<K: Ord, V, const CAPACITY: usize>(BTreeMap<K, (u32, V)>);

impl<K: Ord, V, const CAPACITY: usize> Default for RegisterMap<K, V, CAPACITY> {
    fn default() -> Self {
        Self(BTreeMap::new())
    }
}

impl<K: Ord + Copy, V: Ord + Clone, const CAPACITY: usize> RegisterMap<K, V, CAPACITY> {
    pub fn get(&self, key: K) -> Option<&V> {
        self.0.get(&key).map(|(_, value)| value)
    }

    pub fn iter(&self) -> impl Iterator<Item = (K, &V)> {
        self.0.iter().map(|(&key, (_, value))| (key, value))
    }

    pub fn insert(&mut self, key: K, value: V) {
        let highest_sequence = self.0.values().map(|&(sequence, _)| sequence).max().unwrap_or(0);
        self.0.insert(key, (highest_sequence.saturating_add(1), value));
        self.evict_oldest();
    }

    pub fn merge(&mut self, other: &Self) {
        for (&key, entry) in &other.0 {
            if self.0.get(&key).is_none_or(|own| own < entry) {
                self.0.insert(key, entry.clone());
            }
        }
        self.evict_oldest();
    }

    fn evict_oldest(&mut self) {
        let Some(surplus @ 1..) = self.0.len().checked_sub(CAPACITY) else { return };
        let mut keys_by_age: Vec<_> =
            self.0.iter().map(|(&key, &(sequence, _))| (sequence, key)).collect();
        keys_by_age.sort();
        for (_, key) in &keys_by_age[..surplus] {
            self.0.remove(key);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn full_maps_converge_in_either_order() {
        let (mut left, mut right) = (RegisterMap::<u8, char, 3>::default(), RegisterMap::default());
        for key in 0..5 {
            left.insert(key, 'l');
            right.insert(key + 3, 'r');
        }
        let left_before = left.clone();
        left.merge(&right);
        right.merge(&left_before);
        assert_eq!(left, right);
        assert_eq!(Vec::from_iter(left.iter()), [(4, &'l'), (6, &'r'), (7, &'r')]);
    }
}
