//! Bricks that move. They keep their cells in the grid, and a whole block of it is shifted.

use std::ops::RangeInclusive;

use glam::{Vec2, vec2};
use serde::{Deserialize, Serialize};

use crate::physics::Rect;
use crate::tuning::BRICK;
use crate::{COLUMNS, ROWS, Spot};

/// A rectangle of cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Block {
    first: Spot,
    last: Spot,
}

impl Block {
    /// From any two opposite corners.
    pub fn between(a: Spot, b: Spot) -> Self {
        let corner = |pick: fn(usize, usize) -> usize| {
            Spot::new(pick(a.column(), b.column()), pick(a.row(), b.row())).unwrap_or(a)
        };
        Self { first: corner(usize::min), last: corner(usize::max) }
    }

    /// Its top left cell.
    pub fn first(self) -> Spot {
        self.first
    }

    /// Its bottom right cell.
    pub fn last(self) -> Spot {
        self.last
    }

    pub fn contains(self, spot: Spot) -> bool {
        (self.first.column()..=self.last.column()).contains(&spot.column())
            && (self.first.row()..=self.last.row()).contains(&spot.row())
    }

    pub fn spots(self) -> impl Iterator<Item = Spot> {
        Spot::all().filter(move |&spot| self.contains(spot))
    }

    pub fn overlaps(self, other: Self) -> bool {
        self.rect().grown(-1.0).overlaps(other.rect())
    }

    pub fn rect(self) -> Rect {
        Rect { min: self.first.rect().min, max: self.last.rect().max }
    }

    /// Nothing if any of it would leave the grid.
    pub fn offset(self, columns: isize, rows: isize) -> Option<Self> {
        Some(Self {
            first: self.first.offset(columns, rows)?,
            last: self.last.offset(columns, rows)?,
        })
    }

    /// The shifts that keep it inside the grid, in columns and rows.
    pub fn leeway(self) -> Rect {
        let (first, last) = (self.first, self.last);
        Rect {
            min: -vec2(first.column() as f32, first.row() as f32),
            max: vec2((COLUMNS - 1 - last.column()) as f32, (ROWS - 1 - last.row()) as f32),
        }
    }
}

/// A block that a level sends round a path.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Group {
    pub block: Block,
    /// In columns and rows from where the block is drawn. It goes to each in turn, and then back there.
    pub path: Vec<[f32; 2]>,
    /// In brick widths a second.
    pub speed: f32,
}

impl Group {
    pub const MAX_PER_LEVEL: usize = 8;
    pub const MAX_STOPS: usize = 8;
    pub const SPEEDS: RangeInclusive<f32> = 0.2..=4.0;
    pub const USUAL_SPEED: f32 = 1.0;

    /// What is wrong with it, if anything, in a level that has the `earlier` groups.
    pub fn fault(&self, earlier: &[Self]) -> Option<String> {
        if earlier.len() >= Self::MAX_PER_LEVEL {
            return Some(format!("a level may have {} groups at most", Self::MAX_PER_LEVEL));
        }
        if let Some(other) = earlier.iter().position(|other| other.block.overlaps(self.block)) {
            return Some(format!("this group shares cells with group {}", other + 1));
        }
        if !(1..=Self::MAX_STOPS).contains(&self.path.len()) {
            return Some(format!("a group's path must have 1 to {} stops", Self::MAX_STOPS));
        }
        let leeway = self.block.leeway();
        if let Some([columns, rows]) = self.path.iter().find(|&&stop| !leeway.contains(stop.into()))
        {
            let (min, max) = (leeway.min + 0.0, leeway.max);
            return Some(format!(
                "the stop [{columns}, {rows}] takes this group off the grid; it can go from [{}, {}] to [{}, {}]",
                min.x, min.y, max.x, max.y
            ));
        }
        crate::level::out_of_range("a group's speed", self.speed, Self::SPEEDS)
    }

    /// The corners of its round in board units, from its start back to its start.
    pub fn corners(&self) -> impl Iterator<Item = Vec2> + Clone {
        let stops = self.path.iter().map(|&stop| Vec2::from(stop) * BRICK);
        [Vec2::ZERO].into_iter().chain(stops).chain([Vec2::ZERO])
    }

    /// Where the path has it after so many seconds.
    pub fn offset_after(&self, seconds: f32) -> Vec2 {
        let legs = self.corners().zip(self.corners().skip(1));
        let length: f32 = legs.clone().map(|(from, to)| from.distance(to)).sum();
        let mut left = (seconds.max(0.0) * self.speed * BRICK.x) % length;
        for (from, to) in legs {
            let leg = from.distance(to);
            if left < leg {
                return from.lerp(to, left / leg);
            }
            left -= leg;
        }
        Vec2::ZERO
    }
}
