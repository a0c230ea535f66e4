use crate::{RulesVersion, Target};

/// Why a link to a room or to a remote board has ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Closed {
    Left,
    RoomClosed,
    Kicked,
    Banned,
    /// A newer browser tab has taken this one's seat with the same token.
    Superseded,
    WrongCode,
    NeedsCode,
    Full,
    Locked,
    /// The other end speaks this version of the protocol.
    Version(u8),
    OtherRules {
        ours: RulesVersion,
        theirs: RulesVersion,
    },
    Unreachable,
}

impl Closed {
    pub fn is_orderly(self) -> bool {
        matches!(self, Self::Left | Self::RoomClosed)
    }

    /// For the user who was in touch with `target`: what happened, and what to do about it.
    pub fn explain(self, target: &Target) -> String {
        match self {
            Self::Left => "You left the room.".into(),
            Self::RoomClosed => "The host closed the room.".into(),
            Self::Kicked => "The host removed you from the room.".into(),
            Self::Banned => "The host has banned this machine until the room closes.".into(),
            Self::Superseded => "You are in this room in another tab now.".into(),
            Self::WrongCode => {
                format!(
                    "{target} answered, but the code is wrong. Check it against the host's screen."
                )
            }
            Self::NeedsCode => {
                format!("{target} answered, but it needs a code. The host's screen shows it.")
            }
            Self::Full => "The room is full. Try again when somebody has left.".into(),
            Self::Locked => "The host has locked the room. Ask for it to be unlocked.".into(),
            Self::Version(theirs) => {
                format!(
                    "{target} speaks version {theirs} of the protocol, and this Ringout \
                     version {}. Install the same release on both machines.",
                    crate::VERSION
                )
            }
            Self::OtherRules { ours, theirs } => {
                let outdated = if ours < theirs { "this machine" } else { "the host's machine" };
                format!(
                    "{target} plays version {theirs} of the rules, and this Ringout version {ours}. \
             Upgrade Ringout on {outdated}."
                )
            }
            Self::Unreachable => format!(
                "No answer from {target}. Check the address, that both machines are on the \
                 same network, and that the host's firewall lets in UDP port {}.",
                target.port()
            ),
        }
    }
}
