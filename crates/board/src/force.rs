use std::ops::RangeInclusive;

use glam::{Vec2, vec2};
use serde::{Deserialize, Serialize};

use crate::level::out_of_range;
use crate::physics::Rect;
use crate::tuning::{BRICK, FORCE_PER_STRENGTH, GRID_TOP, WIDTH, WIND_FLOOR};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum ForceKind {
    Well,
    Repulsor,
    WindLeft,
    WindRight,
    WindUp,
    WindDown,
}

/// A field that a level places. Wells and repulsors are round; wind is a band across the board.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Force {
    pub kind: ForceKind,
    /// Its centre, in columns and rows from the grid's top left corner.
    pub at: [f32; 2],
    /// In brick widths.
    pub radius: f32,
    pub strength: f32,
}

impl ForceKind {
    pub const ALL: [Self; 6] =
        [Self::Well, Self::Repulsor, Self::WindLeft, Self::WindRight, Self::WindUp, Self::WindDown];

    pub fn name(self) -> &'static str {
        match self {
            Self::Well => "Gravity well",
            Self::Repulsor => "Repulsor",
            Self::WindLeft => "Wind left",
            Self::WindRight => "Wind right",
            Self::WindUp => "Wind up",
            Self::WindDown => "Wind down",
        }
    }

    pub fn wind(self) -> Option<Vec2> {
        match self {
            Self::Well | Self::Repulsor => None,
            Self::WindLeft => Some(Vec2::NEG_X),
            Self::WindRight => Some(Vec2::X),
            Self::WindUp => Some(Vec2::NEG_Y),
            Self::WindDown => Some(Vec2::Y),
        }
    }
}

impl Force {
    pub const MAX_PER_LEVEL: usize = 8;
    pub const COLUMNS: RangeInclusive<f32> = 0.0..=14.0;
    pub const ROWS: RangeInclusive<f32> = 0.0..=20.0;
    pub const RADII: RangeInclusive<f32> = 0.5..=6.0;
    pub const STRENGTHS: RangeInclusive<f32> = 1.0..=10.0;

    /// What is out of range, if anything.
    pub fn fault(&self) -> Option<String> {
        out_of_range("a force's column", self.at[0], Self::COLUMNS)
            .or_else(|| out_of_range("a force's row", self.at[1], Self::ROWS))
            .or_else(|| out_of_range("a force's radius", self.radius, Self::RADII))
            .or_else(|| out_of_range("a force's strength", self.strength, Self::STRENGTHS))
    }

    pub fn centre(&self) -> Vec2 {
        Vec2::from(self.at) * BRICK + vec2(0.0, GRID_TOP)
    }

    pub fn reach(&self) -> f32 {
        self.radius * BRICK.x
    }

    /// The band that a wind fills.
    pub fn band(&self) -> Rect {
        let (low, high) = (self.centre() - self.reach(), self.centre() + self.reach());
        let board = Rect { min: Vec2::ZERO, max: vec2(WIDTH, WIND_FLOOR) };
        match self.kind {
            ForceKind::WindUp | ForceKind::WindDown => {
                Rect { min: vec2(low.x.max(0.0), 0.0), max: board.max.with_x(high.x.min(WIDTH)) }
            }
            _ => Rect {
                min: vec2(0.0, low.y.max(0.0)),
                max: board.max.with_y(high.y.min(WIND_FLOOR)),
            },
        }
    }

    pub(crate) fn acceleration(&self, at: Vec2) -> Vec2 {
        let full = self.strength * FORCE_PER_STRENGTH;
        if let Some(direction) = self.kind.wind() {
            return if self.band().contains(at) { direction * full / 2.0 } else { Vec2::ZERO };
        }
        // Zero at the centre and at the rim, and `full` in between: smooth, as RK4 wants it.
        let inward = (self.centre() - at) / self.reach();
        let pull = inward * (1.0 - inward.length_squared()).max(0.0) * 2.6 * full;
        if self.kind == ForceKind::Well { pull } else { -pull }
    }
}
