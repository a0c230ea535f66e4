//! Moving bricks. A group gives way to a ball as the paddle does, so it can never press one into anything.

use glam::Vec2;

use super::Board;
use crate::physics::{Drift, Impact, Rect, sweep};
use crate::tick::DT;
use crate::tuning::*;
use crate::{Spot, World};

/// The gap that a group keeps from a ball, which leaves that room to get out.
const CLEARANCE: f32 = 2.0;

impl Board {
    /// Puts the present level's groups at the start of their paths.
    pub(super) fn place_groups(&mut self) {
        let world = &mut self.world;
        world.travel = 0;
        world.placement.groups.clear();
        // Rows that push bricks down would tear a group apart.
        if self.setup.rules.attacks.is_none()
            && let Some(level) = self.setup.level(world.level)
        {
            let blocks = level.groups.iter().map(|group| (group.block, Drift::default()));
            world.placement.groups.extend(blocks);
        }
    }

    pub(super) fn move_groups(&mut self) {
        if self.world.placement.groups.is_empty() {
            return;
        }
        let (pace, dt) = (self.phase().map_or(1.0, |phase| phase.pace), self.time_step());
        let steps = (pace * dt / DT * World::TRAVEL_PER_TICK) as u32;
        self.world.travel = self.world.travel.wrapping_add(steps);

        for index in 0..self.world.placement.groups.len() {
            let level = self.setup.level(self.world.level);
            let Some(group) = level.and_then(|level| level.groups.get(index)) else { return };
            let (block, drift) = self.world.placement.groups[index];
            let next = drift.step(dt, group.offset_after(self.world.seconds_travelled()));
            let leeway = block.leeway();
            let wanted = next.offset.max(leeway.min * BRICK).min(leeway.max * BRICK);
            let motion = (wanted - drift.offset).clamp_length_max(GROUP_TOP_SPEED * dt);
            let velocity = next.velocity.clamp_length_max(GROUP_TOP_SPEED);

            let blocker = self.first_ball_in_the_way(index, motion);
            let offset = if blocker.is_some() { drift.offset } else { drift.offset + motion };
            self.world.placement.groups[index].1 = Drift { offset, velocity };
            if let Some((ball, spot, impact)) = blocker {
                let closing = self.world.balls[ball].flight.velocity - velocity;
                if closing.dot(impact.normal) < 0.0 {
                    self.collide_with_brick(ball, spot, impact.normal);
                }
            }
        }
    }

    /// Sweeps each ball backwards along the group's `motion`, which is the same as the group forwards.
    fn first_ball_in_the_way(&self, group: usize, motion: Vec2) -> Option<(usize, Spot, Impact)> {
        let (block, drift) = self.world.placement.groups[group];
        let radius = BALL_RADIUS + CLEARANCE;
        let mut first: Option<(usize, Spot, Impact)> = None;
        for (index, ball) in self.world.balls.iter().enumerate() {
            let from = ball.flight.position - drift.offset;
            let reach = Rect::spanning(from, from - motion).grown(radius);
            if !reach.overlaps(block.rect()) {
                continue;
            }
            for spot in Spot::within(reach) {
                if block.contains(spot)
                    && self.world.cells[spot].brick.is_some()
                    && let Some(impact) = sweep(from, -motion, radius, spot.rect())
                    && first.is_none_or(|(.., earliest)| impact.time < earliest.time)
                {
                    first = Some((index, spot, impact));
                }
            }
        }
        first
    }

    /// Walls that move can close all round a ball. Call it for each flying ball in each tick.
    pub(super) fn is_caged(&mut self, ball: usize) -> bool {
        if self.world.placement.groups.is_empty() {
            return false;
        }
        let (now, ball) = (self.world.tick, &mut self.world.balls[ball]);
        let position = ball.flight.position;
        ball.lingering.take_if(|(place, _)| place.distance(position) > CAGE_RADIUS);
        let (_, since) = *ball.lingering.get_or_insert((position, now));
        now - since.max(ball.useful_at) > CAGED_AFTER
    }

    /// A ball leaves a moving brick faster than that follows it.
    pub(super) fn bat_away(&mut self, ball: usize, spot: Spot, normal: Vec2) {
        let Some(drift) = self.world.placement.drift(spot) else { return };
        let velocity = &mut self.world.balls[ball].flight.velocity;
        let lacking = drift.velocity.dot(normal) + GROUP_PARTING_SPEED - velocity.dot(normal);
        *velocity += normal * lacking.max(0.0);
    }
}
