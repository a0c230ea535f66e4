//! The faults, and the things that people do meanwhile.

use std::time::Duration;

use arcade::{HostCommand, PeerCommand};
use board::Skill;
use netsim::{Faults, NodeId};
use ring::LabAction;

use super::scenario::weighted;
use super::{Failure, FaultRun, FaultSet};
use crate::{Party, ms};

/// The number of the first player who comes late.
pub(super) const FIRST_LATECOMER: usize = 100;

#[derive(Clone, Copy)]
enum Mischief {
    Noise,
    PoorLink,
    Blackouts,
    Reshaping,
    BlockedPath,
    DeafOrMute,
    Outage,
    Split,
    Heal,
    Stall,
    Suspend,
    Kill,
    Restart,
    Leave,
    Latecomer,
    Pause,
    Resume,
    Start,
    AnotherTab,
    SleepAcrossRounds,
    ClockStep,
    PauseDuringSleep,
    ModerationDuringSplit,
}

const NETWORK_FAULTS: [(usize, Mischief); 18] = [
    (3, Mischief::PoorLink),
    (3, Mischief::Blackouts),
    (4, Mischief::Reshaping),
    (3, Mischief::Noise),
    (2, Mischief::BlockedPath),
    (2, Mischief::DeafOrMute),
    (4, Mischief::Outage),
    (4, Mischief::Split),
    (2, Mischief::Heal),
    (2, Mischief::Stall),
    (3, Mischief::Suspend),
    (2, Mischief::Kill),
    (4, Mischief::Restart),
    (1, Mischief::Leave),
    (1, Mischief::Latecomer),
    (2, Mischief::Pause),
    (1, Mischief::Resume),
    (1, Mischief::Start),
];

const PRESENCE_FAULTS: [(usize, Mischief); 6] = [
    (1, Mischief::Latecomer),
    (4, Mischief::AnotherTab),
    (6, Mischief::SleepAcrossRounds),
    (4, Mischief::ClockStep),
    (3, Mischief::PauseDuringSleep),
    (3, Mischief::ModerationDuringSplit),
];

