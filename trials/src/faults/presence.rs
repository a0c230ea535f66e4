//! The faults of phones and their users, each with what must hold right after it.

use std::time::Duration;

use arcade::{Fuse, HostCommand, RoundView};
use board::Skill;
use netsim::NodeId;

use super::checks::ensure;
use super::{Failure, FaultRun, LOOK_INTERVAL};
use crate::{HOST, Party, ms};

/// Less than the 30 s for which any seat is kept.
const MAX_SEATED_ABSENCE: Duration = ms(25_000);
/// Time for a station to hear its admin again.
const RESYNC_TIME: Duration = ms(1000);

impl FaultRun {
    /// Returns a random phone that is in the room.
    fn pick_phone(&mut self) -> Option<NodeId> {
        let mut phones = self.party.machines();
        phones.retain(|id| {
            let guest = self.party.net.node(*id);
            self.party.browsers.contains(&guest.number)
                && guest.has_joined()
                && !self.leavers.contains(id)
                && !self.has_newer_tab(*id)
        });
        (!phones.is_empty()).then(|| phones[self.dice.below(phones.len())])
    }

    pub(super) fn has_newer_tab(&self, id: NodeId) -> bool {
        let number = self.party.net.node(id).number;
        self.party.browsers.contains(&number)
            && self
                .party
                .net
                .ids()
                .any(|other| other > id && self.party.net.node(other).number == number)
    }

    /// The code is scanned again while the first tab is open, and perhaps frozen.
    pub(super) fn open_another_tab(&mut self, span: Duration) {
        let Some(old_tab) = self.pick_phone() else { return };
        if self.dice.chance(0.5) {
            self.put_to_sleep(&[old_tab], span);
        }
        let new_tab = self.party.join_bot(self.party.net.node(old_tab).number, Skill::Expert);
        self.has_lost_a_process = true;
        self.record("phones: another tab", &format!("{new_tab:?} after {old_tab:?}"));
    }

    /// The host starts rounds meanwhile, without waiting for the phone.
    pub(super) fn sleep_across_rounds(&mut self, max_span: Duration) -> Result<(), Failure> {
        let Some(phone) = self.pick_phone() else { return Ok(()) };
        let is_only_fault = self.is_undisturbed();
        let span = self.dice.up_to((self.scenario.limit * 2 + ms(30_000)).min(max_span));
        let (identity, asleep_at) =
            (Party::identity(self.party.net.node(phone).number), self.party.net.now());
        self.put_to_sleep(&[phone], span);
        self.record("phones: asleep", &format!("{phone:?} for {span:?}"));

        let mut seen_round = self.party.view(phone).round.map(|round| (round.number, round.result));
        while self.party.net.now() + LOOK_INTERVAL <= asleep_at + span {
            self.party.net.run_for(LOOK_INTERVAL);
            let Some(admin) = self.party.admin() else { break };
            let (Some(round), Some((seen_number, seen_result))) =
                (self.party.view(admin).round, &seen_round)
            else {
                continue;
            };
            if round.number > *seen_number {
                self.coverage.note("phones: asleep as a round starts");
                let is_due = is_only_fault && self.party.net.now() - asleep_at < MAX_SEATED_ABSENCE;
                let is_listed = round.boards.iter().any(|board| board.identity == identity);
                ensure(is_listed || !is_due, "a seated player is not in the round")?;
            }
            if let (Some(result), None) = (&round.result, seen_result) {
                self.coverage.note("phones: asleep as a round ends");
                ensure(
                    !(is_only_fault && result.is_provisional),
                    "a sleeping phone made a result provisional",
                )?;
            }
            if round.result.is_some()
                && round.number < self.scenario.rounds
                && !self.scenario.closes_itself
            {
                self.order(Some(admin), HostCommand::Start);
            }
            seen_round = Some((round.number, round.result));
        }
        Ok(())
    }

    /// A phone's clock jumps ahead, or stands still while the phone sleeps.
    pub(super) fn step_clock(&mut self, span: Duration) -> Result<(), Failure> {
        let Some(phone) = self.pick_phone() else { return Ok(()) };
        let before = self.get_token_state(phone);
        if self.dice.chance(0.7) || self.party.net.now() < self.all_awake_at {
            let step = ms(1000) + self.dice.up_to(ms(120_000));
            self.party.net.node_mut(phone).clock.lead += step;
            self.record("clocks: a step forward", &format!("{phone:?} by {step:?}"));
        } else {
            self.put_to_sleep(&[phone], span);
            self.party.net.node_mut(phone).clock.lag += span;
            self.record("clocks: stopped during a sleep", &format!("{phone:?} for {span:?}"));
            self.party.net.run_for(span);
        }
        self.check_lives_follow_fuses(phone, before)
    }

    pub(super) fn pause_during_sleep(
        &mut self,
        sleeper: NodeId,
        span: Duration,
    ) -> Result<(), Failure> {
        let Some(admin) = self.party.admin().filter(|&admin| admin != sleeper) else {
            return Ok(());
        };
        let before = self.get_token_state(sleeper);
        self.put_to_sleep(&self.party.on_the_machine_of(sleeper), span);
        self.paused_by.push(admin);
        self.order(Some(admin), HostCommand::Pause);
        self.record("a pause during a sleep", &format!("{sleeper:?} for {span:?}"));
        self.party.net.run_for(span);
        self.check_lives_follow_fuses(sleeper, before)
    }

    /// Whether the room has had no fault yet.
    fn is_undisturbed(&self) -> bool {
        self.story.len() == 1
    }

    /// The host's round and the player's lives, in an undisturbed round of Hot token.
    fn get_token_state(&self, player: NodeId) -> Option<(RoundView, i8)> {
        let round = self.party.view(HOST).running_round().cloned()?;
        let has_board = self.party.view(player).running_round()?.number == round.number;
        let lives = self.party.net.node(player).table.server()?.board().world().lives;
        (self.is_undisturbed() && has_board && round.fuse.is_some()).then_some((round, lives))
    }

    /// A player loses no more lives than fuses end on the host's clock.
    fn check_lives_follow_fuses(
        &mut self,
        player: NodeId,
        before: Option<(RoundView, i8)>,
    ) -> Result<(), Failure> {
        let Some((round_before, lives_before)) = before else { return Ok(()) };
        self.party.net.run_for(RESYNC_TIME);
        let host_round = self.party.view(HOST).round;
        let (Some(round), Some(world)) = (host_round, self.party.net.node(player).table.world())
        else {
            return Ok(());
        };
        // The player may not yet have heard of a fuse that had just ended.
        let first_fuse = Fuse::at(round_before.clock.saturating_sub(RESYNC_TIME / 2), round.limit);
        let ended_count =
            Fuse::at(round.clock, round.limit).number.saturating_sub(first_fuse.number);
        ensure(
            round.number != round_before.number
                || i32::from(lives_before - world.lives) <= ended_count.into(),
            "a life was lost to a device's own clock",
        )
    }
}
