//! The fault simulation. One seed plays one series while the network and the machines misbehave,
//! heals everything, and checks what the room's users are left with.

mod checks;
mod coverage;
mod mischief;
mod moderation;
mod presence;
mod scenario;
mod tap;

use std::time::Duration;

use arcade::{HostCommand, News, PeerCommand, Stage};
use board::Skill;
use netsim::{Dice, NodeId};

use self::checks::ensure;
pub use self::coverage::Coverage;
use self::moderation::Sanction;
use self::scenario::{Onset, QUICK_GRAIN, Scenario};
use self::tap::Tap;
use crate::{HOST, Party, VirtualStation, ms};

/// From the first fault until all is healed.
const LONGEST_TROUBLE: Duration = ms(120_000);
/// A room may wait two minutes for the dead more than once, and then play the rest of its series.
const TIME_TO_FINISH: Duration = ms(900_000);
/// The scenario's own timers are used from just before the trouble until this long after it.
const RECOVERY: Duration = ms(3000);
const LOOK_INTERVAL: Duration = ms(250);

/// What went wrong, in a few words that are the same for every seed, and then the particulars.
#[derive(Clone, Debug)]
pub struct Failure {
    pub kind: &'static str,
    pub details: String,
}

struct FaultRun {
    scenario: Scenario,
    party: Party,
    dice: Dice,
    tap: Tap,
    /// All that was done to the room, for the report of a failure.
    story: Vec<String>,
    coverage: Coverage,
    /// When the last machine that was put to sleep wakes.
    all_awake_at: Duration,
    has_lost_a_process: bool,
    paused_by: Vec<NodeId>,
    leavers: Vec<NodeId>,
    /// With the admin that ordered each.
    sanctions: Vec<(NodeId, Sanction)>,
}

/// Which faults a seed draws from.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum FaultSet {
    /// Those of links and processes. Their draws stay the same, so that a seed can be a regression test.
    Network,
    /// Also tabs, sleeps, clock errors and moderation.
    All,
}

pub fn run(seed: u64, fault_set: FaultSet) -> Result<Coverage, Failure> {
    let mut trial = FaultRun::new(seed, fault_set);
    match trial.play() {
        Ok(()) => Ok(trial.coverage),
        Err(Failure { kind, details }) => {
            let states = trial.party.net.living().map(|(id, _)| trial.describe(id));
            let lines: Vec<_> = trial.story.iter().cloned().chain(states).collect();
            Err(Failure {
                kind,
                details: format!("seed {seed}: {details}\n  {}", lines.join("\n  ")),
            })
        }
    }
}

impl FaultRun {
    fn new(seed: u64, fault_set: FaultSet) -> Self {
        let mut dice = Dice::new(seed);
        let scenario = Scenario::draw(&mut dice, fault_set);
        let mut party =
            Party::open_for(ring::MAX_PLAYERS, scenario.settings(seed), scenario::pack(), |ring| {
                ring.set_one_ring(scenario.is_one_ring)
            });
        party.guests_radio = scenario.radio;
        party.browsers = (1..=scenario.guests).rev().take(scenario.browsers).collect();
        party.net.faults = scenario.network;
        party.net.timer_grain = QUICK_GRAIN;
        for number in 1..=scenario.guests {
            party.join_bot(number, Skill::Expert);
        }
        for number in scenario.hosted_bots() {
            party.add_hosted_bot(number);
        }
        Self {
            tap: Tap::on(&mut party.net),
            story: vec![format!("{scenario:?}")],
            coverage: Coverage::of(&scenario),
            all_awake_at: Duration::ZERO,
            has_lost_a_process: false,
            paused_by: Vec::new(),
            leavers: Vec::new(),
            sanctions: Vec::new(),
            scenario,
            party,
            dice,
        }
    }

    fn play(&mut self) -> Result<(), Failure> {
        self.play_until_onset()?;
        self.make_trouble()?;
        self.play_to_the_end()?;
        let (cuts, returns) = self.tap.moves();
        self.coverage.add("loops: a station cut out of the ring", cuts);
        self.coverage.add("loops: a station joined to the ring", returns);
        self.check_what_users_have()
    }

    fn play_until_onset(&mut self) -> Result<(), Failure> {
        ensure(self.party.wait(ms(5000), Party::is_whole), "the room never formed")?;
        let (Scenario { limit, onset_round, onset, .. }, give_up_at) =
            (self.scenario, self.party.net.now() + TIME_TO_FINISH);
        let has_begun =
            |party: &Party| party.view(HOST).round.is_some_and(|round| round.number >= onset_round);
        while !has_begun(&self.party) {
            ensure(self.party.net.now() < give_up_at, "a healthy room never began its round")?;
            self.act_as_the_host();
            self.party.net.run_for(ms(100));
        }
        let round_length = ms(3000) + limit;
        let lead = match onset {
            Onset::MidRound => ms(100) + self.dice.up_to(round_length),
            Onset::BeforeTheEnd => round_length - self.dice.up_to(ms(1000)),
            Onset::AtTheResult => round_length - ms(200),
        };
        let run_up = lead.min(ms(300));
        self.party.net.run_for(lead - run_up);
        self.party.net.timer_grain = self.scenario.timer_grain;
        self.party.net.run_for(run_up);
        if onset == Onset::AtTheResult {
            let is_finishing = |party: &Party| {
                let stage = party.view(HOST).round.map(|round| round.stage);
                matches!(stage, Some(Stage::Finishing | Stage::Lobby))
            };
            ensure(self.party.wait(TIME_TO_FINISH, is_finishing), "a round never ended")?;
            self.party.net.run_for(self.dice.up_to(ms(150)));
        }
        Ok(())
    }

