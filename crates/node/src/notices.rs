//! What goes wrong on a thread of this crate, for whoever has a terminal or a window to say it in.

use std::collections::VecDeque;
use std::fmt::Display;

use parking_lot::Mutex;

const MAX_WAITING: usize = 16;

static WAITING: Mutex<VecDeque<String>> = Mutex::new(VecDeque::new());

pub fn post(notice: impl Display) {
    let (notice, mut waiting) = (notice.to_string(), WAITING.lock());
    if waiting.len() < MAX_WAITING && !waiting.contains(&notice) {
        waiting.push_back(notice);
    }
}

/// Oldest first.
pub fn take_notice() -> Option<String> {
    WAITING.lock().pop_front()
}
