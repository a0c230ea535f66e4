//! Rounds and series among bots, to tune and to check the rules.

use std::sync::LazyLock;
use std::time::Duration;

use arcade::{CompressedPack, Mode, Progress, Rehearsal, RoomSettings, RoundResult};
use board::formats::BuiltIn;
use board::{Pack, Skill, Table};
use netsim::Dice;

use crate::ms;

static PACK: LazyLock<Pack> = LazyLock::new(|| BuiltIn::PARTY.pack());
const LOOK_INTERVAL: Duration = ms(3000);

/// One round. Its lists are by seat.
pub struct Bout {
    pub result: RoundResult,
    pub places: Vec<u8>,
    pub length: Duration,
    /// When each went out, if it did.
    pub out_at: Vec<Option<Duration>>,
    pub sudden_death_at: Option<Duration>,
    /// The least share of the round for which any player's board was [live](Rehearsal::is_live).
    pub least_live_share: f64,
}

/// The built-in pack, beginning at a level that goes round with the seed.
pub(crate) fn party_pack(seed: u64) -> Pack {
    let mut pack = PACK.clone();
    pack.levels.rotate_left(seed as usize % PACK.levels.len());
    pack
}

/// Every skill as often as any other, in an order that the seed picks.
pub fn mixed_skills(seed: u64, players: usize) -> Vec<Skill> {
    let (mut dice, all) = (Dice::new(seed), Skill::ALL.into_iter().cycle());
    let mut hat: Vec<_> = all.take(players.next_multiple_of(Skill::ALL.len())).collect();
    (0..players).map(|_| hat.swap_remove(dice.below(hat.len()))).collect()
}

fn seat(settings: RoomSettings, skills: &[Skill]) -> Rehearsal {
    let (pack, mut dice) =
        (CompressedPack::of(&party_pack(settings.seed), 0), Dice::new(!settings.seed));
    let tables =
        skills.iter().map(|&skill| Table::for_bot(skill, dice.below(1 << 30) as u64).unrecorded());
    Rehearsal::new(settings, pack, tables.collect())
}

pub fn play(seed: u64, mode: Mode, skills: &[Skill]) -> Bout {
    play_round(
        &mut seat(RoomSettings { playlist: vec![mode], ..RoomSettings::new("", seed) }, skills),
        skills.len(),
    )
}

pub fn play_evening(seed: u64, skills: &[Skill]) -> Vec<RoundResult> {
    let settings = RoomSettings::new("", seed).mixed();
    let (rounds, mut rehearsal) = (settings.rounds, seat(settings, skills));
    (0..rounds).map(|_| play_round(&mut rehearsal, skills.len()).result).collect()
}

fn play_round(rehearsal: &mut Rehearsal, players: usize) -> Bout {
    let rules = rehearsal.begin_round().expect("the built-in pack has levels");
    let (mut looks, mut live) = (0, vec![0; players]);
    let result = loop {
        if rehearsal.clock() >= LOOK_INTERVAL * looks {
            looks += 1;
            for (seat, live) in live.iter_mut().enumerate() {
                *live += u32::from(rehearsal.is_live(seat));
            }
        }
        if let Some(result) = rehearsal.step() {
            break result;
        }
    };
    let mut by_seat: Vec<_> = result.standings.iter().collect();
    by_seat.sort_by_key(|standing| standing.identity);
    let out_at = |progress| match progress {
        Progress::Out { at_millis, .. } => Some(ms(at_millis.into())),
        _ => None,
    };
    Bout {
        places: by_seat.iter().map(|standing| standing.place).collect(),
        length: rehearsal.clock(),
        out_at: by_seat.iter().map(|standing| out_at(standing.progress)).collect(),
        sudden_death_at: rules
            .attacks
            .and_then(|attacks| attacks.sudden_death.begins)
            .map(|tick| tick.since_start()),
        least_live_share: f64::from(live.into_iter().min().unwrap_or(0)) / f64::from(looks),
        result,
    }
}
