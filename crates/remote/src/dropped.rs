use wire::DecodeError;
use wire::handshake::TurnedAway;

/// Why a datagram changed nothing.
#[derive(Debug, thiserror::Error)]
pub(crate) enum Dropped {
    #[error("{0}")]
    Undecodable(#[from] DecodeError),
    #[error("it is of version {0} of the protocol")]
    OtherVersion(u8),
    #[error("it was turned away at the door ({0:?})")]
    TurnedAway(TurnedAway),
    #[error("it is not from the other end of this link")]
    WrongSender,
    #[error("it has been seen before, or is out of date")]
    Stale,
    #[error("no board could be like that")]
    Unsound,
}
