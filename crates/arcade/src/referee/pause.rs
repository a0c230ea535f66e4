use wire::Instant;

use crate::Stage;
use crate::timers::{ORPHANED_PAUSE, ORPHANED_PAUSE_IF_CUT_OFF};

/// Notices a pause that nobody is left to end: one that came with the room from another admin.
#[derive(Default)]
pub(super) struct PauseWatch {
    is_ordered_here: bool,
    orphaned_since: Option<Instant>,
}

impl PauseWatch {
    pub fn note_order(&mut self, stage: Stage) {
        *self = Self { is_ordered_here: stage == Stage::Paused, orphaned_since: None };
    }

    pub fn note_inherited(&mut self, now: Instant, stage: Stage) {
        if !self.is_ordered_here {
            self.orphaned_since = (stage == Stage::Paused).then_some(now);
        }
    }

    /// Says once that it is time to end such a pause.
    pub fn take_due(&mut self, now: Instant, has_quorum: bool) -> bool {
        let wait = if has_quorum { ORPHANED_PAUSE } else { ORPHANED_PAUSE_IF_CUT_OFF };
        let is_due = self.orphaned_since.is_some_and(|since| now - since >= wait);
        if is_due {
            self.orphaned_since = None;
        }
        is_due
    }
}
