//! What bricks do when they are hit, and in their own time.

use super::Board;
use crate::tuning::*;
use crate::{Bonus, Brick, Cell, Cue, Grid, Spot, Tick, Ticks};

const SPROUTS: [Brick; 6] =
    [Brick::Green, Brick::Blue, Brick::Yellow, Brick::Magenta, Brick::White, Brick::Slate];

impl Board {
    /// Replaces all bricks.
    pub(super) fn lay(&mut self, cells: Grid<Cell>) {
        self.world.cells = cells;
        self.world.bricks_left = cells.breakable().count() as u16;
        (self.world.drought, self.world.guide) = (Ticks(0), None);
        for spot in Spot::all() {
            self.world.cells[spot].due = None;
            self.start_healing(spot);
        }
        self.wake_guardian();
    }

    pub(super) fn strike_with_ball(&mut self, spot: Spot) {
        if self.world.has(Bonus::Weak) && self.world.chance.unit() < WEAK_HIT_FAILS {
            self.cues.push(Cue::WallHit(self.world.placement.rect(spot).centre()));
        } else if self.world.cells[spot].brick == Some(Brick::Eye) {
            self.strike_eye(spot);
        } else if self.world.has(Bonus::Blast) && self.world.cells[spot].is_breakable() {
            self.break_brick(spot, true);
            self.set_timer(spot, self.world.tick + FUSE);
        } else {
            self.strike(spot);
        }
    }

    /// One plain hit.
    pub(super) fn strike(&mut self, spot: Spot) {
        let cell = &mut self.world.cells[spot];
        if !cell.is_breakable() {
            self.cues.push(Cue::WallHit(self.world.placement.rect(spot).centre()));
        } else if cell.hits > 1 && cell.brick != Some(Brick::Eye) {
            cell.hits -= 1;
            self.cues.push(Cue::BrickHit(spot));
            self.start_healing(spot);
        } else {
            self.break_brick(spot, true);
        }
    }

    /// Whatever its hits, unless it is an eye. One that the player has not `earned` pays and drops nothing.
    pub(super) fn break_brick(&mut self, spot: Spot, earned: bool) {
        if self.world.cells[spot].brick == Some(Brick::Eye) {
            self.strike_eye(spot);
        } else {
            self.remove_brick(spot, earned);
        }
    }

    pub(super) fn remove_brick(&mut self, spot: Spot, earned: bool) {
        let Cell { brick: Some(brick), bonus, .. } = std::mem::take(&mut self.world.cells[spot])
        else {
            return;
        };
        let world = &mut self.world;
        if !brick.is_wall() {
            world.bricks_left = world.bricks_left.saturating_sub(1);
            world.cleared = world.cleared.saturating_add(1);
        }
        let points = if earned {
            self.pay(u32::from(brick.rule().score) * u32::from(self.world.multiplier()))
        } else {
            0
        };
        self.cues.push(Cue::BrickBroken { spot, brick, points, combo: self.world.combo });
        if !earned {
            return;
        }
        self.charge_for_brick();
        self.bank_brick();
        self.world.combo = self.world.combo.saturating_add(1);
        (self.world.drought, self.world.guide) = (Ticks(0), None);
        if let Some(bonus) = bonus.or(self.world.has(Bonus::GoldRush).then_some(Bonus::Points1000))
        {
            self.drop_capsule(spot, bonus);
        }
        match brick {
            Brick::Bomb => self.set_timer(spot, self.world.tick + FUSE),
            Brick::Seed => self.sprout_around(spot),
            _ => {}
        }
    }

    /// Adds `points` as the difficulty scales them, and returns that amount.
    pub(super) fn pay(&mut self, points: u32) -> u32 {
        if self.world.is_ghost() {
            return 0;
        }
        let scaled = points * self.setup.difficulty.tuning().score_percent / 100;
        self.world.score = self.world.score.saturating_add(scaled);
        scaled
    }

    /// For bricks that have just appeared. It counts those that are left.
    pub(super) fn clear_around_balls(&mut self) {
        for spot in Spot::all() {
            if self.has_ball_in(spot) {
                self.world.cells[spot] = Cell::default();
            }
        }
        self.world.bricks_left = self.world.cells.breakable().count() as u16;
        self.recount_guardian();
    }

    pub(super) fn has_ball_in(&self, spot: Spot) -> bool {
        let rect = self.world.placement.rect(spot);
        self.world.balls.iter().any(|ball| rect.distance(ball.flight.position) < BALL_RADIUS + 0.5)
    }

    fn sprout_around(&mut self, seed: Spot) {
        for spot in seed.neighbours() {
            let cell = self.world.cells[spot];
            if cell.brick.is_none()
                && cell.due.is_none()
                && self.world.placement.are_together(seed, spot)
                && !self.has_ball_in(spot)
            {
                self.world.cells[spot] = Cell::new(self.world.chance.pick(&SPROUTS), cell.bonus);
                self.world.bricks_left = self.world.bricks_left.saturating_add(1);
            }
        }
    }

    fn start_healing(&mut self, spot: Spot) {
        let cell = self.world.cells[spot];
        if cell.brick.is_some_and(Brick::heals) && cell.hits < FULL_HEALTH {
            self.set_timer(spot, self.world.tick + HEAL);
        }
    }

    pub(super) fn set_timer(&mut self, spot: Spot, due: Tick) {
        self.world.cells[spot].due = Some(due);
        self.world.next_due = Some(self.world.next_due.map_or(due, |next| next.min(due)));
    }

    pub(super) fn run_cell_timers(&mut self) {
        let now = self.world.tick;
        if self.world.next_due.is_none_or(|due| due > now) {
            return;
        }
        self.world.next_due = None;
        for spot in Spot::all() {
            let cell = &mut self.world.cells[spot];
            match cell.due.take() {
                None => {}
                Some(due) if due > now => self.set_timer(spot, due),
                Some(_) if cell.brick == Some(Brick::Eye) => {}
                Some(_) if cell.brick.is_some() => {
                    cell.hits = cell.hits.saturating_add(1);
                    self.start_healing(spot);
                }
                Some(_) => self.blow_up(spot),
            }
        }
    }

    fn blow_up(&mut self, centre: Spot) {
        self.cues.push(Cue::Blast(centre));
        for spot in centre.neighbours() {
            if self.world.cells[spot].is_breakable()
                && self.world.placement.are_together(centre, spot)
            {
                self.break_brick(spot, true);
            }
        }
    }
}
