//! The way to a first game, beside LBreakoutHD's.

use std::path::Path;
use std::process::Command;
use std::thread::sleep;
use std::time::Duration;

use super::desktop::Desktop;
use crate::program::{HOST, RunningProgram};
use crate::table::{figure, figures, median};

const LBREAKOUTHD: &str = "/usr/games/lbreakouthd";
const PATIENCE: Duration = Duration::from_secs(4);
const MENU_RESTS_AFTER: Duration = Duration::from_secs(20);

pub fn run() {
    let desktop = Desktop::new();
    figures("Start-up");
    let [menu, picker] = time_first_screens(
        &desktop,
        || desktop.ringout(""),
        "key --delay 200 Down Down Down Left sleep 0.3",
        "key --delay 0 Return",
    );
    figure("Ringout: to the menu", menu, "half the time, less memory");
    figure("Its picker, on every installed set", picker, "100 ms, 30 MB more");
    if Path::new(LBREAKOUTHD).exists() {
        // "New Game", and then "Start Custom Levels".
        let way = "mousemove 100 370 sleep 0.3 click 1 sleep 0.5 mousemove 100 356 sleep 0.3";
        let start = || desktop.start(Command::new(LBREAKOUTHD));
        let [menu, picker] = time_first_screens(&desktop, start, way, "click 1");
        figure("LBreakoutHD: to the menu", menu, "");
        figure("Its picker, on its own sets", picker, "");
    }
    let share = |program: &RunningProgram| format!("{:.1}% of a core", program.idle_cpu());
    let menu = desktop.ringout("");
    figure("The menu, while its boards play", share(&menu), "");
    sleep(MENU_RESTS_AFTER);
    figure("The menu, idle", share(&menu), "5%");
    drop(menu);
    figure("The host's window, idle", share(&desktop.ringout(HOST)), "5%");
}

/// Time and memory of the menu, and of the picker that the input `opening` leads to after `way`.
fn time_first_screens(
    desktop: &Desktop,
    start: impl Fn() -> RunningProgram,
    way: &str,
    opening: &str,
) -> [String; 2] {
    let runs = [(); 3].map(|()| {
        sleep(Duration::from_millis(500));
        let (to_menu, program) = desktop.time_to_draw(PATIENCE, &start);
        let memory = program.resident_mb();
        desktop.screen.xdotool(way);
        let (to_picker, _) = desktop.time_to_draw(PATIENCE * 2, || desktop.screen.xdotool(opening));
        [to_menu, memory, to_picker, program.resident_mb() - memory]
    });
    let [to_menu, memory, to_picker, growth] =
        [0, 1, 2, 3].map(|figure| median(runs.map(|run| run[figure])));
    [format!("{to_menu:.0} ms, {memory:.0} MB"), format!("{to_picker:.0} ms, {growth:.0} MB more")]
}
