//! The ball's tick: one RK4 step, swept against everything in its way, in time order.

use glam::{Vec2, vec2};

use super::Board;
use crate::physics::{Flight, Impact, Rect, rotate, sweep};
use crate::tuning::*;
use crate::{Ball, Bonus, Brick, Crossing, Cue, Level, Setup, Side, Spot, Ticks};

/// More contacts than a ball can have in one tick, even in the narrowest gap.
const MAX_CONTACTS: usize = 24;
/// A ball leaves a contact this far from the surface, so that rounding cannot put it inside.
const SKIN: f32 = 0.01;
/// A crossing ball is this far outside the board: clear of any brick or paddle at the edge.
const DOORSTEP: f32 = BALL_RADIUS + 2.0;

const FAR: f32 = 1000.0;
const CEILING: Rect = Rect { min: vec2(-FAR, -FAR), max: vec2(WIDTH + FAR, 0.0) };
const FLOOR: Rect = Rect { min: vec2(-FAR, HEIGHT), max: vec2(WIDTH + FAR, HEIGHT + FAR) };
const LEFT_WALL: Rect = Rect { min: vec2(-FAR, -FAR), max: vec2(0.0, HEIGHT + FAR) };
const RIGHT_WALL: Rect = Rect { min: vec2(WIDTH, -FAR), max: vec2(WIDTH + FAR, HEIGHT + FAR) };

#[derive(Clone, Copy)]
enum Obstacle {
    Wall,
    Net,
    Paddle,
    Brick(Spot),
}

impl Board {
    /// The speed that balls settle to. It rises as bricks fall.
    pub fn cruising_speed(&self) -> f32 {
        let (world, (slow, fast)) = (&self.world, self.setup.difficulty.tuning().speeds);
        let risen = match self.setup.rules.speed_by_clock {
            Some(clock) => (world.tick.0 as f32 / clock.rise.0 as f32).min(clock.most_rises),
            None => {
                let standing =
                    f32::from(world.bricks_left) / f32::from(world.bricks_at_start.max(1));
                1.0 - standing.min(1.0)
            }
        };
        let levels = (f32::from(world.level) * SPEED_PER_LEVEL).min(MAX_LEVEL_SPEED);
        let stages = f32::from(world.party.stage) * f32::from(self.setup.rules.speed_per_stage);
        match (world.has(Bonus::Slow), world.has(Bonus::Fast)) {
            (true, _) => SLOWEST,
            (_, true) => fast + MAX_LEVEL_SPEED * 2.0,
            _ => self.eased(slow + (fast - slow) * risen + levels + stages),
        }
    }

    pub(super) fn fly_balls(&mut self) {
        let cruise = self.cruising_speed();
        for index in 0..self.world.balls.len() {
            if self.world.balls[index].hold.is_none() {
                self.fly(index, cruise);
            }
        }
        for index in (0..self.world.balls.len()).rev() {
            self.see_off(index);
        }
    }

    fn fly(&mut self, index: usize, cruise: f32) {
        let ball = self.world.balls[index];
        let is_looping = self.world.tick - ball.useful_at > LOOP_FORCES_OFF_AFTER;
        let forces = match self.setup.level(self.world.level) {
            Some(level) if !is_looping => &level.forces[..],
            _ => &[],
        };
        let pull = self.guiding_pull(&ball.flight);
        let dt = self.time_step();
        let next = ball.flight.step(dt, cruise, |at| {
            forces.iter().fold(pull, |sum, force| sum + force.acceleration(at))
        });
        let mut motion = (next.position - ball.flight.position).clamp_length_max(TOP_SPEED * dt);
        let spin = if next.spin.abs() < 1e-3 { 0.0 } else { next.spin };
        self.world.balls[index].flight =
            Flight { velocity: next.velocity.clamp_length_max(TOP_SPEED), spin, ..ball.flight };

        for _ in 0..MAX_CONTACTS {
            let Some((contact, obstacle)) = self.first_contact(&self.world.balls[index], motion)
            else {
                self.world.balls[index].flight.position += motion;
                return;
            };
            self.world.balls[index].flight.position +=
                motion * contact.time + contact.normal * SKIN;
            self.collide(index, obstacle, contact.normal);
            let remaining = motion.length() * (1.0 - contact.time);
            motion = self.world.balls[index].flight.velocity.normalize_or_zero() * remaining;
        }
    }

