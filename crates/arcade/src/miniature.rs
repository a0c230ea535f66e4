//! What every station knows of a board.

use board::tuning::{PADDLE_WIDTHS, WIDTH};
use board::{
    Cell, Checkpoint, Feats, Grid, Group, Level, Placement, Scenery, Setup, Tick, Ticks, Vec2,
    World, vec2,
};
use serde::{Deserialize, Serialize};

use crate::Progress;
use crate::record::{Counters, Course, MOST_OWNERS, Record, STRIP};

/// A board as the vector carries it. Stored or handed on, it is without its moving parts.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Miniature {
    /// See [`Cell::code`].
    pub cells: Grid<u8>,
    /// Its centre and its width.
    #[serde(skip, default = "resting_paddle")]
    pub paddle: Vec2,
    #[serde(skip)]
    pub balls: Vec<Vec2>,
    /// Whose each of `balls` is, where they are shared. It may lag behind them.
    #[serde(skip)]
    pub ball_owners: Vec<u8>,
    #[serde(skip)]
    pub scenery: Scenery,
    #[serde(skip)]
    pub(crate) groups: Vec<Group>,
    /// See [`World::seconds_travelled`].
    #[serde(skip)]
    pub seconds_travelled: f32,
    /// Only in a round that has levels with groups or sceneries of their own.
    #[serde(skip)]
    pub(crate) course: Option<Course>,
    pub score: u32,
    pub feats: Feats,
    /// The board has stopped, and `feats` are from after that.
    pub(crate) has_final_feats: bool,
    pub progress: Progress,
    /// A last tally that has overtaken the final feats. It counts only together with them.
    #[serde(skip)]
    pub(crate) early_stop: Option<Progress>,
    pub(crate) counters: Option<Counters>,
    /// When its player last told of it, by the match clock.
    pub(crate) heard_at_millis: u32,
}

fn resting_paddle() -> Vec2 {
    vec2(WIDTH / 2.0, PADDLE_WIDTHS[3])
}

impl Default for Miniature {
    fn default() -> Self {
        Self {
            cells: Grid::default(),
            paddle: resting_paddle(),
            balls: Vec::new(),
            ball_owners: Vec::new(),
            scenery: Scenery::default(),
            groups: Vec::new(),
            seconds_travelled: 0.0,
            course: None,
            score: 0,
            feats: Feats::default(),
            has_final_feats: false,
            early_stop: None,
            progress: Progress::Playing { cleared: 0 },
            counters: None,
            heard_at_millis: 0,
        }
    }
}

impl Miniature {
    /// Counted from zero.
    pub fn level(&self) -> u16 {
        self.counters.map_or(0, |counters| counters.level)
    }

    pub fn lives(&self) -> i8 {
        self.counters.map_or(3, |counters| counters.lives)
    }

    pub fn bricks(&self) -> Option<u8> {
        self.counters.map(|counters| counters.bricks)
    }

    pub fn incoming(&self) -> u8 {
        self.counters.map_or(0, |counters| counters.incoming)
    }

    pub fn has_token(&self) -> bool {
        self.counters.is_some_and(|counters| counters.has_token)
    }

    pub fn is_helped(&self) -> bool {
        self.counters.is_some_and(|counters| counters.is_helped)
    }

    pub fn placement(&self) -> Placement {
        Placement::after(&self.groups, self.seconds_travelled)
    }

    /// With what does not travel, since every station has the round's levels.
    pub(crate) fn to_show(&self, setup: Option<&Setup>) -> Self {
        let mut shown = self.clone();
        let Some(setup) = setup else { return shown };
        let Course { level, millis_travelled } = self.course.unwrap_or_default();
        shown.scenery = setup.scenery(level.into());
        if millis_travelled > 0
            && let Some(level) = setup.level(level.into())
        {
            shown.groups = level.groups.clone();
            shown.seconds_travelled = millis_travelled as f32 / 1000.0;
        }
        shown
    }

    pub(crate) fn copy_from(&mut self, world: &World, setup: &Setup, progress: Progress) {
        let needs_course = |level: &Level| !level.groups.is_empty() || level.scenery.is_some();
        self.course = setup.levels.iter().any(needs_course).then(|| Course {
            level: setup.index_of_level(world.level) as u8,
            millis_travelled: (world.seconds_travelled() * 1000.0) as u32,
        });
        self.ball_owners.clear();
        self.ball_owners.extend(
            world
                .balls
                .iter()
                .take(MOST_OWNERS)
                .map(|ball| ball.tag.map_or(u8::MAX, |tag| tag.number)),
        );
        self.cells = Grid::from_fn(|spot| world.cells[spot].code());
        self.paddle = vec2(world.paddle.slide.x, world.paddle.width);
        self.balls.clear();
        self.balls.extend(world.balls.iter().map(|ball| ball.flight.position));
        (self.score, self.progress) = (world.score, progress);
        self.counters = Some(Counters {
            // A ghost's levels are no progress.
            level: if world.is_ghost() { self.level() } else { world.level },
            lives: world.lives,
            bricks: world.bricks_left as u8,
            incoming: world.incoming.len() as u8,
            has_token: world.party.token.is_some(),
            is_helped: world.help(&setup.rules) > 0,
        });
    }

    pub(crate) fn apply(&mut self, record: Record) {
        match record {
            Record::Motion { paddle, balls } => {
                (self.paddle, self.balls) =
                    (paddle.into(), balls.into_iter().map(Vec2::from).collect())
            }
            Record::Tally { score, progress } => {
                (self.score, self.progress, self.early_stop) = (score, progress, None);
                if let Progress::Stopped { cleared, .. } = progress
                    && !self.has_final_feats
                {
                    (self.progress, self.early_stop) =
                        (Progress::Playing { cleared }, Some(progress));
                }
            }
            Record::Counters(counters) => self.counters = Some(counters),
            Record::Cells { strip, codes } => {
                if let Some(cells) = self
                    .cells
                    .0
                    .as_flattened_mut()
                    .as_chunks_mut::<STRIP>()
                    .0
                    .get_mut(usize::from(strip))
                {
                    *cells = codes;
                }
            }
            Record::Feats(feats) => (self.feats, self.has_final_feats) = (feats, false),
            Record::FinalFeats(feats) => {
                (self.feats, self.has_final_feats) = (feats, true);
                self.progress = self.early_stop.take().unwrap_or(self.progress);
            }
            Record::Course(course) => self.course = Some(course),
            Record::Owners(owners) => self.ball_owners = owners,
            Record::Lobby(_)
            | Record::Results(_)
            | Record::Act { .. }
            | Record::Reaction { .. }
            | Record::Holding(_) => {}
        }
    }

    pub(crate) fn is_newer_than(&self, other: &Self) -> bool {
        let age = |board: &Self| {
            (board.counters.is_some(), board.heard_at_millis, board.progress.is_final())
        };
        age(self) > age(other)
    }

    /// Enough to give a restarted player its board back, but for the bonuses still in the bricks.
    pub(crate) fn checkpoint(&self) -> Option<Checkpoint> {
        let Counters { level, lives, .. } = self.counters?;
        Some(Checkpoint {
            tick: Tick(0) + Ticks::millis(self.heard_at_millis),
            level,
            score: self.score,
            lives,
            cleared: self.progress.cleared().into(),
            cells: Grid::from_fn(|spot| Cell::from_code(self.cells[spot])),
        })
    }
}
