use std::collections::{BTreeMap, VecDeque};
use std::net::SocketAddr;

use serde::{Deserialize, Serialize};
use wire::RunId;

use crate::bounded::push_bounded;
use crate::frame::Refused;
use crate::{Contact, Dismissal, Identity, Moderation, Name, Role, Seat};

pub const MAX_PLAYERS: u8 = 64;
pub const MAX_SPECTATORS: u8 = 64;
/// The host, one that died, and one that is about to be handed the room.
pub(crate) const MAX_HOSTS: u8 = 3;
pub(crate) const MAX_SEATS: usize = (MAX_PLAYERS + MAX_SPECTATORS + MAX_HOSTS) as usize;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Member {
    pub contact: Contact,
    pub identity: Identity,
    pub role: Role,
    /// Only its admin can reach it, and only while it keeps a line to that admin's gateway open.
    pub is_in_browser: bool,
    /// Its place in the join order, which is also the order of heirs.
    pub joined: u32,
    pub linked: bool,
    /// It is linked, but not on the ring.
    pub has_own_loop: bool,
    pub name: Name,
}

impl Member {
    /// Whether it is of the kind that takes over from a dead admin.
    pub fn could_lead(&self) -> bool {
        self.role == Role::Player && !self.is_in_browser
    }

    /// Whether it counts towards the same limit as a newcomer in `role`.
    pub(crate) fn competes_with(&self, role: Role) -> bool {
        self.role == role || (self.role.plays() && role.plays())
    }
}

/// Who is in the room and who may come in. The admin writes it and every station holds a copy,
/// so that any player can take over.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Roster {
    /// Rises whenever a seat gets a new occupant.
    pub(crate) seating: u32,
    pub(crate) members: BTreeMap<Seat, Member>,
    /// The linked seats: the ring's in its order, the admin's first, and then those with own loops.
    pub(crate) order: Vec<Seat>,
    pub(crate) max_players: u8,
    /// The host wants the ring never cut, and so does any heir.
    pub(crate) is_one_ring: bool,
    /// Whoever is the admin is to open a gateway for browsers.
    pub(crate) serves_browsers: bool,
    /// Where guests find the present admin's page, if it has one.
    pub(crate) page_addr: Option<SocketAddr>,
    pub(crate) moderation: Moderation,
    /// Those whose seats ran out. They may be playing on elsewhere, so they are still looked for,
    /// and a lock does not keep them out. A browser cannot be looked for.
    pub(crate) lapsed: VecDeque<(Identity, Option<Contact>)>,
}

impl Roster {
    /// All members, in the order in which they joined.
    pub fn members(&self) -> Vec<&Member> {
        let mut members: Vec<_> = self.members.values().collect();
        members.sort_by_key(|member| member.joined);
        members
    }

    /// The members of the ring, and then those who have loops of their own.
    pub fn linked(&self) -> impl Iterator<Item = &Member> {
        self.order.iter().filter_map(|seat| self.members.get(seat))
    }

    /// The members that are away, or still arriving.
    pub fn unlinked(&self) -> impl Iterator<Item = &Member> {
        self.members.values().filter(|member| !member.linked)
    }

    /// Those who share the ring, in the vector's order, the admin first.
    pub fn on_the_ring(&self) -> impl Iterator<Item = &Member> {
        self.linked().filter(|member| !member.has_own_loop)
    }

    pub fn admin(&self) -> Option<&Member> {
        self.linked().next()
    }

    pub fn member(&self, identity: Identity) -> Option<&Member> {
        self.members.values().find(|member| member.identity == identity)
    }

    pub fn is_linked(&self, identity: Identity) -> bool {
        self.member(identity).is_some_and(|member| member.linked)
    }

    /// Whether this run has left on purpose or been kicked, and has not merely fallen silent.
    pub fn has_dismissed(&self, run: RunId) -> bool {
        matches!(self.get_dismissal(run), Some(Dismissal::Left | Dismissal::Kicked))
    }

