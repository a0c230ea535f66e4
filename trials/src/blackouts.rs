//! A Versus match in which links go dark for 50 to 300 ms every second or two.

use arcade::DeedNews;
use std::time::Duration;

use arcade::{Mode, News, RoomSettings, StartRule};
use board::Skill;
use board::formats::BuiltIn;
use netsim::{Dice, NodeId, Radio};

use crate::{HOST, Party, ms};

const TIME_LIMIT: Duration = ms(40_000);
const STEP: Duration = ms(10);

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum DarkLinks {
    OnePlayers,
    AllPlayers,
    Hosts,
    All,
    AllOnWifi,
}

impl DarkLinks {
    pub const ALL: [Self; 5] =
        [Self::OnePlayers, Self::AllPlayers, Self::Hosts, Self::All, Self::AllOnWifi];

    pub fn name(self) -> &'static str {
        match self {
            Self::OnePlayers => "one player's",
            Self::AllPlayers => "every player's",
            Self::Hosts => "the host's",
            Self::All => "all",
            Self::AllOnWifi => "all, in the Wi-Fi cell",
        }
    }

    fn includes(self, id: NodeId) -> bool {
        match self {
            Self::OnePlayers => id == NodeId(2),
            Self::AllPlayers => id != HOST,
            Self::Hosts => id == HOST,
            Self::All | Self::AllOnWifi => true,
        }
    }
}

#[derive(Debug, Default)]
pub struct DarkMatch {
    /// How often the room stopped being whole, in anyone's view.
    pub absences: usize,
    pub attacks_sent: usize,
    pub attacks_received_once: usize,
    /// From the end of play until the last station had the final result.
    pub result_delay: Duration,
    /// All that the host's dashboard said.
    pub verdicts: Vec<String>,
}

pub fn play(seed: u64, players: usize, links: DarkLinks) -> DarkMatch {
    let mut party = open(seed, players, links);
    let mut dice = Dice::new(seed);
    let mut next_blackouts: Vec<_> =
        party.net.ids().map(|_| party.net.now() + dice.up_to(ms(2000))).collect();
    let (mut outcome, mut was_whole, mut ended_at) = (DarkMatch::default(), true, None);

    let give_up_at = party.net.now() + TIME_LIMIT * 3;
    while !is_over(&party) && party.net.now() < give_up_at {
        for (id, due) in party.net.ids().zip(&mut next_blackouts) {
            if links.includes(id) && *due <= party.net.now() {
                party.net.black_out(id, ms(50) + dice.up_to(ms(250)));
                *due += ms(1000) + dice.up_to(ms(1000));
            }
        }
        party.net.run_for(STEP);

        outcome.absences += usize::from(was_whole && !party.is_whole());
        was_whole = party.is_whole();
        let verdict = party.net.node(HOST).peer.ring().survey(party.now()).verdict.text;
        if !outcome.verdicts.contains(&verdict) {
            outcome.verdicts.push(verdict);
        }
        let round = party.view(HOST).round;
        if round
            .is_some_and(|round| round.stage == arcade::Stage::Finishing || round.result.is_some())
        {
            ended_at.get_or_insert(party.net.now());
        }
    }
    outcome.result_delay = party.net.now() - ended_at.unwrap_or_default();
    party.net.run_for(ms(1000));
    (outcome.attacks_sent, outcome.attacks_received_once) = count_attacks(&party);
    outcome
}

fn open(seed: u64, players: usize, links: DarkLinks) -> Party {
    let settings = RoomSettings {
        playlist: vec![Mode::Versus],
        start: StartRule::At(players as u8),
        time_limit: Some(TIME_LIMIT),
        ..RoomSettings::new("", seed)
    };
    let mut party = Party::open(settings, BuiltIn::PARTY.pack().into());
    if links == DarkLinks::AllOnWifi {
        party.net.put_on_wifi(HOST, Radio::default());
        party.guests_radio = Some(Radio::default());
    }
    for number in 1..=players {
        party.join_bot(number, Skill::Expert);
    }
    party.wait(ms(10_000), |party| party.is_whole() && party.view(HOST).running_round().is_some());
    party
}

fn is_over(party: &Party) -> bool {
    party.open_guests().all(|(_, guest)| guest.results().any(|result| !result.is_provisional))
}

fn count_attacks(party: &Party) -> (usize, usize) {
    let (mut sent, mut received) = (Vec::new(), Vec::new());
    for news in party.open_guests().flat_map(|(_, guest)| &guest.news) {
        match news {
            News::DeedSent(DeedNews { from, to, id, .. }) => sent.push((from, to, id)),
            News::DeedReceived(DeedNews { from, to, id, .. }) => received.push((from, to, id)),
            _ => {}
        }
    }
    let arrived_once = |attack: &&_| received.iter().filter(|other| other == attack).count() == 1;
    (sent.len(), sent.iter().filter(arrived_once).count())
}
