//! The room's chat, which the admin numbers and publishes.

use ring::{Identity, Ring};
use wire::{Allowance, Instant};

use crate::knowledge::RoomKnowledge;
use crate::room::{self, ChatLine, MAX_CHAT_CHARS};
use crate::timers::CHAT_INTERVAL;
use crate::{COLOURS, Colour};

const BURST: u32 = 5;

pub(super) struct Chat {
    allowance: Allowance<Identity>,
}

impl Chat {
    pub fn new() -> Self {
        Self { allowance: Allowance::new(BURST, CHAT_INTERVAL) }
    }

    /// Says whether `station` may make the room read something now: a line, or a new name.
    pub fn take_turn(&mut self, now: Instant, station: Identity) -> bool {
        let is_allowed = self.allowance.allows(now, &station);
        if is_allowed {
            self.allowance.spend(now, station);
        }
        is_allowed
    }

    pub fn post(
        &mut self,
        now: Instant,
        ring: &mut Ring,
        known: &mut RoomKnowledge,
        from: Identity,
        (id, text): (u64, &str),
    ) {
        let text = plain::line(text, MAX_CHAT_CHARS);
        let Some(member) = ring.roster().member(from) else { return };
        if text.is_empty() || known.chat.contains(id) || !self.take_turn(now, from) {
            return;
        }
        let chair = known.room.as_ref().and_then(|room| room.chair(from));
        let colour = chair.map_or(Colour(COLOURS), |chair| chair.colour);
        let line = ChatLine { number: 0, id, from: member.name.clone(), colour, text };
        append_lines(ring, known, [line]);
    }
}

/// Publishes the chat with those of `lines` that it lacks.
pub(super) fn append_lines(
    ring: &mut Ring,
    known: &mut RoomKnowledge,
    lines: impl IntoIterator<Item = ChatLine>,
) {
    for line in lines {
        known.chat.append(line);
    }
    ring.publish(room::CHAT, wire::encode(&known.chat.lines()).into());
}
