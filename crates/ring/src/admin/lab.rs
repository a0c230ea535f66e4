//! Breaking and slowing the ring on purpose, for a class to watch.

use wire::Instant;

use crate::vector::LabStyle;
use crate::{Identity, Seat};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum LabAction {
    /// Takes effect when the vector next leaves the admin; a thaw, at once.
    SetStyle(LabStyle),
    /// Moves a frozen vector on by one hop.
    Step,
    /// Throws the vector away when it next leaves the admin.
    DropVector,
    Rebuild,
    /// Keeps all players on one ring, however bad their links, or lets the admin cut it again.
    /// Dropping the vector and rebuilding turn this on, and any style but the default implies it.
    HoldAsOne(bool),
    /// Gives a player a loop of its own, until it is joined again by hand.
    Cut(Identity),
    Join(Identity),
}

/// The experiments that have been ordered, and what they have done to the vector now circling.
#[derive(Default)]
pub(super) struct Lab {
    style: LabStyle,
    holds_as_one: bool,
    wants_step: bool,
    wants_drop: bool,
    is_vector_frozen: bool,
    is_vector_slowed: bool,
    thawed_at: Instant,
    holder: Option<Seat>,
    sighted_at: Instant,
}

impl Lab {
    pub fn style(&self) -> LabStyle {
        self.style
    }

    /// Says whether this thaws the vector now circling.
    pub fn set_style(&mut self, now: Instant, style: LabStyle) -> bool {
        self.style = style;
        let thaws = self.is_vector_frozen && !style.frozen;
        if thaws {
            self.is_vector_frozen = false;
            self.thawed_at = now;
        }
        thaws
    }

    pub fn hold_as_one(&mut self, holds: bool) {
        self.holds_as_one = holds;
    }

    /// An experiment on the ring needs a ring.
    pub fn holds_as_one(&self) -> bool {
        self.holds_as_one || self.style != LabStyle::default()
    }

    pub fn order_step(&mut self) {
        self.wants_step = true;
    }

    pub fn order_drop(&mut self) {
        self.wants_drop = true;
    }

    pub fn allows_launch(&self) -> bool {
        !self.style.frozen || self.wants_step
    }

    /// Notes that a vector leaves, and says whether to throw it away.
    pub fn note_launch(&mut self) -> bool {
        let is_dropped = std::mem::take(&mut self.wants_drop);
        self.wants_step = false;
        self.is_vector_frozen = self.style.frozen && !is_dropped;
        self.is_vector_slowed = self.style.is_tracked();
        is_dropped
    }

    pub fn forget_vector(&mut self) {
        self.is_vector_frozen = false;
    }

    /// The vector now circling left slowed or frozen, so its lap says nothing of the network.
    pub fn is_vector_slowed(&self) -> bool {
        self.is_vector_slowed
    }

    /// Since when a vector that left at `launched_at` has been moving. None while it is frozen.
    pub fn moving_since(&self, launched_at: Instant) -> Option<Instant> {
        (!self.is_vector_frozen).then_some(launched_at.max(self.thawed_at))
    }

    /// Who has the vector. Stations say so only while it is slowed.
    pub fn holder(&self) -> Option<Seat> {
        self.holder
    }

    pub fn sighted_at(&self) -> Instant {
        self.sighted_at
    }

    pub fn set_holder(&mut self, now: Instant, seat: Seat) {
        (self.holder, self.sighted_at) = (Some(seat), now);
    }
}
