use glam::Vec2;
use serde::{Deserialize, Serialize};

use crate::physics::{Drift, Rect};
use crate::tuning::GROUP_SPRING;
use crate::{Block, Group, Spot};

/// Where each cell is at the moment. One that is in no group is at its place in the grid.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Placement {
    pub(crate) groups: Vec<(Block, Drift)>,
}

impl Placement {
    /// As it is after so many seconds, if no ball has held a group up.
    pub fn after(groups: &[Group], seconds: f32) -> Self {
        let trailing = seconds - 2.0 / GROUP_SPRING;
        let place = |group: &Group| {
            (group.block, Drift { offset: group.offset_after(trailing), velocity: Vec2::ZERO })
        };
        Self { groups: groups.iter().map(place).collect() }
    }

    pub fn group_of(&self, spot: Spot) -> Option<usize> {
        self.groups.iter().position(|(block, _)| block.contains(spot))
    }

    pub(crate) fn drift(&self, spot: Spot) -> Option<Drift> {
        Some(self.groups[self.group_of(spot)?].1)
    }

    pub fn rect(&self, spot: Spot) -> Rect {
        self.drift(spot).map_or(spot.rect(), |drift| spot.rect().moved(drift.offset))
    }

    /// Whether two neighbours in the grid stay side by side.
    pub(crate) fn are_together(&self, spot: Spot, neighbour: Spot) -> bool {
        self.group_of(spot) == self.group_of(neighbour)
    }

    /// More than one where a group passes over other cells.
    pub(crate) fn containing(&self, point: Vec2) -> impl Iterator<Item = Spot> {
        let still = Spot::containing(point).filter(|&spot| self.group_of(spot).is_none());
        let moving = self.groups.iter().filter_map(move |&(block, drift)| {
            Spot::containing(point - drift.offset).filter(|&spot| block.contains(spot))
        });
        still.into_iter().chain(moving)
    }

    /// The cells that `area` touches.
    pub(crate) fn within(&self, area: Rect) -> impl Iterator<Item = Spot> {
        let still = Spot::within(area).filter(|&spot| self.group_of(spot).is_none());
        let moving = self.groups.iter().flat_map(move |&(block, drift)| {
            Spot::within(area.moved(-drift.offset)).filter(move |&spot| block.contains(spot))
        });
        still.chain(moving)
    }
}
