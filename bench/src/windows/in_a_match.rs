//! What the game's window and the dashboard cost while a room plays.

use super::desktop::Desktop;
use crate::program::RunningProgram;
use crate::table::{figure, figures, median};

/// Lap time wanders by a third from second to second, so it takes this many to see a tenth.
const TURNS: usize = 30;

pub fn run() {
    let desktop = Desktop::new();
    figures("In a match");
    for players in [16, 64] {
        let args = format!("--levels campaign --bots {} --start-at {players}", players - 1);
        let (host, door) = RunningProgram::host(desktop.home.path(), &args);

        let game = desktop.ringout(&format!("join {door} --bot"));
        host.next("match_started");
        let times = game.sample("frames", 5);
        let frame = median(times.iter().filter_map(|frames| frames["median_ms"].as_f64()));
        figure(
            &format!("The game's frame with {players} boards"),
            format!("{frame:.2} ms"),
            "2 ms",
        );
        desktop.screen.xdotool("getactivewindow windowminimize");
        let idle = format!("{:.1}% of a core", game.idle_cpu());
        figure("That window minimised, its bot playing on", idle, "5%");

        let dashboard = desktop.ringout(&format!("watch {door}"));
        dashboard.next("frames");
        let frame = format!("{:.2} ms of CPU", dashboard.cpu_per_frame(5));
        figure(&format!("The dashboard's frame with {players} players"), frame, "4 ms");
        figure("Lap time with it minimised and open", compare_laps(&desktop, &host), "10%");
    }
}

/// The same station stays in the ring, so that only its window differs.
fn compare_laps(desktop: &Desktop, host: &RunningProgram) -> String {
    let window = desktop.screen.xdotool("getactivewindow");
    let lap_after = |command: &str| {
        desktop.screen.xdotool(&format!("{command} {window}"));
        // The first report still covers the time before.
        let health = host.sample("health", 2).pop()?;
        // Between rounds the ring idles, and its laps are not comparable.
        if health["laps_per_second"].as_f64()? > 150.0 { health["lap_ms"].as_f64() } else { None }
    };
    let turns =
        std::iter::repeat_with(|| lap_after("windowminimize").zip(lap_after("windowactivate")));
    let (shut, open): (Vec<_>, Vec<_>) = turns.take(TURNS * 3).flatten().take(TURNS).unzip();
    let mean = |values: &[f64]| values.iter().sum::<f64>() / values.len() as f64;
    let (without, with) = (mean(&shut), mean(&open));
    let deviations =
        shut.iter().zip(&open).map(|(shut, open)| (open - shut - (with - without)).powi(2));
    let standard_error = (mean(&Vec::from_iter(deviations)) / (shut.len() - 1) as f64).sqrt();
    format!(
        "{without:.2} and {with:.2} ms: {:+.0}% ± {:.0}",
        (with / without - 1.0) * 100.0,
        standard_error / without * 100.0
    )
}
