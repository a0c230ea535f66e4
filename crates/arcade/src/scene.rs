use std::time::Duration;

use serde::{Deserialize, Serialize};
use wire::Instant;

use crate::room::RoundId;
use crate::timers::BRIEFING;

const COUNT_MILLIS: u16 = 3000;
pub(crate) const COUNTDOWN: Stage = Stage::Countdown { millis_left: COUNT_MILLIS };
pub(crate) const BRIEFING_AND_COUNTDOWN: Stage =
    Stage::Countdown { millis_left: BRIEFING.as_millis() as u16 + COUNT_MILLIS };

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Stage {
    #[default]
    Lobby,
    /// Before a round, and after a pause.
    Countdown {
        millis_left: u16,
    },
    Running,
    Paused,
    /// The boards have stopped, and the result is being agreed.
    Finishing,
}

impl Stage {
    /// A long countdown begins with the round's rule.
    pub fn is_briefing(self) -> bool {
        matches!(self, Self::Countdown { millis_left } if millis_left > COUNT_MILLIS)
    }
}

/// What the admin writes at the head of each vector.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Scene {
    pub round: RoundId,
    pub stage: Stage,
    pub clock_millis: u32,
}

/// The last scene, which runs on by itself: a board plays on while the ring is being mended, and
/// an heir finds the clock where it should be.
#[derive(Clone, Copy, Default)]
pub(crate) struct SceneClock {
    scene: Scene,
    set_at: Instant,
    /// The last scene that was the admin's own word and no extrapolation, and how many there have been.
    confirmed: (Scene, u64),
}

impl SceneClock {
    pub fn set(&mut self, now: Instant, scene: Scene) {
        (self.scene, self.set_at) = (scene, now);
    }

    pub fn set_stage(&mut self, now: Instant, stage: Stage) {
        self.set(now, Scene { stage, ..self.at(now) });
    }

    /// Marks the scene as of `now` as the admin's own word.
    pub fn confirm(&mut self, now: Instant) {
        self.confirmed = (self.at(now), self.confirmed.1 + 1);
    }

    /// The last confirmed scene, if it is of `round`, and its sequence number. Only this may cost a life.
    pub fn get_confirmed(&self, round: RoundId) -> Option<(Scene, u64)> {
        Some(self.confirmed).filter(|(scene, _)| scene.round == round)
    }

    /// The confirmed match clock of `round`. Zero until a scene of it is confirmed.
    pub fn get_confirmed_millis(&self, round: RoundId) -> u32 {
        self.get_confirmed(round).map_or(0, |(scene, _)| scene.clock_millis)
    }

    pub fn at(&self, now: Instant) -> Scene {
        let passed = u32::try_from((now - self.set_at).as_millis()).unwrap_or(u32::MAX);
        let running = |played: u32| Scene {
            stage: Stage::Running,
            clock_millis: self.scene.clock_millis.saturating_add(played),
            ..self.scene
        };
        match self.scene.stage {
            Stage::Countdown { millis_left } if passed < millis_left.into() => Scene {
                stage: Stage::Countdown { millis_left: millis_left - passed as u16 },
                ..self.scene
            },
            Stage::Countdown { millis_left } => running(passed - u32::from(millis_left)),
            Stage::Running => running(passed),
            _ => self.scene,
        }
    }
}

impl Scene {
    pub fn clock(self) -> Duration {
        Duration::from_millis(self.clock_millis.into())
    }
}
