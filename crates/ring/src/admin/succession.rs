//! How the admin's role moves while the admin lives: by handover, or when two rings meet.

use wire::Instant;

use crate::frame::{Mandate, Reign, Reply, Request};
use crate::port::SentRequest;
use crate::station::Station;
use crate::{Contact, Identity, timers};

/// Where this admin's authority came from, and to whom it is being passed.
pub(super) struct Succession {
    mandate: Mandate,
    handover: Option<Handover>,
}

#[derive(Clone, Copy)]
struct Handover {
    heir: Identity,
    give_up_at: Instant,
}

impl Succession {
    pub fn new(mandate: Mandate) -> Self {
        Self { mandate, handover: None }
    }

    pub fn mandate(&self) -> Mandate {
        self.mandate
    }

    /// Of a handover under way.
    pub fn heir(&self) -> Option<Identity> {
        self.handover.map(|handover| handover.heir)
    }

    pub fn begin_handover(&mut self, now: Instant, heir: Identity) {
        self.handover = Some(Handover { heir, give_up_at: now + timers::HANDOVER });
    }

    pub fn end_handover(&mut self) {
        self.handover = None;
    }

    /// `is_equipped` says whether the heir holds the newest of every document.
    pub fn advance_handover(&mut self, now: Instant, station: &mut Station, is_equipped: bool) {
        let Some(handover) = self.handover else { return };
        if station.port.outbox.iter().any(|sent| matches!(sent.request, Request::Handover(_))) {
            return;
        }
        match station.roster.member(handover.heir) {
            Some(heir) if heir.linked && is_equipped => {
                let request = Request::Handover(self.mandate.max(Mandate::Appointed));
                station.port.request(now, heir.contact, request, timers::UNHURRIED);
            }
            _ if handover.give_up_at <= now => self.end_handover(),
            _ => {}
        }
    }
}

/// Tells another admin of `ours`, unless a probe is already on its way there.
pub(super) fn probe_rival(now: Instant, station: &mut Station, ours: Reign, rival: Contact) {
    let is_same =
        |sent: &SentRequest| sent.to == rival && matches!(sent.request, Request::Probe(_));
    if !station.port.outbox.iter().any(is_same) {
        station.port.request(now, rival, Request::Probe(Some(ours)), timers::PROBE_AWAY);
    }
}

/// Acts on an answer to a probe, and says whether to give way to its sender. A rival's own probe
/// is never enough: an admin gives way only to one that it has reached in both directions.
pub(super) fn meet_rival(
    now: Instant,
    station: &mut Station,
    ours: Reign,
    from: Contact,
    reply: Reply,
) -> bool {
    match reply {
        Reply::Following(rival) if rival.run != station.port.run => {
            probe_rival(now, station, ours, rival.told_by(from));
            false
        }
        Reply::Leading(theirs) => {
            station.term = station.term.max(theirs.term);
            (rank(theirs), from.run) > (rank(ours), station.port.run)
        }
        _ => false,
    }
}

/// The greater keeps the role when two rings meet.
fn rank(reign: Reign) -> impl Ord {
    // A handover passes the mandate on in a higher term, which must then win whatever the sizes.
    let chosen_term = if reign.mandate == Mandate::TookOver { 0 } else { reign.term };
    (reign.mandate, chosen_term, reign.stations, reign.term, std::cmp::Reverse(reign.seat))
}
