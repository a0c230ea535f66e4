//! Capsules, the effects that they start, and the gun.

use glam::vec2;

use super::Board;
use crate::chance::SeededRandom;
use crate::physics::Rect;
use crate::tick::DT;
use crate::tuning::*;
use crate::{Bonus, BonusKind, Capsule, Cue, Effect, Level, Setup, Spot, Ticks};

/// The bonus that a level's chance puts in a brick with none of its own.
pub(super) fn surprise(setup: &Setup, number: u16, level: &Level, spot: Spot) -> Option<Bonus> {
    if level.bricks[spot]?.is_wall() {
        return None;
    }
    let mut chance = SeededRandom::of_cell(setup.seed, number, spot.index());
    if chance.below(100) < level.surprise_percent.into() {
        chance.pick(&level.surprises)
    } else {
        None
    }
}

impl Board {
    pub(super) fn drop_capsule(&mut self, spot: Spot, bonus: Bonus) {
        let has_bad_drops = self.setup.difficulty.tuning().has_bad_drops;
        let is_allowed = |bonus: Bonus| has_bad_drops || bonus.rule().kind != BonusKind::Bad;
        let mut content = bonus;
        let mut chance = SeededRandom::of_cell(!self.setup.seed, self.world.level, spot.index());
        while content == Bonus::Mystery || (bonus == Bonus::Mystery && !is_allowed(content)) {
            let Some(drawn) = chance.pick(&self.setup.mystery_pool) else { return };
            content = drawn;
        }
        if is_allowed(bonus) && self.world.capsules.len() < MAX_CAPSULES {
            self.world.capsules.push(Capsule {
                position: self.world.placement.rect(spot).centre(),
                bonus,
                content,
            });
        }
    }

    pub(super) fn run_bonuses(&mut self) {
        let now = self.world.tick;
        self.world.effects.retain(|effect| effect.until > now);
        self.move_capsules();
        self.run_gun();
    }

    fn move_capsules(&mut self) {
        if self.world.capsules.is_empty() {
            return;
        }
        let paddle = self.world.paddle;
        let drawn = [(Bonus::Magnet, BonusKind::Good), (Bonus::Jinx, BonusKind::Bad)]
            .into_iter()
            .find(|&(by, _)| self.world.has(by));
        for capsule in &mut self.world.capsules {
            capsule.position.y += CAPSULE_FALL * DT;
            if drawn.is_some_and(|(_, kind)| kind == capsule.bonus.rule().kind) {
                capsule.position.x += (paddle.slide.x - capsule.position.x)
                    .clamp(-MAGNET_DRIFT * DT, MAGNET_DRIFT * DT);
            }
        }
        self.world.capsules.retain(|capsule| capsule.position.y < HEIGHT + CAPSULE.y);
        let is_caught = |capsule: &Capsule| {
            paddle.is_solid && Rect::around(capsule.position, CAPSULE).overlaps(paddle.rect())
        };
        while let Some(index) = self.world.capsules.iter().position(is_caught) {
            let capsule = self.world.capsules.remove(index);
            self.collect(capsule.content);
        }
    }

    pub(super) fn collect(&mut self, bonus: Bonus) {
        let (now, rule) = (self.world.tick, bonus.rule());
        self.cues.push(Cue::Caught(bonus));
        self.pay(rule.points.into());
        let world = &mut self.world;
        match bonus {
            Bonus::Wider => {
                world.paddle.size =
                    world.paddle.size.saturating_add(1).min(PADDLE_WIDTHS.len() as u8 - 1)
            }
            Bonus::Narrower => world.paddle.size = world.paddle.size.saturating_sub(1),
            Bonus::Life if world.is_ghost() => {}
            Bonus::Life if let Some(penalties) = self.setup.rules.time_penalties => {
                self.pay(penalties.points_for_a_life.into());
            }
            Bonus::Life => world.lives = world.lives.saturating_add(1).min(MAX_LIVES),
            Bonus::ExtraBall if world.balls.len() < MAX_BALLS => {
                let newest = world.balls.len();
                self.serve(None, Ticks(0));
                if let Some(hold) = &mut self.world.balls[newest].hold {
                    hold.until = Some(now);
                }
            }
            Bonus::MoreTime => {
                for effect in &mut world.effects {
                    effect.until = effect.until + EXTRA_TIME;
                }
            }
            Bonus::Reset => world.effects.clear(),
            Bonus::Joker => {
                world.capsules.retain(|capsule| {
                    capsule.bonus.rule().kind == BonusKind::Good && capsule.bonus != Bonus::Joker
                });
                while let Some(capsule) = self.world.capsules.pop() {
                    self.collect(capsule.bonus);
                    self.collect(capsule.bonus);
                }
            }
            _ if rule.seconds > 0 => {
                world.effects.retain(|effect| !bonus.replaces(effect.bonus));
                let span = Ticks::seconds(rule.seconds);
                match world.effects.iter_mut().find(|effect| effect.bonus == bonus) {
                    Some(effect) => {
                        effect.until =
                            if bonus == Bonus::Freeze { now } else { effect.until } + span
                    }
                    None => world.effects.push(Effect { bonus, until: now + span }),
                }
            }
            _ => {}
        }
    }

    fn run_gun(&mut self) {
        let world = &mut self.world;
        if world.tick.0.is_multiple_of(SHOT_INTERVAL.0)
            && world.has(Bonus::Gun)
            && world.shots.len() + 2 <= MAX_SHOTS
        {
            let ends = world.paddle.rect().grown(-4.0);
            world.shots.extend([vec2(ends.min.x, PADDLE_TOP), vec2(ends.max.x, PADDLE_TOP)]);
            self.cues.push(Cue::Shot);
        }
        for index in (0..self.world.shots.len()).rev() {
            self.world.shots[index].y -= SHOT_SPEED * DT;
            let shot = self.world.shots[index];
            let hit = self
                .world
                .placement
                .containing(shot)
                .find(|&spot| self.world.cells[spot].brick.is_some());
            if hit.is_some() || shot.y < 0.0 {
                self.world.shots.remove(index);
            }
            if let Some(spot) = hit {
                self.strike(spot);
            }
        }
    }
}
