//! What a station has sent, and what it has dropped and why.

use serde::{Deserialize, Serialize};
use wire::DecodeError;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum DropCause {
    Truncated,
    Oversized,
    Foreign,
    Corrupt,
    Malformed,
    Version,
    BadTag,
    NoCookie,
    RateLimited,
    WrongSender,
    Stale,
    Duplicate,
}

impl DropCause {
    pub const ALL: [Self; 12] = [
        Self::Truncated,
        Self::Oversized,
        Self::Foreign,
        Self::Corrupt,
        Self::Malformed,
        Self::Version,
        Self::BadTag,
        Self::NoCookie,
        Self::RateLimited,
        Self::WrongSender,
        Self::Stale,
        Self::Duplicate,
    ];

    pub fn label(self) -> &'static str {
        match self {
            Self::Truncated => "truncated",
            Self::Oversized => "oversized",
            Self::Foreign => "not Ringout's",
            Self::Corrupt => "bad CRC",
            Self::Malformed => "malformed",
            Self::Version => "other version",
            Self::BadTag => "wrong tag",
            Self::NoCookie => "no valid cookie",
            Self::RateLimited => "too many guesses",
            Self::WrongSender => "wrong sender",
            Self::Stale => "out of date",
            Self::Duplicate => "duplicate",
        }
    }
}

impl From<DecodeError> for DropCause {
    fn from(error: DecodeError) -> Self {
        match error {
            DecodeError::Truncated => Self::Truncated,
            DecodeError::Oversized => Self::Oversized,
            DecodeError::Foreign => Self::Foreign,
            DecodeError::Corrupt => Self::Corrupt,
            DecodeError::Malformed => Self::Malformed,
            DecodeError::Unreadable => Self::BadTag,
        }
    }
}

/// One node's totals since it started.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Traffic {
    pub frames_sent: u64,
    /// IP and UDP headers included.
    pub bytes_sent: u64,
    /// Of the vector.
    pub resends: u64,
    pub(crate) drops: [u64; DropCause::ALL.len()],
}

impl Traffic {
    pub fn dropped(&self, cause: DropCause) -> u64 {
        self.drops[cause as usize]
    }
}
