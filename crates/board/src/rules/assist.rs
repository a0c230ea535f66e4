//! Help for a player who has not broken a brick for a while, so that every level ends.

use glam::Vec2;

use super::Board;
use crate::physics::Flight;
use crate::tuning::*;
use crate::{Bonus, Brick, COLUMNS, Cue, Spot, Ticks};

impl Board {
    pub(super) fn assist(&mut self) {
        let world = &mut self.world;
        if world.bricks_left == 0 {
            return;
        }
        let Some(ball) = world.balls.iter().find(|ball| ball.hold.is_none()) else { return };
        world.drought.0 = world.drought.0.saturating_add(1);
        let (drought, from) = (world.drought, ball.flight.position);
        let patience = if world.bricks_left <= FEW_BRICKS { GUIDE_FEW_AFTER } else { GUIDE_AFTER };
        if drought < patience || !drought.0.is_multiple_of(GUIDE_RETARGET.0) {
            return;
        }
        let distance = |spot: &Spot| world.placement.rect(*spot).centre().distance_squared(from);
        world.guide = world.cells.breakable().min_by(|a, b| distance(a).total_cmp(&distance(b)));

        let has_stone = || {
            world
                .cells
                .iter()
                .any(|(_, cell)| matches!(cell.brick, Some(Brick::Stone | Brick::Prism)))
        };
        if drought == GIFT_AFTER && has_stone() {
            if let Some(spot) = Spot::new(COLUMNS / 2, 12) {
                self.drop_capsule(spot, Bonus::Energy);
            }
        } else if is_lightning_due(drought)
            && let Some(spot) = world.guide.take()
        {
            self.cues.push(Cue::Lightning(spot));
            self.break_brick(spot, false);
        }
    }

    /// Sideways only, so that it bends the ball's path and leaves its speed alone.
    pub(super) fn guiding_pull(&self, flight: &Flight) -> Vec2 {
        let Some(target) = self.world.guide.map(|spot| self.world.placement.rect(spot).centre())
        else {
            return Vec2::ZERO;
        };
        let (heading, bearing) =
            (flight.velocity.normalize_or_zero(), (target - flight.position).normalize_or_zero());
        let is_approaching = heading.y < -MIN_CLIMB && bearing.y < 0.0;
        if is_approaching {
            heading.perp() * (heading.perp_dot(bearing) * 4.0).clamp(-1.0, 1.0) * GUIDE_PULL
        } else {
            Vec2::ZERO
        }
    }
}

/// Every two seconds at first; then twice as often every six, up to four times a second.
fn is_lightning_due(drought: Ticks) -> bool {
    let Some(storm) = drought.0.checked_sub(LIGHTNING_AFTER.0) else { return false };
    let interval = (GUIDE_RETARGET.0 * 8) >> (storm / LIGHTNING_DOUBLING.0).min(3);
    storm.is_multiple_of(interval)
}
