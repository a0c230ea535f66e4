//! The paddle: how it moves, holds a ball, and sends it off.

use glam::{Vec2, vec2};

use super::Board;
use crate::physics::{Flight, rotate};
use crate::tick::DT;
use crate::tuning::*;
use crate::world::Hold;
use crate::{Ball, BallTag, Bonus, Cue, Setup, Steer, Tick, Ticks};

/// The gap that the paddle keeps from a ball at its side, so that it can never pin one to a wall.
const CLEARANCE: f32 = 1.0;
const HELD_Y: f32 = PADDLE_TOP - BALL_RADIUS - 0.05;

pub(super) fn first_size(setup: &Setup) -> u8 {
    setup
        .difficulty
        .tuning()
        .paddle_size
        .saturating_add_signed(setup.handicap.0)
        .min(PADDLE_WIDTHS.len() as u8 - 1)
}

impl Board {
    pub(super) fn move_paddle(&mut self) {
        let (now, old) = (self.world.tick, self.world.paddle);
        let (left, right) = self.paddle_room();
        let size = usize::from(old.size) + self.sizes_of_help();
        let wanted = PADDLE_WIDTHS[size.min(PADDLE_WIDTHS.len() - 1)];
        let growth = (wanted - old.width).clamp(-PADDLE_GROWTH * DT, PADDLE_GROWTH * DT);
        let width = (old.width + growth).min(right - left);
        let limits = (left + width / 2.0, right - width / 2.0);
        let (is_frozen, is_fading) = (self.world.has(Bonus::Freeze), self.world.has(Bonus::Fade));

        let paddle = &mut self.world.paddle;
        if is_frozen {
            paddle.slide.speed = 0.0;
        }
        paddle.slide = paddle.slid(if is_frozen { Steer::Push(0) } else { old.steer }, limits);
        paddle.width = width;
        let speed = (paddle.slide.x - old.slide.x) / DT;
        paddle.sway = if speed == 0.0 && old.sway.abs() < 1.0 {
            0.0
        } else {
            old.sway + (speed - old.sway) * SWAY_RESPONSE
        };
        if speed.abs() > FADE_STILL_SPEED {
            paddle.moved_at = now;
        }
        let has_ball_inside = || {
            self.world
                .balls
                .iter()
                .any(|ball| paddle.rect().distance(ball.flight.position) < BALL_RADIUS)
        };
        paddle.is_solid = !(is_fading && now - paddle.moved_at > FADE_DELAY)
            && (old.is_solid || !has_ball_inside());

        self.carry_held_balls();
        self.launch(|hold, now| hold.until.is_some_and(|until| until <= now));
        self.rescue_grazed_balls();
    }

    /// The span that the paddle may fill: between the walls, and the balls level with it.
    fn paddle_room(&self) -> (f32, f32) {
        let (paddle, rect) = (&self.world.paddle, self.world.paddle.rect());
        let (mut left, mut right) = (0.0f32, WIDTH);
        if !paddle.is_solid {
            return (left, right);
        }
        for Vec2 { x, y } in self.world.balls.iter().map(|ball| ball.flight.position) {
            let gap = (rect.min.y - y).max(y - rect.max.y).max(0.0);
            if gap < BALL_RADIUS {
                let reach = (BALL_RADIUS * BALL_RADIUS - gap * gap).sqrt() + CLEARANCE;
                if x < paddle.slide.x {
                    left = left.max((x + reach).min(rect.min.x));
                } else {
                    right = right.min((x - reach).max(rect.max.x));
                }
            }
        }
        (left, right)
    }

    /// A lunge that reaches a falling ball with the paddle's end counts as a return.
    fn rescue_grazed_balls(&mut self) {
        let (paddle, rect) = (self.world.paddle, self.world.paddle.rect());
        for index in 0..self.world.balls.len() {
            let Flight { position, velocity, .. } = self.world.balls[index].flight;
            let is_beside = position.x < rect.min.x || position.x > rect.max.x;
            let is_pushed = paddle.sway * (position.x - paddle.slide.x) > 0.0 && paddle.is_solid;
            if is_beside
                && is_pushed
                && velocity.y > 0.0
                && position.y < rect.centre().y
                && rect.distance(position) <= BALL_RADIUS + CLEARANCE
            {
                self.return_ball(index, Vec2::NEG_Y);
            }
        }
    }

    fn carry_held_balls(&mut self) {
        let paddle = self.world.paddle;
        for ball in &mut self.world.balls {
            if let Some(hold) = ball.hold {
                let x = paddle.slide.x + hold.offset * (paddle.width / 2.0 - BALL_RADIUS);
                ball.flight = Flight { position: vec2(x, HELD_Y), ..Flight::default() };
            }
        }
    }

    /// Puts a new ball on the paddle, where it stays for at least `wait`.
    pub(super) fn serve(&mut self, tag: Option<BallTag>, wait: Ticks) {
        let world = &mut self.world;
        let not_before = world.tick + wait;
        let until = self.setup.rules.auto_serve.map(|span| not_before.max(world.tick + span));
        let side = if world.chance.unit() < 0.5 { -1.0 } else { 1.0 };
        let hold = Hold {
            offset: side * (SERVE_OFFSET + world.chance.unit() * SERVE_OFFSET_SPREAD),
            not_before,
            until,
        };
        world
            .balls
            .push(Ball { hold: Some(hold), ..Ball::new(Flight::default(), tag, world.tick) });
        self.carry_held_balls();
    }

    pub(super) fn launch(&mut self, is_ready: impl Fn(Hold, Tick) -> bool) {
        let now = self.world.tick;
        for index in 0..self.world.balls.len() {
            if let Some(hold) = self.world.balls[index].hold.take_if(|hold| is_ready(*hold, now)) {
                self.send_up(index, hold.offset, self.cruising_speed());
                self.cues.push(Cue::Launched);
            }
        }
    }

    /// The ball has met the paddle's upper half, whose surface there faces `normal`.
    pub(super) fn return_ball(&mut self, index: usize, normal: Vec2) {
        let (now, paddle) = (self.world.tick, self.world.paddle);
        let Flight { position, velocity, .. } = self.world.balls[index].flight;
        let offset = ((position.x - paddle.slide.x) / (paddle.width / 2.0)).clamp(-1.0, 1.0);
        self.cues.push(Cue::PaddleHit(position));
        self.cues.push(Cue::Returned {
            tag: self.world.balls[index].tag,
            is_close: offset.abs() >= 1.0,
        });
        self.note_return();
        self.world.combo = 0;
        if self.world.has(Bonus::Sticky) {
            self.world.balls[index].hold =
                Some(Hold { offset, not_before: now, until: Some(now + STICKY_HOLD) });
            self.carry_held_balls();
        } else {
            self.send_up(index, offset, velocity.length());
            let velocity = &mut self.world.balls[index].flight.velocity;
            if velocity.dot(normal) < 0.0 {
                *velocity = velocity.reflect(normal);
            }
        }
        self.land_rows();
    }

    /// The angle follows where the paddle was hit and how it moves; its motion also gives the spin.
    fn send_up(&mut self, index: usize, offset: f32, speed: f32) {
        let swing = (self.world.paddle.sway / FULL_SPIN_SPEED).clamp(-1.0, 1.0);
        let ball = &mut self.world.balls[index];
        ball.flight.velocity =
            rotate(Vec2::NEG_Y, offset * EDGE_ANGLE + swing * MOTION_ANGLE) * speed;
        // Spin that would flatten an already flat shot is weakened.
        ball.flight.spin = swing * (1.0 - (offset * swing.signum()).max(0.0));
        ball.useful_at = self.world.tick;
    }
}