    fn first_contact(&self, ball: &Ball, motion: Vec2) -> Option<(Impact, Obstacle)> {
        let (world, from) = (&self.world, ball.flight.position);
        let reach = Rect::spanning(from, from + motion).grown(BALL_RADIUS);
        let mut first: Option<(Impact, Obstacle)> = None;
        let mut test = |rect: Rect, obstacle| {
            if reach.overlaps(rect)
                && let Some(contact) = sweep(from, motion, BALL_RADIUS, rect)
                && first.is_none_or(|(earliest, _)| contact.time < earliest.time)
            {
                first = Some((contact, obstacle));
            }
        };
        test(CEILING, Obstacle::Wall);
        if ball.tag.is_none() {
            test(LEFT_WALL, Obstacle::Wall);
            test(RIGHT_WALL, Obstacle::Wall);
        }
        if from.y < HEIGHT && reach.max.y >= HEIGHT {
            if world.has(Bonus::Floor) {
                test(FLOOR, Obstacle::Wall);
            } else if world.has_net() {
                test(FLOOR, Obstacle::Net);
            }
        }
        if world.paddle.is_solid {
            test(world.paddle.rect(), Obstacle::Paddle);
        }
        for spot in world.placement.within(reach).filter(|&spot| world.cells[spot].brick.is_some())
        {
            test(world.placement.rect(spot), Obstacle::Brick(spot));
        }
        first
    }

    fn collide(&mut self, index: usize, obstacle: Obstacle, normal: Vec2) {
        let position = self.world.balls[index].flight.position;

        match obstacle {
            Obstacle::Paddle if position.y <= self.world.paddle.rect().centre().y => {
                return self.return_ball(index, normal);
            }
            Obstacle::Paddle | Obstacle::Wall => self.cues.push(Cue::WallHit(position)),
            Obstacle::Net => {
                self.cues.push(Cue::Netted(position.x));
                self.note_miss();
            }
            Obstacle::Brick(spot) => return self.collide_with_brick(index, spot, normal),
        }
        self.bounce(index, normal, false);
    }

    pub(super) fn collide_with_brick(&mut self, index: usize, spot: Spot, normal: Vec2) {
        let cell = self.world.cells[spot];
        let is_wild = cell.brick == Some(Brick::Prism) || self.world.has(Bonus::Chaos);
        let cuts_through =
            self.world.has(Bonus::Energy) && !matches!(cell.brick, Some(Brick::Wall | Brick::Eye));
        if cell.is_breakable() || cuts_through {
            self.world.balls[index].useful_at = self.world.tick;
        }
        if cuts_through {
            return self.break_brick(spot, true);
        }
        self.strike_with_ball(spot);
        self.bounce(index, normal, is_wild);
        self.bat_away(index, spot, normal);
    }

    fn bounce(&mut self, index: usize, normal: Vec2, is_wild: bool) {
        let world = &mut self.world;
        let ball = &mut world.balls[index];
        let incoming = ball.flight.velocity;
        let mirrored = if incoming.dot(normal) < 0.0 { incoming.reflect(normal) } else { incoming };
        let wanted = if is_wild {
            rotate(normal, world.chance.spread(WILD_BOUNCE_SPREAD)) * incoming.length()
        } else if world.tick - ball.useful_at > LOOP_JITTER_AFTER {
            rotate(mirrored, world.chance.spread(LOOP_BOUNCE_SPREAD))
        } else {
            mirrored
        };
        ball.flight.velocity = [steepened(wanted), wanted]
            .into_iter()
            .find(|velocity| velocity.dot(normal) > 0.0)
            .unwrap_or(mirrored);
        ball.flight.spin *= -SPIN_KEPT_IN_BOUNCE;
    }

