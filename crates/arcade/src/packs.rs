use std::collections::VecDeque;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::CompressedPack;

const KEPT: usize = 3;

/// The hash of a pack's bytes, so that nobody plays a different level.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct PackId(pub [u8; 16]);

impl PackId {
    pub fn of(bytes: &[u8]) -> Self {
        Self(wire::digest(bytes))
    }

    /// Enough of it for an entry.
    pub fn short(self) -> [u8; 4] {
        std::array::from_fn(|i| self.0[i])
    }
}

/// The last few packs seen: a round may outlast the choice of its pack.
#[derive(Default)]
pub(crate) struct RecentPacks(VecDeque<(PackId, Arc<CompressedPack>)>);

impl RecentPacks {
    pub fn get(&self, id: PackId) -> Option<&Arc<CompressedPack>> {
        self.0.iter().find(|(known, _)| *known == id).map(|(_, pack)| pack)
    }

    pub fn add(&mut self, id: PackId, pack: Arc<CompressedPack>) {
        self.0.retain(|(known, _)| *known != id);
        self.0.truncate(KEPT - 1);
        self.0.push_front((id, pack));
    }
}
