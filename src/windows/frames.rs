//! The `frames` event: how a window is performing.

use std::time::Duration;

use serde_json::json;

use crate::once_a_second::OncePerSecond;
use crate::report::Reporter;

pub struct FrameMeter {
    reporter: Reporter,
    once_a_second: OncePerSecond,
    times: Vec<Duration>,
    has_drawn: bool,
}

impl FrameMeter {
    pub fn new(reporter: Reporter) -> Self {
        Self { reporter, once_a_second: OncePerSecond::new(), times: Vec::new(), has_drawn: false }
    }

    /// `work` is the time spent making a frame, without the wait for the display.
    pub fn record(&mut self, work: Duration) {
        self.times.push(work);
        if !self.has_drawn {
            self.has_drawn = true;
            let after_ms = node::now().since_start().as_millis() as u64;
            self.reporter
                .emit(json!({"event": "window_opened", "after_ms": after_ms}), String::new);
        } else if self.once_a_second.is_due() {
            self.times.sort();
            let median = self.times[self.times.len() / 2].as_micros() as f64 / 1e3;
            self.reporter.emit(
                json!({"event": "frames", "count": self.times.len(), "median_ms": median}),
                String::new,
            );
            self.times.clear();
        }
    }
}
