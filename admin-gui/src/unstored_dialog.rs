//! Keeps a window open while results are not stored, until they are or the user accepts the loss.

use egui::{Context, ViewportCommand};
use store::RetryQueue;
use view::widgets::ask;

#[derive(Default)]
pub(crate) struct UnstoredDialog {
    /// The failure, while the dialog is shown.
    failure: Option<String>,
    is_loss_accepted: bool,
    is_first_frame: bool,
}

impl UnstoredDialog {
    /// Retries the pending writes, and opens the dialog if any still fails.
    pub fn allows_close(&mut self, retry_queue: &RetryQueue) -> bool {
        self.failure = if self.is_loss_accepted { None } else { retry_queue.flush().err() };
        self.is_first_frame = true;
        self.failure.is_none()
    }

    pub fn is_open(&self) -> bool {
        self.failure.is_some()
    }

    /// Returns true if the user has cancelled the close.
    pub fn show(&mut self, context: &Context, retry_queue: &RetryQueue) -> bool {
        let Some(failure) = &self.failure else { return false };
        // The first button of an earlier dialog has the same id, and would pass its focus on to
        // the destructive answer.
        if std::mem::take(&mut self.is_first_frame)
            && let Some(focused_id) = context.memory(|memory| memory.focused())
        {
            context.memory_mut(|memory| memory.surrender_focus(focused_id));
        }
        let text = format!(
            "{failure}\n\nRingout keeps trying, and closes as soon as it succeeds. If you close \
             now, they are lost."
        );
        let answers = [(true, "Close and lose them"), (false, "Cancel")];
        let answer = ask(context, "The results are not stored", &text, &answers);
        self.is_loss_accepted = answer == Some(true);
        if answer == Some(false) {
            self.failure = None;
            return true;
        }
        if self.is_loss_accepted || retry_queue.is_empty() {
            self.failure = None;
            context.send_viewport_cmd(ViewportCommand::Close);
        }
        false
    }
}
