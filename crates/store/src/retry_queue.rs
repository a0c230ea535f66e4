//! Writes that have failed, retried on a background thread until they succeed.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::{Arc, Weak};
use std::time::Duration;

use parking_lot::Mutex;

use crate::Error;

pub const RETRY_INTERVAL: Duration = Duration::from_secs(1);

/// Clones share one queue.
#[derive(Clone, Default)]
pub struct RetryQueue(Arc<Mutex<QueueState>>);

#[derive(Default)]
struct QueueState {
    pending_writes: BTreeMap<String, PendingWrite>,
    has_retry_thread: bool,
}

struct PendingWrite {
    subject: &'static str,
    write: Box<dyn FnMut() -> Result<(), Error> + Send>,
    last_error: String,
}

impl RetryQueue {
    /// Calls `write` now and returns its result. If it fails, it is retried until it succeeds.
    /// It supersedes a pending write with the same `key`. `subject` names the data in messages.
    pub fn write<T>(
        &self,
        key: String,
        subject: &'static str,
        mut write: impl FnMut() -> Result<T, Error> + Send + 'static,
    ) -> Result<T, Error> {
        self.0.lock().pending_writes.remove(&key);
        let outcome = write();
        if let Err(error) = &outcome {
            let write = Box::new(move || write().map(drop));
            let mut state = self.0.lock();
            let pending_write = PendingWrite { subject, write, last_error: error.to_string() };
            state.pending_writes.insert(key, pending_write);
            if !state.has_retry_thread {
                let weak_state = Arc::downgrade(&self.0);
                let builder = std::thread::Builder::new().name("retry".into());
                state.has_retry_thread = builder.spawn(move || run_retries(&weak_state)).is_ok();
            }
        }
        outcome
    }

    pub fn is_empty(&self) -> bool {
        self.0.lock().pending_writes.is_empty()
    }

    /// Retries every pending write now. The error tells the user what is still not stored.
    pub fn flush(&self) -> Result<(), String> {
        let mut state = self.0.lock();
        state.retry_writes();
        let Some(first) = state.pending_writes.values().next() else { return Ok(()) };
        let mut subjects: Vec<_> =
            state.pending_writes.values().map(|write| write.subject).collect();
        subjects.sort_unstable();
        subjects.dedup();
        Err(format!("Could not store {}. {}", subjects.join(" and "), first.last_error))
    }
}

impl QueueState {
    fn retry_writes(&mut self) {
        self.pending_writes.retain(|_, pending_write| {
            let Err(error) = (pending_write.write)() else { return false };
            pending_write.last_error = error.to_string();
            true
        });
    }
}

fn run_retries(weak_state: &Weak<Mutex<QueueState>>) {
    loop {
        std::thread::sleep(RETRY_INTERVAL);
        let Some(state) = weak_state.upgrade() else { return };
        let mut state = state.lock();
        state.retry_writes();
        if state.pending_writes.is_empty() {
            state.has_retry_thread = false;
            return;
        }
    }
}

impl fmt::Debug for RetryQueue {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("RetryQueue").finish_non_exhaustive()
    }
}
