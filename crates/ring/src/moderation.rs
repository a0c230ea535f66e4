//! Locks, bans, dismissals and renames. They are replicated in the roster, and merge when two
//! admins' rooms meet, so that what was ordered on either side of a split holds.

use std::net::IpAddr;

use serde::{Deserialize, Serialize};
use wire::RunId;

use crate::register_map::RegisterMap;
use crate::roster::MAX_SEATS;
use crate::{Identity, Name};

const MAX_LOCK_COUNT: usize = 8;
const MAX_BAN_COUNT: usize = 256;

/// Why a run may never have a seat again.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Dismissal {
    Left,
    /// A newer browser tab took its seat.
    Superseded,
    Kicked,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Moderation {
    /// By the admin that locked the room: who was a member then, or `None` once it is unlocked.
    locks: RegisterMap<RunId, Option<Vec<Identity>>, MAX_LOCK_COUNT>,
    bans: RegisterMap<Identity, IpAddr, MAX_BAN_COUNT>,
    dismissals: RegisterMap<RunId, Dismissal, MAX_SEATS>,
    names: RegisterMap<Identity, Name, MAX_SEATS>,
}

impl Moderation {
    pub(crate) fn merge(&mut self, other: &Self) {
        self.locks.merge(&other.locks);
        self.bans.merge(&other.bans);
        self.dismissals.merge(&other.dismissals);
        self.names.merge(&other.names);
    }

    fn get_active_locks(&self) -> impl Iterator<Item = (RunId, &Vec<Identity>)> {
        self.locks.iter().filter_map(|(admin, members)| Some((admin, members.as_ref()?)))
    }

    pub(crate) fn is_locked(&self) -> bool {
        self.get_active_locks().next().is_some()
    }

    /// Whoever was a member when the room was locked may leave and come back.
    pub(crate) fn is_locked_for(&self, identity: Identity) -> bool {
        self.is_locked() && !self.get_active_locks().any(|(_, members)| members.contains(&identity))
    }

    pub(crate) fn lock(&mut self, admin: RunId, members: Vec<Identity>) {
        self.locks.insert(admin, Some(members));
    }

    /// A lock that another admin has set meanwhile stays.
    pub(crate) fn unlock(&mut self) {
        let admins: Vec<_> = self.get_active_locks().map(|(admin, _)| admin).collect();
        for admin in admins {
            self.locks.insert(admin, None);
        }
    }

    pub(crate) fn revoke_lock_exemption(&mut self, identity: Identity) {
        let exempting = self.get_active_locks().filter(|(_, members)| members.contains(&identity));
        let locks: Vec<_> = exempting.map(|(admin, members)| (admin, members.clone())).collect();
        for (admin, mut members) in locks {
            members.retain(|&member| member != identity);
            self.lock(admin, members);
        }
    }

    pub(crate) fn ban(&mut self, identity: Identity, ip: IpAddr) {
        self.bans.insert(identity, ip);
    }

    pub(crate) fn is_identity_banned(&self, identity: Identity) -> bool {
        self.bans.get(identity).is_some()
    }

    pub(crate) fn is_banned(&self, identity: Identity, ip: IpAddr) -> bool {
        self.is_identity_banned(identity) || self.bans.iter().any(|(_, &banned)| banned == ip)
    }

    pub(crate) fn dismiss(&mut self, run: RunId, dismissal: Dismissal) {
        self.dismissals.insert(run, dismissal);
    }

    pub(crate) fn get_dismissal(&self, run: RunId) -> Option<Dismissal> {
        self.dismissals.get(run).copied()
    }

    pub(crate) fn record_rename(&mut self, identity: Identity, name: Name) {
        self.names.insert(identity, name);
    }

    /// The name of its last rename.
    pub(crate) fn get_name(&self, identity: Identity) -> Option<&Name> {
        self.names.get(identity)
    }
}
