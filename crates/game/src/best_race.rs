//! The player's best on the present level: raced as a ghost, and stored when it is beaten.

use board::tuning::BALL_RADIUS;
use board::{Paddle, Snapshot, Title, World};
use egui::{Color32, StrokeKind};
use records::{BestRun, LevelBest, LevelKey, RunTrace};
use view::{Canvas, palette, words};

use crate::context::GameContext;

/// Call [`follow`](Self::follow) in every frame.
pub(crate) struct BestRace {
    pack: Title,
    bests: Vec<LevelBest>,
    /// The level that `rival` and `trace` are of.
    level: Option<u16>,
    rival: Option<BestRun>,
    trace: RunTrace,
    is_tally_stored: bool,
}

impl BestRace {
    pub fn new(context: &mut GameContext, pack: Title) -> Self {
        let mut bests = context.bests();
        bests.retain(|best| best.key.pack == pack);
        Self {
            pack,
            bests,
            level: None,
            rival: None,
            trace: RunTrace::default(),
            is_tally_stored: false,
        }
    }

    pub fn follow(&mut self, context: &mut GameContext, snapshot: &Snapshot) {
        let Snapshot { world, setup, .. } = snapshot;
        let (Some(attempt), Some(level)) = (world.attempt, setup.level(world.level)) else {
            return;
        };
        let is_cleared = attempt.cleared_at.is_some();
        let key = || {
            LevelKey::of_last(
                &self.pack,
                setup.levels.get(..=world.level.into())?,
                setup.difficulty,
            )
        };

        if self.level != Some(world.level) || (self.is_tally_stored && !is_cleared) {
            let key = key();
            let best = self.bests.iter().find(|best| Some(&best.key) == key.as_ref());
            self.rival = best.and_then(|best| best.run_on(level)).cloned();
            (self.level, self.trace, self.is_tally_stored) =
                (Some(world.level), RunTrace::default(), false);
        }
        if !is_cleared {
            self.trace.follow(attempt.time, world);
        } else if !std::mem::replace(&mut self.is_tally_stored, true)
            && let Some(key) = key()
        {
            let trace = std::mem::take(&mut self.trace);
            self.keep(context, LevelBest::of(key, level, &attempt, world.score, trace));
        }
    }

    fn keep(&mut self, context: &mut GameContext, new: LevelBest) {
        context.store("level's best", |storage| storage.add_best(&new));
        match self.bests.iter_mut().find(|best| best.key == new.key) {
            Some(best) => *best = best.clone().improved_by(new),
            None => self.bests.push(new),
        }
    }

    /// How the race stands, or how it has ended. Nothing if there is none.
    pub fn standing(&self, world: &World) -> Option<(String, Color32)> {
        let (rival, attempt) =
            (self.rival.as_ref()?, world.attempt.filter(|attempt| !attempt.is_partial)?);
        if attempt.cleared_at.is_some() {
            let gain = rival.time.as_seconds() - attempt.time.as_seconds();
            return Some(match gain > 0.0 {
                true => (format!("A new best, by {gain:.1} s"), palette::GOOD),
                false => (format!("{:.1} s behind your best", gain.abs()), palette::DIM),
            });
        }
        let Some(pose) = rival.trace.pose_at(attempt.time) else {
            return Some((
                format!("Done in {}", words::clock(rival.time.duration())),
                palette::DIM,
            ));
        };
        Some(match i32::from(pose.work_left) - i32::from(world.work_left()) {
            0 => ("Even".into(), palette::TEXT),
            lead @ 1.. => (format!("{lead} ahead"), palette::GOOD),
            lead => (format!("{} behind", -lead), palette::GOLD),
        })
    }

    /// Only in outline, so that it is never taken for the real ball.
    pub fn paint_ghost(&self, canvas: &Canvas, world: &World) {
        let attempt =
            world.attempt.filter(|attempt| !attempt.is_partial && attempt.cleared_at.is_none());
        let (Some(rival), Some(attempt)) = (&self.rival, attempt) else { return };
        let Some(pose) = rival.trace.pose_at(attempt.time) else { return };
        let (canvas, stroke) =
            (canvas.clipped(), canvas.stroke(1.3, palette::VIOLET.gamma_multiply(0.6)));
        let paddle = Paddle::rect_at(pose.paddle.x, pose.paddle.y);
        canvas.painter.rect_stroke(
            canvas.area(paddle),
            6.0 * canvas.scale,
            stroke,
            StrokeKind::Inside,
        );
        for ball in pose.balls {
            canvas.painter.circle_stroke(canvas.at(ball), BALL_RADIUS * canvas.scale, stroke);
        }
    }
}
