//! Matches of two Novices against a third who tries to gain by not playing.

use std::sync::Arc;
use std::time::Duration;

use arcade::{HostCommand, Mode, PeerCommand, RoomSettings, RoundResult};
use board::tuning::PADDLE_TOP;
use board::{Difficulty, Skill, Table};
use netsim::{Dice, NodeId};
use ring::Role;

use crate::tournament::party_pack;
use crate::{HOST, Party, ms};

pub const SEATS: usize = 3;
const LOOK_INTERVAL: Duration = ms(50);

/// Apart from the idle one, each plays as a Novice while it plays.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Shirker {
    Idle,
    /// Is killed within the first minute.
    Dying,
    /// Every 2 to 20 s, and stays away for up to 5 s.
    Restarting,
    /// At once, whenever it has missed a ball that has yet to fall out.
    RestartingToSaveABall,
    /// Is suspended for up to 25 s, every 2 to 20 s.
    Sleeping,
    /// Plays on with the network off for up to 8 s, again after up to 2 s.
    OfflineBriefly,
    /// Plays on in a browser with the network off for up to 90 s, again after up to 2 s.
    OfflineForLong,
}

impl Shirker {
    pub const ALL: [Self; 7] = [
        Self::Idle,
        Self::Dying,
        Self::Restarting,
        Self::RestartingToSaveABall,
        Self::Sleeping,
        Self::OfflineBriefly,
        Self::OfflineForLong,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Self::Idle => "Idle",
            Self::Dying => "Dying",
            Self::Restarting => "Restarting",
            Self::RestartingToSaveABall => "Restarting to save a ball",
            Self::Sleeping => "Sleeping",
            Self::OfflineBriefly => "Offline for up to 8 s at a time",
            Self::OfflineForLong => "Offline for up to 90 s at a time",
        }
    }
}

/// The series points that one match gave.
pub struct Earnings {
    pub shirker: f64,
    /// The mean of the two.
    pub novices: f64,
}

impl Earnings {
    pub fn lead(&self) -> f64 {
        self.shirker - self.novices
    }
}

fn open_room(seed: u64, mode: Mode, teams: u8) -> Party {
    let settings = RoomSettings { playlist: vec![mode], teams, ..RoomSettings::new("", seed) };
    let mut party = Party::open(settings, Arc::new(party_pack(seed)));
    party.net.timer_grain = ms(50);
    party
}

/// One match at the mode's own time limit. Each [`SEATS`] seeds in a row play the same room with
/// the shirker in another seat, so that a seat's luck cancels out.
pub fn play(seed: u64, mode: Mode, shirker: Shirker) -> Earnings {
    let mut party = open_room(seed / SEATS as u64, mode, 0);
    let seat = 1 + seed as usize % SEATS;
    if shirker == Shirker::OfflineForLong {
        party.browsers = vec![seat];
    }
    for number in 1..=SEATS {
        if number == seat && shirker == Shirker::Idle {
            party.join(number, Role::Player, Table::default());
        } else {
            party.join_bot(number, Skill::Novice);
        }
        party.net.run_for(ms(300));
    }
    party.order(HostCommand::Start);
    party.net.run_for(ms(3500));

    let result = shirk(&mut party, &mut Dice::new(seed), shirker, seat);
    let mut earnings = Earnings { shirker: 0.0, novices: 0.0 };
    for standing in &result.standings {
        if standing.identity == Party::identity(seat) {
            earnings.shirker = standing.points.into();
        } else {
            earnings.novices += f64::from(standing.points) / (SEATS - 1) as f64;
        }
    }
    earnings
}

/// Three Novices and a Beginner, in two teams or in Co-op's one. The Beginner quits at a random
/// time. Returns its teammate's points as `shirker`, and as `novices` that player's points in the same
/// match where the Beginner stays. `None` if the mode has no teams.
pub fn play_team_quit(seed: u64, mode: Mode) -> Option<Earnings> {
    const TEAMMATE: usize = 1;
    const QUITTER: usize = 3;
    let rules = mode.rules();
    let has_goal = rules.goal_per_player(rules.time_limit(), Difficulty::Normal).is_some();
    if rules.team_ranking().is_none() && !has_goal {
        return None;
    }
    let quit_at = Dice::new(seed).up_to(rules.time_limit());
    let [shirker, novices] = [true, false].map(|does_quit| {
        let mut party = open_room(seed, mode, 2);
        for number in 1..=4 {
            party.join_bot(number, if number == QUITTER { Skill::Beginner } else { Skill::Novice });
            party.net.run_for(ms(300));
        }
        party.order(HostCommand::Start);
        let has_result = |party: &Party| party.net.node(HOST).results().next().is_some();
        if !party.wait(ms(3500) + quit_at, has_result) && does_quit {
            party.command(NodeId(QUITTER), PeerCommand::Leave);
        }
        party.wait(rules.time_limit() * 2, has_result);
        f64::from(party.view(HOST).series.table.points(Party::identity(TEAMMATE)))
    });
    Some(Earnings { shirker, novices })
}

fn shirk(party: &mut Party, dice: &mut Dice, shirker: Shirker, seat: usize) -> RoundResult {
    let mut process = NodeId(seat);
    let first_wait = if shirker == Shirker::Dying { ms(60_000) } else { ms(18_000) };
    let mut next_deed_at = party.net.now() + ms(2000) + dice.up_to(first_wait);
    loop {
        if let Some(result) = party.net.node(HOST).results().next() {
            return result.clone();
        }
        party.net.run_for(LOOK_INTERVAL);
        let is_due = party.net.now() >= next_deed_at;
        match shirker {
            Shirker::Dying if is_due => party.net.kill(process),
            Shirker::Restarting if is_due => {
                party.net.kill(process);
                party.net.run_for(dice.up_to(ms(5000)));
                process = party.join_bot(seat, Skill::Novice);
            }
            Shirker::RestartingToSaveABall if has_missed(party, process) => {
                party.net.kill(process);
                process = party.join_bot(seat, Skill::Novice);
            }
            Shirker::Sleeping if is_due => {
                let span = dice.up_to(ms(25_000));
                party.net.stall(process, span);
                party.net.run_for(span);
            }
            Shirker::OfflineBriefly | Shirker::OfflineForLong if is_due => {
                let max_span =
                    if shirker == Shirker::OfflineBriefly { ms(8000) } else { ms(90_000) };
                let span = dice.up_to(max_span);
                party.net.black_out(process, span);
                party.net.run_for(span);
                next_deed_at = party.net.now() + dice.up_to(ms(2000));
                continue;
            }
            _ => continue,
        }
        next_deed_at = party.net.now() + ms(2000) + dice.up_to(ms(18_000));
    }
}

fn has_missed(party: &Party, process: NodeId) -> bool {
    let Some(world) = party.net.node(process).table.world() else { return false };
    matches!(world.balls[..], [only] if only.flight.position.y > PADDLE_TOP + 10.0)
}
