//! The tournament's tables, as Markdown.

use std::time::Duration;

use arcade::{Mode, Rehearsal, SeriesTable};
use board::Skill;
use rayon::prelude::*;

use trials::tournament::{self, Bout, mixed_skills};

pub struct Tournament {
    pub matches: u64,
    pub rooms: Vec<usize>,
    pub modes: Vec<Mode>,
}

impl Tournament {
    fn tables(&self) -> impl Iterator<Item = (usize, Mode)> {
        self.rooms.iter().flat_map(|&players| self.modes.iter().map(move |&mode| (players, mode)))
    }

    fn play(&self, mode: Mode, skills: impl Fn(u64) -> Vec<Skill> + Sync) -> Vec<Bout> {
        (0..self.matches)
            .into_par_iter()
            .map(|seed| tournament::play(seed, mode, &skills(seed)))
            .collect()
    }

    pub fn print_mixed(&self) {
        println!(
            "| Players | Mode | Matches | Length | Least live share | A Beginner is in for | First out | Out before sudden death | Won together |"
        );
        println!("|---|---|---|---|---|---|---|---|---|");
        for (players, mode) in self.tables() {
            let bouts = self.play(mode, |seed| mixed_skills(seed, players));
            let (mut beginners, mut outs, mut early_outs) = (Vec::new(), 0, 0);
            for (bout, seed) in bouts.iter().zip(0..) {
                for (skill, out_at) in mixed_skills(seed, players).into_iter().zip(&bout.out_at) {
                    if skill == Skill::Beginner {
                        beginners.push(out_at.unwrap_or(bout.length));
                    }
                    if let Some((out_at, sudden_death)) = out_at.zip(bout.sudden_death_at) {
                        outs += 1;
                        early_outs += usize::from(out_at < sudden_death);
                    }
                }
            }
            let first_outs =
                bouts.iter().filter_map(|bout| bout.out_at.iter().flatten().min().copied());
            let outcomes: Vec<_> = bouts.iter().filter_map(|bout| bout.result.team_won).collect();
            let cells = [
                median(bouts.iter().map(|bout| bout.length).collect()),
                format!(
                    "{:.0}%",
                    bouts.iter().map(|bout| bout.least_live_share * 100.0).fold(100.0, f64::min)
                ),
                median(beginners),
                median(first_outs.collect()),
                share(early_outs, outs),
                share(outcomes.iter().filter(|&&won| won).count(), outcomes.len()),
            ];
            println!("| {players} | {} | {} | {} |", mode.name(), self.matches, cells.join(" | "));
        }
    }

    /// Pearson's test of the wins by seat.
    pub fn print_equal(&self) {
        println!(
            "| Players | Mode | Matches | Length | Wins of a seat: fewest, most | χ² | Chance stays under, 99 times in 100 |"
        );
        println!("|---|---|---|---|---|---|---|");
        let has_a_winner =
            |mode: Mode| mode.rules().goal_per_player(Duration::ZERO, Default::default()).is_none();
        for (players, mode) in self.tables().filter(|&(_, mode)| has_a_winner(mode)) {
            let bouts = self.play(mode, |_| vec![Skill::Regular; players]);
            let wins: Vec<_> = (0..players)
                .map(|seat| bouts.iter().filter(|bout| bout.places[seat] == 1).count())
                .collect();
            let even = wins.iter().sum::<usize>() as f64 / players as f64;
            let chi_squared: f64 = wins.iter().map(|&won| (won as f64 - even).powi(2) / even).sum();
            let (fewest, most) = (wins.iter().min().unwrap_or(&0), wins.iter().max().unwrap_or(&0));
            let length = median(bouts.iter().map(|bout| bout.length).collect());
            println!(
                "| {players} | {} | {} | {length} | {fewest}, {most} | {chi_squared:.1} | {:.1} |",
                mode.name(),
                self.matches,
                limit_of_chance(players - 1)
            );
        }
    }

    /// Experts and Regulars take every other seat.
    pub fn print_series(&self) {
        println!(
            "| Players | Evenings | Only Experts are champions | Rounds that a Regular wins |\n|---|---|---|---|"
        );
        for &players in &self.rooms {
            let evenings: Vec<_> =
                (0..self.matches).into_par_iter().map(|seed| Duel::play(seed, players)).collect();
            let won = evenings.iter().filter(|evening| evening.are_champions_experts).count();
            let mut upsets = Vec::new();
            for &mode in &self.modes {
                let rounds: Vec<_> = evenings
                    .iter()
                    .flat_map(|evening| &evening.upsets)
                    .filter(|round| round.0 == mode)
                    .collect();
                if !rounds.is_empty() {
                    upsets.push(format!(
                        "{} {}",
                        mode.name(),
                        share(rounds.iter().filter(|round| round.1).count(), rounds.len())
                    ));
                }
            }
            println!(
                "| {players} | {} | {} | {} |",
                self.matches,
                share(won, evenings.len()),
                upsets.join(", ")
            );
        }
    }
}

/// One evening of Experts against Regulars.
struct Duel {
    are_champions_experts: bool,
    /// Of each round that has a winner, whether that is a Regular.
    upsets: Vec<(Mode, bool)>,
}

impl Duel {
    fn play(seed: u64, players: usize) -> Self {
        let skills: Vec<_> = (0..players)
            .map(|seat| [Skill::Expert, Skill::Regular][(seat + seed as usize) % 2])
            .collect();
        let is_expert = |who| {
            (0..players)
                .any(|seat| Rehearsal::identity(seat) == who && skills[seat] == Skill::Expert)
        };
        let results = tournament::play_evening(seed, &skills);
        let contests = results.iter().filter(|result| result.team_won.is_none());
        Self {
            are_champions_experts: SeriesTable::of(&results)
                .rows()
                .iter()
                .all(|row| row.place > 1 || is_expert(row.identity)),
            upsets: contests
                .map(|result| (result.mode, !is_expert(result.standings[0].identity)))
                .collect(),
        }
    }
}

/// Wilson and Hilferty's approximation of χ²'s 99th percentile.
fn limit_of_chance(degrees_of_freedom: usize) -> f64 {
    let variance = 2.0 / (9.0 * degrees_of_freedom as f64);
    degrees_of_freedom as f64 * (1.0 - variance + 2.326 * variance.sqrt()).powi(3)
}

fn median(mut spans: Vec<Duration>) -> String {
    spans.sort();
    spans.get(spans.len() / 2).map(|span| format!("{} s", span.as_secs())).unwrap_or_default()
}

fn share(part: usize, whole: usize) -> String {
    if whole == 0 { String::new() } else { format!("{:.0}%", part as f64 * 100.0 / whole as f64) }
}
