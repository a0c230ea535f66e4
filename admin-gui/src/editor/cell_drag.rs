//! A drag from one cell to another, by the pointer or by keys, with any tool that works on cells.

use board::{Block, Level, Spot};

use super::Tools;
use super::brush::Tool;
use super::document::OpenPack;
use super::selection::steps_between;

pub(super) struct CellDrag {
    gesture: egui::Id,
    from: Spot,
    last: Spot,
    erases: bool,
    /// It began inside the selection.
    carries: bool,
    /// A shape is drawn anew on this at each step.
    before: Level,
}

impl CellDrag {
    pub fn begin(
        gesture: egui::Id,
        from: Spot,
        erases: bool,
        document: &mut OpenPack,
        tools: &mut Tools,
    ) -> Self {
        let carries = tools.selection.block().is_some_and(|block| block.contains(from));
        let before = document.draft().level().clone();
        let mut drag = Self { gesture, from, last: from, erases, carries, before };
        drag.reach(from, document, tools);
        drag
    }

    pub fn block(&self) -> Block {
        Block::between(self.from, self.last)
    }

    pub fn reach(&mut self, to: Spot, document: &mut OpenPack, tools: &mut Tools) {
        let (brush, gesture, last) =
            (tools.brush, Some(self.gesture), std::mem::replace(&mut self.last, to));
        match brush.tool {
            Tool::Paint => document
                .edit(gesture, |draft| brush.apply(draft.level_mut(), (last, to), self.erases)),
            Tool::Line | Tool::Rectangle | Tool::Fill => {
                let mut level = self.before.clone();
                brush.apply(&mut level, (self.from, to), self.erases);
                document.edit(gesture, |draft| *draft.level_mut() = level);
            }
            Tool::Select if self.carries => {
                tools.selection.move_by(document, gesture, steps_between(last, to))
            }
            Tool::Select => tools.selection.select(Some(self.block())),
            Tool::Groups | Tool::Forces | Tool::Guardian | Tool::Surprises => {}
        }
    }

    pub fn end(self, document: &mut OpenPack, tools: &mut Tools) {
        document.end_gesture();
        if tools.brush.tool == Tool::Groups {
            tools.groups.choose_or_add(document, self.block());
        }
    }
}
