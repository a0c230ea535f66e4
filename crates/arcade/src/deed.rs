use board::{Bonus, BonusKind};
use serde::{Deserialize, Serialize};

/// What one board does to another. Each reaches it exactly once.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Deed {
    Rows(u8),
    /// From a ghost.
    Drop(Bonus),
    /// It is cold if the fuse with this number has ended.
    Token {
        fuse: u16,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum DeedKind {
    Attack,
    Gift,
    Prank,
    Token,
}

impl Deed {
    pub fn kind(self) -> DeedKind {
        match self {
            Self::Rows(_) => DeedKind::Attack,
            Self::Drop(bonus) if bonus.rule().kind == BonusKind::Bad => DeedKind::Prank,
            Self::Drop(_) => DeedKind::Gift,
            Self::Token { .. } => DeedKind::Token,
        }
    }
}

impl DeedKind {
    /// In events.
    pub fn id(self) -> &'static str {
        match self {
            Self::Attack => "attack",
            Self::Gift => "gift",
            Self::Prank => "prank",
            Self::Token => "token",
        }
    }

    /// Whether its sender chooses whom it goes to.
    pub fn is_aimed(self) -> bool {
        matches!(self, Self::Attack | Self::Prank)
    }
}
