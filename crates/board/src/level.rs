use std::fmt;
use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use crate::tuning::{NORMAL, PAR_BASE, PAR_PER_EYE_HIT, PAR_PER_HIT};
use crate::{Bonus, Brick, Difficulty, Force, Grid, Group, Phase, Scenery, Spot, Ticks};

/// One line of plain text, wherever it came from.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "String")]
pub struct Title(String);

impl Title {
    pub const MAX_CHARS: usize = 80;

    pub fn new(text: &str) -> Self {
        Self(plain::line(text, Self::MAX_CHARS))
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

impl From<String> for Title {
    fn from(text: String) -> Self {
        Self::new(&text)
    }
}

impl fmt::Display for Title {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0)
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Level {
    pub name: Title,
    pub author: Title,
    /// Shown as the level begins.
    pub hint: Title,
    pub bricks: Grid<Option<Brick>>,
    pub bonuses: Grid<Option<Bonus>>,
    /// Bricks with no bonus of their own hold one of these, `surprise_percent` times in a hundred.
    pub surprises: Vec<Bonus>,
    pub surprise_percent: u8,
    pub forces: Vec<Force>,
    pub groups: Vec<Group>,
    /// Of its guardian, if it has eyes.
    pub phases: Vec<Phase>,
    pub scenery: Option<Scenery>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Pack {
    pub name: Title,
    pub levels: Vec<Level>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Census {
    pub levels: usize,
    pub bricks: usize,
    pub walls: usize,
    pub bonuses: usize,
}

impl Level {
    pub const USUAL_SURPRISE_PERCENT: u8 = 15;
    /// A level with nothing to destroy is skipped.
    pub fn is_playable(&self) -> bool {
        self.bricks.iter().any(|(_, brick)| brick.is_some_and(|brick| !brick.is_wall()))
    }

    /// Whether it keeps to the limits that the file formats enforce.
    pub fn is_valid(&self) -> bool {
        self.forces.len() <= Force::MAX_PER_LEVEL
            && self.forces.iter().all(|force| force.fault().is_none())
            && self
                .groups
                .iter()
                .enumerate()
                .all(|(at, group)| group.fault(&self.groups[..at]).is_none())
            && self
                .phases
                .iter()
                .enumerate()
                .all(|(at, phase)| phase.fault(&self.phases[..at]).is_none())
    }

    /// As it looks at this place in its pack.
    pub fn scenery_at(&self, index: usize) -> Scenery {
        self.scenery.unwrap_or(Scenery::of_place(index))
    }

    pub fn is_guardian(&self) -> bool {
        self.guardian_health() > 0
    }

    pub(crate) fn guardian_health(&self) -> u16 {
        let eyes = self.bricks.iter().filter(|(_, brick)| **brick == Some(Brick::Eye)).count();
        eyes as u16 * u16::from(Brick::Eye.rule().hits)
    }

    /// The time that earns a star, in whole fives of seconds. A slower ball is given longer.
    pub fn par(&self, difficulty: Difficulty) -> Ticks {
        let hits: u16 = self
            .bricks
            .iter()
            .filter_map(|(_, brick)| Some(u16::from((*brick)?.rule().hits)))
            .sum();
        let work = match self.guardian_health() {
            0 => f32::from(hits) * PAR_PER_HIT,
            health => f32::from(health) * PAR_PER_EYE_HIT,
        };
        let seconds = (PAR_BASE + work) * NORMAL.speeds.0 / difficulty.tuning().speeds.0;
        Ticks::seconds((seconds / 5.0).ceil() as u32 * 5)
    }

    /// What is in it that can have no effect, in words.
    pub fn mistakes(&self) -> Vec<String> {
        let mut mistakes = Vec::new();
        if let Some(first) = self.stray_bonuses().next() {
            let (count, at) = (self.stray_bonuses().count(), [first.column(), first.row()]);
            mistakes.push(match count {
                1 => format!("the bonus at {at:?} has no brick to drop it"),
                _ => format!("{count} bonuses have no brick to drop them, the first at {at:?}"),
            });
        }
        for (group, number) in self.groups.iter().zip(1..) {
            if group.block.spots().all(|spot| self.bricks[spot].is_none()) {
                mistakes.push(format!("group {number} has no bricks"));
            }
        }
        if !self.phases.is_empty() && !self.is_guardian() {
            mistakes.push("it has phases but no eye, and so no guardian".into());
        }
        mistakes
    }

    /// The cells with a bonus and no brick to drop it.
    pub fn stray_bonuses(&self) -> impl Iterator<Item = Spot> {
        let can_drop = |spot: Spot| match self.bricks[spot] {
            Some(brick) => brick != Brick::Wall,
            None => spot.neighbours().any(|other| self.bricks[other] == Some(Brick::Seed)),
        };
        Spot::all().filter(move |&spot| self.bonuses[spot].is_some() && !can_drop(spot))
    }
}

/// Why `value` will not do for `what`, if it will not.
pub(crate) fn out_of_range<T: PartialOrd + fmt::Display>(
    what: &str,
    value: T,
    range: RangeInclusive<T>,
) -> Option<String> {
    let (least, most) = (range.start(), range.end());
    (!range.contains(&value)).then(|| format!("{what} must be from {least} to {most}, not {value}"))
}

impl Pack {
    pub const MAX_BYTES: usize = 16 << 20;
    pub const MAX_LEVELS: usize = 10_000;

    pub fn playable(&self) -> impl Iterator<Item = &Level> + Clone {
        self.levels.iter().filter(|level| level.is_playable())
    }

    pub fn census(&self) -> Census {
        let mut census = Census { levels: self.levels.len(), ..Census::default() };
        for level in &self.levels {
            for brick in level.bricks.iter().filter_map(|(_, brick)| *brick) {
                *if brick.is_wall() { &mut census.walls } else { &mut census.bricks } += 1;
            }
            census.bonuses += level.bonuses.iter().filter(|(_, bonus)| bonus.is_some()).count();
        }
        census
    }
}