impl FaultRun {
    /// Does one thing to the room. A sleep or a restart takes `span`; a broken path lasts until healed.
    /// Nothing takes longer than `max_span`.
    pub(super) fn misbehave(&mut self, span: Duration, max_span: Duration) -> Result<(), Failure> {
        let machines = self.party.machines();
        if machines.is_empty() {
            return Ok(());
        }
        let admin = self.party.admin();
        let anyone = machines[self.dice.below(machines.len())];
        let victim = if self.dice.chance(0.3) { admin.unwrap_or(anyone) } else { anyone };
        let other = machines[self.dice.below(machines.len())];
        let processes = self.party.on_the_machine_of(victim);
        let is_host = self.party.net.node(victim).number == 0;
        // Somebody who knows the room, and can lead it, must be left to tell of it.
        let last_desktop = self.scenario.guests - self.scenario.browsers;
        let may_go =
            machines.iter().any(|&id| id != victim && id.0 <= last_desktop && !self.is_banned(id));

        let is_presence_fault = self.scenario.fault_set == FaultSet::All && self.dice.chance(0.35);
        let choices = if is_presence_fault { &PRESENCE_FAULTS[..] } else { &NETWORK_FAULTS };
        let (what, particulars) = match weighted(&mut self.dice, choices) {
            Mischief::Noise => ("loss, doubling, corruption and jitter", self.add_noise()),
            Mischief::PoorLink => ("one link slow or lossy", self.spoil_link(victim)),
            Mischief::Blackouts => {
                self.black_out(&machines, span);
                return Ok(());
            }
            Mischief::Reshaping => {
                self.reshape(&machines, span);
                return Ok(());
            }
            Mischief::AnotherTab => {
                self.open_another_tab(span);
                return Ok(());
            }
            Mischief::SleepAcrossRounds => return self.sleep_across_rounds(max_span),
            Mischief::ClockStep => return self.step_clock(span),
            Mischief::PauseDuringSleep => return self.pause_during_sleep(victim, span),
            Mischief::ModerationDuringSplit => {
                let side = self.pick_side(processes, machines);
                self.moderate_during_split(&side, (may_go && !is_host).then_some(victim));
                return Ok(());
            }
            Mischief::BlockedPath => {
                self.party.net.set_path(victim, other, Faults::BLOCKED);
                ("one path blocked", format!("{victim:?} to {other:?}"))
            }
            Mischief::DeafOrMute => {
                let is_deaf = self.dice.chance(0.5);
                for id in self.party.net.ids().filter(|id| !processes.contains(id)) {
                    let (from, to) = if is_deaf { (id, victim) } else { (victim, id) };
                    self.party.net.set_path(from, to, Faults::BLOCKED);
                }
                ("a machine deaf or mute", format!("{victim:?}, deaf: {is_deaf}"))
            }
            Mischief::Outage => {
                self.party.net.partition(&processes);
                (
                    if is_host { "the host offline" } else { "a player offline" },
                    format!("{victim:?}"),
                )
            }
            Mischief::Split => {
                let side = self.pick_side(processes, machines);
                self.party.net.partition(&side);
                ("the network split", format!("{side:?}"))
            }
            Mischief::Heal => {
                self.party.net.heal_paths();
                ("paths healed midway", String::new())
            }
            Mischief::Stall => {
                let span = self.dice.up_to(ms(1500));
                self.put_to_sleep(&[victim], span);
                ("a process stalled", format!("{victim:?} for {span:?}"))
            }
            Mischief::Suspend => {
                self.put_to_sleep(&processes, span);
                let what = if is_host { "the host suspended" } else { "a player suspended" };
                (what, format!("{victim:?} for {span:?}"))
            }
            Mischief::Kill if may_go => {
                self.kill(&processes);
                (if is_host { "the host killed" } else { "a player killed" }, format!("{victim:?}"))
            }
            Mischief::Restart if is_host => {
                self.restart_host(victim, span);
                return Ok(());
            }
            Mischief::Restart if may_go => {
                self.restart_player(victim, span);
                return Ok(());
            }
            Mischief::Leave if may_go && !is_host => {
                self.party.command(victim, PeerCommand::Leave);
                self.leavers.push(victim);
                self.has_lost_a_process = true;
                ("a player leaving", format!("{victim:?}"))
            }
            Mischief::Latecomer => {
                let number = FIRST_LATECOMER + self.story.len();
                ("a latecomer", format!("{:?}", self.party.join_bot(number, Skill::Expert)))
            }
            Mischief::Pause => {
                self.paused_by.extend(admin);
                ("a pause", self.order(admin, HostCommand::Pause))
            }
            Mischief::Resume => ("a resume", self.order(admin, HostCommand::Resume)),
            Mischief::Start if !self.scenario.closes_itself => {
                ("a start by hand", self.order(Some(victim), HostCommand::Start))
            }
            Mischief::Kill | Mischief::Restart | Mischief::Leave | Mischief::Start => return Ok(()),
        };
        self.record(what, &particulars);
        Ok(())
    }

    /// Returns `side` and a random part of `machines`.
    fn pick_side(&mut self, mut side: Vec<NodeId>, machines: Vec<NodeId>) -> Vec<NodeId> {
        for id in machines {
            if self.dice.chance(0.4) {
                side.extend(self.party.on_the_machine_of(id));
            }
        }
        side
    }

    pub(super) fn record(&mut self, what: &'static str, particulars: &str) {
        self.coverage.note(what);
        self.tell(format!("{what}: {particulars}"));
    }

    fn add_noise(&mut self) -> String {
        let mut percent = |most: usize| self.dice.below(most + 1) as f64 / 100.0;
        let (loss, duplication, corruption) = (percent(30), percent(20), percent(5));
        let calm = self.scenario.network;
        let jitter = calm.jitter + self.dice.up_to(ms(8));
        self.party.net.faults = Faults { loss, duplication, corruption, jitter, ..calm };
        format!("{:?}", self.party.net.faults)
    }

