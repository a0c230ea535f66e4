//! Finds the room that a host had open when it crashed.

use arcade::RoomSummary;
use store::{AbandonedRoom, Profile};
use wire::RoomCode;

use crate::host_plan::HostRecord;
use crate::{HostPlan, Listen, notices};

/// A room whose host ended without closing it. While this is held, no other host can resume it.
pub struct InterruptedRoom {
    pub summary: RoomSummary,
    pub code: Option<RoomCode>,
    pub(crate) stored: AbandonedRoom<HostRecord>,
}

impl InterruptedRoom {
    /// Newest first.
    pub fn all(profile: &Profile) -> Vec<Self> {
        let (rooms, errors) = profile.abandoned_rooms();
        for error in errors {
            notices::post(format!("An interrupted room cannot be resumed. {error}"));
        }
        let stored_count = rooms.len();
        let rooms: Vec<_> = rooms.into_iter().filter_map(Self::of).collect();
        if rooms.len() < stored_count {
            notices::post(crate::Error::DamagedRoom);
        }
        rooms
    }

    fn of(stored: AbandonedRoom<HostRecord>) -> Option<Self> {
        let code = stored.host.code.as_deref().map(str::parse).transpose().ok()?;
        Some(Self { summary: stored.room.summary()?, code, stored })
    }

    pub fn listen(&self) -> Listen {
        self.stored.host.listen
    }

    pub fn age(&self) -> std::time::Duration {
        self.stored.age()
    }

    /// Whether `plan` asks for the same as the plan that opened it, apart from the code.
    pub fn was_opened_by(&self, plan: &HostPlan) -> bool {
        self.listen() == plan.listen && self.stored.host.fingerprint == plan.fingerprint()
    }

    /// It is not to be offered again. Its results stay among the stored series.
    pub fn discard(self) {
        self.stored.folder.discard();
    }
}
