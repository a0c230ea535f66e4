use std::ops::{Index, IndexMut};

use glam::{Vec2, vec2};
use serde::{Deserialize, Serialize};

use crate::physics::Rect;
use crate::tuning::{BRICK, GRID_TOP};
use crate::{Bonus, Brick, Tick};

pub const COLUMNS: usize = 14;
pub const ROWS: usize = 18;

/// A place in the grid. It is always inside it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "u8")]
pub struct Spot(u8);

impl Spot {
    pub fn new(column: usize, row: usize) -> Option<Self> {
        (column < COLUMNS && row < ROWS).then(|| Self((row * COLUMNS + column) as u8))
    }

    /// Row by row from the top left.
    pub fn all() -> impl DoubleEndedIterator<Item = Self> {
        (0..(ROWS * COLUMNS) as u8).map(Self)
    }

    pub fn containing(point: Vec2) -> Option<Self> {
        let cell = (point - vec2(0.0, GRID_TOP)) / BRICK;
        if cell.min_element() >= 0.0 { Self::new(cell.x as usize, cell.y as usize) } else { None }
    }

    /// The spots that `area` touches.
    pub fn within(area: Rect) -> impl Iterator<Item = Self> {
        let cell = |point: Vec2| (point - vec2(0.0, GRID_TOP)) / BRICK;
        let (first, end) = (cell(area.min), cell(area.max) + 1.0);
        let columns = first.x as usize..(end.x as usize).min(COLUMNS);
        let rows = first.y as usize..(end.y as usize).min(ROWS);
        rows.flat_map(move |row| {
            columns.clone().map(move |column| Self((row * COLUMNS + column) as u8))
        })
    }

    pub fn index(self) -> usize {
        self.0.into()
    }

    pub fn column(self) -> usize {
        self.index() % COLUMNS
    }

    pub fn row(self) -> usize {
        self.index() / COLUMNS
    }

    pub fn offset(self, columns: isize, rows: isize) -> Option<Self> {
        Self::new(self.column().checked_add_signed(columns)?, self.row().checked_add_signed(rows)?)
    }

    /// The eight around it, or fewer at an edge.
    pub fn neighbours(self) -> impl Iterator<Item = Self> {
        (0..9)
            .filter(|&step| step != 4)
            .filter_map(move |step| self.offset(step % 3 - 1, step / 3 - 1))
    }

    pub fn rect(self) -> Rect {
        let min = vec2(self.column() as f32, self.row() as f32) * BRICK + vec2(0.0, GRID_TOP);
        Rect { min, max: min + BRICK }
    }
}

impl TryFrom<u8> for Spot {
    type Error = &'static str;

    fn try_from(index: u8) -> Result<Self, Self::Error> {
        Self::new(usize::from(index) % COLUMNS, usize::from(index) / COLUMNS)
            .ok_or("outside the grid")
    }
}

/// One `T` for every spot.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Grid<T>(pub [[T; COLUMNS]; ROWS]);

impl<T> Grid<T> {
    pub fn from_fn(mut make: impl FnMut(Spot) -> T) -> Self {
        Self(std::array::from_fn(|row| {
            std::array::from_fn(|column| make(Spot((row * COLUMNS + column) as u8)))
        }))
    }

    pub fn iter(&self) -> impl Iterator<Item = (Spot, &T)> {
        Spot::all().zip(self.0.as_flattened())
    }
}

impl<T> Index<Spot> for Grid<T> {
    type Output = T;

    fn index(&self, spot: Spot) -> &T {
        &self.0.as_flattened()[spot.index()]
    }
}

impl<T> IndexMut<Spot> for Grid<T> {
    fn index_mut(&mut self, spot: Spot) -> &mut T {
        &mut self.0.as_flattened_mut()[spot.index()]
    }
}

/// A spot of a board in play.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Cell {
    pub brick: Option<Brick>,
    /// What it still takes to break.
    pub hits: u8,
    pub bonus: Option<Bonus>,
    /// When its brick heals or its eye opens; or, with no brick, when its neighbours blow up.
    pub due: Option<Tick>,
}

impl Cell {
    pub fn new(brick: Option<Brick>, bonus: Option<Bonus>) -> Self {
        Self { brick, hits: brick.map_or(0, |brick| brick.rule().hits), bonus, due: None }
    }

    pub fn is_breakable(&self) -> bool {
        self.brick.is_some_and(|brick| !brick.is_wall())
    }

    pub fn is_unseen(&self) -> bool {
        self.brick == Some(Brick::Hidden) && self.hits == Brick::Hidden.rule().hits
    }

    /// Its brick and hits in one byte; zero for none.
    pub fn code(&self) -> u8 {
        self.brick.map_or(0, |brick| (brick as u8 + 1) << 3 | self.hits.min(7))
    }

    pub fn from_code(code: u8) -> Self {
        let rule = usize::from(code >> 3).checked_sub(1).and_then(|kind| Brick::RULES.get(kind));
        Self {
            brick: rule.map(|rule| rule.brick),
            hits: rule.map_or(0, |_| code & 7),
            ..Self::default()
        }
    }
}

impl Grid<Cell> {
    pub fn eyes(&self) -> impl Iterator<Item = Spot> {
        self.iter().filter(|(_, cell)| cell.brick == Some(Brick::Eye)).map(|(spot, _)| spot)
    }

    pub fn breakable(&self) -> impl Iterator<Item = Spot> {
        self.iter().filter(|(_, cell)| cell.is_breakable()).map(|(spot, _)| spot)
    }
}
