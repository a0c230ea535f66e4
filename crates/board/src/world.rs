//! The whole state of a board in play: plain data, which a window draws and a network carries.

use glam::{Vec2, vec2};
use serde::{Deserialize, Serialize};

use crate::chance::SeededRandom;
use crate::physics::{Flight, Rect, Slide};
use crate::tick::DT;
use crate::tuning::*;
use crate::{
    AttackRules, Attempt, BallTag, Bolt, Bonus, Cell, Checkpoint, Fate, Grid, Group, Guardian,
    Loss, PartyState, Placement, Spot, Steer, Tick, Ticks,
};

/// Only a [`Board`](crate::Board) changes it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct World {
    pub tick: Tick,
    /// Counted from zero.
    pub level: u16,
    pub level_began: Tick,
    pub score: u32,

    pub lives: i8,
    /// Bricks broken since the paddle was last touched.
    pub combo: u16,
    pub bricks_left: u16,
    pub bricks_at_start: u16,
    /// Over all levels.
    pub cleared: u32,
    /// Set once the game is decided and the board has stopped. A ghost's does not stop.
    pub won: Option<bool>,
    pub paddle: Paddle,
    pub balls: Vec<Ball>,
    pub capsules: Vec<Capsule>,
    pub shots: Vec<Vec2>,
    pub effects: Vec<Effect>,
    /// How long balls have been flying since the player broke a brick.
    pub drought: Ticks,
    /// The brick that a rising ball is being bent towards.
    pub guide: Option<Spot>,
    pub charge: u16,
    pub knockouts: u8,
    pub incoming: Vec<Incoming>,
    pub last_attacker: Option<u8>,
    pub party: PartyState,
    pub placement: Placement,
    /// The clock of the groups' paths. See [`seconds_travelled`](Self::seconds_travelled).
    pub(crate) travel: u32,
    pub guardian: Option<Guardian>,
    pub bolts: Vec<Bolt>,
    /// On a board with [tallies](crate::BoardRules::has_tallies).
    pub attempt: Option<Attempt>,
    /// Who sent the last row that has landed, or the last token. Like `last_loss`, it does not steer the
    /// game, and is no part of a checksum.
    #[serde(skip)]
    pub last_harmed_by: Option<u8>,
    #[serde(skip)]
    pub last_loss: Option<Loss>,
    /// When its next row falls, and the interval after that one.
    pub(crate) sudden_death: Option<(Tick, Ticks)>,
    /// No cell's timer is due before this.
    pub(crate) next_due: Option<Tick>,
    pub(crate) chance: SeededRandom,
    /// Left out when serialised, so that a network can send only the cells that changed.
    #[serde(skip)]
    pub cells: Grid<Cell>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Paddle {
    pub slide: Slide,
    pub steer: Steer,
    /// Its speed over the last few frames. A pointer moves in jerks, and spin should not.
    pub sway: f32,
    pub width: f32,
    /// Which of [`PADDLE_WIDTHS`] it is growing or shrinking to.
    pub size: u8,
    /// False while it has faded.
    pub is_solid: bool,
    pub(crate) moved_at: Tick,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Ball {
    pub flight: Flight,
    pub hold: Option<Hold>,
    /// Only the shared balls of Co-op have one, and only they cross to other boards.
    pub tag: Option<BallTag>,
    /// When it last touched the paddle or a brick that can break.
    pub(crate) useful_at: Tick,
    /// Among moving bricks: a place that it has stayed near, and since when.
    pub(crate) lingering: Option<(Vec2, Tick)>,
}

/// A ball that rides on the paddle.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Hold {
    /// From -1 at the paddle's left end to 1 at its right.
    pub offset: f32,
    pub not_before: Tick,
    /// When it leaves by itself.
    pub until: Option<Tick>,
}

/// A falling bonus.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Capsule {
    pub position: Vec2,
    pub bonus: Bonus,
    /// What a mystery turns out to be; otherwise the same.
    pub(crate) content: Bonus,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Effect {
    pub bonus: Bonus,
    pub until: Tick,
}

/// A row that an opponent has sent.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Incoming {
    pub from: u8,
    /// It lands at the first paddle touch after this.
    pub ready_at: Tick,
}

impl World {
    pub(crate) const TRAVEL_PER_TICK: f32 = 100.0;

    /// How far along their paths the groups are. A guardian's phases make it pass faster.
    pub fn seconds_travelled(&self) -> f32 {
        self.travel as f32 / Self::TRAVEL_PER_TICK * DT
    }

    /// The hits that a guardian still takes, or else the bricks.
    pub fn work_left(&self) -> u16 {
        self.guardian.map_or(self.bricks_left, |guardian| guardian.health)
    }

    pub fn has_flying_ball(&self) -> bool {
        self.balls.iter().any(|ball| ball.hold.is_none())
    }

    pub fn is_slowed(&self) -> bool {
        self.attempt.is_some_and(|attempt| attempt.is_slowed)
    }

    /// The attempt, once it has cleared its level.
    pub fn tally(&self) -> Option<Attempt> {
        self.attempt.filter(|attempt| attempt.cleared_at.is_some())
    }

