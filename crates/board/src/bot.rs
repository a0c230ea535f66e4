//! A player made of code. It sees only the [`World`] and acts only through [`Input`].

use glam::{Vec2, vec2};
use serde::{Deserialize, Serialize};

use crate::chance::SeededRandom;
use crate::tuning::*;
use crate::{Ball, Bonus, BonusKind, Brick, Input, ROWS, Spot, Steer, World};

const LANDING_Y: f32 = PADDLE_TOP - BALL_RADIUS;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Skill {
    Novice,
    Regular,
    #[default]
    Expert,
    /// It misses about half of its balls. A saved room holds a skill's place, so this one comes last.
    Beginner,
}

impl Skill {
    pub const ALL: [Self; 4] = [Self::Beginner, Self::Novice, Self::Regular, Self::Expert];

    pub fn name(self) -> &'static str {
        match self {
            Self::Beginner => "Beginner",
            Self::Novice => "Novice",
            Self::Regular => "Regular",
            Self::Expert => "Expert",
        }
    }

    fn tuning(self) -> BotTuning {
        match self {
            Self::Beginner => BEGINNER_BOT,
            Self::Novice => NOVICE_BOT,
            Self::Regular => REGULAR_BOT,
            Self::Expert => EXPERT_BOT,
        }
    }
}

/// Plays one board. A [`BoardServer`](crate::BoardServer) asks it for an input before every tick.
#[derive(Clone)]
pub struct Bot {
    skill: Skill,
    chance: SeededRandom,
    hand: Option<f32>,
    /// Made once for each ball that comes down.
    plan: Option<ShotPlan>,
}

#[derive(Clone, Copy)]
struct ShotPlan {
    target: Option<Vec2>,
    error: f32,
}

impl Bot {
    pub fn new(skill: Skill, seed: u64) -> Self {
        Self { skill, chance: SeededRandom::new(seed), hand: None, plan: None }
    }

    /// Call it before every tick.
    pub fn play(&mut self, world: &World) -> Option<Input> {
        match world.tick.0 % BOT_HAND_INTERVAL.0 {
            0 => self.steer(world),
            1 => {
                let is_ready = world
                    .balls
                    .iter()
                    .filter_map(|ball| ball.hold)
                    .any(|hold| hold.not_before <= world.tick);
                let has_read_tally = world
                    .attempt
                    .and_then(|attempt| attempt.cleared_at)
                    .is_some_and(|at| world.tick - at >= BOT_TALLY);
                ((is_ready || has_read_tally) && self.chance.unit() < BOT_LAUNCH_CHANCE)
                    .then_some(Input::Launch)
            }
            _ => None,
        }
    }

    fn steer(&mut self, world: &World) -> Option<Input> {
        let tuning = self.skill.tuning();
        let hand = self.hand.unwrap_or(world.paddle.slide.x);
        let threats = world.balls.iter().filter_map(|ball| Some((landing(ball)?, ball)));
        let threat = threats.min_by(|((_, a), _), ((_, b), _)| a.total_cmp(b));
        let mut goal = match threat {
            Some(((x, seconds), ball)) if seconds < 1.0 => self.stance(world, ball, x),
            _ => {
                self.plan = None;
                let wanted = self
                    .errand(world)
                    .or(threat.map(|((x, _), _)| x))
                    .unwrap_or(hand + (WIDTH / 2.0 - hand) * 0.05);
                if self.skill == Skill::Beginner { wanted } else { out_of_harm(world, wanted) }
            }
        };
        if world.has(Bonus::Fade) {
            goal += if world.tick.0 % 48 < 24 { -3.0 } else { 3.0 };
        }
        let stride = tuning.hand_speed * BOT_HAND_INTERVAL.as_seconds();
        let hand = (hand + (goal - hand).clamp(-stride, stride)).clamp(0.0, WIDTH);
        self.hand = Some(hand);
        let steer = Steer::to(hand);
        (steer != world.paddle.steer).then_some(Input::Steer(steer))
    }

