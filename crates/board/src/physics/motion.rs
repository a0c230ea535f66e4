//! The equations of the ball, the paddle and a group of bricks.

use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::rk4::{OdeState, rk4};
use crate::Steer;
use crate::tuning::*;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Flight {
    pub position: Vec2,
    pub velocity: Vec2,
    /// From -1 to 1; positive curves a rising ball to the right.
    pub spin: f32,
}

impl OdeState for Flight {
    fn moved(self, rate: Self, dt: f32) -> Self {
        Self {
            position: self.position + rate.position * dt,
            velocity: self.velocity + rate.velocity * dt,
            spin: self.spin + rate.spin * dt,
        }
    }
}

impl Flight {
    /// Spin curves the ball and decays, `field` pushes it, and its speed returns to `cruise`.
    pub fn step(self, dt: f32, cruise: f32, field: impl Fn(Vec2) -> Vec2) -> Self {
        rk4(self, dt, |Self { position, velocity, spin }| {
            let curve = velocity.perp() * spin * SPIN_TURN;
            let recovery = velocity * (cruise / velocity.length().max(1.0) - 1.0) * SPEED_RECOVERY;
            Self {
                position: velocity,
                velocity: curve + recovery + field(position),
                spin: -spin / SPIN_SECONDS,
            }
        })
    }
}

/// The paddle: a damped mass on a line.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Slide {
    pub x: f32,
    pub speed: f32,
}

impl OdeState for Slide {
    fn moved(self, rate: Self, dt: f32) -> Self {
        Self { x: self.x + rate.x * dt, speed: self.speed + rate.speed * dt }
    }
}

impl Slide {
    pub fn step(self, dt: f32, steer: Steer) -> Self {
        let mut next = rk4(self, dt, |Self { x, speed }| {
            let acceleration = match steer {
                Steer::To(quarters) => {
                    PADDLE_SPRING * (PADDLE_SPRING * (f32::from(quarters) / 4.0 - x) - 2.0 * speed)
                }
                Steer::Push(percent) => {
                    PADDLE_DRAG * (f32::from(percent) / 100.0 * PADDLE_KEY_SPEED - speed)
                }
            };
            Self { x: speed, speed: acceleration }
        });
        // Left to decay, it would become subnormal, and those are slow on many processors.
        if next.speed.abs() < 1e-3 {
            next.speed = 0.0;
        }
        next
    }
}

/// A group of bricks: a mass that a critically damped spring draws after its path, which rounds the corners.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Drift {
    pub offset: Vec2,
    pub velocity: Vec2,
}

impl OdeState for Drift {
    fn moved(self, rate: Self, dt: f32) -> Self {
        Self {
            offset: self.offset + rate.offset * dt,
            velocity: self.velocity + rate.velocity * dt,
        }
    }
}

impl Drift {
    pub fn step(self, dt: f32, goal: Vec2) -> Self {
        let next = rk4(self, dt, |Self { offset, velocity }| Self {
            offset: velocity,
            velocity: GROUP_SPRING * (GROUP_SPRING * (goal - offset) - 2.0 * velocity),
        });
        // See `Slide::step`.
        let flushed = |value: Vec2| value.map(|part| if part.abs() < 1e-6 { 0.0 } else { part });
        Self { offset: flushed(next.offset), velocity: flushed(next.velocity) }
    }
}

#[cfg(test)]
mod tests {
    use glam::vec2;
    use libm::expf;

    use super::*;
    use crate::physics::rotate;

    #[track_caller]
    fn assert_fourth_order(error_with_steps: impl Fn(u32) -> f32, steps: u32) {
        let ratio = error_with_steps(steps) / error_with_steps(steps * 2);
        assert!((14.0..19.5).contains(&ratio), "halving the step cut the error {ratio} times");
    }

    #[test]
    fn the_balls_error_falls_16_times_when_the_step_halves() {
        // With no field, the heading is the integral of the decaying spin, and the speed relaxes exponentially.
        let start = Flight { position: Vec2::ZERO, velocity: vec2(0.0, -700.0), spin: 1.0 };
        let (seconds, cruise) = (1.0, 300.0);
        let turn = SPIN_TURN * SPIN_SECONDS * (1.0 - expf(-seconds / SPIN_SECONDS));
        let exact = rotate(Vec2::NEG_Y, turn) * (cruise + 400.0 * expf(-SPEED_RECOVERY * seconds));
        let error = |steps| {
            let end = (0..steps).fold(start, |flight, _| {
                flight.step(seconds / steps as f32, cruise, |_| Vec2::ZERO)
            });
            end.velocity.distance(exact)
        };
        assert_fourth_order(error, 8);
    }

    #[test]
    fn so_does_the_paddles() {
        let seconds = 0.01;
        let exact =
            400.0 * (1.0 - (1.0 + PADDLE_SPRING * seconds) * expf(-PADDLE_SPRING * seconds));
        let error = |steps| {
            let end = (0..steps).fold(Slide::default(), |slide, _| {
                slide.step(seconds / steps as f32, Steer::to(400.0))
            });
            (end.x - exact).abs()
        };
        assert_fourth_order(error, 8);
    }

    #[test]
    fn the_paddle_reaches_the_pointer_in_two_frames_and_does_not_overshoot() {
        let path: Vec<_> = std::iter::successors(Some(Slide::default()), |slide| {
            Some(slide.step(crate::tick::DT, Steer::to(100.0)))
        })
        .take(60)
        .collect();
        assert!(path[8].x > 95.0);
        assert!(path.iter().all(|slide| slide.x < 100.01));
    }
}
