//! A snapshot: the board as changes from the last snapshot that the client acked.

use board::{
    BoardRules, BoardState, Cell, Difficulty, Force, Grid, Group, Handicap, Level, Order, Pack,
    Phase, Scenery, Setup, Spot, Title, World,
};
use serde::{Deserialize, Serialize};
use wire::Counter;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct SnapshotUpdate {
    /// The snapshot that the changes are from; zero for an empty board.
    pub base: u32,
    /// The server's clock, in milliseconds: now, and when the client's frame with this counter came.
    pub clock: u32,
    pub echo: (Counter, u32),
    /// How many of the client's actions have arrived.
    pub actions: u32,
    /// The orders not yet confirmed, and the number of the first.
    pub orders: (u32, Vec<Order>),
    /// None between the rounds of a room.
    pub board: Option<BoardUpdate>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct BoardUpdate {
    pub state: BoardState,
    pub is_held: bool,
    /// Without its cells.
    pub world: World,
    pub cells: Vec<(Spot, Cell)>,
    /// Only if it differs from the base's.
    pub stage: Option<LevelSetup>,
}

/// As much of the setup as it takes to draw and to predict the present level.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct LevelSetup {
    rules: BoardRules,
    difficulty: Difficulty,
    handicap: Handicap,
    seed: u64,
    levels: u16,
    level: u16,
    name: Title,
    hint: Title,
    forces: Vec<Force>,
    groups: Vec<Group>,
    phases: Vec<Phase>,
    scenery: Option<Scenery>,
}

/// What changes are reckoned from.
#[derive(Clone, Default)]
pub(crate) struct SnapshotBase {
    pub cells: Grid<Cell>,
    pub stage: Option<LevelSetup>,
}

/// Tells one game from the next, so that late inputs do not leak into it.
pub(crate) fn game_tag(setup: &Setup) -> u8 {
    setup.seed as u8
}

impl LevelSetup {
    pub fn of(setup: &Setup, level: u16) -> Self {
        let Setup { rules, difficulty, handicap, seed, .. } = *setup;
        let Level { name, hint, forces, groups, phases, scenery, .. } =
            setup.level(level).cloned().unwrap_or_default();
        Self {
            rules,
            difficulty,
            handicap,
            seed,
            levels: setup.levels.len() as u16,
            level,
            name,
            hint,
            forces,
            groups,
            phases,
            scenery,
        }
    }

    /// Its other levels are blank: the server says what follows this one.
    pub fn setup(&self) -> Option<Setup> {
        let mut levels = vec![Level::default(); usize::from(self.levels).min(Pack::MAX_LEVELS)];
        let index = usize::from(self.level).checked_rem(levels.len())?;
        let level = Level {
            name: self.name.clone(),
            hint: self.hint.clone(),
            forces: self.forces.clone(),
            groups: self.groups.clone(),
            phases: self.phases.clone(),
            scenery: self.scenery,
            ..Level::default()
        };
        levels[index] = level;
        let setup = Setup {
            rules: self.rules,
            difficulty: self.difficulty,
            handicap: self.handicap,
            ..Setup::solo(levels.into(), self.seed)
        };
        setup.is_valid().then_some(setup)
    }
}

impl SnapshotBase {
    pub fn changed_cells(&self, cells: &Grid<Cell>) -> Vec<(Spot, Cell)> {
        cells
            .iter()
            .filter(|&(spot, cell)| self.cells[spot] != *cell)
            .map(|(spot, &cell)| (spot, cell))
            .collect()
    }

    pub fn after(&self, update: Option<&BoardUpdate>) -> Self {
        let mut next = self.clone();
        if let Some(update) = update {
            for &(spot, cell) in &update.cells {
                next.cells[spot] = cell;
            }
            next.stage = update.stage.clone().or(next.stage);
        }
        next
    }
}
