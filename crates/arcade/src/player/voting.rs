//! This station's one vote on each round's result.

use ring::Ring;

use crate::RoundResult;
use crate::knowledge::RoomKnowledge;
use crate::message::{ForAdmin, tell_admin};

#[derive(Default)]
pub(super) struct Voting {
    /// The first proposal seen of the latest round. It is never taken back.
    vote: Option<RoundResult>,
    /// The round whose vote the present admin has been sent.
    told: Option<u32>,
}

impl Voting {
    pub fn vote(&self) -> Option<&RoundResult> {
        self.vote.as_ref()
    }

    pub fn meet_admin(&mut self) {
        self.told = None;
    }

    /// A vote for anything but the admin's proposal goes in an offer, since it must go whole.
    pub fn tend(&mut self, ring: &mut Ring, known: &RoomKnowledge) {
        let Some(round) = known.round().filter(|round| self.told != Some(round.number)) else {
            return;
        };
        let Some(proposal) = &round.proposal else { return };
        let me = ring.me().map(|me| me.identity);
        if !known.is_current || round.voters.iter().all(|voter| Some(voter.identity) != me) {
            return;
        }
        let is_settled = known.results.last_settled() >= round.number;
        if !is_settled && self.vote.as_ref().is_none_or(|vote| vote.number < round.number) {
            self.vote = Some(proposal.clone());
        }
        // The room may close on this vote, so the last attacks must have landed first.
        if self.vote.as_ref() == Some(proposal) && ring.is_mail_delivered() {
            let sent = tell_admin(ring, ForAdmin::Vote(round.number, proposal.digest()));
            self.told = sent.is_ok().then_some(round.number);
        }
    }
}
