//! What enters a board from outside, and what it tells the outside.

use glam::Vec2;
use serde::{Deserialize, Serialize};

use crate::{Bonus, Brick, Fate, Loss, Order, Spot, Steer};

/// Replays store these by their place in the list, so a new one goes at the end.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Input {
    Steer(Steer),
    /// Lets go of the balls on the paddle, or ends a tally.
    Launch,
    /// Versus: rows from the player with this number.
    Attack {
        from: u8,
        rows: u8,
    },
    /// Versus: how many opponents this player has knocked out.
    Knockouts(u8),
    /// Co-op: put a shared ball on the paddle.
    Serve(BallTag),
    /// Co-op: a ball from a neighbour.
    Arrive(Crossing),
    /// Co-op: this ball has been replaced.
    Withdraw(BallTag),
    /// The player's process was restarted in mid-game, which costs the ball that was in play.
    Restarted,
    /// The player has come late to the round, or was already done with it before a restart.
    BecomeGhost,
    /// A ghost's gift or prank, to fall towards the paddle.
    Drop {
        from: u8,
        bonus: Bonus,
    },
    /// A hot token, from the player with this number.
    Token {
        from: u8,
    },
    /// Any token on this board blows up.
    FuseOut,
    /// The team has reached this stage, counted from zero.
    Stage(u8),
    /// Begins the level again, on a board with [tallies](crate::BoardRules::has_tallies).
    RestartLevel,
    /// Versus: rows that have waited out their warning while the player was out of reach. They land at once.
    OverdueAttack {
        from: u8,
        rows: u8,
    },
    /// A fuse has ended on a token that was waiting for the player, who was out of reach.
    MissedFuse {
        from: u8,
    },
}

impl Input {
    /// Whether it comes from the player's own hands, and not from the match.
    pub fn is_the_players(self) -> bool {
        matches!(self, Self::Launch | Self::RestartLevel)
            || matches!(self, Self::Steer(steer) if steer.is_in_range())
    }
}

/// Names one of a Co-op round's shared balls.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct BallTag {
    pub number: u8,
    pub generation: u16,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Side {
    Left,
    Right,
}

/// A ball between two boards.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Crossing {
    pub tag: BallTag,
    /// The side by which it left.
    pub side: Side,
    pub y: f32,
    pub velocity: Vec2,
    pub spin: f32,
}

/// Something that happened in a tick: for sound and light, and for the match.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Cue {
    Order(Order),
    Launched,
    PaddleHit(Vec2),
    WallHit(Vec2),
    BrickHit(Spot),
    BrickBroken {
        spot: Spot,
        brick: Brick,
        points: u32,
        combo: u16,
    },
    Blast(Spot),
    Lightning(Spot),
    Caught(Bonus),
    Shot,
    BallLost(f32),
    /// A full charge that found no incoming row to cancel.
    Attack {
        rows: u8,
    },
    Cancelled,
    RowLanded,
    Crossed(Crossing),
    /// The paddle has met a ball, perhaps only with its very end.
    Returned {
        tag: Option<BallTag>,
        is_close: bool,
    },
    /// A shared ball has fallen.
    Dropped(BallTag),
    /// The net has kept a ball up.
    Netted(f32),
    LifeLost(Loss),
    BecameGhost(Fate),
    /// A ghost has earned a deed.
    GhostCharged,
    /// See [`Input::Drop`].
    DropArrived {
        from: u8,
        bonus: Bonus,
    },
    TokenArrived,
    TokenPassed,
    TokenBlew(Vec2),
    StageBegan(u8),
    /// Its tally is up.
    LevelCleared,
    EyeHit(Vec2),
    /// Counted from zero.
    PhaseBegan(u8),
    Volley(Vec2),
    BoltHit(Vec2),
    GuardianFell(Vec2),
}

impl Cue {
    /// Whether other boards, or the room, are to hear of it.
    pub(crate) fn concerns_the_match(self) -> bool {
        matches!(
            self,
            Self::Attack { .. }
                | Self::Crossed(_)
                | Self::Returned { .. }
                | Self::Dropped(_)
                | Self::GhostCharged
                | Self::TokenPassed
                | Self::TokenBlew(_)
        )
    }

    pub fn order(self) -> Option<Order> {
        if let Self::Order(order) = self { Some(order) } else { None }
    }
}
