use serde::{Deserialize, Serialize};

use crate::{Board, Cue, Fate, Input, Setup, Tick, Ticks, World};

/// How a game ended, or where it stood when it was left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Outcome {
    pub won: bool,
    pub score: u32,
    /// Counted from zero.
    pub level: u16,
    pub ticks: Tick,
    pub checksum: u32,
}

impl Outcome {
    pub fn of(world: &World) -> Self {
        Self {
            won: world.fate() == Some(Fate::Finished),
            score: world.score,
            level: world.level,
            ticks: world.tick,
            checksum: world.checksum(),
        }
    }
}

/// A whole game: played again from its set-up and inputs, it comes to the same outcome.
#[derive(Clone, Debug, PartialEq)]
pub struct Replay {
    pub setup: Setup,
    /// Each was applied when the board stood at its tick.
    pub inputs: Vec<(Tick, Input)>,
    pub outcome: Outcome,
}

impl Replay {
    /// A game stops being recorded after this long.
    pub const LONGEST: Ticks = Ticks::seconds(6 * 3600);

    /// Whether it keeps to the limits that a recording does.
    pub fn is_valid(&self) -> bool {
        self.outcome.ticks - self.setup.start() <= Self::LONGEST && self.setup.is_valid()
    }
}

const BOOKMARK_INTERVAL: Ticks = Ticks::seconds(60);

/// A replay being watched.
pub struct Playback {
    replay: Replay,
    board: Board,
    next_input: usize,
    /// The board and `next_input` at every [`BOOKMARK_INTERVAL`] played so far, for seeking.
    bookmarks: Vec<(World, usize)>,
}

impl Playback {
    pub fn new(replay: Replay) -> Self {
        let board = Board::new(replay.setup.clone());
        Self { bookmarks: vec![(board.world().clone(), 0)], board, replay, next_input: 0 }
    }

    pub fn replay(&self) -> &Replay {
        &self.replay
    }

    pub fn board(&self) -> &Board {
        &self.board
    }

    pub fn is_finished(&self) -> bool {
        self.board.world().tick >= self.replay.outcome.ticks || self.board.world().won.is_some()
    }

    /// Plays on to `tick`, from a bookmark if that is in the past or far ahead.
    pub fn seek(&mut self, tick: Tick, mut on_cue: impl FnMut(Cue)) {
        let (now, passed) = (
            self.board.world().tick,
            self.bookmarks.partition_point(|(world, _)| world.tick <= tick),
        );
        let (nearest, next_input) = &self.bookmarks[passed.saturating_sub(1)];
        if tick < now || nearest.tick - now > BOOKMARK_INTERVAL {
            self.board.set_world(nearest.clone());
            self.next_input = *next_input;
        }
        loop {
            while let Some(&(_, input)) = self
                .replay
                .inputs
                .get(self.next_input)
                .filter(|(at, _)| *at <= self.board.world().tick)
            {
                self.board.apply(input);
                self.next_input += 1;
            }
            for cue in self.board.take_cues() {
                on_cue(cue);
            }
            if self.board.world().tick >= tick || self.is_finished() {
                return;
            }
            self.board.tick();
            let world = self.board.world();
            if self
                .bookmarks
                .last()
                .is_some_and(|(last, _)| world.tick - last.tick >= BOOKMARK_INTERVAL)
            {
                self.bookmarks.push((world.clone(), self.next_input));
            }
        }
    }

    /// What the inputs really lead to, whatever the replay claims.
    pub fn verify(replay: Replay) -> Outcome {
        let mut playback = Self::new(replay);
        playback.seek(playback.replay.outcome.ticks, |_| {});
        Outcome::of(playback.board.world())
    }
}
