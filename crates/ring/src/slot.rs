use serde::{Deserialize, Serialize};

const SLOTS: u8 = 8;

/// Names a document. A new version replaces the old.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Slot(u8);

impl Slot {
    pub const ROSTER: Self = Self(0);
    /// Goes only to stations without a board, since only they show a dashboard.
    pub const JOURNAL: Self = Self(1);
    /// The only slot from a station to the admin.
    pub(crate) const UPLOAD: Self = Self(2);

    /// One of the six slots for whoever uses the ring.
    pub const fn application(number: u8) -> Self {
        assert!(number < SLOTS - 2);
        Self(number + 2)
    }

    /// One from the network may have any number.
    pub(crate) fn exists(self) -> bool {
        self.0 < SLOTS
    }
}
