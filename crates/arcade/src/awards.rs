//! Awards for a whole series. Each player gets the one in whose figure they stand highest.

use std::collections::{BTreeMap, BTreeSet};

use plain::{grouped, ordinal};
use ring::{Identity, Name};

use crate::bot_label::format_label;
use crate::{Colour, RoundResult, SeriesTable, Standing};

#[derive(Clone, Debug, PartialEq)]
pub struct Award {
    pub identity: Identity,
    pub name: Name,
    pub is_bot: bool,
    pub colour: Colour,
    pub title: &'static str,
    /// The figure, and how it ranks in the room.
    pub reason: String,
}

impl Award {
    pub fn format_label(&self) -> String {
        format_label(&self.name, self.is_bot)
    }
}

struct AwardKind {
    title: &'static str,
    /// What one of its figure is, and several.
    nouns: [&'static str; 2],
    figure: fn(&Standing) -> u32,
    /// How the figures of two rounds make one.
    combine: fn(u32, u32) -> u32,
}

const fn total(
    title: &'static str,
    nouns: [&'static str; 2],
    figure: fn(&Standing) -> u32,
) -> AwardKind {
    AwardKind { title, nouns, figure, combine: u32::saturating_add }
}

const KINDS: [AwardKind; 10] = [
    total("Heavyweight", ["knock-out", "knock-outs"], |one| one.knockouts.into()),
    total("Wrecking ball", ["brick", "bricks"], |one| one.feats.bricks.into()),
    total("Hot hands", ["token passed", "tokens passed"], |one| one.feats.tokens_passed.into()),
    total("Poltergeist", ["deed as a ghost", "deeds as a ghost"], |one| {
        one.feats.ghost_deeds.into()
    }),
    total("Daredevil", ["close call", "close calls"], |one| one.feats.close_calls.into()),
    AwardKind {
        title: "Chain reaction",
        nouns: ["brick in one flight", "bricks in one flight"],
        figure: |one| one.feats.best_combo.into(),
        combine: u32::max,
    },
    total("Bombardier", ["row sent", "rows sent"], |one| one.feats.rows_sent.into()),
    total("Collector", ["bonus caught", "bonuses caught"], |one| one.feats.bonuses.into()),
    total("Safe hands", ["return", "returns"], |one| one.feats.returns.into()),
    total("High roller", ["scored", "scored"], |one| one.score),
];

/// The highest ranked first. One who did nothing at all gets none.
pub(crate) fn of_series(rounds: &[&RoundResult], table: &SeriesTable) -> Vec<Award> {
    let mut claims = Vec::new();
    for (index, kind) in KINDS.iter().enumerate() {
        let figures = kind.figures(rounds);
        for (&player, &figure) in figures.iter().filter(|&(_, &figure)| figure > 0) {
            let rank = 1 + figures.values().filter(|&&other| other > figure).count();
            claims.push((rank, index, player, figure));
        }
    }
    claims.sort();

    let (mut awards, mut rewarded) = (Vec::new(), BTreeSet::new());
    for (rank, index, player, figure) in claims {
        if let Some(row) = table.row(player)
            && rewarded.insert(player)
        {
            let kind = &KINDS[index];
            awards.push(Award {
                identity: player,
                name: row.name.clone(),
                is_bot: row.is_bot,
                colour: row.colour,
                title: kind.title,
                reason: kind.reason(figure, rank),
            });
        }
    }
    awards
}

impl AwardKind {
    fn figures(&self, rounds: &[&RoundResult]) -> BTreeMap<Identity, u32> {
        let mut figures = BTreeMap::new();
        for standing in rounds.iter().flat_map(|round| &round.standings) {
            let figure = figures.entry(standing.identity).or_default();
            *figure = (self.combine)(*figure, (self.figure)(standing));
        }
        figures
    }

    fn reason(&self, figure: u32, rank: usize) -> String {
        let rank =
            if rank == 1 { "the".into() } else { ordinal(rank.try_into().unwrap_or(u8::MAX)) };
        format!("{} {}, {rank} most", grouped(figure), self.nouns[usize::from(figure != 1)])
    }
}
