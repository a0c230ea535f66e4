//! What passing seeds have been through, to show that the simulation is not idle.

use std::collections::BTreeMap;
use std::time::Duration;

use super::scenario::{Onset, Scenario};

/// Counts, by what they count.
#[derive(Clone, Debug, Default)]
pub struct Coverage(BTreeMap<&'static str, u64>);

impl Coverage {
    pub(super) fn of(scenario: &Scenario) -> Self {
        let mut coverage = Self::default();
        coverage.note(match scenario.players() {
            1 => "rooms: 1 player",
            2..=4 => "rooms: 2 to 4 players",
            5..=16 => "rooms: 5 to 16 players",
            17..=63 => "rooms: 17 to 63 players",
            _ => "rooms: 64 players",
        });
        coverage.note(match scenario.limit.as_secs() {
            ..=2 => "rooms: rounds of 2 s",
            3..=6 => "rooms: rounds of 6 s",
            _ => "rooms: rounds of 45 s",
        });
        if scenario.rounds > 1 {
            coverage.note("rooms: a series of 2 or 3 rounds");
        }
        if scenario.is_mixed {
            coverage.note("rooms: a mix that runs by itself");
        }
        if scenario.teams > 0 {
            coverage.note("rooms: with teams");
        }
        if scenario.browsers > 0 {
            coverage.note("rooms: with browsers");
        }
        if scenario.is_one_ring {
            coverage.note("rooms: kept as one ring");
        }
        if scenario.radio.is_some() {
            coverage.note("rooms: in a Wi-Fi cell");
        }
        if scenario.bots > 0 {
            coverage.note("rooms: with hosted bots");
        }
        let is_at_the_close = scenario.closes_itself && scenario.onset_round == scenario.rounds;
        coverage.note(match scenario.onset {
            Onset::MidRound => "trouble: begins in mid-round",
            _ if is_at_the_close => "trouble: begins as the room is about to close",
            _ => "trouble: begins at a round's end",
        });
        coverage
    }

    pub(super) fn note(&mut self, what: &'static str) {
        self.add(what, 1);
    }

    pub(super) fn add(&mut self, what: &'static str, count: u64) {
        *self.0.entry(what).or_default() += count;
    }

    pub(super) fn note_trouble(&mut self, span: Duration) {
        self.note(match span.as_secs() {
            ..5 => "trouble: lasts under 5 s",
            5..30 => "trouble: lasts 5 to 30 s",
            30..60 => "trouble: lasts 30 to 60 s",
            _ => "trouble: lasts 60 to 120 s",
        });
    }

    pub fn count(&self, what: &str) -> u64 {
        self.0.get(what).copied().unwrap_or(0)
    }

    pub fn counts(&self) -> impl Iterator<Item = (&'static str, u64)> {
        self.0.iter().map(|(&what, &count)| (what, count))
    }

    pub fn merged(mut self, other: Self) -> Self {
        for (what, count) in other.counts() {
            self.add(what, count);
        }
        self
    }
}
