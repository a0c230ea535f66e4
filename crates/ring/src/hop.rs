//! One hop of the vector: resent until the next station acks it.

use std::collections::VecDeque;
use std::net::SocketAddr;

use wire::Instant;

use crate::bounded::push_bounded;
use crate::frame::{Ack, Frame, HopAck, kind};
use crate::hop_meter::HopMeter;
use crate::port::Port;
use crate::vector::Vector;
use crate::{Contact, Epoch, Lap, timers};

const MAX_TRIES_REMEMBERED: usize = 64;

/// The sending end of a hop.
#[derive(Default)]
pub(crate) struct HopSender {
    pub meter: HopMeter,
    /// The last lap that the meter has counted.
    metered: Option<(Epoch, Lap)>,
    to: Option<Contact>,
    pending: Option<UnackedVector>,
    /// On a slow hop the next lap leaves before the ack is back, and that ack must still be timed.
    tries: VecDeque<((Epoch, Lap, u8), Instant)>,
    /// Tries since the last sign of life. It runs on across epochs, or a ring that restarts
    /// faster than a hop gives up would never learn which hop is broken.
    unanswered: u8,
}

struct UnackedVector {
    vector: Vector,
    due: Instant,
}

impl HopSender {
    pub fn send(&mut self, now: Instant, port: &mut Port, to: Contact, vector: Vector) {
        if self.to != Some(to) {
            *self = Self { to: Some(to), ..Self::default() };
        } else if self.pending.as_ref().is_some_and(|pending| pending.vector.epoch == vector.epoch)
        {
            // The vector came round again, so only acks were lost.
            self.unanswered = 0;
        }
        let classic = vector.style().classic;
        self.pending = Some(UnackedVector { vector, due: now });
        self.attempt(now, port, 0);
        if classic {
            self.pending = None;
            self.unanswered = 0;
        }
    }

    pub fn cancel(&mut self) {
        self.pending = None;
    }

    pub fn handle_ack(&mut self, now: Instant, port: &mut Port, from: SocketAddr, ack: HopAck) {
        let Some(to) = self.to.filter(|to| to.addr == from) else { return };
        let answered =
            self.tries.iter().position(|(sent, _)| *sent == (ack.epoch, ack.lap, ack.attempt));
        let Some((_, sent_at)) = answered.and_then(|index| self.tries.remove(index)) else {
            return;
        };
        port.time(to.run, now - sent_at);
        if self.metered.replace((ack.epoch, ack.lap)) != Some((ack.epoch, ack.lap)) {
            self.meter.record(now, now - sent_at, ack.first.min(ack.attempt));
        }
        self.pending
            .take_if(|pending| (pending.vector.epoch, pending.vector.lap) == (ack.epoch, ack.lap));
        self.unanswered = 0;
    }

    /// Resends if due. Returns the successor once it has stayed silent for all tries.
    pub fn advance(&mut self, now: Instant, port: &mut Port) -> Option<Contact> {
        let attempt = self.pending.as_ref().filter(|pending| pending.due <= now)?.vector.attempt;
        if self.unanswered >= timers::TRIES {
            self.pending = None;
            self.unanswered = 0;
            return self.to;
        }
        port.traffic.resends += 1;
        self.attempt(now, port, attempt.saturating_add(1));
        None
    }

    pub fn next_deadline(&self) -> Option<Instant> {
        self.pending.as_ref().map(|pending| pending.due)
    }

    fn attempt(&mut self, now: Instant, port: &mut Port, attempt: u8) {
        let (Some(to), Some(pending)) = (self.to, &mut self.pending) else { return };
        pending.vector.attempt = attempt;
        let sent = (pending.vector.epoch, pending.vector.lap, attempt);
        push_bounded(&mut self.tries, (sent, now), MAX_TRIES_REMEMBERED);
        pending.due = now + port.round_trip(to.run).resend_interval();
        self.unanswered = self.unanswered.saturating_add(1);
        port.transmit_first(to.addr, wire::seal(kind::VECTOR, &pending.vector, port.key.as_ref()));
    }
}

/// The receiving end of a hop: acks every copy, and lets each (epoch, lap) through once.
#[derive(Default)]
pub(crate) struct HopReceiver {
    newest: Option<(Epoch, Lap)>,
    first_attempt: u8,
}

impl HopReceiver {
    /// Says whether `vector` is new.
    pub fn take(&mut self, port: &mut Port, from: SocketAddr, vector: &Vector) -> bool {
        let &Vector { epoch, lap, attempt, .. } = vector;
        let is_new = self.newest < Some((epoch, lap));
        if is_new {
            *self = Self { newest: Some((epoch, lap)), first_attempt: attempt };
        }
        // In a loop of one, the returning vector is the ack.
        if vector.route.is_ring() && !vector.style().classic {
            let ack = HopAck { epoch, lap, attempt, first: self.first_attempt };
            port.send(from, &Frame::Ack(Ack::Hop(ack)));
        }
        is_new
    }

    pub fn epoch(&self) -> Option<Epoch> {
        self.newest.map(|(epoch, _)| epoch)
    }
}