    pub fn has(&self, bonus: Bonus) -> bool {
        self.effects.iter().any(|effect| effect.bonus == bonus)
    }

    pub fn fate(&self) -> Option<Fate> {
        let stopped = self.won.map(|won| if won { Fate::Finished } else { Fate::Out });
        self.party.ghost.or(stopped)
    }

    pub fn is_ghost(&self) -> bool {
        self.party.ghost.is_some()
    }

    pub fn has_net(&self) -> bool {
        self.tick < self.party.net_until
    }

    pub fn multiplier(&self) -> u16 {
        (1 + self.combo / COMBO_STEP).min(MAX_MULTIPLIER)
    }

    /// Whether rows have begun to fall by themselves.
    pub fn is_sudden_death(&self, attacks: &AttackRules) -> bool {
        self.sudden_death
            .is_some_and(|(_, interval)| interval < attacks.sudden_death.first_interval)
    }

    pub fn checkpoint(&self) -> Checkpoint {
        let Self { tick, level, score, lives, cleared, cells, .. } = *self;
        Checkpoint { tick, level, score, lives, cleared, cells }
    }

    /// Equal on two machines only if their boards are. Stored replays end in it, so it lists its
    /// fields: a new one may enter only in games that use it.
    pub fn checksum(&self) -> u32 {
        let counters =
            (self.tick, self.level, self.level_began, self.score, self.lives, self.combo);
        let progress = (self.bricks_left, self.bricks_at_start, self.cleared, self.won);
        let balls = Vec::from_iter(
            self.balls.iter().map(|ball| (ball.flight, ball.hold, ball.tag, ball.useful_at)),
        );
        let bodies = (&self.paddle, balls, &self.capsules, &self.shots, &self.effects);
        let assistance = (self.drought, self.guide);
        let attacks =
            (self.charge, self.knockouts, &self.incoming, self.last_attacker, self.sudden_death);
        let all = (
            counters,
            progress,
            bodies,
            assistance,
            attacks,
            self.next_due,
            &self.chance,
            &self.cells,
        );
        let mut bytes = postcard::to_vec(&all).unwrap_or_default();
        if self.party != PartyState::default() {
            bytes.extend(postcard::to_vec(&self.party).unwrap_or_default());
        }
        if !self.placement.groups.is_empty() || self.guardian.is_some() || self.attempt.is_some() {
            let later = (&self.placement, self.travel, self.guardian, &self.bolts, self.attempt);
            bytes.extend(postcard::to_vec(&later).unwrap_or_default());
        }
        crc32fast::hash(&bytes)
    }

    /// Whether the rules can run on it. One from the network may hold anything.
    pub fn is_sound(&self) -> bool {
        let counts = [
            (self.balls.len(), 256),
            (self.capsules.len(), MAX_CAPSULES),
            (self.shots.len(), MAX_SHOTS),
            (self.bolts.len(), MAX_BOLTS),
            (self.placement.groups.len(), Group::MAX_PER_LEVEL),
        ];
        let flights =
            self.balls.iter().flat_map(|ball| [ball.flight.position, ball.flight.velocity]);
        let points = self
            .capsules
            .iter()
            .map(|capsule| capsule.position)
            .chain(self.shots.iter().copied())
            .chain(self.bolts.iter().flat_map(|bolt| [bolt.position, bolt.velocity]))
            .chain(
                self.placement.groups.iter().flat_map(|(_, drift)| [drift.offset, drift.velocity]),
            )
            .chain(self.party.token.map(|token| token.position));
        let paddle = [
            vec2(self.paddle.slide.x, self.paddle.width),
            vec2(self.paddle.slide.speed, self.paddle.sway) / 100.0,
        ];
        counts.iter().all(|(count, most)| count <= most)
            && flights
                .chain(points)
                .chain(paddle)
                .all(|point| point.abs().cmplt(Vec2::splat(2000.0)).all())
    }
}

impl Ball {
    pub(crate) fn new(flight: Flight, tag: Option<BallTag>, now: Tick) -> Self {
        Self { flight, hold: None, tag, useful_at: now, lingering: None }
    }
}

impl Paddle {
    pub fn rect(&self) -> Rect {
        Self::rect_at(self.slide.x, self.width)
    }

    pub fn rect_at(centre: f32, width: f32) -> Rect {
        Rect::around(vec2(centre, PADDLE_TOP + PADDLE_HEIGHT / 2.0), vec2(width, PADDLE_HEIGHT))
    }

    /// One tick on, between the walls and whatever else limits its centre.
    pub(crate) fn slid(&self, steer: Steer, (leftmost, rightmost): (f32, f32)) -> Slide {
        let free = self.slide.step(DT, steer);
        let x = free.x.min(rightmost).max(leftmost);
        Slide { x, speed: if x == free.x { free.speed } else { 0.0 } }
    }

    /// Where it will be in two ticks, so that a window shows input before the server has run it.
    pub fn anticipate(&self, steer: Steer) -> f32 {
        let walls = (self.width / 2.0, WIDTH - self.width / 2.0);
        Self { slide: self.slid(steer, walls), ..*self }.slid(steer, walls).x
    }
}
