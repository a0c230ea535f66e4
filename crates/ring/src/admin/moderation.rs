//! Enforces kicks, bans and renames: this admin's own, and those of another admin after a merge.

use wire::Instant;

use super::Admin;
use crate::frame::{Parting, Request};
use crate::health::Incident;
use crate::station::Station;
use crate::{Dismissal, Identity, Moderation, Role, Seat, timers};

impl Admin {
    pub fn kick(&mut self, now: Instant, station: &mut Station, who: Identity, is_ban: bool) {
        let roster = &mut station.roster;
        let member = roster.member(who).filter(|member| member.role != Role::Host);
        let Some(contact) = member.map(|member| member.contact) else { return };
        if contact.run == station.port.run {
            return;
        }
        roster.moderation.dismiss(contact.run, Dismissal::Kicked);
        if is_ban {
            roster.moderation.ban(who, contact.addr.ip());
        }
        self.remove_dismissed_members(now, station);
    }

    pub fn merge_moderation(&mut self, now: Instant, station: &mut Station, other: &Moderation) {
        let roster = &mut station.roster;
        let before = roster.moderation.clone();
        roster.moderation.merge(other);
        if roster.moderation == before {
            return;
        }
        let identities: Vec<_> = roster.members.values().map(|member| member.identity).collect();
        for identity in identities {
            if let Some(name) = roster.moderation.get_name(identity)
                && before.get_name(identity) != Some(name)
            {
                roster.set_name(identity, name.clone());
            }
        }
        self.remove_dismissed_members(now, station);
        self.parts.publisher.roster_edited(station);
    }

    fn remove_dismissed_members(&mut self, now: Instant, station: &mut Station) {
        let seats: Vec<_> = station.roster.members.keys().copied().collect();
        for seat in seats {
            let Some(member) = station.roster.members.get(&seat) else { continue };
            let (identity, run) = (member.identity, member.contact.run);
            let dismissal = station.roster.get_dismissal(run);
            if station.roster.moderation.is_identity_banned(identity) {
                self.eject(now, station, seat, Parting::Banned);
            } else if dismissal == Some(Dismissal::Kicked) {
                self.eject(now, station, seat, Parting::Kicked);
            } else if dismissal == Some(Dismissal::Left) {
                self.unseat(now, station, seat, Incident::Left);
            }
        }
    }

    fn eject(&mut self, now: Instant, station: &mut Station, seat: Seat, parting: Parting) {
        let Some(member) = station.roster.members.get(&seat) else { return };
        let (moderation, contact) = (&mut station.roster.moderation, member.contact);
        moderation.revoke_lock_exemption(member.identity);
        if moderation.get_dismissal(contact.run) != Some(Dismissal::Kicked) {
            moderation.dismiss(contact.run, Dismissal::Kicked);
        }
        let incident = if parting == Parting::Banned { Incident::Banned } else { Incident::Kicked };
        let is_reachable = self.parts.members.is_reachable(seat);
        if self.unseat(now, station, seat, incident).is_some() && is_reachable {
            station.port.request(now, contact, Request::RingDisconnect(parting), timers::FAREWELL);
        }
    }
}
