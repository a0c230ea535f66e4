//! What the pointer does on the grid, and the cells that it paints.

use board::{Block, Bonus, Brick, COLUMNS, Grid, Level, Spot};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Paint {
    Brick(Brick),
    Bonus(Bonus),
    Eraser,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Tool {
    Paint,
    Line,
    Rectangle,
    Fill,
    Select,
    /// Marks out the bricks that move, and their paths.
    Groups,
    /// Places the force fields, and aims the ball's predicted path.
    Forces,
    /// These two do nothing on the grid.
    Guardian,
    Surprises,
}

impl Tool {
    pub fn paints(self) -> bool {
        matches!(self, Self::Paint | Self::Line | Self::Rectangle | Self::Fill)
    }
}

#[derive(Clone, Copy)]
pub(super) struct Brush {
    pub tool: Tool,
    pub paint: Paint,
    pub is_mirrored: bool,
}

impl Brush {
    /// For a drag between two cells. `erases` takes away the kind of thing that the brush would put there.
    pub fn apply(self, level: &mut Level, (from, to): (Spot, Spot), erases: bool) {
        let mut spots = match self.tool {
            Tool::Fill => region(&level.bricks, from),
            Tool::Rectangle => Block::between(from, to).spots().collect(),
            _ => line(from, to),
        };
        if self.is_mirrored {
            let twins: Vec<_> = spots
                .iter()
                .filter_map(|spot| Spot::new(COLUMNS - 1 - spot.column(), spot.row()))
                .collect();
            spots.extend(twins);
        }
        for spot in spots {
            match (self.paint, erases) {
                (Paint::Bonus(bonus), _) => level.bonuses[spot] = (!erases).then_some(bonus),
                (Paint::Brick(brick), false) => level.bricks[spot] = Some(brick),
                _ => (level.bricks[spot], level.bonuses[spot]) = (None, None),
            }
        }
    }
}

fn line(from: Spot, to: Spot) -> Vec<Spot> {
    let steps = from.column().abs_diff(to.column()).max(from.row().abs_diff(to.row())).max(1);
    let along =
        |step: usize| from.rect().centre().lerp(to.rect().centre(), step as f32 / steps as f32);
    (0..=steps).filter_map(|step| Spot::containing(along(step))).collect()
}

/// The cells that hold the same as `start` and are joined to it side by side.
fn region(bricks: &Grid<Option<Brick>>, start: Spot) -> Vec<Spot> {
    let (mut region, mut done) = (vec![start], 0);
    while let Some(&spot) = region.get(done) {
        for next in [(-1, 0), (1, 0), (0, -1), (0, 1)]
            .into_iter()
            .filter_map(|(columns, rows)| spot.offset(columns, rows))
        {
            if bricks[next] == bricks[start] && !region.contains(&next) {
                region.push(next);
            }
        }
        done += 1;
    }
    region
}
