//! The vote that makes a round's result final, so that no death or split can leave two.
//!
//! The admin proposes a result; each voter votes for the first that it sees of that round; the one
//! with a quorum stands. Any two quorums share a voter, so a later admin finds the same.

use std::collections::BTreeMap;

use ring::{Identity, Member};
use wire::RunId;

use crate::RoundResult;
use crate::digest::Digest;
use crate::quorum::is_quorum;
use crate::room::{Round, Voter};

#[derive(Default)]
pub(super) struct Ballot {
    /// Each voter's latest.
    votes: BTreeMap<Identity, Vote>,
}

struct Vote {
    run: RunId,
    round: u32,
    digest: Digest,
    /// Given if it was not the admin's proposal.
    result: Option<RoundResult>,
}

impl Ballot {
    pub fn cast(&mut self, voter: &Member, round: u32, digest: Digest) {
        self.record(voter, Vote { run: voter.contact.run, round, digest, result: None });
    }

    /// For the proposal of an earlier admin.
    pub fn cast_for_another(&mut self, voter: &Member, result: RoundResult) {
        let (run, round, digest) = (voter.contact.run, result.number, result.digest());
        self.record(voter, Vote { run, round, digest, result: Some(result) });
    }

    fn record(&mut self, voter: &Member, vote: Vote) {
        // A first vote outlives its process, and the next cannot take it back.
        let is_new = self.votes.get(&voter.identity).is_none_or(|first| {
            first.round < vote.round || (first.digest == vote.digest && first.run == vote.run)
        });
        if is_new {
            self.votes.insert(voter.identity, vote);
        }
    }

    pub fn keep_voters(&mut self, keep: impl Fn(Identity) -> bool) {
        self.votes.retain(|&voter, _| keep(voter));
    }

    fn vote_of(&self, round: &Round, voter: &Voter) -> Option<&Vote> {
        self.votes.get(&voter.identity).filter(|vote| vote.round == round.number)
    }

    pub fn has_voted(&self, round: &Round, voter: &Voter) -> bool {
        self.vote_of(round, voter).is_some()
    }

    /// What a voter is sure to have voted for first. A restarted one has forgotten.
    fn first_vote_of(&self, round: &Round, voter: &Voter) -> Option<Digest> {
        self.vote_of(round, voter).filter(|vote| vote.run == voter.run).map(|vote| vote.digest)
    }

    /// The result with the most votes; with none, the proposal.
    pub fn favourite<'a>(&'a self, round: &'a Round) -> Option<&'a RoundResult> {
        let others =
            round.voters.iter().filter_map(|voter| self.vote_of(round, voter)?.result.as_ref());
        let mut candidates: BTreeMap<Digest, &RoundResult> = BTreeMap::new();
        for candidate in round.proposal.iter().chain(others) {
            if !candidates.values().any(|listed| *listed == candidate) {
                candidates.insert(candidate.digest(), candidate);
            }
        }
        let support = |digest: Digest| {
            let voters = round.voters.iter();
            voters.filter(|voter| self.first_vote_of(round, voter) == Some(digest)).count()
        };
        candidates.into_iter().max_by_key(|&(digest, _)| support(digest)).map(|(_, result)| result)
    }

    /// Whether `result` is the only one that can ever have, or have had, a quorum.
    pub fn has_chosen(&self, round: &Round, result: &RoundResult) -> bool {
        let chosen = result.digest();
        let voters = || round.voters.iter().copied();
        if is_quorum(voters(), |voter| self.first_vote_of(round, voter) == Some(chosen)) {
            return true;
        }
        let could_have_won = |rival: Digest| {
            is_quorum(voters(), |voter| {
                self.first_vote_of(round, voter).is_none_or(|first| first == rival)
            })
        };
        let mut first_votes = voters().filter_map(|voter| self.first_vote_of(round, &voter));
        voters().all(|voter| self.has_voted(round, &voter))
            && !first_votes.any(|rival| rival != chosen && could_have_won(rival))
    }
}
