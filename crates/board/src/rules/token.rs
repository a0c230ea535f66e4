//! The hot token, while it is on this board. It floats through the bricks and down to the paddle.

use glam::vec2;

use super::Board;
use crate::tick::DT;
use crate::tuning::*;
use crate::{Cue, HeldToken, Loss};

impl Board {
    pub(super) fn receive_token(&mut self, from: u8) {
        if self.setup.rules.token.is_none() {
            return;
        }
        if self.world.is_ghost() {
            // Its sender had not yet heard that this player is out.
            return self.cues.push(Cue::TokenPassed);
        }
        self.world.last_harmed_by = Some(from);
        match &mut self.world.party.token {
            Some(token) => token.waiting = token.waiting.saturating_add(1),
            None => self.light_token(0),
        }
    }

    fn light_token(&mut self, waiting: u8) {
        let (Some(rules), world) = (self.setup.rules.token, &mut self.world) else { return };
        let position = vec2(TOKEN_RADIUS + world.chance.unit() * WIDTH / 2.0, TOKEN_ENTRY);
        let velocity = vec2(1.0, 1.0) * f32::from(rules.speed);
        world.party.token = Some(HeldToken { position, velocity, since: world.tick, waiting });
        self.cues.push(Cue::TokenArrived);
    }

    pub(super) fn run_token(&mut self) {
        let world = &mut self.world;
        let (Some(rules), Some(token)) = (self.setup.rules.token, &mut world.party.token) else {
            return;
        };
        token.float();
        let token = *token;
        if world.tick - token.since < rules.least_stay {
            return;
        }
        let is_hit_by = |ball: &crate::Ball| {
            ball.flight.position.distance(token.position) < TOKEN_RADIUS + BALL_RADIUS
        };
        let is_hit = world.balls.iter().any(is_hit_by)
            || world.paddle.rect().distance(token.position) < TOKEN_RADIUS;
        if !is_hit {
            if world.party.bank < rules.bricks_per_pass {
                return;
            }
            world.party.bank = 0;
        }
        world.party.token = None;
        self.cues.push(Cue::TokenPassed);
        if token.waiting > 0 {
            self.light_token(token.waiting - 1);
        }
    }

    pub(super) fn blow_token(&mut self) {
        if let Some(token) = self.world.party.token.take() {
            self.cues.push(Cue::TokenBlew(token.position));
            self.lose_life(Loss::Token);
        }
    }

    pub(super) fn blow_missed_token(&mut self, from: u8) {
        if self.setup.rules.token.is_some() && !self.world.is_ghost() && self.world.lives > 0 {
            self.world.last_harmed_by = Some(from);
            self.lose_life(Loss::MissedFuse);
        }
    }
}

impl HeldToken {
    fn float(&mut self) {
        self.position += self.velocity * DT;
        let (position, velocity) = (self.position, &mut self.velocity);
        if position.x < TOKEN_RADIUS {
            velocity.x = velocity.x.abs();
        }
        if position.x > WIDTH - TOKEN_RADIUS {
            velocity.x = -velocity.x.abs();
        }
        if position.y < TOKEN_CEILING {
            velocity.y = velocity.y.abs();
        }
        if position.y > PADDLE_TOP {
            velocity.y = -velocity.y.abs();
        }
    }
}
