//! When a round's boards stop, and then its result: final if a quorum of the voters is here to vouch
//! for it, and provisional otherwise. A provisional one is looked at again until the next round begins.

use std::time::Duration;

use ring::Identity;
use wire::Instant;

use super::attendance::Attendance;
use super::ballot::Ballot;
use super::editor::RoomEditor;
use crate::knowledge::RoomKnowledge;
use crate::room::{Room, Round};
use crate::standings::{contestants, judge};
use crate::timers::{
    AWAY_GRACE, CUT_OFF_WAIT, LAST_VOTES_WAIT, LONG_ABSENCE, LONGEST_RESULT_WAIT, REJUDGE_INTERVAL,
    VOTE_WAIT,
};
use crate::{Miniature, RoundResult, Stage, TeamGoal};

pub(super) struct Judge {
    ballot: Ballot,
    stopped_since: Option<Instant>,
    vote_opened_at: Option<Instant>,
    rejudge_at: Instant,
    idle_since: Instant,
}

impl Judge {
    pub fn new(now: Instant) -> Self {
        Self {
            ballot: Ballot::default(),
            stopped_since: None,
            vote_opened_at: None,
            rejudge_at: Instant::START,
            idle_since: now,
        }
    }

    pub fn ballot(&mut self) -> &mut Ballot {
        &mut self.ballot
    }

    /// When the last round ended, or this referee came to it.
    pub fn idle_since(&self) -> Instant {
        self.idle_since
    }

    pub fn begin_round(&mut self) {
        self.stopped_since = None;
        self.vote_opened_at = None;
        self.rejudge_at = Instant::START;
    }

    /// For a round from another admin's room.
    pub fn take_over(&mut self, now: Instant) {
        self.begin_round();
        self.idle_since = now;
    }

    /// Whether the boards of the running round are to stop.
    pub fn is_time_to_stop(
        &self,
        now: Instant,
        known: &RoomKnowledge,
        attendance: &Attendance,
    ) -> bool {
        let Some(round) = known.round() else { return false };
        let is_being_voted_on = self.ballot.favourite(round).is_some();
        known.clock.at(now).clock() >= round.limit
            || is_being_voted_on
            || is_decided(now, round, &known.boards, attendance)
    }

    /// Takes the next step towards the result of a round whose boards have stopped.
    pub fn settle(
        &mut self,
        now: Instant,
        known: &mut RoomKnowledge,
        attendance: &Attendance,
        editor: &mut RoomEditor,
    ) {
        let Some(round) = known.round().filter(|round| !round.is_settled()) else { return };
        if !round.is_over() && known.clock.at(now).stage != Stage::Finishing {
            return;
        }
        let stopped_for = now - *self.stopped_since.get_or_insert(now);
        if round.proposal.is_some() {
            if let Some(result) = self.count_votes(now, round, attendance) {
                known.take_results([result]);
                self.end_round(now, known, editor);
            }
        } else if attendance.may_judge(now)
            && has_tallies(round, &known.boards, attendance, stopped_for)
        {
            // What an earlier admin proposed may already be final somewhere.
            let earlier = self.ballot.favourite(round).cloned();
            let proposal = earlier.unwrap_or_else(|| judge(round, &known.boards, false));
            editor.edit_round(known, |round| round.proposal = Some(proposal));
            return;
        }
        if let Some(round) = known.round()
            && self.is_provisional_due(now, round, &known.boards, attendance, stopped_for)
        {
            self.rejudge_at = now + REJUDGE_INTERVAL;
            let result = judge(round, &known.boards, true);
            known.take_results([result]);
            self.end_round(now, known, editor);
        }
    }

    /// Returns the final result, once there is one.
    fn count_votes(
        &mut self,
        now: Instant,
        round: &Round,
        attendance: &Attendance,
    ) -> Option<RoundResult> {
        let open_for = now - *self.vote_opened_at.get_or_insert(now);
        let are_all_in = round.voters.iter().all(|voter| {
            self.ballot.has_voted(round, voter) || !attendance.is_present(voter.identity)
        });
        if !are_all_in && open_for < LAST_VOTES_WAIT {
            return None;
        }
        let chosen =
            self.ballot.favourite(round).filter(|result| self.ballot.has_chosen(round, result))?;
        Some(RoundResult { is_provisional: false, ..chosen.clone() })
    }

    fn is_provisional_due(
        &self,
        now: Instant,
        round: &Round,
        boards: &[Miniature],
        attendance: &Attendance,
        stopped_for: Duration,
    ) -> bool {
        if round.is_settled() || now < self.rejudge_at {
            return false;
        }
        if !round.is_over() && stopped_for >= LONGEST_RESULT_WAIT {
            return true;
        }
        if attendance.is_reuniting(now) {
            return false;
        }
        match (attendance.round_quorum_since(), self.vote_opened_at) {
            (Some(since), Some(opened_at)) => now - since.max(opened_at) >= VOTE_WAIT,
            (Some(_), None) => false,
            (None, _) => {
                attendance.has_given_up_on(round)
                    && has_tallies(round, boards, attendance, stopped_for)
            }
        }
    }

