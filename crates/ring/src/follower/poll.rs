//! A station without an admin asks the whole roster whom they follow.

use std::net::SocketAddr;

use wire::{Instant, RunId};

use crate::frame::{Reply, Request};
use crate::port::SentRequest;
use crate::station::Station;
use crate::{Contact, Role, timers};

/// Repeated for as long as there is no admin. Any answer that names one, or a better heir, is a veto.
#[derive(Default)]
pub(super) struct Poll {
    running: Option<PollTally>,
    not_before: Instant,
}

#[derive(Default)]
struct PollTally {
    lost: Vec<RunId>,
    vetoed: bool,
}

pub(super) enum PollOutcome {
    Undecided,
    /// These stations have no admin either, and none of them has a better claim.
    Unopposed(Vec<RunId>),
}

/// This station's place in the join order, if it could be admin.
pub(super) fn claim(station: &Station) -> Option<u32> {
    let me = station.roster.members.get(&station.roster.seat_of(station.port.run)?)?;
    (me.could_lead() && station.may_lead).then_some(me.joined)
}

impl Poll {
    pub fn is_running(&self) -> bool {
        self.running.is_some()
    }

    pub fn stop(&mut self, station: &mut Station) {
        if self.running.take().is_some() {
            station.port.outbox.cancel(is_probe);
        }
    }

    /// Returns the address of an admin that the reply names.
    pub fn record(
        &mut self,
        station: &Station,
        from: Contact,
        reply: Option<Reply>,
    ) -> Option<SocketAddr> {
        let tally = self.running.as_mut()?;
        let admin = match reply? {
            Reply::Leading(_) => from,
            Reply::Following(admin) => admin.told_by(from),
            Reply::Lost(theirs) => {
                let ours = claim(station).map(|place| (place, station.port.run));
                tally.vetoed |= theirs.is_some_and(|place| Some((place, from.run)) < ours);
                tally.lost.push(from.run);
                return None;
            }
            _ => return None,
        };
        tally.vetoed = true;
        Some(admin.addr)
    }

    pub fn advance(
        &mut self,
        now: Instant,
        station: &mut Station,
        lost_since: Instant,
    ) -> PollOutcome {
        if self.next_deadline(station, lost_since).is_some_and(|at| at <= now) {
            self.running = Some(PollTally::default());
            let me = station.port.run;
            let others = station.roster.members.values().filter(|member| member.contact.run != me);
            for member in others.filter(|member| !member.is_in_browser) {
                station.port.request_times(
                    now,
                    member.contact,
                    Request::Probe(None),
                    timers::UNHURRIED,
                    timers::POLL_TRIES,
                );
            }
        }
        if station.port.outbox.iter().any(is_probe) {
            return PollOutcome::Undecided;
        }
        let Some(tally) = self.running.take() else {
            return PollOutcome::Undecided;
        };
        let is_long_lost = now - lost_since >= timers::LONG_LOST;
        self.not_before = now + if is_long_lost { timers::POLL_SELDOM } else { timers::POLL_AGAIN };
        // One who reaches nobody is more likely cut off than the last one alive, and so waits longer.
        // Where it has nobody to ask but browsers, only its taking over can tell.
        let is_too_soon =
            tally.lost.is_empty() && !is_long_lost && !has_only_browsers_to_ask(station);
        if tally.vetoed || is_too_soon || claim(station).is_none() {
            return PollOutcome::Undecided;
        }
        PollOutcome::Unopposed(tally.lost)
    }

    pub fn next_deadline(&self, station: &Station, lost_since: Instant) -> Option<Instant> {
        if self.is_running() {
            return None;
        }
        let rank =
            station.roster.heirs().take_while(|heir| heir.contact.run != station.port.run).count();
        Some((lost_since + timers::takeover(rank)).max(self.not_before))
    }
}

fn has_only_browsers_to_ask(station: &Station) -> bool {
    let guests = station.roster.linked().skip(1).filter(|member| member.role != Role::HostedBot);
    let mut others = guests.filter(|member| member.contact.run != station.port.run).peekable();
    others.peek().is_some() && others.all(|member| member.is_in_browser)
}

fn is_probe(sent: &SentRequest) -> bool {
    matches!(sent.request, Request::Probe(_))
}
