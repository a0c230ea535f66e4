//! A board's server loop, on a thread of its own.

use std::sync::Arc;
use std::time::Duration;

use board::{BoardCommand, BoardLink, Cue, EndedGame, Snapshot, Table};
use parking_lot::{Condvar, Mutex, MutexGuard};

use crate::{now, prompt};

/// How soon an idle loop notices that its table is gone, or that the match has set it going.
const IDLE_CHECK: Duration = Duration::from_millis(50);

/// A [`Table`] that a window, a station and its own loop can all reach.
#[derive(Clone)]
pub struct SharedTable(Arc<(Mutex<Table>, Condvar)>);

impl SharedTable {
    /// For a person, who wants every tick on time whatever the window or the network is doing.
    pub fn with_thread(table: Table) -> Self {
        let shared = Self::new(table);
        let weak = Arc::downgrade(&shared.0);
        let serve = move || {
            while let Some(shared) = weak.upgrade() {
                let (mut table, time) = (shared.0.lock(), now().since_start());
                let pause = table.advance(time).map_or(IDLE_CHECK, |due| due.saturating_sub(time));
                shared.1.wait_for(&mut table, pause);
            }
        };
        prompt::spawn("board", serve);
        shared
    }

    /// For a bot or a spectator: its station plays the ticks that are due whenever it wakes.
    pub fn new(table: Table) -> Self {
        Self(Arc::new((Mutex::new(table), Condvar::new())))
    }

    pub fn lock(&self) -> MutexGuard<'_, Table> {
        self.0.0.lock()
    }
}

impl BoardLink for SharedTable {
    fn send(&self, command: BoardCommand) {
        self.lock().send(command);
        if !matches!(command, BoardCommand::Input(_)) {
            self.0.1.notify_one();
        }
    }

    fn snapshot(&self) -> Option<Snapshot> {
        self.lock().snapshot()
    }

    fn take_cues(&self) -> Vec<Cue> {
        self.lock().take_screen_cues()
    }

    fn take_ended_game(&self) -> Option<EndedGame> {
        self.lock().take_ended_game()
    }
}
