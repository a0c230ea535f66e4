use std::collections::BTreeMap;

use ring::{Identity, Name};

use crate::bot_label::format_label;
use crate::{Colour, RoundResult};

/// Of a series.
pub(crate) type Points = BTreeMap<Identity, u32>;

/// Everyone who has played in a series, best first. Give it the rounds in order, with [`add`](Self::add).
#[derive(Clone, Debug, Default, PartialEq)]
pub struct SeriesTable {
    rows: Vec<SeriesRow>,
    /// From rounds that it is not given.
    carried: Points,
}

#[derive(Clone, Debug, PartialEq)]
pub struct SeriesRow {
    pub identity: Identity,
    pub name: Name,
    /// In any of its rounds.
    pub is_bot: bool,
    pub colour: Colour,
    /// From one. Ties share a place.
    pub place: u8,
    pub points: u32,
    /// Before the last round. None for one who had not played.
    pub earlier_place: Option<u8>,
}

impl SeriesTable {
    pub fn of<'a>(rounds: impl IntoIterator<Item = &'a RoundResult>) -> Self {
        Self::carrying(Points::new(), rounds)
    }

    pub(crate) fn carrying<'a>(
        carried: Points,
        rounds: impl IntoIterator<Item = &'a RoundResult>,
    ) -> Self {
        let mut table = Self { rows: Vec::new(), carried };
        for round in rounds {
            table.add(round);
        }
        table
    }

    pub fn add(&mut self, round: &RoundResult) {
        let mut rows: BTreeMap<_, _> = self
            .rows
            .drain(..)
            .map(|row| (row.identity, SeriesRow { earlier_place: Some(row.place), ..row }))
            .collect();
        for standing in &round.standings {
            let identity = standing.identity;
            let row = rows.entry(identity).or_insert_with(|| SeriesRow {
                identity,
                name: standing.name.clone(),
                colour: standing.colour,
                is_bot: false,
                place: 0,
                points: self.carried.get(&identity).copied().unwrap_or(0),
                earlier_place: None,
            });
            row.name.clone_from(&standing.name);
            row.is_bot |= standing.is_bot;
            if standing.team.is_none() {
                row.colour = standing.colour;
            }
            row.points = row.points.saturating_add(standing.points.into());
        }
        self.rows = rows.into_values().collect();
        self.rows.sort_by(|a, b| b.points.cmp(&a.points).then_with(|| a.name.cmp(&b.name)));
        for index in 0..self.rows.len() {
            let ahead = self.rows.partition_point(|other| other.points > self.rows[index].points);
            self.rows[index].place = (ahead + 1).try_into().unwrap_or(u8::MAX);
        }
    }

    pub fn rows(&self) -> &[SeriesRow] {
        &self.rows
    }

    pub fn row(&self, player: Identity) -> Option<&SeriesRow> {
        self.rows.iter().find(|row| row.identity == player)
    }

    pub fn points(&self, player: Identity) -> u32 {
        let carried = || self.carried.get(&player).copied().unwrap_or(0);
        self.row(player).map_or_else(carried, |row| row.points)
    }

    pub(crate) fn into_points(self) -> Points {
        let mut points = self.carried;
        points.extend(self.rows.iter().map(|row| (row.identity, row.points)));
        points
    }
}

impl SeriesRow {
    pub fn format_label(&self) -> String {
        format_label(&self.name, self.is_bot)
    }

    /// The places gained in the last round; less than none for places lost.
    pub fn rise(&self) -> i16 {
        self.earlier_place.map_or(0, |earlier| i16::from(earlier) - i16::from(self.place))
    }
}