    /// Where to put the paddle so that a ball landing at `x` leaves towards a brick.
    fn stance(&mut self, world: &World, ball: &Ball, x: f32) -> f32 {
        let tuning = self.skill.tuning();
        let plan = *self.plan.get_or_insert_with(|| {
            let most = tuning.misjudgement * ball.flight.velocity.length() / 400.0;
            let error = self.chance.spread(most / 2.0) + self.chance.spread(most / 2.0);
            ShotPlan { target: pick_target(world, &mut self.chance), error }
        });
        let angle =
            plan.target.map_or(0.0, |target| libm::atan2f(target.x - x, LANDING_Y - target.y));
        let offset = (angle / EDGE_ANGLE).clamp(-tuning.daring, tuning.daring);
        x - offset * world.paddle.width / 2.0 + plan.error
    }

    /// The token, or else the good capsule that will land first.
    fn errand(&self, world: &World) -> Option<f32> {
        if let Some(token) = world.party.token
            && self.skill != Skill::Beginner
        {
            return Some(token.position.x);
        }
        if matches!(self.skill, Skill::Beginner | Skill::Novice) {
            return None;
        }
        let wanted = world.capsules.iter().filter(|capsule| {
            capsule.bonus.rule().kind == BonusKind::Good && capsule.position.y < PADDLE_TOP
        });
        let next = wanted.max_by(|a, b| a.position.y.total_cmp(&b.position.y));
        next.map(|capsule| capsule.position.x)
    }
}

/// Where and in how many seconds a falling ball reaches the paddle, if it flies straight.
fn landing(ball: &Ball) -> Option<(f32, f32)> {
    let (position, velocity) = (ball.flight.position, ball.flight.velocity);
    if velocity.y <= 0.0 || position.y > PADDLE_TOP + PADDLE_HEIGHT / 2.0 {
        return None;
    }
    let seconds = (LANDING_Y - position.y).max(0.0) / velocity.y;
    let x = position.x + velocity.x * seconds;
    if ball.tag.is_some() {
        return (-BALL_RADIUS..=WIDTH + BALL_RADIUS).contains(&x).then_some((x, seconds));
    }
    let span = WIDTH - 2.0 * BALL_RADIUS;
    Some((BALL_RADIUS + span - ((x - BALL_RADIUS).rem_euclid(2.0 * span) - span).abs(), seconds))
}

/// `wanted`, or the nearest place to it that the next bolt misses.
fn out_of_harm(world: &World, wanted: f32) -> f32 {
    let berth = world.paddle.width / 2.0 + 3.0 * BOLT_RADIUS;
    for bolt in world.bolts.iter().filter(|bolt| bolt.velocity.y > 0.0) {
        let seconds = (PADDLE_TOP - bolt.position.y) / bolt.velocity.y;
        let x = bolt.position.x + bolt.velocity.x * seconds.max(0.0);
        if seconds < 0.6 && (x - wanted).abs() < berth {
            let goes_left =
                x + berth > WIDTH - berth || (world.paddle.slide.x < x && x > 2.0 * berth);
            return if goes_left { x - berth } else { x + berth };
        }
    }
    wanted
}

/// An eye; or the best of a few bricks drawn at random: low, with no wall under it, and a bomb if possible.
fn pick_target(world: &World, chance: &mut SeededRandom) -> Option<Vec2> {
    let merit = |spot: Spot| {
        let below = (1..ROWS as isize)
            .map_while(|rows| spot.offset(0, rows))
            .filter_map(|spot| world.cells[spot].brick);
        let cover: usize = below.map(|brick| if brick.is_wall() { 8 } else { 1 }).sum();
        (spot.row() + 6 * usize::from(world.cells[spot].brick == Some(Brick::Bomb))) as isize
            - cover as isize
    };
    let drawn =
        (0..4).filter_map(|_| world.cells.breakable().nth(chance.below(world.bricks_left.into())));
    let best = world
        .cells
        .eyes()
        .chain(drawn)
        .max_by_key(|&spot| (world.cells[spot].brick == Some(Brick::Eye), merit(spot)));
    let best = best.map(|spot| world.placement.rect(spot).centre());
    // With no brick to aim at, it sends balls on to the neighbours.
    best.or_else(|| Some(vec2(if chance.unit() < 0.5 { -WIDTH } else { 2.0 * WIDTH }, 0.0)))
}
