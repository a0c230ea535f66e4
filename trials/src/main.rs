mod tables;

use std::collections::BTreeMap;
use std::process::ExitCode;

use arcade::Mode;

use self::tables::Tournament;
use clap::{Parser, ValueEnum};
use rayon::prelude::*;
use trials::faults::{self, Coverage, Failure, FaultSet};
use trials::shirkers::{self, Earnings, Shirker};

/// Runs whole rooms in virtual time, on all cores.
#[derive(Parser)]
enum TrialsCommand {
    /// The fault simulation
    Faults {
        #[arg(long, default_value_t = 1000)]
        seeds: u64,
        #[arg(long, default_value_t = 0)]
        first: u64,
    },
    /// Every mode among bots
    Tournament {
        table: Table,
        #[arg(long, value_delimiter = ',', default_values_t = [2, 12, 64], value_parser = clap::value_parser!(u8).range(2..=64))]
        players: Vec<u8>,
        /// [default: all]
        #[arg(long, value_parser = |id: &str| Mode::from_id(id).ok_or("there is no such mode"))]
        mode: Vec<Mode>,
        #[arg(long, default_value_t = 1000, value_parser = clap::value_parser!(u64).range(1..))]
        matches: u64,
    },
    /// Idle, dying, restarting, sleeping, offline and quitting players against Novices, in every mode
    Shirkers {
        #[arg(long, default_value_t = 120, value_parser = clap::value_parser!(u64).range(2..))]
        matches: u64,
    },
}

#[derive(Clone, Copy, ValueEnum)]
enum Table {
    /// Bots of every skill
    Mixed,
    /// Regulars, to compare the seats
    Equal,
    /// Experts against Regulars, for a whole evening
    Series,
}

fn main() -> ExitCode {
    match TrialsCommand::parse() {
        TrialsCommand::Faults { seeds, first } => {
            simulate_faults(first..first.saturating_add(seeds))
        }
        TrialsCommand::Tournament { table, players, mode, matches } => {
            let modes = if mode.is_empty() { Mode::ALL.into() } else { mode };
            hold_tournament(
                table,
                &Tournament {
                    matches,
                    rooms: players.into_iter().map(usize::from).collect(),
                    modes,
                },
            )
        }
        TrialsCommand::Shirkers { matches } => try_shirkers(matches),
    }
}

fn simulate_faults(seeds: std::ops::Range<u64>) -> ExitCode {
    let attempt = |seed| {
        let panicked =
            |_| Err(Failure { kind: "a panic", details: format!("seed {seed}: a panic") });
        let outcome =
            std::panic::catch_unwind(|| faults::run(seed, FaultSet::All)).unwrap_or_else(panicked);
        outcome.inspect_err(|failure| println!("{}", failure.details))
    };
    let outcomes: Vec<_> = seeds.into_par_iter().map(attempt).collect();
    let (mut coverage, mut passed) = (Coverage::default(), 0);
    let mut failures: BTreeMap<&str, usize> = BTreeMap::new();
    for outcome in outcomes {
        match outcome {
            Ok(covered) => (coverage, passed) = (coverage.merged(covered), passed + 1),
            Err(failure) => *failures.entry(failure.kind).or_default() += 1,
        }
    }
    for (what, count) in coverage.counts() {
        println!("{count:>8}  {what}");
    }
    for (kind, count) in &failures {
        println!("{count:>8}  FAILED: {kind}");
    }
    println!("{passed} passed, {} failed", failures.values().sum::<usize>());
    if failures.is_empty() { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

fn hold_tournament(table: Table, tournament: &Tournament) -> ExitCode {
    match table {
        Table::Mixed => tournament.print_mixed(),
        Table::Equal => tournament.print_equal(),
        Table::Series => tournament.print_series(),
    }
    ExitCode::SUCCESS
}

/// Prints the shirker's and the Novices' mean points, and fails if the first are ever more.
fn try_shirkers(matches: u64) -> ExitCode {
    let mut has_paid = false;
    println!(
        "| Shirker | {} |\n|---|{}",
        Mode::ALL.map(Mode::name).join(" | "),
        "---|".repeat(Mode::ALL.len())
    );
    let mut print_row = |name: &str, play: &(dyn Fn(u64, Mode) -> Option<Earnings> + Sync)| {
        let cells = Mode::ALL.map(|mode| {
            let all: Option<Vec<_>> =
                (0..matches).into_par_iter().map(|seed| play(seed, mode)).collect();
            let Some(all) = all else { return "no teams".into() };
            let mean =
                |read: fn(&Earnings) -> f64| all.iter().map(read).sum::<f64>() / matches as f64;
            has_paid |= mean(Earnings::lead) > 0.0;
            format!("{:.2} against {:.2}", mean(|one| one.shirker), mean(|one| one.novices))
        });
        println!("| {name} | {} |", cells.join(" | "));
    };
    for shirker in Shirker::ALL {
        print_row(shirker.name(), &|seed, mode| Some(shirkers::play(seed, mode, shirker)));
    }
    print_row("Quitting a team", &shirkers::play_team_quit);
    if has_paid { ExitCode::FAILURE } else { ExitCode::SUCCESS }
}
