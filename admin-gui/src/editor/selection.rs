//! A block of cells to move, copy and paste.

use board::{Block, Bonus, Brick, Level, Spot, formats, vec2};

use super::document::OpenPack;

/// Cells that have been lifted out of a level. Its empty ones cover nothing.
#[derive(Clone)]
struct Clip {
    /// Where it was lifted.
    block: Block,
    cells: Vec<(Spot, Option<Brick>, Option<Bonus>)>,
}

/// A clip that lies on the level, and can be moved on without harm to what is under it.
struct Floating {
    clip: Clip,
    under: Level,
    /// It floats only for as long as the level stays like this.
    result: Level,
}

#[derive(Default)]
pub(super) struct Selection {
    block: Option<Block>,
    floating: Option<Floating>,
    clipboard: Option<Clip>,
}

impl Clip {
    fn of(level: &Level, block: Block) -> Self {
        let cells = block.spots().map(|spot| (spot, level.bricks[spot], level.bonuses[spot]));
        Self {
            block,
            cells: cells.filter(|(_, brick, bonus)| brick.is_some() || bonus.is_some()).collect(),
        }
    }

    fn stamp(&self, level: &mut Level, onto: Block) {
        let (columns, rows) = steps_between(self.block.first(), onto.first());
        for &(spot, brick, bonus) in &self.cells {
            if let Some(spot) = spot.offset(columns, rows) {
                (level.bricks[spot], level.bonuses[spot]) = (brick, bonus);
            }
        }
    }
}

pub(super) fn steps_between(from: Spot, to: Spot) -> (isize, isize) {
    (to.column() as isize - from.column() as isize, to.row() as isize - from.row() as isize)
}

/// As far as the grid lets it.
fn shifted(block: Block, (columns, rows): (isize, isize)) -> Block {
    let steps = block.leeway().closest_point(vec2(columns as f32, rows as f32));
    block.offset(steps.x as isize, steps.y as isize).unwrap_or(block)
}

fn empty(level: &mut Level, block: Block) {
    for spot in block.spots() {
        (level.bricks[spot], level.bonuses[spot]) = (None, None);
    }
}

impl Selection {
    pub fn block(&self) -> Option<Block> {
        self.block
    }

    pub fn select(&mut self, block: Option<Block>) {
        (self.block, self.floating) = (block, None);
    }

    pub fn can_paste(&self) -> bool {
        self.clipboard.is_some()
    }

    /// Returns the bricks as text, for other programs.
    pub fn copy(&mut self, level: &Level) -> Option<String> {
        let block = self.block?;
        let clip = self.clipboard.insert(Clip::of(level, block));
        let mut alone = Level::default();
        clip.stamp(&mut alone, block);
        let rows =
            formats::grid_rows(&alone.bricks, |brick| brick.map(|brick| brick.rule().symbol));
        Some(rows.join("\n") + "\n")
    }

    pub fn delete(&mut self, document: &mut OpenPack) {
        let Some(block) = self.block else { return };
        let floating = self.take_floating(document);
        document.edit(None, |draft| match floating {
            Some(floating) => *draft.level_mut() = floating.under,
            None => empty(draft.level_mut(), block),
        });
    }

    /// At the selection's corner, or else where it was copied.
    pub fn paste(&mut self, document: &mut OpenPack) {
        let Some(clip) = self.clipboard.clone() else { return };
        let corner = self.block.unwrap_or(clip.block).first();
        let onto = shifted(clip.block, steps_between(clip.block.first(), corner));
        let under = document.draft().level().clone();
        self.lay(document, None, (clip, under), onto);
    }

    pub fn move_by(
        &mut self,
        document: &mut OpenPack,
        gesture: Option<egui::Id>,
        steps: (isize, isize),
    ) {
        let Some(block) = self.block.filter(|&block| shifted(block, steps) != block) else {
            return;
        };
        let (clip, mut under) = match self.take_floating(document) {
            Some(Floating { clip, under, .. }) => (clip, under),
            None => {
                let mut under = document.draft().level().clone();
                let clip = Clip::of(&under, block);
                empty(&mut under, block);
                (clip, under)
            }
        };
        let onto = shifted(block, steps);
        carry_groups(&mut under, block, steps_between(block.first(), onto.first()));
        self.lay(document, gesture, (clip, under), onto);
    }

    fn take_floating(&mut self, document: &OpenPack) -> Option<Floating> {
        self.floating.take().filter(|floating| floating.result == *document.draft().level())
    }

    fn lay(
        &mut self,
        document: &mut OpenPack,
        gesture: Option<egui::Id>,
        (clip, under): (Clip, Level),
        onto: Block,
    ) {
        let mut result = under.clone();
        clip.stamp(&mut result, onto);
        document.edit(gesture, |draft| *draft.level_mut() = result.clone());
        (self.block, self.floating) = (Some(onto), Some(Floating { clip, under, result }));
    }
}

/// Groups that lie wholly in the block, and whose bricks have been lifted, go with it. Their paths shrink to stay on the grid.
fn carry_groups(under: &mut Level, block: Block, steps: (isize, isize)) {
    let mut moved = under.clone();
    for group in &mut moved.groups {
        if group.block.spots().all(|spot| block.contains(spot) && under.bricks[spot].is_none()) {
            group.block = shifted(group.block, steps);
            for stop in &mut group.path {
                *stop = group.block.leeway().closest_point((*stop).into()).into();
            }
        }
    }
    if moved.is_valid() {
        *under = moved;
    }
}
