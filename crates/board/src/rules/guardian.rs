//! A guardian's eyes, its phases, its bolts and its fall.

use glam::vec2;

use super::Board;
use crate::physics::rotate;
use crate::tick::DT;
use crate::tuning::*;
use crate::{Bolt, Brick, Cell, Cue, Difficulty, Guardian, Phase, Spot, TICK_RATE, Ticks};

impl Board {
    pub(super) fn phase(&self) -> Option<Phase> {
        let level = self.setup.level(self.world.level)?;
        level.phases.get(usize::from(self.world.guardian?.phase)).copied()
    }

    /// For a level that has just been laid, perhaps half broken.
    pub(super) fn wake_guardian(&mut self) {
        let level = self.setup.level(self.world.level);
        let (full_health, phases) =
            level.map_or((0, 0), |level| (level.guardian_health(), level.phases.len()));
        let health = self.hits_left_in_eyes();
        self.world.guardian = (health > 0).then(|| {
            let guardian = Guardian { health, full_health, phase: 0, next_volley_in: None };
            Guardian { phase: guardian.phase_due(phases), ..guardian }
        });
        self.reload();
    }

    /// After eyes may have gone without a hit: under a ball as the level began, or crushed.
    pub(super) fn recount_guardian(&mut self) {
        if let Some(guardian) = self.world.guardian {
            let health = self.hits_left_in_eyes();
            self.world.guardian = (health > 0).then_some(Guardian { health, ..guardian });
        }
    }

    fn hits_left_in_eyes(&self) -> u16 {
        let cells = &self.world.cells;
        cells.eyes().map(|eye| u16::from(cells[eye].hits)).sum()
    }

    /// Whatever hits it takes one hit, and then it shuts for a moment.
    pub(super) fn strike_eye(&mut self, spot: Spot) {
        let at = self.world.placement.rect(spot).centre();
        let cell = &mut self.world.cells[spot];
        if cell.due.is_some() {
            return self.cues.push(Cue::WallHit(at));
        }
        cell.hits = cell.hits.saturating_sub(1);
        self.cues.push(Cue::EyeHit(at));
        if cell.hits == 0 {
            self.remove_brick(spot, true);
        } else {
            self.set_timer(spot, self.world.tick + EYE_SHUT);
        }
        (self.world.drought, self.world.guide) = (Ticks(0), None);

        let health = self.hits_left_in_eyes();
        let phases = self.setup.level(self.world.level).map_or(0, |level| level.phases.len());
        let Some(guardian) = &mut self.world.guardian else { return };
        guardian.health = health;
        let phase = guardian.phase_due(phases);
        if health == 0 {
            self.cues.push(Cue::GuardianFell(at));
            self.collapse();
        } else if phase > guardian.phase {
            guardian.phase = phase;
            self.cues.push(Cue::PhaseBegan(phase));
            self.reload();
            if self.phase().is_some_and(|phase| phase.regrows) {
                self.regrow();
            }
        }
    }

    fn collapse(&mut self) {
        for spot in Spot::all() {
            let Some(brick) = std::mem::take(&mut self.world.cells[spot]).brick else { continue };
            let mut points = 0;
            if !brick.is_wall() {
                self.world.cleared = self.world.cleared.saturating_add(1);
                points = self.pay(brick.rule().score.into());
            }
            self.cues.push(Cue::BrickBroken { spot, brick, points, combo: 0 });
        }
        self.world.bricks_left = 0;
    }

    fn regrow(&mut self) {
        for spot in Spot::all() {
            let Some(level) = self.setup.level(self.world.level) else { return };
            let cell = Cell::new(level.bricks[spot], level.bonuses[spot]);
            let is_of_its_body = level.groups.iter().any(|group| group.block.contains(spot));
            if is_of_its_body
                && cell.is_breakable()
                && cell.brick != Some(Brick::Eye)
                && self.world.cells[spot] == Cell::default()
                && !self.has_ball_in(spot)
            {
                self.world.cells[spot] = cell;
                self.world.bricks_left = self.world.bricks_left.saturating_add(1);
            }
        }
    }

    fn reload(&mut self) {
        let leisure = if self.setup.difficulty == Difficulty::Easy { EASY_RELOAD } else { 1.0 };
        let firing = self.phase().filter(|phase| phase.bolts > 0);
        if let Some(guardian) = &mut self.world.guardian {
            guardian.next_volley_in =
                firing.map(|phase| Ticks((phase.fire_every * leisure * TICK_RATE as f32) as u32));
        }
    }

    pub(super) fn run_guardian(&mut self) {
        let world = &mut self.world;
        let is_waiting = !world.balls.is_empty() && !world.has_flying_ball();
        if let Some(Guardian { next_volley_in: Some(wait), .. }) = &mut world.guardian
            && !is_waiting
        {
            wait.0 = wait.0.saturating_sub(1);
            if wait.0 == 0 {
                self.fire();
                self.reload();
            }
        }
        self.move_bolts();
    }

    /// From one of its eyes, at where the paddle is now.
    fn fire(&mut self) {
        let Some(phase) = self.phase() else { return };
        let world = &mut self.world;
        let chosen = world.chance.below(world.cells.eyes().count());
        let Some(eye) = world.cells.eyes().nth(chosen) else { return };
        let position = world.placement.rect(eye).centre();
        let aim = (vec2(world.paddle.slide.x, PADDLE_TOP) - position).normalize_or_zero();
        let room = MAX_BOLTS.saturating_sub(world.bolts.len());
        for bolt in (0..phase.bolts).take(room) {
            let angle = (f32::from(bolt) - f32::from(phase.bolts - 1) / 2.0) * BOLT_FAN;
            let velocity = rotate(aim, angle) * BOLT_SPEED;
            world.bolts.push(Bolt { position, velocity, curse: phase.curse });
        }
        self.cues.push(Cue::Volley(position));
    }

    fn move_bolts(&mut self) {
        for index in (0..self.world.bolts.len()).rev() {
            let (paddle, bolt) = (self.world.paddle, &mut self.world.bolts[index]);
            bolt.position += bolt.velocity * DT;
            let Bolt { position, curse, .. } = *bolt;
            let has_hit = paddle.is_solid && paddle.rect().distance(position) < BOLT_RADIUS;
            let is_on_the_board =
                (0.0..WIDTH).contains(&position.x) && (0.0..HEIGHT).contains(&position.y);
            if has_hit || !is_on_the_board {
                self.world.bolts.remove(index);
            }
            if has_hit {
                self.cues.push(Cue::BoltHit(position));
                self.collect(curse);
                let end = self.world.tick + LONGEST_CURSE;
                for effect in self.world.effects.iter_mut().filter(|effect| effect.bonus == curse) {
                    effect.until = effect.until.min(end);
                }
            }
        }
    }
}
