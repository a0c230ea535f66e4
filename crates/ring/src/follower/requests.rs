//! What a follower does when it is probed, or sent an order or a piece by its admin.

use super::{Follower, poll};

use wire::Instant;

use crate::duty::DutyChange;
use crate::frame::{Links, Parting, Piece, Reign, Reply, Request};
use crate::port::Requester;
use crate::station::Station;
use crate::traffic::DropCause;
use crate::vector::Route;
use crate::{Closed, Contact, RingEvent, Roster, Slot};

impl Follower {
    pub fn handle_request(
        &mut self,
        now: Instant,
        station: &mut Station,
        requester: Requester,
        request: Request,
    ) -> Result<Option<DutyChange>, DropCause> {
        let is_admin = self.admin() == Some(requester.contact);
        let mut change = None;
        let reply = match request {
            Request::Probe(reign) => self.answer_probe(now, station, requester.contact, reign),
            _ if !is_admin => return Err(DropCause::WrongSender),
            Request::RingDisconnect(parting) => {
                change = self.part(now, station, requester.contact, parting);
                Reply::Done
            }
            _ if self.orphaned => return Err(DropCause::WrongSender),
            Request::Links(links) => self.take_links(station, requester.contact, links)?,
            Request::Piece(piece) => take_piece(now, station, requester.contact, piece)?,
            Request::Handover(mandate)
                if station.roster_is_current && station.home_gateway.is_none() =>
            {
                let expected = station.roster.linked().map(|member| member.contact.run).collect();
                change = Some(DutyChange::Lead(mandate, expected));
                Reply::Done
            }
            Request::Step(epoch, lap, thaw) => {
                if let Some(held) = &mut self.held
                    && (held.vector.epoch, held.vector.lap) == (epoch, lap)
                {
                    if thaw && let Route::Lab(style) = &mut held.vector.route {
                        style.frozen = false;
                    }
                    held.pass_at = Some(now);
                }
                Reply::Done
            }
            _ => return Err(DropCause::WrongSender),
        };
        station.port.reply(requester, reply);
        Ok(change)
    }

    /// `reign` is given if it is an admin that asks.
    fn answer_probe(
        &mut self,
        now: Instant,
        station: &mut Station,
        from: Contact,
        reign: Option<Reign>,
    ) -> Reply {
        if reign.is_some() && self.is_lost(now) {
            self.joiner.seek(now, station, from.addr);
        }
        let is_from_own_admin = self.admin() == Some(from) && reign.is_some();
        match self.admin() {
            Some(admin) if !self.orphaned && (is_from_own_admin || !self.is_lost(now)) => {
                Reply::Following(admin)
            }
            _ => Reply::Lost(poll::claim(station)),
        }
    }

    fn part(
        &mut self,
        now: Instant,
        station: &mut Station,
        admin: Contact,
        parting: Parting,
    ) -> Option<DutyChange> {
        match parting {
            Parting::RoomClosed => Some(DutyChange::Close(Closed::RoomClosed)),
            Parting::Kicked => Some(DutyChange::Close(Closed::Kicked)),
            Parting::Banned => Some(DutyChange::Close(Closed::Banned)),
            Parting::Superseded => Some(DutyChange::Close(Closed::Superseded)),
            Parting::Moved(_) if self.orphaned => None,
            Parting::Moved(to) => {
                self.move_to(now, station, to.told_by(admin));
                None
            }
        }
    }

    fn take_links(
        &mut self,
        station: &mut Station,
        admin: Contact,
        links: Links,
    ) -> Result<Reply, DropCause> {
        if self.admin.is_none_or(|(_, admitted)| !admitted.same_reign(links.epoch)) {
            return Err(DropCause::Stale);
        }
        // A late copy must not undo the cut that has followed it.
        let newest = self.links.map(|old| old.epoch).or(self.receiver.epoch());
        if newest.is_none_or(|newest| newest < links.epoch) {
            let (predecessor, successor) =
                (links.predecessor.told_by(admin), links.successor.told_by(admin));
            self.links = Some(Links { predecessor, successor, ..links });
            self.held = None;

            station.hop.cancel();
            station.port.guess_from(admin.run);
        }
        Ok(Reply::Done)
    }
}

fn take_piece(
    now: Instant,
    station: &mut Station,
    admin: Contact,
    piece: Piece,
) -> Result<Reply, DropCause> {
    let slot = piece.slot;
    let (reply, is_new) = station.documents.take(piece).ok_or(DropCause::Malformed)?;
    if !is_new {
        return Ok(reply);
    }
    match station.documents.get(slot) {
        Some(bytes) if slot == Slot::ROSTER => {
            let mut roster: Roster = wire::decode(bytes)?;
            for member in roster.members.values_mut() {
                member.contact = member.contact.told_by(admin);
            }
            (station.roster, station.roster_is_current) = (roster, true);
            station.roster_changed();
        }
        Some(bytes) if slot == Slot::JOURNAL => {
            station.monitor.take_journal(now, wire::decode(bytes)?)
        }
        Some(_) => station.events.push_back(RingEvent::Document(slot)),
        None => {}
    }
    Ok(reply)
}
