//! Bounds the connections that are open, in all and from one address.

use std::collections::BTreeMap;
use std::net::IpAddr;
use std::sync::Arc;

use parking_lot::Mutex;

#[derive(Clone)]
pub(super) struct Permits {
    held: Arc<Mutex<BTreeMap<IpAddr, usize>>>,
    most: usize,
    most_per_address: usize,
}

/// Lets one connection be open, until it is dropped.
pub(super) struct Permit {
    held: Arc<Mutex<BTreeMap<IpAddr, usize>>>,
    ip: IpAddr,
}

impl Permits {
    pub fn new(most: usize, most_per_address: usize) -> Self {
        Self { held: Arc::default(), most, most_per_address }
    }

    pub fn take(&self, ip: IpAddr) -> Option<Permit> {
        let mut held = self.held.lock();
        let of_this_address = held.get(&ip).copied().unwrap_or(0);
        if of_this_address >= self.most_per_address || held.values().sum::<usize>() >= self.most {
            return None;
        }
        held.insert(ip, of_this_address + 1);
        Some(Permit { held: self.held.clone(), ip })
    }
}

impl Drop for Permit {
    fn drop(&mut self) {
        let mut held = self.held.lock();
        held.entry(self.ip).and_modify(|count| *count -= 1);
        held.retain(|_, count| *count > 0);
    }
}
