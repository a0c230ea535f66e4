//! One station's hold on a stored seat. It keeps the stored name equal to the roster's.

use std::sync::Arc;

use records::{BrowserSeat, JoinTrigger, SeatChoice, SeatRequest};
use ring::{Name, Token};
use wire::Salt;

use crate::browser::entropy;
use crate::seat_store::SeatStore;

pub struct SeatClaim {
    pub seat: BrowserSeat,
    /// The name typed on the form, if the seat has another. The admin keeps a known seat's name, so
    /// the station must request this one after joining.
    pub new_name: Option<Name>,
    store: Arc<SeatStore>,
    is_new: bool,
    has_roster_name: bool,
}

/// See [`SeatChoice`].
pub enum ClaimError {
    Superseded,
    Ambiguous(Name),
}

impl SeatClaim {
    /// The seat is stored before its token is sent, so that a reload during the handshake cannot lose it.
    pub fn new(
        store: Arc<SeatStore>,
        room: Salt,
        request: &SeatRequest,
    ) -> Result<Self, ClaimError> {
        let name = request.name.clone();
        let (mut seat, is_new) = match store.choose_seat(room, request) {
            SeatChoice::Superseded => return Err(ClaimError::Superseded),
            SeatChoice::Ambiguous(name) => return Err(ClaimError::Ambiguous(name)),
            SeatChoice::Existing(seat) => (seat, false),
            SeatChoice::New => {
                (BrowserSeat::new(room, Token(entropy().draw()), request.part, name.clone()), true)
            }
        };
        seat.claim();
        store.write_seat(&seat);
        let new_name =
            (request.trigger == JoinTrigger::Rename && seat.name != name).then_some(name);
        Ok(Self { seat, new_name, store, is_new, has_roster_name: false })
    }

    /// Returns whether `roster_name` is the first one recorded, or differs from the previous one.
    pub fn record_name(&mut self, roster_name: &Name) -> bool {
        if std::mem::replace(&mut self.has_roster_name, true) && self.seat.name == *roster_name {
            return false;
        }
        self.seat.name = roster_name.clone();
        self.store.write_seat(&self.seat);
        true
    }

    /// For a refused join: a token that was never seated must not become the device's most recent.
    pub fn discard_if_new(self) {
        if self.is_new {
            self.store.remove_seat(self.seat.token);
        }
    }
}