    fn spoil_link(&mut self, victim: NodeId) -> String {
        let loss = self.dice.below(41) as f64 / 100.0;
        let faults =
            Faults::delaying(self.dice.up_to(ms(60)), self.dice.up_to(ms(10))).losing(loss);
        for other in self.party.net.ids() {
            self.party.net.set_path(victim, other, faults);
            self.party.net.set_path(other, victim, faults);
        }
        format!("{victim:?}: {faults:?}")
    }

    fn black_out(&mut self, machines: &[NodeId], span: Duration) {
        self.record("blackouts", &format!("for {span:?}"));
        self.repeat_for(span, |run| {
            let (victim, dark) =
                (machines[run.dice.below(machines.len())], ms(50) + run.dice.up_to(ms(250)));
            run.party.net.black_out(victim, dark);
        });
    }

    /// Makes loops form and merge far more often than they would by themselves, under whatever else
    /// is going wrong.
    fn reshape(&mut self, machines: &[NodeId], span: Duration) {
        self.record("cuts and joins by hand", &format!("for {span:?}"));
        self.repeat_for(span, |run| {
            let player = machines[run.dice.below(machines.len())];
            let player = Party::identity(run.party.net.node(player).number);
            let hold = LabAction::HoldAsOne(run.dice.chance(0.5));
            let actions = [(3, LabAction::Cut(player)), (4, LabAction::Join(player)), (1, hold)];
            let action = weighted(&mut run.dice, &actions);
            run.order(run.party.admin(), HostCommand::Lab(action));
        });
    }

    /// At least once, and then a few times a second.
    fn repeat_for(&mut self, span: Duration, deed: impl Fn(&mut Self)) {
        let end = self.party.net.now() + span;
        loop {
            deed(self);
            let pause = self.dice.up_to(ms(500));
            if self.party.net.now() + pause >= end {
                return;
            }
            self.party.net.run_for(pause);
        }
    }

    pub(super) fn put_to_sleep(&mut self, processes: &[NodeId], span: Duration) {
        for &id in processes {
            self.party.net.stall(id, span);
        }
        self.all_awake_at = self.all_awake_at.max(self.party.net.now() + span);
    }

    fn kill(&mut self, processes: &[NodeId]) {
        for &id in processes {
            self.party.net.kill(id);
        }
        self.has_lost_a_process = true;
    }

    pub(super) fn order(&mut self, at: Option<NodeId>, command: HostCommand) -> String {
        if let Some(id) = at {
            self.party.command(id, PeerCommand::Host(command));
        }
        format!("at {at:?}")
    }

    fn restart_player(&mut self, victim: NodeId, downtime: Duration) {
        self.kill(&[victim]);
        self.record("a player restarted", &format!("{victim:?}, after {downtime:?}"));
        self.party.net.run_for(downtime);
        let dead = self.party.net.node(victim);
        let stored = dead.peer.results().cloned().collect();
        let restarted = self.party.join_bot(dead.number, Skill::Expert);
        self.party.command(restarted, PeerCommand::Recall(stored));
    }

    fn restart_host(&mut self, host: NodeId, downtime: Duration) {
        // What is on the disk may be a moment old.
        let stored = self.party.store_room(host);
        self.party.net.run_for(self.dice.up_to(ms(30).min(downtime)));
        if !self.party.machines().contains(&host) {
            return;
        }
        self.kill(&self.party.on_the_machine_of(host));
        self.record("the host restarted", &format!("{host:?}, after {downtime:?}"));
        self.party.net.run_for(downtime);
        self.tap.forget_laps();
        self.party.resume_room(stored);
        for number in self.scenario.hosted_bots() {
            self.party.add_hosted_bot(number);
        }
    }
}
