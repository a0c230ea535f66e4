//! What only the admin can do. On any other node these do nothing.

use crate::Name;
use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use wire::{Closed, Instant};

use super::{Duty, Ring};
use crate::duty::DutyChange;
use crate::{Dismissal, Identity, LabAction, Moderation, Roster, Slot};

impl Ring {
    /// The least time between laps.
    pub fn set_pace(&mut self, pace: Duration) {
        self.pace = pace;
    }

    /// Sends a document of at most [`MAX_DOCUMENT`](crate::MAX_DOCUMENT) bytes to every station, now and to come.
    pub fn publish(&mut self, slot: Slot, bytes: Arc<[u8]>) {
        if self.is_admin() && bytes.len() <= crate::MAX_DOCUMENT {
            self.station.documents.publish(slot, bytes);
        }
    }

    /// Whether `member` holds the newest version of every document.
    pub fn has_delivered_to(&self, member: Identity) -> bool {
        matches!(&self.duty, Duty::Leading(admin) if admin.has_delivered_to(&self.station, member))
    }

    /// Ends a member's seat. A ban also refuses its token and its IP address until the room closes.
    pub fn kick(&mut self, now: Instant, member: Identity, ban: bool) {
        if let Duty::Leading(admin) = &mut self.duty {
            admin.kick(now, &mut self.station, member, ban);
        }
    }

    /// A name that another member has gets a number.
    pub fn rename(&mut self, member: Identity, name: Name) {
        self.edit_roster(|roster| {
            roster.moderation.record_rename(member, name.clone());
            roster.set_name(member, name);
        });
    }

    /// A locked room takes no new players.
    pub fn set_locked(&mut self, locked: bool) {
        let run = self.run();
        self.edit_roster(|roster| roster.set_locked(run, locked));
    }

    /// Applies what a station's [`get_unmerged_moderation`](Self::get_unmerged_moderation) gave.
    /// If that kicks this station, it hands the room over and closes.
    pub fn merge_moderation(&mut self, now: Instant, moderation: &Moderation) {
        let Duty::Leading(admin) = &mut self.duty else { return };
        admin.merge_moderation(now, &mut self.station, moderation);
        let merged = &self.station.roster.moderation;
        if merged.get_dismissal(self.run()) == Some(Dismissal::Kicked) {
            let is_banned = merged.is_identity_banned(self.identity());
            self.leave_with_reason(now, if is_banned { Closed::Banned } else { Closed::Kicked });
        }
    }

    /// Keeps all players on one ring, however slow that is. Watchers still get loops of their own.
    pub fn set_one_ring(&mut self, is_one_ring: bool) {
        self.edit_roster(|roster| roster.is_one_ring = is_one_ring);
    }

    /// Whether this admin and its heirs are to open gateways for browsers.
    pub fn set_serves_browsers(&mut self, serves_browsers: bool) {
        self.edit_roster(|roster| roster.serves_browsers = serves_browsers);
    }

    /// Tells every station where guests find this admin's page.
    pub fn set_page_addr(&mut self, addr: Option<SocketAddr>) {
        if self.roster().page_addr() != addr {
            self.edit_roster(|roster| roster.page_addr = addr);
        }
    }

    fn edit_roster(&mut self, edit: impl FnOnce(&mut Roster)) {
        if let Duty::Leading(admin) = &mut self.duty {
            admin.edit_roster(&mut self.station, edit);
        }
    }

    /// Gives the role to `member` as soon as it is linked and holds every document.
    pub fn hand_over(&mut self, now: Instant, member: Identity) {
        if let Duty::Leading(admin) = &mut self.duty {
            admin.hand_over(now, member);
        }
    }

    /// The teardown.
    pub fn close_room(&mut self, now: Instant) {
        if let Duty::Leading(admin) = &self.duty {
            admin.close_room(now, &mut self.station);
            self.change_duty(now, Some(DutyChange::Leave(Closed::RoomClosed)));
        }
    }

    pub fn experiment(&mut self, now: Instant, action: LabAction) {
        if let Duty::Leading(admin) = &mut self.duty {
            admin.experiment(now, &mut self.station, action);
        }
    }
}
