//! Chat lines and a new name on their way to the admin. Each is resent until the room shows it, so
//! neither a takeover nor the rate limit loses one.

use std::collections::VecDeque;

use ring::{Name, Ring, RingStatus};
use wire::Instant;

use crate::knowledge::RoomKnowledge;
use crate::message::{ForAdmin, tell_admin};
use crate::room::MAX_UNSENT_CHAT_LINES;
use crate::timers::CHAT_INTERVAL;

#[derive(Default)]
pub(crate) struct Outbox {
    /// With their ids. Only the first is in flight, which keeps them in order.
    lines: VecDeque<(u64, String)>,
    line_count: u64,
    /// With whether it has been sent.
    name: Option<(Name, bool)>,
    resend_at: Instant,
}

impl Outbox {
    /// Gives `text` back if [`MAX_UNSENT_CHAT_LINES`] are waiting.
    pub fn push_line(&mut self, ring: &Ring, text: String) -> Result<(), String> {
        if self.lines.len() >= MAX_UNSENT_CHAT_LINES {
            return Err(text);
        }
        self.line_count += 1;
        let id = u64::from_be_bytes(wire::digest(&wire::encode(&(ring.run(), self.line_count))));
        self.lines.push_back((id, text));
        Ok(())
    }

    pub fn request_name(&mut self, name: Name) {
        (self.name, self.resend_at) = (Some((name, false)), Instant::START);
    }

    pub fn get_unsent_lines(&self) -> Vec<String> {
        self.lines.iter().map(|(_, text)| text.clone()).collect()
    }

    pub fn flush(&mut self, now: Instant, ring: &mut Ring, known: &RoomKnowledge) {
        let is_renamed = |(name, is_sent): &mut (Name, bool)| {
            *is_sent && ring.roster().get_requested_name(ring.identity()) == Some(name)
        };
        if self.name.take_if(is_renamed).is_some()
            | self.lines.pop_front_if(|(id, _)| known.chat.contains(*id)).is_some()
        {
            self.resend_at = now;
        }
        if (self.name.is_none() && self.lines.is_empty())
            || now < self.resend_at
            || ring.status(now) != RingStatus::Linked
        {
            return;
        }
        // A round's players keep the names that they began it with.
        let message = match (&mut self.name, self.lines.front()) {
            (Some((name, is_sent)), _) if !known.is_round_running() => {
                *is_sent = true;
                ForAdmin::Rename(name.clone())
            }
            (_, Some((id, text))) => ForAdmin::Say(*id, text.clone()),
            _ => return,
        };
        // One that cannot be queued is tried again like one that is lost.
        _ = tell_admin(ring, message);
        self.resend_at = now + CHAT_INTERVAL;
    }
}
