//! The recording of format 1: postcard in base 64, which named a mode in place of its numbers.
//! The types here are that format's layout and the numbers are that time's. Neither may change.

use board::{
    AttackRules, BoardRules, Bonus, Brick, Cell, Checkpoint, Difficulty, Force, ForceKind, Grid,
    Handicap, Input, Level, Setup, SpeedByClock, SuddenDeath, Tick, Ticks, TimePenalties, Title,
};
use data_encoding::BASE64;
use serde::Deserialize;

use super::recording::Recording;
use crate::Problem;
use crate::files::damaged;

const MYSTERY_POOL: &str = "012345g+lsmbwp<j*}&?-f>dc~{W!";

#[derive(Deserialize)]
struct OldRecording {
    skipped_levels: u16,
    mode: OldMode,
    difficulty: Difficulty,
    handicap: Handicap,
    seed: u64,
    levels: Vec<OldLevel>,
    first_level: u16,
    sudden_death: Option<Tick>,
    resume: Option<Box<OldCheckpoint>>,
    inputs: Vec<(Tick, Input)>,
}

#[derive(Clone, Copy, Deserialize)]
enum OldMode {
    Solo,
    Race,
    Versus,
    Coop,
}

#[derive(Deserialize)]
struct OldLevel {
    name: Title,
    author: Title,
    hint: Title,
    bricks: Grid<Option<Brick>>,
    bonuses: Grid<Option<Bonus>>,
    surprises: Vec<Bonus>,
    surprise_percent: u8,
    /// Kind, centre, radius and strength.
    forces: Vec<(ForceKind, [f32; 2], f32, f32)>,
}

#[derive(Deserialize)]
struct OldCheckpoint {
    tick: Tick,
    level: u16,
    score: u32,
    lives: i8,
    cleared: u32,
    cells: Grid<OldCell>,
}

/// Brick, hits, bonus and timer.
type OldCell = (Option<Brick>, u8, Option<Bonus>, Option<Tick>);

pub(super) fn migrate(base64: &str) -> Result<Recording, Problem> {
    let bytes = BASE64.decode(base64.as_bytes()).map_err(damaged)?;
    let old: OldRecording = postcard::from_bytes(&bytes).map_err(damaged)?;
    let skipped = std::iter::repeat_n(Level::default(), old.skipped_levels.into());
    let levels = skipped.chain(old.levels.into_iter().map(OldLevel::migrate)).collect();
    let setup = Setup {
        rules: old.mode.rules(old.sudden_death),
        difficulty: old.difficulty,
        handicap: old.handicap,
        first_level: old.first_level,
        mystery_pool: MYSTERY_POOL.chars().filter_map(Bonus::from_symbol).collect(),
        resume: old.resume.map(|checkpoint| Box::new(checkpoint.migrate())),
        ..Setup::solo(levels, old.seed)
    };
    Ok(Recording::of(&setup, &old.inputs))
}

impl OldMode {
    fn rules(self, sudden_death: Option<Tick>) -> BoardRules {
        let solo = BoardRules { lives: [5, 3, 3], ..BoardRules::PLAIN };
        let in_match = BoardRules { is_in_match: true, auto_serve: Some(Ticks(360)), ..solo };
        let penalties =
            TimePenalties { lost_ball: Ticks(720), restart: Ticks(1920), points_for_a_life: 1000 };
        let attacks = AttackRules {
            full_charge: 100,
            charge_per_brick: 18,
            charge_per_combo: 4,
            longest_combo: 6,
            charge_per_level: 200,
            knockout_boost: 25,
            max_knockout_boost: 100,
            warning: Ticks(960),
            rows_per_touch: 3,
            gaps_per_row: 3,
            rows_cleared_by_crush: 7,
            rows_for_a_restart: 2,
            extra_rows: 0,
            line_raised_by: 0,
            sudden_death: SuddenDeath {
                begins: sudden_death,
                first_interval: Ticks(1920),
                shortening: 8,
                least_interval: Ticks(240),
            },
        };
        match self {
            Self::Solo => solo,
            Self::Race => BoardRules { time_penalties: Some(penalties), ..in_match },
            Self::Versus => BoardRules {
                repeats_levels: true,
                speed_by_clock: Some(SpeedByClock { rise: Ticks(26_400), most_rises: 1.5 }),
                attacks: Some(attacks),
                ..in_match
            },
            Self::Coop => BoardRules { shares_balls: true, ..in_match },
        }
    }
}

impl OldLevel {
    fn migrate(self) -> Level {
        let Self { name, author, hint, bricks, bonuses, surprises, surprise_percent, forces } =
            self;
        let force = |(kind, at, radius, strength)| Force { kind, at, radius, strength };
        let forces = forces.into_iter().map(force).collect();
        Level {
            name,
            author,
            hint,
            bricks,
            bonuses,
            surprises,
            surprise_percent,
            forces,
            ..Level::default()
        }
    }
}

impl OldCheckpoint {
    fn migrate(&self) -> Checkpoint {
        let Self { tick, level, score, lives, cleared, .. } = *self;
        let cells = Grid::from_fn(|spot| {
            let (brick, hits, bonus, due) = self.cells[spot];
            Cell { brick, hits, bonus, due }
        });
        Checkpoint { tick, level, score, lives, cleared, cells }
    }
}
