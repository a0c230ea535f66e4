//! One Breakout board. It is deterministic on every platform: the same [`Setup`] and the same
//! [`Input`]s at the same [`Tick`]s give the same [`World`].

mod attempt;
mod board_rules;
mod bonus;
mod bot;
mod brick;
mod chance;
mod feats;
mod force;
pub mod formats;
mod grid;
mod group;
mod guardian;
mod level;
mod link;
mod messages;
mod party_state;
pub mod physics;
mod placement;
mod replay;
mod rules;
mod scenery;
mod server;
mod setup;
mod state;
mod steer;
mod table;
mod tick;
mod trial;
pub mod tuning;
mod world;

pub use attempt::{Attempt, Stars};
pub use board_rules::{
    AttackRules, BoardRules, GhostRules, HelpRules, SpeedByClock, SuddenDeath, TimePenalties,
    TokenRules,
};
pub use bonus::{Bonus, BonusKind, BonusRule};
pub use bot::{Bot, Skill};
pub use brick::{Brick, BrickRule};
pub use feats::Feats;
pub use force::{Force, ForceKind};
pub use grid::{COLUMNS, Cell, Grid, ROWS, Spot};
pub use group::{Block, Group};
pub use guardian::{Bolt, Guardian, Phase};
pub use level::{Census, Level, Pack, Title};
pub use link::BoardLink;
pub use messages::{BallTag, Crossing, Cue, Input, Side};
pub use party_state::{Fate, HeldToken, Loss, PartyState};
pub use placement::Placement;
pub use replay::{Outcome, Playback, Replay};
pub use rules::{Board, trace_flight};
pub use scenery::Scenery;
pub use server::{BoardCommand, BoardServer, EndedGame, MAX_CATCH_UP, Snapshot};
pub use setup::{Checkpoint, Difficulty, Handicap, Setup};
pub use state::{BoardState, Order};
pub use steer::Steer;
pub use table::Table;
pub use tick::{TICK, TICK_RATE, Tick, Ticks};
pub use trial::BotTrial;
pub use world::{Ball, Capsule, Effect, Incoming, Paddle, World};

pub use glam::{Vec2, vec2};

/// Rises whenever a change makes an old replay play differently.
pub const RULES_VERSION: u16 = 1;

/// How many kinds of brick, bonus and force there are. None is ever taken away, so a build that has
/// fewer is older, and could not read all that this one sends.
pub const CONTENT_COUNT: usize = Brick::RULES.len() + Bonus::RULES.len() + ForceKind::ALL.len();