    /// The last result is provisional, but enough have just come back for it to become final.
    pub fn may_yet_settle(&self, now: Instant, room: &Room, attendance: &Attendance) -> bool {
        let is_in_doubt = room.round.as_ref().is_some_and(|round| !round.is_settled());
        let Some(since) = attendance.round_quorum_since() else { return false };
        is_in_doubt && now - since.max(self.vote_opened_at.unwrap_or(now)) < VOTE_WAIT
    }

    /// The last result is provisional, and this station's vote on it is still to come.
    pub fn awaits_vote_of(&self, room: &Room, who: Identity) -> bool {
        let Some(round) = room.round.as_ref().filter(|round| round.proposal.is_some()) else {
            return false;
        };
        round
            .voters
            .iter()
            .any(|voter| voter.identity == who && !self.ballot.has_voted(round, voter))
    }

    /// A final result from elsewhere ends the round here, and any better one replaces its own.
    pub fn follow_log(&mut self, now: Instant, known: &mut RoomKnowledge, editor: &mut RoomEditor) {
        let last_settled = known.results.last_settled();
        if known.room.as_ref().is_some_and(|room| room.last_settled < last_settled) {
            editor.edit(known, |room| room.last_settled = last_settled);
        }
        let Some(round) = known.round() else { return };
        let is_final = known.results.get(round.number).is_some_and(|result| !result.is_provisional);
        if is_final || round.is_over() {
            self.end_round(now, known, editor);
        }
    }

    /// Gives the round the result that the log has for it.
    fn end_round(&mut self, now: Instant, known: &mut RoomKnowledge, editor: &mut RoomEditor) {
        let Some(round) = known.round() else { return };
        let Some(result) = known.results.get(round.number) else { return };
        if round.result.as_ref() == Some(result) {
            return;
        }
        tracing::info!(
            round = result.number,
            provisional = result.is_provisional,
            "a round has its result"
        );
        let result = result.clone();
        editor.edit_round(known, |round| {
            if !result.is_provisional {
                round.proposal = None;
            }
            round.result = Some(result);
        });
        known.clock.set_stage(now, Stage::Lobby);
        self.idle_since = now;
    }
}

fn is_decided(now: Instant, round: &Round, boards: &[Miniature], attendance: &Attendance) -> bool {
    let mut players = contestants(round, boards);
    if is_any_player_present(round, attendance) {
        for (player, entrant) in players.iter_mut().zip(&round.players) {
            player.missing_for = attendance.missing_for(entrant.identity);
        }
    }
    let is_goal_reached = TeamGoal::of(round, boards).is_some_and(TeamGoal::is_reached);
    if attendance.round_quorum_since().is_some() {
        return attendance.may_judge(now)
            && (is_goal_reached || round.mode.rules().is_decided(&players));
    }
    // A side without a majority ends early only once it has given up on the rest, and only if it
    // has seen some of the round played.
    if !attendance.has_given_up_on(round) || attendance.is_reuniting(now) {
        return false;
    }
    for (player, entrant) in players.iter_mut().zip(&round.players) {
        player.has_left |= !attendance.is_present(entrant.identity);
    }
    players.iter().any(|player| !player.has_left)
        && (is_goal_reached || round.mode.rules().is_decided(&players))
}

/// If none is, the fault is most likely this admin's own link, and a wait holds nobody up.
fn is_any_player_present(round: &Round, attendance: &Attendance) -> bool {
    round.staying().any(|player| attendance.is_present(player.identity))
}

/// Whether every last score that can be had is in.
fn has_tallies(
    round: &Round,
    boards: &[Miniature],
    attendance: &Attendance,
    stopped_for: Duration,
) -> bool {
    let timeout = if is_any_player_present(round, attendance) { AWAY_GRACE } else { CUT_OFF_WAIT };
    if stopped_for >= timeout && !round.is_over() {
        return true;
    }
    round.players.iter().zip(boards).all(|(player, board)| {
        // A ghost's feats go on after its last tally.
        let has_feats = board.has_final_feats || !attendance.is_present(player.identity);
        // One who has been missing since before the round began has no board.
        let never_started =
            board.counters.is_none() && attendance.missing_for(player.identity) >= LONG_ABSENCE;
        player.has_left
            || never_started
            || (board.progress.is_final() && has_feats)
            || attendance.missing_for(player.identity) >= timeout
            // A restarted player is given no board once the round is over.
            || (round.is_over() && attendance.is_present(player.identity))
    })
}
