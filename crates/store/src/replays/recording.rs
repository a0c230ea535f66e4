//! The recording of format 2. Its fields have names and its levels are in the level format, so
//! whatever a later version adds to either is simply absent from an older replay.

use board::{
    BoardRules, Bonus, Checkpoint, Difficulty, Handicap, Input, Level, Pack, Replay, Setup, Tick,
    formats,
};
use data_encoding::BASE64;
use records::ReplayHeader;
use serde::{Deserialize, Serialize};

use crate::Problem;
use crate::cells::StoredCells;
use crate::files::damaged;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Recording {
    board: BoardRules,
    difficulty: Difficulty,
    handicap: Handicap,
    seed: u64,
    /// The bonuses that a Mystery could be, by their symbols.
    mystery: String,
    /// Counted from zero.
    first_level: u16,
    resume: Option<StoredCheckpoint>,
    /// A game that began late in a pack needs only the number of the levels before.
    skipped_levels: u16,
    levels: String,
    /// A list of ticks and inputs, as postcard in base 64.
    inputs: String,
}

#[derive(Serialize, Deserialize)]
struct StoredCheckpoint {
    tick: Tick,
    level: u16,
    score: u32,
    lives: i8,
    cleared: u32,
    #[serde(flatten)]
    cells: StoredCells,
}

impl Recording {
    pub fn of(setup: &Setup, inputs: &[(Tick, Input)]) -> Self {
        let skipped = setup.skipped_levels();
        let pack = Pack { levels: setup.levels[skipped..].to_vec(), ..Pack::default() };
        Self {
            board: setup.rules,
            difficulty: setup.difficulty,
            handicap: setup.handicap,
            seed: setup.seed,
            mystery: setup.mystery_pool.iter().map(|bonus| bonus.rule().symbol).collect(),
            first_level: setup.first_level,
            resume: setup.resume.as_deref().map(StoredCheckpoint::of),
            skipped_levels: skipped as u16,
            levels: formats::write(&pack),
            inputs: BASE64.encode(&wire::encode(&inputs)),
        }
    }

    pub fn into_replay(self, header: &ReplayHeader) -> Result<Replay, Problem> {
        let played = formats::read(self.levels.as_bytes(), "").map_err(damaged)?.pack.levels;
        let skipped = std::iter::repeat_n(Level::default(), self.skipped_levels.into());
        let mystery_pool: Option<_> = self.mystery.chars().map(Bonus::from_symbol).collect();
        let setup = Setup {
            mode_id: header.mode.as_str().into(),
            rules: self.board,
            difficulty: self.difficulty,
            handicap: self.handicap,
            seed: self.seed,
            levels: skipped.chain(played).collect(),
            first_level: self.first_level,
            mystery_pool: mystery_pool
                .ok_or_else(|| Problem::Refused("it has a bonus from a newer Ringout".into()))?,
            resume: self.resume.map(|stored| Box::new(stored.into_checkpoint())),
        };
        let inputs = BASE64.decode(self.inputs.as_bytes()).map_err(damaged)?;
        Ok(Replay {
            setup,
            inputs: wire::decode(&inputs).map_err(damaged)?,
            outcome: header.outcome(),
        })
    }
}

impl StoredCheckpoint {
    fn of(checkpoint: &Checkpoint) -> Self {
        let Checkpoint { tick, level, score, lives, cleared, ref cells } = *checkpoint;
        Self { tick, level, score, lives, cleared, cells: StoredCells::of(cells) }
    }

    fn into_checkpoint(self) -> Checkpoint {
        let Self { tick, level, score, lives, cleared, cells } = self;
        Checkpoint { tick, level, score, lives, cleared, cells: cells.to_grid() }
    }
}
