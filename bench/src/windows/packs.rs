//! Each window on a small pack, a large one, and the largest that is allowed.

use std::fs;
use std::thread::sleep;
use std::time::{Duration, Instant};

use board::Pack;

use super::desktop::Desktop;
use crate::program::{HOST, RunningProgram};
use crate::table::{heading, millis};

const FILE: &str = "packs/many.toml";
const COUNTDOWN: Duration = Duration::from_secs(3);

type PackTimings = Vec<(&'static str, String)>;

pub fn run() {
    heading("The windows on small and large packs", &["Figure", "40 levels", "1,000", "10,000"]);
    let [small, large, largest] = [40, 1000, Pack::MAX_LEVELS].map(|count| {
        let desktop = Desktop::new();
        write_pack(&desktop, count);
        [play(&desktop, count), edit(&desktop), host(&desktop)].concat()
    });
    for (((name, small), (_, large)), (_, largest)) in small.iter().zip(large).zip(largest) {
        println!("| {name} | {small} | {large} | {largest} |");
    }
}

/// Of every installed level in turn. It ends with the campaign's first, where a serve hits a brick.
fn write_pack(desktop: &Desktop, count: usize) {
    let (shelf, _) = store::Profile::at(desktop.home.path()).shelf();
    let installed = shelf.iter().flat_map(|shelved| shelved.pack.playable());
    let mut levels: Vec<_> = installed.cycle().take(count).cloned().collect();
    levels.rotate_left(1);
    let pack = Pack { levels, ..Pack::default() };
    store::packs::write(&desktop.home.path().join(FILE), &pack).unwrap();
}

fn opened(window: &RunningProgram) -> String {
    let time = format!("{} ms", window.next("window_opened")["after_ms"]);
    // The window manager gives it the focus meanwhile.
    sleep(Duration::from_millis(800));
    time
}

fn time(work: impl FnOnce()) -> String {
    let began = Instant::now();
    work();
    format!("{:.0} ms", millis(began.elapsed()))
}

fn play(desktop: &Desktop, count: usize) -> PackTimings {
    let xdotool = |args: &str| _ = desktop.screen.xdotool(args);
    let reach = |game: &RunningProgram, key: &str, screen: &str| {
        time(|| {
            xdotool(&format!("key --delay 0 {key}"));
            while game.next("screen")["name"] != screen {}
        })
    };
    let game = desktop.ringout(&format!("play {FILE} --level {count}"));
    let mut figures = vec![("`play` opens, at the last level", opened(&game))];
    xdotool("key Return sleep 0.5 key space sleep 2 key Escape sleep 0.6");
    xdotool("key --delay 200 Down Down Down Down sleep 0.2");
    figures.push(("Save and leave", reach(&game, "Return", "menu")));
    drop(game);

    let stored = |folder| fs::read_dir(desktop.home.path().join(folder)).unwrap().flatten();
    let replay = stored("replays").next().unwrap().path();
    for copy in 1..40 {
        _ = fs::copy(&replay, replay.with_file_name(format!("{copy}.json")));
    }
    assert_eq!(stored("saves").count(), 1);
    let menu = desktop.ringout("");
    figures.push(("The menu opens, with that save", opened(&menu)));
    xdotool("key --delay 200 Down Down Down Down Left sleep 0.2");
    figures.push(("The picker, with the pack installed", reach(&menu, "Return", "picker")));
    xdotool("sleep 0.5");
    reach(&menu, "Escape", "menu");
    xdotool("sleep 0.5 key --delay 200 Down Down Down Down Left Down sleep 0.2");
    figures.push(("Records, with 40 such replays", reach(&menu, "Return", "records")));
    drop(menu);

    figures.push(("`replay` opens", opened(&desktop.ringout("replay replays/1.json"))));
    figures
}

fn edit(desktop: &Desktop) -> PackTimings {
    let editor = desktop.ringout(&format!("edit {FILE}"));
    let opening = opened(&editor);
    let drag =
        (0..100).map(|step| format!("mousemove {} {} sleep 0.03 ", 350 + step * 5, 250 + step * 3));
    desktop
        .screen
        .xdotool(&format!("mousemove 350 250 mousedown 1 {} mouseup 1", String::from_iter(drag)));
    let frames = [(); 3].map(|()| editor.next("frames")["median_ms"].as_f64().unwrap());

    let written =
        || fs::metadata(desktop.home.path().join(FILE)).and_then(|file| file.modified()).unwrap();
    let before = written();
    let saving = time(|| {
        desktop.screen.xdotool("key --delay 0 ctrl+s");
        let is_saved = |_| {
            sleep(Duration::from_millis(2));
            written() != before
        };
        assert!((0..10_000).any(is_saved), "the editor did not save");
    });
    vec![
        ("`edit` opens", opening),
        ("Its frame while painting", format!("{:.2} ms", frames[2])),
        ("It saves", saving),
    ]
}

fn host(desktop: &Desktop) -> PackTimings {
    let host = desktop.ringout(&format!("{HOST} --levels {FILE} --start-at 16"));
    let (door, opening, began) = (host.door(), opened(&host), Instant::now());
    let guests: Vec<_> =
        (1..=16).map(|number| RunningProgram::bot(desktop.home.path(), &door, number)).collect();
    host.next("match_started");
    let waited = millis(began.elapsed() - COUNTDOWN);
    assert_eq!(host.next("boards")["boards"].as_array().unwrap().len(), 16);
    vec![
        ("`host` opens", opening),
        ("16 guests start, join and get the pack", format!("{waited:.0} ms")),
        ("A guest's memory", format!("{:.0} MB", guests[0].resident_mb())),
    ]
}
