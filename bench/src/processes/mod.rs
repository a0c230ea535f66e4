//! The real program, headless.

mod commands;
pub mod soak;

use std::time::Instant;

use crate::program::RunningProgram;
use crate::table::{figure, figures, median};

pub fn run() {
    let home = tempfile::tempdir().unwrap();
    figures("Headless processes in a Race, on loopback");
    let [small, large] = [16, 64].map(|players| {
        let (host, door) = RunningProgram::host(home.path(), &format!("--start-at {players}"));
        let began = Instant::now();
        let bots: Vec<_> =
            (1..=players).map(|number| RunningProgram::bot(home.path(), &door, number)).collect();
        while host.next("ring")["players"].as_array().unwrap().len() < players {}
        figure(
            &format!("{players} start and join at once, with a code"),
            format!("all linked in {:.2} s", began.elapsed().as_secs_f64()),
            if players == 64 { "3 s" } else { "" },
        );
        host.next("match_started");
        let mut reports = Vec::new();
        let cpu = bots[0].cpu_during(|| reports = host.sample("health", 8));
        let bytes = median(
            reports.iter().filter_map(|health| health["hops"][1]["bytes_per_second"].as_f64()),
        ) / 1e3;
        figure(
            &format!("A station among {players}"),
            format!("{cpu:.1}% of a core, {:.1} MB, {bytes:.0} kB/s", bots[0].resident_mb()),
            if players == 16 { "5%, 15 MB" } else { "" },
        );
        (cpu, bytes)
    });
    figure(
        "Growth from 16 to 64",
        format!("CPU {:.1} times, bytes {:.1} times", large.0 / small.0, large.1 / small.1),
        "4 times",
    );
    commands::run(home.path());
}
