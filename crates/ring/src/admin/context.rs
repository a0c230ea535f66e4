//! What the ring and the loops of one work with, beside their own state.

use wire::Instant;

use super::carrier::Carrier;
use super::lab::Lab;
use super::membership::Membership;
use super::own_link::OwnLink;
use super::publisher::Publisher;
use super::shape::{Cut, Shape};
use crate::frame::Mandate;
use crate::health::Incident;
use crate::station::Station;
use crate::{Contact, CutCause, CutReason, Seat};

/// The parts of the admin that all its loops share.
pub(super) struct SharedParts {
    pub members: Membership,
    pub publisher: Publisher,
    pub lab: Lab,
    pub shape: Shape,
    pub carrier: Carrier,
    pub own_link: OwnLink,
}

/// The moment, the station, and the shared parts.
pub(super) struct LoopContext<'a> {
    pub now: Instant,
    pub station: &'a mut Station,
    pub members: &'a mut Membership,
    pub publisher: &'a mut Publisher,
    pub lab: &'a mut Lab,
    pub shape: &'a mut Shape,
    pub carrier: &'a mut Carrier,
    pub own_link: &'a mut OwnLink,
    pub mandate: Mandate,
}

impl SharedParts {
    pub fn context<'a>(
        &'a mut self,
        now: Instant,
        station: &'a mut Station,
        mandate: Mandate,
    ) -> LoopContext<'a> {
        let Self { members, publisher, lab, shape, carrier, own_link } = self;
        LoopContext { now, station, members, publisher, lab, shape, carrier, own_link, mandate }
    }
}

impl LoopContext<'_> {
    pub fn contact(&self, seat: Seat) -> Option<Contact> {
        self.station.roster.members.get(&seat).map(|member| member.contact)
    }

    pub fn log(&mut self, incident: Incident) {
        self.publisher.log(self.now, self.station, incident);
    }

    /// `why` is for whoever reads the log.
    pub fn set_away(&mut self, seat: Seat, why: &str) {
        self.members.set_away(self.now, self.station, self.publisher, seat, why);
    }

    pub fn is_held_as_one(&self) -> bool {
        self.station.roster.is_one_ring || self.lab.holds_as_one()
    }

    /// Takes effect when the ring is next rebuilt.
    pub fn cut(&mut self, seat: Seat, cut: Cut) {
        let members = &self.station.roster.members;
        let Some(member) = members.get(&seat) else { return };
        let predecessor = cut.predecessor.and_then(|seat| members.get(&seat));
        let reason = CutReason {
            cause: cut.cause,
            predecessor: predecessor.map(|other| other.name.clone()),
        };
        let incident = Incident::Cut(member.name.clone(), reason);

        self.shape.cut(self.now, seat, cut);
        self.members.set_links(seat, None);
        // One line tells of the admin's own link, however many it costs their place.
        if cut.cause == CutCause::AdminsLink {
            self.blame_own_link();
        } else {
            self.log(incident);
        }
    }

    /// Takes effect when the ring is next rebuilt.
    pub fn rejoin(&mut self, seat: Seat) {
        self.shape.rejoin(self.now, seat);
        if self.members.is_linked(seat)
            && let Some(member) = self.station.roster.members.get(&seat)
        {
            self.log(Incident::Rejoined(member.name.clone()));
        }
    }

    pub fn blame_own_link(&mut self) {
        let is_news = self.own_link.take_blame(self.now);
        if is_news {
            self.log(Incident::AdminsLinkQuiet);
        }
    }
}