    pub fn get_dismissal(&self, run: RunId) -> Option<Dismissal> {
        self.moderation.get_dismissal(run)
    }

    /// The name of `identity`'s last rename, before any number was added to it.
    pub fn get_requested_name(&self, identity: Identity) -> Option<&Name> {
        self.moderation.get_name(identity)
    }

    pub fn max_players(&self) -> u8 {
        self.max_players
    }

    pub fn is_locked(&self) -> bool {
        self.moderation.is_locked()
    }

    pub fn serves_browsers(&self) -> bool {
        self.serves_browsers
    }

    pub fn page_addr(&self) -> Option<SocketAddr> {
        self.page_addr
    }

    pub(crate) fn seat_where(&self, test: impl Fn(&Member) -> bool) -> Option<Seat> {
        self.members.iter().find(|(_, member)| test(member)).map(|(&seat, _)| seat)
    }

    pub(crate) fn seat_of(&self, run: RunId) -> Option<Seat> {
        self.seat_where(|member| member.contact.run == run)
    }

    /// The linked players who could become admin, first in line first.
    pub(crate) fn heirs(&self) -> impl Iterator<Item = &Member> {
        let admin = self.admin().map(|admin| admin.identity);
        let eligible = move |member: &&Member| {
            member.could_lead() && member.linked && Some(member.identity) != admin
        };
        self.members().into_iter().filter(eligible)
    }

    pub(crate) fn is_full_for(&self, role: Role) -> bool {
        let limit = match role {
            Role::Host => MAX_HOSTS,
            Role::Player | Role::HostedBot => self.max_players.min(MAX_PLAYERS),
            Role::Spectator => MAX_SPECTATORS,
        };
        self.members.values().filter(|member| member.competes_with(role)).count() >= limit.into()
    }

    /// Seats a newcomer, not yet linked.
    pub(crate) fn seat(
        &mut self,
        contact: Contact,
        identity: Identity,
        role: Role,
        name: Name,
    ) -> Result<Seat, Refused> {
        let is_back = self.lapsed.iter().any(|&(lapsed, _)| lapsed == identity);
        if role == Role::Player && !is_back && self.moderation.is_locked_for(identity) {
            return Err(Refused::Locked);
        }
        if self.is_full_for(role) {
            return Err(Refused::Full);
        }
        let free = (0..MAX_SEATS as u8).map(Seat).find(|seat| !self.members.contains_key(seat));
        let seat = free.ok_or(Refused::Full)?;
        let name = self.make_name_unique(identity, name);
        let joined =
            self.members.values().map(|member| member.joined.saturating_add(1)).max().unwrap_or(0);
        let member = Member {
            contact,
            identity,
            role,
            is_in_browser: false,
            joined,
            linked: false,
            has_own_loop: false,
            name,
        };
        self.members.insert(seat, member);
        self.lapsed.retain(|&(lapsed, _)| lapsed != identity);
        self.seating = self.seating.wrapping_add(1);
        Ok(seat)
    }

    pub(crate) fn note_lapsed(&mut self, member: &Member) {
        let contact = (!member.is_in_browser).then_some(member.contact);
        push_bounded(&mut self.lapsed, (member.identity, contact), MAX_SEATS);
    }

    pub(crate) fn set_locked(&mut self, admin: RunId, is_locked: bool) {
        if is_locked {
            let members = self.members.values().map(|member| member.identity);
            let lapsed = self.lapsed.iter().map(|&(identity, _)| identity);
            self.moderation.lock(admin, members.chain(lapsed).collect());
        } else {
            self.moderation.unlock();
        }
    }

    pub(crate) fn set_name(&mut self, who: Identity, name: Name) {
        let name = self.make_name_unique(who, name);
        if let Some(member) = self.members.values_mut().find(|member| member.identity == who) {
            member.name = name;
        }
    }

    fn make_name_unique(&self, who: Identity, name: Name) -> Name {
        let others = self.members.values().filter(|member| member.identity != who);
        name.make_unique(others.map(|member| &member.name))
    }
}
