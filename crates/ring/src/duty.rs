use wire::{Closed, RunId};

use crate::frame::Mandate;
use crate::{Contact, Epoch};

/// What an admin or a follower returns when its station is to stop being one.
#[derive(Debug)]
pub(crate) enum DutyChange {
    /// Become the admin, and expect these stations.
    Lead(Mandate, Vec<RunId>),
    Follow(Contact, Epoch),
    /// Close once the farewells are acked.
    Leave(Closed),
    Close(Closed),
}
