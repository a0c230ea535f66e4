//! The commands, on small and large packs.

use std::path::Path;
use std::process::Stdio;
use std::time::Instant;

use board::formats::BuiltIn;

use crate::program::{LARGE_SET, RunningProgram, ringout};
use crate::table::{heading, median, millis};

pub fn run(home: &Path) {
    heading(
        "Commands, start to exit: in ms, the median of three if under 2 s",
        &["Pack", "levels check", "levels convert", "levels solve", "play --bot", "replay"],
    );
    let levels = BuiltIn::CAMPAIGN.pack().levels;
    for count in [1000, 10_000] {
        let pack = board::Pack {
            levels: levels.iter().cycle().take(count).cloned().collect(),
            ..Default::default()
        };
        store::packs::write(&home.join(format!("{count}-levels")), &pack).unwrap();
    }
    for pack in ["party", LARGE_SET, "1000-levels", "10000-levels"]
        .into_iter()
        .filter(|pack| *pack != LARGE_SET || Path::new(pack).exists())
    {
        let time = |args: String| {
            let once = |_| {
                let began = Instant::now();
                assert!(
                    ringout(home, &args)
                        .stdout(Stdio::null())
                        .stderr(Stdio::null())
                        .status()
                        .unwrap()
                        .success(),
                    "{args}"
                );
                millis(began.elapsed())
            };
            let first = once(0);
            let runs = if first < 2000.0 { 3 } else { 1 };
            let more = (1..runs).map(once);
            format!("{:.0}", median(more.chain([first])))
        };
        let play = format!("play {pack} --headless --bot --seed 1");
        let game = RunningProgram::start(ringout(home, &play)).next("game_ended");
        let replay = game["replay"].as_str().map(|file| time(format!("replay --headless {file}")));
        let times = [
            format!("levels check {pack}"),
            format!("levels convert {pack} out --force"),
            format!("levels solve {pack}"),
            play,
        ]
        .map(time);
        println!(
            "| {} (a game of {} levels) | {} | {} |",
            pack.rsplit('/').next().unwrap(),
            game["level"],
            times.join(" | "),
            replay.as_deref().unwrap_or("too long to record")
        );
    }
}
