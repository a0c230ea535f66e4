//! Every frame's body. The order of fields and variants is the wire format.

use serde::{Deserialize, Serialize};
use wire::handshake::{Challenge, Knock};
use wire::{
    Cookie, DecodeError, Encrypted, Envelope, Header, Micros, RoomKey, decode, decode_start, seal,
};

use crate::vector::Vector;
use crate::{Contact, Epoch, Lap, Name, Role, Seat, Slot, Token};

/// The first byte of a frame.
pub mod kind {
    pub const VECTOR: u8 = 1;
    pub const LINKS: u8 = 2;
    pub const RING_DISCONNECT: u8 = 3;
    pub const CONNECT: u8 = 4;
    pub const DISCONNECT: u8 = 5;
    pub const VECTOR_REQUEST: u8 = 6;
    pub const ACK: u8 = 7;
    pub use wire::handshake::{CHALLENGE, KNOCK, REFUSAL};
    pub const PROBE: u8 = 11;
    pub const PIECE: u8 = 12;
    pub const HANDOVER: u8 = 13;
    pub const STEP: u8 = 14;
    pub const SIGHTING: u8 = 15;

    /// The names of types 1 and up.
    pub const NAMES: [&str; 15] = [
        "Station vector",
        "Links update",
        "Ring disconnect",
        "Connect request",
        "Disconnect request",
        "Vector request",
        "Ack",
        "Knock",
        "Challenge",
        "Refusal",
        "Probe",
        "Piece",
        "Handover",
        "Step",
        "Sighting",
    ];

