use board::{Ticks, Vec2, World, vec2};
use data_encoding::BASE64;
use serde::{Deserialize, Serialize};

const INTERVAL: Ticks = Ticks(16);
/// Five minutes.
const MAX_SAMPLES: usize = 4500;
const MAX_BALLS: usize = 3;

/// How a level was played, as seen from outside. Unlike a replay it needs no rules, seed or level.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct RunTrace(Vec<Sample>);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Sample {
    /// Its centre and its width.
    paddle: [u16; 2],
    balls: Vec<[u16; 2]>,
    work_left: u16,
}

/// A trace at one moment.
pub struct TracePose {
    /// Its centre and its width.
    pub paddle: Vec2,
    pub balls: Vec<Vec2>,
    /// See [`World::work_left`].
    pub work_left: u16,
}

impl RunTrace {
    /// Call it in each frame, with the attempt's clock. When that goes back, it begins again.
    pub fn follow(&mut self, time: Ticks, world: &World) {
        let due = ((time.0 / INTERVAL.0) as usize + 1).min(MAX_SAMPLES);
        if due == 1 || due < self.0.len() {
            self.0.clear();
        }
        let whole = |point: Vec2| [point.x as u16, point.y as u16];
        self.0.resize_with(due, || Sample {
            paddle: whole(vec2(world.paddle.slide.x, world.paddle.width)),
            balls: world
                .balls
                .iter()
                .take(MAX_BALLS)
                .map(|ball| whole(ball.flight.position))
                .collect(),
            work_left: world.work_left(),
        });
    }

    /// None after its end.
    pub fn pose_at(&self, time: Ticks) -> Option<TracePose> {
        let index = (time.0 / INTERVAL.0) as usize;
        let (from, to) = (self.0.get(index)?, self.0.get(index + 1)?);
        let share = (time.0 % INTERVAL.0) as f32 / INTERVAL.0 as f32;
        let between = |from: [u16; 2], to: [u16; 2]| {
            Vec2::from(from.map(f32::from)).lerp(to.map(f32::from).into(), share)
        };
        // When a ball comes or goes, the others change places in the list.
        let next_balls = if from.balls.len() == to.balls.len() { &to.balls } else { &from.balls };
        Some(TracePose {
            paddle: between(from.paddle, to.paddle),
            balls: from
                .balls
                .iter()
                .zip(next_balls)
                .map(|(&from, &to)| between(from, to))
                .collect(),
            work_left: from.work_left,
        })
    }
}

impl From<RunTrace> for String {
    fn from(trace: RunTrace) -> Self {
        BASE64.encode(&wire::encode(&trace.0))
    }
}

impl TryFrom<String> for RunTrace {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let bytes = BASE64.decode(text.as_bytes()).map_err(|error| error.to_string())?;
        wire::decode(&bytes).map(Self).map_err(|error| error.to_string())
    }
}
