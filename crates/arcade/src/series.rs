//! A series' points. They are worked out from the results, so that they follow when one is replaced.

use crate::results::{RESULTS_KEPT, ResultLog};
use crate::room::Room;
use crate::team_roster::TeamRoster;
use crate::{Award, Mode, RoundResult, SeriesTable, awards};

/// The points of this many rounds are read from the log, which holds a few more. Those of a
/// series' earlier rounds are carried in the room.
const ROUNDS_COUNTED: u32 = RESULTS_KEPT as u32 - 10;

/// How a series stands after one of its rounds.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct SeriesSummary {
    pub table: SeriesTable,
    /// None before its last round.
    pub awards: Vec<Award>,
}

impl Room {
    /// The number of the last round that has ended; zero before the first.
    pub fn last_ended(&self) -> u32 {
        let own = match &self.round {
            Some(round) if round.is_over() => round.number,
            Some(round) => round.number.saturating_sub(1),
            None => 0,
        };
        own.max(self.last_settled)
    }

    /// The number of the first round of the present series.
    pub fn series(&self) -> u32 {
        self.round.as_ref().map_or(1, |round| round.series)
    }

    pub fn rounds_played(&self) -> u16 {
        let played = self.last_ended().saturating_add(1).saturating_sub(self.series());
        played.try_into().unwrap_or(u16::MAX)
    }

    pub fn is_series_over(&self) -> bool {
        self.rounds_played() >= self.settings.rounds
    }

    /// Of the present series, as far as it has got.
    pub fn summary(&self, log: &ResultLog) -> SeriesSummary {
        self.summary_of(log, self.series(), self.last_ended())
    }

    /// Of the series that began with round `series`, up to round `last`.
    pub fn summary_of(&self, log: &ResultLog, series: u32, last: u32) -> SeriesSummary {
        let (mut first, mut carried) = (series, Default::default());
        if series == self.series() {
            first = series.max(first_counted(self.round.as_ref().map_or(0, |round| round.number)));
            carried = self.carried_points.clone();
        }
        let rounds: Vec<_> = within(log, first..last.saturating_add(1)).collect();
        let table = SeriesTable::carrying(carried, rounds.iter().copied());
        let awards = if self.ends_series(series, last) {
            awards::of_series(&rounds, &table)
        } else {
            Vec::new()
        };
        SeriesSummary { table, awards }
    }

    /// Whether round `number` is the last of the series that began with round `series`.
    pub fn ends_series(&self, series: u32, number: u32) -> bool {
        number.saturating_add(1).saturating_sub(series) >= self.settings.rounds.into()
    }

    /// Of the round that is being played, or else the next.
    pub fn mode(&self) -> Mode {
        match self.running_round() {
            Some(round) => round.mode,
            None if self.is_series_over() => self.settings.mode_after(0),
            None => self.settings.mode_after(self.rounds_played()),
        }
    }

    /// Gets the points and the teams ready for round `number`, and returns the series that it belongs to.
    pub fn turn_to_round(&mut self, number: u32, log: &ResultLog) -> u32 {
        if self.is_series_over() {
            self.carried_points.clear();
            self.teams = TeamRoster::default();
            return number;
        }
        let before = self.round.as_ref().map_or(0, |round| round.number);
        let series = self.series();
        let passing = series.max(first_counted(before))..first_counted(number);
        let carried = std::mem::take(&mut self.carried_points);
        self.carried_points = SeriesTable::carrying(carried, within(log, passing)).into_points();
        series
    }
}

fn first_counted(newest: u32) -> u32 {
    newest.saturating_sub(ROUNDS_COUNTED)
}

fn within(log: &ResultLog, rounds: std::ops::Range<u32>) -> impl Iterator<Item = &RoundResult> {
    log.iter().filter(move |result| rounds.contains(&result.number))
}
