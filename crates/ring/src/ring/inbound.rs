//! Checks each datagram, and hands its frame to the admin or the follower.

use std::net::SocketAddr;

use wire::handshake::{self, TurnedAway};
use wire::{Envelope, Instant};

use super::{Duty, Ring};
use crate::Contact;
use crate::duty::DutyChange;
use crate::frame::{Ack, Frame, Request, kind};
use crate::port::Requester;
use crate::traffic::DropCause;

impl Ring {
    pub(super) fn receive(
        &mut self,
        now: Instant,
        from: SocketAddr,
        datagram: &[u8],
    ) -> Result<Option<DutyChange>, DropCause> {
        let envelope = Envelope::open(datagram)?;
        if envelope.version != wire::VERSION {
            return self.receive_other_version(from, &envelope);
        }
        if envelope.kind == kind::CONNECT {
            self.screen_connect(now, from, &envelope)?;
        }
        let frame = Frame::decode(&envelope, self.key())?;
        let is_authentic = self.key().is_some_and(|key| envelope.is_tagged_by(key));
        let station = &mut self.station;
        match (frame, &mut self.duty) {
            (Frame::Knock(knock), Duty::Leading(admin)) => {
                if let Some(challenge) = admin.challenge(now, station, from, &knock) {
                    station.port.send(from, &Frame::Challenge(challenge));
                }
            }
            (Frame::Challenge(challenge), Duty::Following(follower)) => {
                return Ok(follower.handle_challenge(now, station, from, challenge));
            }
            (Frame::Refusal(cookie), Duty::Following(follower)) => {
                return Ok(follower.handle_refusal(station, from, cookie));
            }
            (Frame::Knock(_) | Frame::Challenge(_) | Frame::Refusal(_), _) => {
                return Err(DropCause::WrongSender);
            }
            (frame, _) if is_authentic => return self.receive_authentic(now, from, frame),
            _ => return Err(DropCause::BadTag),
        }
        Ok(None)
    }

    /// At the admin, checks a connect request's cookie and rations wrong guesses of the code.
    fn screen_connect(
        &mut self,
        now: Instant,
        from: SocketAddr,
        envelope: &Envelope<'_>,
    ) -> Result<(), DropCause> {
        let (Duty::Leading(admin), station) = (&mut self.duty, &mut self.station) else {
            return Ok(());
        };
        let (header, cookie) = handshake::header_and_cookie(envelope)?;
        let has_key = station.port.key.as_ref().is_some_and(|key| envelope.is_tagged_by(key));
        match admin.screen(now, station, Contact { run: header.from, addr: from }, cookie, has_key)
        {
            Ok(()) => Ok(()),
            Err(TurnedAway::NoCookie) => Err(DropCause::NoCookie),
            Err(TurnedAway::RateLimited) => Err(DropCause::RateLimited),
            Err(TurnedAway::WrongCode) => {
                station.port.send(from, &Frame::Refusal(cookie));
                Err(DropCause::BadTag)
            }
        }
    }

    fn receive_other_version(
        &mut self,
        from: SocketAddr,
        envelope: &Envelope<'_>,
    ) -> Result<Option<DutyChange>, DropCause> {
        match (envelope.kind, &mut self.duty) {
            (kind::KNOCK, Duty::Leading(_)) => {
                self.station.port.transmit(from, handshake::version_refusal())
            }
            (kind::REFUSAL, Duty::Following(follower)) => {
                return Ok(follower.handle_other_version(&self.station, from, envelope.version));
            }
            _ => {}
        }
        Err(DropCause::Version)
    }

    fn receive_authentic(
        &mut self,
        now: Instant,
        from: SocketAddr,
        frame: Frame,
    ) -> Result<Option<DutyChange>, DropCause> {
        if let Duty::Leading(admin) = &mut self.duty {
            admin.hear_from(now, from);
        }
        let station = &mut self.station;
        match (frame, &mut self.duty) {
            (Frame::Vector(vector), Duty::Following(follower)) => {
                follower.handle_vector(now, station, from, vector)?
            }
            (Frame::Vector(vector), Duty::Leading(admin)) => {
                admin.handle_vector(now, station, from, vector)?
            }
            (Frame::Ack(Ack::Hop(ack)), _) => {
                station.hop.handle_ack(now, &mut station.port, from, ack)
            }
            // An heir that is looking for this host's earlier run.
            (Frame::Request(header, Request::Probe(Some(_))), Duty::Leading(admin))
                if header.to != station.port.run =>
            {
                if !station.port.replays.accept(header.from, header.counter) {
                    return Err(DropCause::Stale);
                }
                admin.probe_rival(now, station, Contact { run: header.from, addr: from });
            }
            (Frame::Ack(Ack::Control(header, _)) | Frame::Request(header, _), _)
                if header.to != station.port.run =>
            {
                return Err(DropCause::Stale);
            }
            (Frame::Ack(Ack::Control(header, reply)), _) => {
                let sent = station.port.answered(now, from, header).ok_or(DropCause::Duplicate)?;
                return Ok(self.answer(now, sent, Some(reply)));
            }
            (Frame::Request(header, request), duty) => {
                if !station.port.replays.accept(header.from, header.counter) {
                    return Err(DropCause::Duplicate);
                }
                let requester = Requester {
                    contact: Contact { run: header.from, addr: from },
                    counter: header.counter,
                };
                return match duty {
                    Duty::Following(follower) => {
                        follower.handle_request(now, station, requester, request)
                    }
                    Duty::Leading(admin) => {
                        admin.handle_request(now, station, requester, request).map(|()| None)
                    }
                    Duty::Leaving(_) | Duty::Closed(_) => Ok(None),
                };
            }
            _ => {}
        }
        Ok(None)
    }
}
