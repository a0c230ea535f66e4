use std::cell::{RefCell, RefMut};

use board::{BoardCommand, BoardLink, Cue, EndedGame, Snapshot, Table};

use crate::browser::now;

/// A board with no thread of its own. It is brought up to the moment whenever it is used.
pub struct FrameTable(RefCell<Table>);

impl FrameTable {
    pub fn new(table: Table) -> Self {
        Self(RefCell::new(table))
    }

    pub fn up_to_date(&self) -> RefMut<'_, Table> {
        let mut table = self.0.borrow_mut();
        table.advance(now().since_start());
        table
    }
}

impl BoardLink for FrameTable {
    fn send(&self, command: BoardCommand) {
        self.0.borrow_mut().send(command);
    }

    fn snapshot(&self) -> Option<Snapshot> {
        self.up_to_date().snapshot()
    }

    fn take_cues(&self) -> Vec<Cue> {
        self.0.borrow_mut().take_screen_cues()
    }

    fn take_ended_game(&self) -> Option<EndedGame> {
        self.0.borrow_mut().take_ended_game()
    }
}