    pub fn name(kind: u8) -> Option<&'static str> {
        NAMES.get(usize::from(kind).checked_sub(1)?).copied()
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Frame {
    Vector(Vector),
    Request(Header, Request),
    Ack(Ack),
    Knock(Knock),
    Challenge(Challenge),
    /// The connect request with this cookie had the wrong code.
    Refusal(Cookie),
}

/// A control frame. Each is resent until acked, so acting on one twice must be harmless.
#[derive(Clone, Debug, PartialEq)]
pub enum Request {
    Links(Links),
    RingDisconnect(Parting),
    Connect(Cookie, Connect),
    Disconnect,
    Vector(Epoch, Complaint),
    /// "Whom do you follow?" An admin names its own reign.
    Probe(Option<Reign>),
    Piece(Piece),
    Handover(Mandate),
    /// Pass on the frozen vector of this epoch and lap; thaw it if true.
    Step(Epoch, Lap, bool),
    /// "I have the slowed vector."
    Sighting(Epoch, Lap),
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Links {
    pub epoch: Epoch,
    pub seat: Seat,
    pub predecessor: Contact,
    pub successor: Contact,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Parting {
    RoomClosed,
    Kicked,
    Banned,
    /// The room goes on under another admin.
    Moved(Contact),
    /// A newer browser tab has taken the seat.
    Superseded,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Connect {
    pub token: Token,
    pub role: Role,
    pub is_in_browser: bool,
    /// What the knock took, for the admin's first resend timer.
    pub round_trip: Micros,
    pub name: Name,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Complaint {
    Overdue,
    SuccessorSilent,
}

/// Where an admin's authority comes from, weakest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Mandate {
    TookOver,
    Appointed,
    Founded,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Reign {
    pub mandate: Mandate,
    pub term: u16,
    pub seat: Seat,
    pub stations: u8,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Piece {
    pub slot: Slot,
    pub version: u32,
    pub digest: [u8; 16],
    pub total: u32,
    pub index: u32,
    pub bytes: Vec<u8>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Ack {
    Hop(HopAck),
    /// The header's counter is that of the request.
    Control(Header, Reply),
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct HopAck {
    pub epoch: Epoch,
    pub lap: Lap,
    /// The attempt that this answers, which gives the round trip.
    pub attempt: u8,
    /// The first attempt that arrived, which gives the loss.
    pub first: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Reply {
    Done,
    /// To a connect request, with the admin's current epoch.
    Admitted(Epoch),
    Refused(Refused),
    /// To a piece: no more of this document is needed.
    Whole,
    /// The rest answer a probe.
    Following(Contact),
    Leading(Reign),
    /// Has no admin; a player gives its place in the join order.
    Lost(Option<u32>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Refused {
    Full,
    Locked,
    Banned,
    Kicked,
    /// A linked station has this token's seat.
    SeatInUse,
    /// So it does, but the ring is held up, perhaps because that station has died.
    SeatInDoubt,
    /// A newer browser tab has taken the seat.
    Superseded,
}

impl Frame {
    /// Reads the body, with `key` where it is encrypted. It says nothing of the tag.
    pub fn decode(envelope: &Envelope<'_>, key: Option<&RoomKey>) -> Result<Self, DecodeError> {
        let body = envelope.body;
        match envelope.kind {
            kind::VECTOR => {
                let vector: Vector = decode(body)?;
                vector
                    .is_within_limits()
                    .then_some(Self::Vector(vector))
                    .ok_or(DecodeError::Malformed)
            }
            kind::ACK => decode(body).map(Self::Ack),
            kind::KNOCK => decode(body).map(Self::Knock),
            kind::CHALLENGE => decode(body).map(Self::Challenge),
            kind::REFUSAL => decode(body).map(Self::Refusal),
            kind => {
                let (header, rest) = decode_start(body)?;
                let request = Request::decode(kind, header, rest, key)?;
                Ok(Self::Request(header, request))
            }
        }
    }

    /// The frames of the first handshake go untagged, and ignore `key`.
    pub fn encode(&self, key: &RoomKey) -> Vec<u8> {
        match self {
            Self::Vector(vector) => seal(kind::VECTOR, vector, Some(key)),
            Self::Request(header, request) => request.encode(*header, key),
            Self::Ack(ack) => seal(kind::ACK, ack, Some(key)),
            Self::Knock(knock) => seal(kind::KNOCK, knock, None),
            Self::Challenge(challenge) => seal(kind::CHALLENGE, challenge, None),
            Self::Refusal(cookie) => seal(kind::REFUSAL, cookie, None),
        }
    }
}

impl Request {
    fn decode(
        kind: u8,
        header: Header,
        body: &[u8],
        key: Option<&RoomKey>,
    ) -> Result<Self, DecodeError> {
        let key = key.ok_or(DecodeError::Unreadable);
        match kind {
            kind::LINKS => decode(body).map(Self::Links),
            kind::RING_DISCONNECT => decode(body).map(Self::RingDisconnect),
            kind::CONNECT => {
                let (cookie, connect): (Cookie, Encrypted) = decode(body)?;
                Ok(Self::Connect(cookie, connect.open(header, key?)?))
            }
            kind::DISCONNECT => decode(body).map(|()| Self::Disconnect),
            kind::VECTOR_REQUEST => decode(body).map(|(epoch, why)| Self::Vector(epoch, why)),
            kind::PROBE => decode(body).map(Self::Probe),
            kind::PIECE => decode::<Encrypted>(body)?.open(header, key?).map(Self::Piece),
            kind::HANDOVER => decode(body).map(Self::Handover),
            kind::STEP => decode(body).map(|(epoch, lap, thaw)| Self::Step(epoch, lap, thaw)),
            kind::SIGHTING => decode(body).map(|(epoch, lap)| Self::Sighting(epoch, lap)),
            _ => Err(DecodeError::Malformed),
        }
    }

    pub(crate) fn encode(&self, header: Header, room_key: &RoomKey) -> Vec<u8> {
        let key = Some(room_key);
        match self {
            Self::Links(links) => seal(kind::LINKS, &(header, links), key),
            Self::RingDisconnect(why) => seal(kind::RING_DISCONNECT, &(header, why), key),
            Self::Connect(cookie, connect) => {
                let connect = Encrypted::new(connect, header, room_key);
                seal(kind::CONNECT, &(header, cookie, connect), key)
            }
            Self::Disconnect => seal(kind::DISCONNECT, &header, key),
            Self::Vector(epoch, why) => seal(kind::VECTOR_REQUEST, &(header, epoch, why), key),
            Self::Probe(reign) => seal(kind::PROBE, &(header, reign), key),
            Self::Piece(piece) => {
                seal(kind::PIECE, &(header, Encrypted::new(piece, header, room_key)), key)
            }
            Self::Handover(mandate) => seal(kind::HANDOVER, &(header, mandate), key),
            Self::Step(epoch, lap, thaw) => seal(kind::STEP, &(header, epoch, lap, thaw), key),
            Self::Sighting(epoch, lap) => seal(kind::SIGHTING, &(header, epoch, lap), key),
        }
    }
}
