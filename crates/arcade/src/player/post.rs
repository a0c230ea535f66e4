use ring::{Identity, MailboxFull, Name, Ring, RingStatus};
use wire::{Instant, RunId};

use crate::message::{ForPlayer, Message, tell};
use crate::room::RoundId;

/// All that playing a round needs of the ring. A [`Rehearsal`](crate::Rehearsal) has another.
pub(super) trait Post {
    fn identity(&self) -> Identity;
    fn run(&self) -> RunId;
    /// Whether this station is in a room, and not looking for one.
    fn is_in_touch(&self, now: Instant) -> bool;
    fn can_reach(&self, station: Identity) -> bool;
    fn name_of(&self, station: Identity) -> Option<Name>;
    fn send_to_player(
        &mut self,
        to: Identity,
        round: RoundId,
        message: ForPlayer,
    ) -> Result<(), MailboxFull>;
}

impl Post for Ring {
    fn identity(&self) -> Identity {
        Ring::identity(self)
    }

    fn run(&self) -> RunId {
        Ring::run(self)
    }

    fn is_in_touch(&self, now: Instant) -> bool {
        self.status(now) == RingStatus::Linked
    }

    fn can_reach(&self, station: Identity) -> bool {
        self.roster().is_linked(station)
    }

    fn name_of(&self, station: Identity) -> Option<Name> {
        Some(self.roster().member(station)?.name.clone())
    }

    fn send_to_player(
        &mut self,
        to: Identity,
        round: RoundId,
        message: ForPlayer,
    ) -> Result<(), MailboxFull> {
        tell(self, to, &Message::ForPlayer(round, message))
    }
}