    fn make_trouble(&mut self) -> Result<(), Failure> {
        let began = self.party.net.now();
        let must_end = began + LONGEST_TROUBLE;
        let deeds = 1 + self.dice.below(6);
        let lasting = self.dice.below(deeds);
        for deed in 0..deeds {
            let most = if deed == lasting {
                self.scenario.longest_fault
            } else {
                [ms(20), ms(300), ms(1200)][self.dice.below(3)]
            };
            let span = self.dice.up_to(most).min(must_end.saturating_sub(self.party.net.now()));
            let next_deed_at = self.party.net.now() + span;
            self.misbehave(span, must_end.saturating_sub(self.party.net.now()))?;
            self.party.net.run_for(next_deed_at.saturating_sub(self.party.net.now()));
            self.check_balls()?;
        }
        self.party.net.faults = self.scenario.network;
        self.party.net.heal_paths();
        self.tell("all is healed".into());
        self.coverage.note_trouble(self.party.net.now() - began);
        self.party.net.run_for(self.all_awake_at.saturating_sub(self.party.net.now()));
        Ok(())
    }

    fn play_to_the_end(&mut self) -> Result<(), Failure> {
        let healed_at = self.party.net.now();
        let give_up_at = healed_at + TIME_TO_FINISH;
        while !self.is_finished() {
            if self.party.net.now() > healed_at + RECOVERY {
                self.party.net.timer_grain = QUICK_GRAIN;
            }
            ensure(self.party.net.now() < give_up_at, self.why_unfinished())?;
            self.act_as_the_host();
            self.party.net.run_for(LOOK_INTERVAL);
        }
        Ok(())
    }

    /// What the person at the admin's machine does: ends their pause, and starts the rounds of an
    /// open-ended room.
    fn act_as_the_host(&mut self) {
        self.party.end_orphaned_bots();
        let Some(admin) = self.party.admin() else { return };
        let view = self.party.view(admin);
        let would_resume = admin == HOST || self.paused_by.contains(&admin);
        let command = match &view.round {
            _ if view.is_on_hold && would_resume => HostCommand::Resume,
            Some(round) if round.stage == Stage::Paused && would_resume => HostCommand::Resume,
            Some(round) if round.result.is_none() || round.number >= self.scenario.rounds => return,
            _ if self.scenario.closes_itself || view.is_starting || !self.party.is_whole() => {
                return;
            }
            _ => HostCommand::Start,
        };
        self.party.command(admin, PeerCommand::Host(command));
    }

    /// The room has closed, or else has been whole and idle for long enough to have no more to say.
    fn is_finished(&mut self) -> bool {
        // A page that has missed the room's close can only wait, until its user puts it away.
        let is_a_page = |guest: &VirtualStation| self.party.browsers.contains(&guest.number);
        if self.party.open_guests().all(|(_, guest)| is_a_page(guest)) {
            return true;
        }
        if !self.is_at_rest() {
            return false;
        }
        self.party.net.run_for(ms(3300));
        self.tap.forget_epochs();
        let laps = |party: &Party| {
            Vec::from_iter(party.open_guests().map(|(_, guest)| guest.peer.ring().laps()))
        };
        let before = laps(&self.party);
        self.party.net.run_for(ms(1000));
        let all_get_vectors = before.len() == 1
            || before.iter().zip(laps(&self.party)).all(|(&before, now)| now > before);
        self.is_at_rest() && self.tap.epochs() <= 1 && all_get_vectors
    }

    fn is_at_rest(&self) -> bool {
        let has_players = self.party.open_guests().any(|(_, guest)| guest.number != 0);
        let is_alone = self.party.open_guests().count() == 1;
        let is_done = |(id, guest): (NodeId, &VirtualStation)| {
            let is_over = self.party.view(id).round.is_some_and(|round| {
                round.result.is_some()
                    && (round.number >= self.scenario.rounds || !has_players || is_alone)
            });
            is_over && guest.peer.ring().is_mail_delivered()
        };
        (!self.scenario.closes_itself || !has_players)
            && (is_alone || self.party.is_whole())
            && self.party.open_guests().all(is_done)
    }

    fn why_unfinished(&self) -> &'static str {
        let mut open = self.party.open_guests();
        if open.any(|(id, _)| self.party.view(id).running_round().is_some()) {
            "a round never ended"
        } else if self.party.is_whole() {
            "the series never came to its end"
        } else {
            "the room never became one again"
        }
    }

    fn tell(&mut self, deed: String) {
        self.story.push(format!("{:?}: {deed}", self.party.net.now()));
    }

    fn describe(&self, id: NodeId) -> String {
        let (view, guest) = (self.party.view(id), self.party.net.node(id));
        let ring = guest.peer.ring().roster().linked();
        let order: Vec<_> = ring.map(|member| member.name.as_str()).collect();
        let round = view.round.map(|round| (round.number, round.stage, round.clock));
        let told = guest.news.iter().filter_map(|news| match news {
            News::MatchEnded(result) => Some(checks::summary(result)),
            _ => None,
        });
        format!(
            "P{} at {id:?} ends {:?}, admin: {}, ring: {order:?}, round: {round:?}, told: {:?}",
            guest.number,
            view.status,
            view.is_admin,
            Vec::from_iter(told)
        )
    }
}