    /// Takes a ball off the board if it has fallen, crossed to a neighbour, or is caught in a loop.
    fn see_off(&mut self, index: usize) {
        let Ball { flight: Flight { position, velocity, spin }, tag, useful_at, hold, .. } =
            self.world.balls[index];
        let side = if velocity.x < 0.0 { Side::Left } else { Side::Right };
        let is_out =
            if side == Side::Left { position.x < -DOORSTEP } else { position.x > WIDTH + DOORSTEP };
        if position.y > HEIGHT + BALL_RADIUS {
            self.world.balls.remove(index);
            self.cues.push(Cue::BallLost(position.x));
            if let Some(tag) = tag {
                self.cues.push(Cue::Dropped(tag));
                self.pay_for_ball(Some(tag));
            }
        } else if is_out && let Some(tag) = tag {
            self.world.balls.remove(index);
            self.cues.push(Cue::Crossed(Crossing {
                tag,
                side,
                y: position.y,
                velocity: steepened(velocity),
                spin,
            }));
        } else if hold.is_none()
            && (self.world.tick - useful_at > LOOP_RECALL_AFTER || self.is_caged(index))
        {
            self.world.balls.remove(index);
            self.serve(tag, Ticks(0));
        }
    }

    pub(super) fn take_in(&mut self, crossing: Crossing) {
        let Crossing { tag, side, y, velocity, spin } = crossing;
        if !(y.is_finite() && velocity.is_finite() && spin.is_finite()) {
            return self.serve(Some(tag), Ticks(0));
        }
        let x = if side == Side::Right { -DOORSTEP } else { WIDTH + DOORSTEP };
        let position = vec2(x, y.clamp(BALL_RADIUS + SKIN, HEIGHT + BALL_RADIUS));
        let flight = Flight {
            position,
            velocity: velocity.clamp_length_max(TOP_SPEED),
            spin: spin.clamp(-1.0, 1.0),
        };
        self.world.balls.push(Ball::new(flight, Some(tag), self.world.tick));
    }
}

/// The same speed, but never so flat that the ball would take an age to come down.
fn steepened(velocity: Vec2) -> Vec2 {
    let speed = velocity.length();
    if velocity.y.abs() >= speed * MIN_CLIMB {
        return velocity;
    }
    vec2((1.0 - MIN_CLIMB * MIN_CLIMB).sqrt().copysign(velocity.x), MIN_CLIMB.copysign(velocity.y))
        * speed
}

/// The path of a ball that leaves the paddle's line at `x` in `direction`, until it first hits a
/// brick or comes down again: what an editor shows of a level's forces.
pub fn trace_flight(level: &Level, x: f32, direction: Vec2) -> Vec<Vec2> {
    // A brick in the far corner lets a level with none of its own be traced too.
    let mut level = level.clone();
    if !level.is_playable() {
        level.bricks.0[0][0] = Some(Brick::White);
    }
    let mut board = Board::new(Setup::solo([level].into(), 0));
    let cruise = board.cruising_speed();
    let position =
        vec2(x.clamp(BALL_RADIUS + 1.0, WIDTH - BALL_RADIUS - 1.0), PADDLE_TOP - BALL_RADIUS - 1.0);
    let flight =
        Flight { position, velocity: direction.normalize_or(Vec2::NEG_Y) * cruise, spin: 0.0 };
    board.world.balls = vec![Ball::new(flight, None, board.world.tick)];
    let (untouched, mut path) = (board.world.cells, vec![position]);
    while path.len() < Ticks::seconds(5).0 as usize
        && board.world.cells == untouched
        && path.last().is_some_and(|at| at.y <= position.y)
    {
        board.fly(0, cruise);
        path.push(board.world.balls[0].flight.position);
    }
    path
}
