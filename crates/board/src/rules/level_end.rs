//! A level as one attempt: its clock, its slowed last brick, its tally, and beginning it again.

use super::Board;
use crate::physics::sweep;
use crate::tick::DT;
use crate::tuning::*;
use crate::{Attempt, Cue, Spot, Ticks};

impl Board {
    pub(super) fn begin_attempt(&mut self) {
        let (setup, world) = (&self.setup, &mut self.world);
        let level = setup.level(world.level).filter(|_| setup.rules.has_tallies);
        world.attempt = level.map(|level| Attempt {
            par: level.par(setup.difficulty),
            score_before: world.score,
            lives_before: world.lives,
            ..Attempt::default()
        });
    }

    pub(super) fn follow_attempt(&mut self) {
        let Some(mut attempt) = self.world.attempt else { return };
        if self.world.has_flying_ball() {
            attempt.time.0 = attempt.time.0.saturating_add(1);
        }
        attempt.best_combo = attempt.best_combo.max(self.world.combo);
        attempt.is_slowed = self.is_last_hit_near();
        self.world.attempt = Some(attempt);
    }

    /// How far balls and bricks move in this tick, in seconds.
    pub(super) fn time_step(&self) -> f32 {
        if self.world.is_slowed() { DT * SLOW_MOTION } else { DT }
    }

    fn is_last_hit_near(&self) -> bool {
        let Some(spot) = self.last_brick() else { return false };
        let rect = self.world.placement.rect(spot);
        self.world.balls.iter().any(|ball| {
            let ahead = ball.flight.velocity.normalize_or_zero() * SLOW_MOTION_REACH;
            sweep(ball.flight.position, ahead, BALL_RADIUS, rect).is_some()
        })
    }

    /// The one that would end the level with one more hit.
    fn last_brick(&self) -> Option<Spot> {
        let world = &self.world;
        match world.guardian {
            Some(guardian) if guardian.health == 1 => world.cells.eyes().next(),
            None if world.bricks_left == 1 => {
                world.cells.breakable().find(|&spot| world.cells[spot].hits <= 1)
            }
            _ => None,
        }
    }

    /// Says whether the board is to stay on the cleared level. It does not after the last one.
    pub(super) fn show_tally(&mut self) -> bool {
        let world = &mut self.world;
        let Some(attempt) = &mut world.attempt else { return false };
        (attempt.cleared_at, attempt.is_slowed) = (Some(world.tick), false);
        world.balls.clear();
        let mut later = self.setup.levels.iter().skip(usize::from(world.level) + 1);
        let has_next = self.setup.rules.goes_round() || later.any(crate::Level::is_playable);
        self.reset_paddle();
        if has_next {
            self.cues.push(Cue::LevelCleared);
        }
        has_next
    }

    /// It takes back the level's points and any life that it gave, and returns none that it cost.
    pub(super) fn restart_level(&mut self) {
        let world = &mut self.world;
        let Some(attempt) = world.attempt.filter(|_| world.won.is_none()) else { return };
        world.score = attempt.score_before;
        world.lives = world.lives.min(attempt.lives_before);
        self.begin_level(self.world.level, Ticks(0));
    }
}
