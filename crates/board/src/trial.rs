use crate::{BoardServer, Bot, Cue, Level, Outcome, Setup, Skill, Tick, Ticks};

/// No level should last this long; one that does has trapped its player.
const LONGEST: Ticks = Ticks::seconds(1800);

/// What happens within this long is one moment, as a chain of bombs is.
const MOMENT: Ticks = Ticks::millis(250);

/// The best bot's attempt at one level.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct BotTrial {
    pub outcome: Outcome,
    pub bricks_left: u16,
    /// The bricks that lightning took, because the ball had broken none for too long.
    pub struck: u32,
    /// How often a brick was hit or a bonus caught.
    pub moments: u32,
    /// The game was neither won nor lost.
    pub is_stuck: bool,
}

impl BotTrial {
    pub fn of(level: &Level, seed: u64) -> Self {
        let mut server = BoardServer::new(
            Setup::solo([level.clone()].into(), seed),
            Some(Bot::new(Skill::Expert, seed)),
        );
        let (mut struck, mut moments, mut last_moment) = (0, 0, Tick(0));
        while server.is_running() && server.board().world().tick.0 < LONGEST.0 {
            server.tick();
            let now = server.board().world().tick;
            for cue in server.take_cues() {
                match cue {
                    Cue::Lightning(_) => struck += 1,
                    Cue::BrickHit(_)
                    | Cue::BrickBroken { .. }
                    | Cue::EyeHit(_)
                    | Cue::Caught(_)
                        if now - last_moment > MOMENT =>
                    {
                        moments += 1;
                        last_moment = now;
                    }
                    _ => {}
                }
            }
        }
        let world = server.board().world();
        Self {
            outcome: Outcome::of(world),
            bricks_left: world.bricks_left,
            struck,
            moments,
            is_stuck: server.is_running(),
        }
    }

    /// The mean seconds from one moment to the next, over four trials.
    pub fn lull_of(level: &Level) -> f64 {
        let trials = [0, 1, 2, 3].map(|seed| Self::of(level, seed));
        let seconds: f64 =
            trials.iter().map(|trial| trial.outcome.ticks.since_start().as_secs_f64()).sum();
        let moments: u32 = trials.iter().map(|trial| trial.moments).sum();
        seconds / f64::from(moments)
    }
}
