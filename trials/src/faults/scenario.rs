//! The room that a seed draws, and when and for how long its trouble lasts.

use std::ops::RangeInclusive;
use std::sync::{Arc, LazyLock};
use std::time::Duration;

use arcade::{Mode, RoomSettings, StartRule};
use board::{Brick, Grid, Level, Pack};
use netsim::{Dice, Fades, Faults, Radio};

use super::{FaultSet, LONGEST_TROUBLE};
use crate::ms;

/// Bombs just above the paddle, so that attacks fly from the first second, and armour above them,
/// so that a long round lasts.
static PACK: LazyLock<Arc<Pack>> = LazyLock::new(|| {
    let bricks = Grid::from_fn(|spot| match spot.row() {
        16.. => Some(Brick::Bomb),
        3 => Some(Brick::Armour3),
        _ => None,
    });
    Pack { levels: vec![Level { bricks, ..Level::default() }], ..Pack::default() }.into()
});

/// Timers this coarse make twenty laps a second, which simulate ten times as fast as 280.
pub(super) const QUICK_GRAIN: Duration = ms(50);

pub(super) fn pack() -> Arc<Pack> {
    PACK.clone()
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Onset {
    /// Anywhere in the countdown or the game.
    MidRound,
    /// In the round's last second.
    BeforeTheEnd,
    /// While the result is agreed and, after a last round, the room closes.
    AtTheResult,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Scenario {
    pub fault_set: FaultSet,
    /// Of the first round.
    pub mode: Mode,
    /// The other modes follow, and the rounds start by themselves.
    pub is_mixed: bool,
    pub teams: u8,
    /// Players on machines of their own, numbered from 1.
    pub guests: usize,
    /// Players in the host's process, numbered after the guests.
    pub bots: usize,
    /// How many of the guests, the last ones, are in browsers.
    pub browsers: usize,
    pub rounds: u32,
    pub limit: Duration,
    /// As with `--rounds`. Otherwise the host starts each round, and the room stays open.
    pub closes_itself: bool,
    pub is_one_ring: bool,
    pub network: Faults,
    /// The guests are in a Wi-Fi cell.
    pub radio: Option<Radio>,
    pub timer_grain: Duration,
    pub onset_round: u32,
    pub onset: Onset,
    pub longest_fault: Duration,
}

impl Scenario {
    pub fn draw(dice: &mut Dice, fault_set: FaultSet) -> Self {
        let sizes = [
            (70, 1..=1),
            (600, 2..=4),
            (260, 5..=8),
            (55, 9..=16),
            (10, 17..=32),
            (3, 33..=63),
            (2, 64..=64),
        ];
        let sizes = weighted(dice, &sizes);
        let players = within(dice, sizes);
        let bots = if dice.chance(0.15) { dice.below(players) } else { 0 };
        let rounds = weighted(dice, &[(5, 1), (3, 2), (2, 3)]);
        let limit = weighted(dice, &[(14, ms(2000)), (5, ms(6000)), (1, ms(45_000))]);
        let longest_fault = weighted(dice, &[(5, ms(1200)), (3, ms(25_000)), (2, LONGEST_TROUBLE)]);
        let (precise, coarse) = (Duration::from_micros(1), Duration::from_micros(15_625));
        let (network, timer_grain) = if limit > ms(6000) || players > 16 {
            weighted(dice, &[(1, (Faults::WIRED, QUICK_GRAIN)), (1, (Faults::WIFI, QUICK_GRAIN))])
        } else {
            let networks = [
                (1, (Faults::WIRED, precise)),
                (3, (Faults::WIRED, coarse)),
                (4, (Faults::WIFI, precise)),
            ];
            weighted(dice, &networks)
        };
        // The cell stands in for half of the networks that are only slow.
        let is_in_a_cell = network == Faults::WIFI && dice.chance(0.5);
        let fades = Some(Fades { apart: ms(1000), lasting: ms(20) });
        let radios = [
            (3, Radio::default()),
            (2, Radio { fades, dozes: false }),
            (1, Radio { fades, dozes: true }),
        ];
        let browser_chance = if fault_set == FaultSet::All { 0.5 } else { 0.25 };
        Self {
            fault_set,
            mode: weighted(
                dice,
                &[(2, Mode::Versus), (1, Mode::Race), (1, Mode::Coop), (2, Mode::HotToken)],
            ),
            guests: players - bots,
            bots,
            rounds,
            limit,
            closes_itself: dice.chance(0.6),
            is_one_ring: dice.chance(0.1),
            network: if is_in_a_cell { Faults::WIRED } else { network },
            radio: is_in_a_cell.then(|| weighted(dice, &radios)),
            timer_grain,
            onset_round: 1 + dice.below(rounds as usize) as u32,
            onset: weighted(
                dice,
                &[(2, Onset::MidRound), (1, Onset::BeforeTheEnd), (1, Onset::AtTheResult)],
            ),
            longest_fault,
            browsers: if dice.chance(browser_chance) { 1 + dice.below(players - bots) } else { 0 },
            is_mixed: dice.chance(0.3),
            teams: weighted(dice, &[(6, 0), (2, 2), (1, 4)]),
        }
    }

    pub fn players(&self) -> usize {
        self.guests + self.bots
    }

    pub fn hosted_bots(&self) -> RangeInclusive<usize> {
        self.guests + 1..=self.players()
    }

    pub fn settings(&self, seed: u64) -> RoomSettings {
        let in_turn = Mode::ALL.into_iter().cycle().skip_while(|&mode| mode != self.mode);
        RoomSettings {
            playlist: in_turn.take(if self.is_mixed { Mode::ALL.len() } else { 1 }).collect(),
            runs_by_itself: self.is_mixed,
            teams: self.teams,
            time_limit: Some(self.limit),
            rounds: self.rounds as u16,
            closes_after_series: self.closes_itself,
            start: if self.closes_itself {
                StartRule::At(self.players() as u8)
            } else {
                StartRule::ByHost
            },
            ..RoomSettings::new("", seed)
        }
    }
}

fn within(dice: &mut Dice, range: RangeInclusive<usize>) -> usize {
    *range.start() + dice.below(range.count())
}

/// One of `choices`, each as often as its weight says.
pub(super) fn weighted<T: Clone>(dice: &mut Dice, choices: &[(usize, T)]) -> T {
    let mut draw = dice.below(choices.iter().map(|(weight, _)| weight).sum());
    for (weight, choice) in choices {
        if draw < *weight {
            return choice.clone();
        }
        draw -= weight;
    }
    unreachable!("the draw is below the sum of the weights")
}
