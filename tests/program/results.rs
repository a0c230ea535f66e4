//! What a room leaves on disk: its series, its export, its capture, and itself after a crash.

use rustix::process::Signal;
use serde_json::Value;

use crate::process::*;
use crate::rooms::bots;

fn exported_rounds(home: &Home, file: &str) -> Vec<u64> {
    let rows: Vec<Value> = serde_json::from_str(&home.read(file)).unwrap();
    let mut rounds: Vec<_> = rows.iter().map(|row| row["round"].as_u64().unwrap()).collect();
    rounds.dedup();
    rounds
}

/// Waits until the host has stored its room with this round's result in it.
fn wait_until_stored(home: &Home, round: u64) {
    eventually(|| {
        let mut listing = home.run("results");
        listing.finish();
        listing.all("series").first().filter(|series| series["rounds"] == round).map(drop)
    });
}

#[test]
fn a_killed_host_resumes_its_room_and_export_but_not_once_it_has_closed_it() {
    let (home, guests_home) = (Home::new(), Home::new());
    let options = "--bots 1 --time-limit 1 --export r.json --capture ring.pcapng";
    let (mut host, door) = home.host(options);
    let mut players = bots(&guests_home, &door, 2);
    host.wait_for_ring(&["Bot 1", "P1", "P2"]);
    host.say("start");
    let first = host.wait_for("match_ended");
    wait_until_stored(&home, 1);
    host.signal(Signal::KILL);
    host.finish();
    players[0].wait_for("admin");
    let capture = std::fs::read(home.path("ring.pcapng")).unwrap();

    let (mut host, same_door) = home.host(options);
    assert_eq!((same_door, host.all("resumed").len()), (door.clone(), 1));
    assert_eq!(host.wait_for("match_ended"), first);
    host.wait_for_ring(&["Bot 1", "P1", "P2"]);
    host.say("start");
    assert_eq!(host.wait_for("match_ended")["round"], 2);
    assert_eq!(exported_rounds(&home, "r.json"), [1, 2]);
    players[1].wait_until("match_ended", |event| event["round"] == 2);
    host.say("close");
    host.assert_closes(0, "room_closed");
    players[1].assert_closes(0, "room_closed");
    assert_eq!(std::fs::read(home.path("ring.pcapng")).unwrap(), capture);
    assert!(host.stderr().contains("this one goes to ring-2.pcapng"));

    for home in [&home, &guests_home] {
        let mut export = home.run("results 1 --export later.json");
        assert_eq!((export.finish(), exported_rounds(home, "later.json")), (Some(0), vec![1, 2]));
        assert_eq!(export.all("series")[0]["standings"].as_array().unwrap().len(), 3);
    }
    let (fresh, other_door) = home.host("--bots 1 --time-limit 1");
    assert!(fresh.all("resumed").is_empty() && other_door != door);
}

#[test]
fn other_options_or_new_open_another_room() {
    let home = Home::new();
    let (mut host, _) = home.host("--bots 1 --start-at 1");
    host.wait_for("match_started");
    host.signal(Signal::KILL);
    host.finish();
    for options in ["--bots 1 --start-at 1 --new", "--bots 1 --start-at 1 --open", "--mode versus"]
    {
        let (mut other, _) = home.host(options);
        other.say("close");
        other.assert_closes(0, "room_closed");
        assert!(other.all("resumed").is_empty(), "{options}");
        assert_eq!(other.stderr().contains("is not resumed"), options == "--mode versus");
    }
    assert_eq!(home.host("--bots 1 --start-at 1").0.all("resumed").len(), 1);
}

#[test]
fn each_changed_option_opens_another_room() {
    const PACK: &str = "name = \"Pack\"\n[[level]]\nbricks = \"rrr\"\n";
    const OPTIONS: &str = "--code 7KQ2MX --seed 1 --levels a.toml --export a.csv";
    let home = Home::new();
    home.write("a.toml", PACK);
    home.write("b.toml", PACK);
    let (mut host, _) = home.host(OPTIONS);
    let has_room_file = |entry: std::fs::DirEntry| entry.path().join("room.json").exists();
    eventually(|| {
        std::fs::read_dir(home.path("profile/open-rooms"))
            .ok()?
            .flatten()
            .any(has_room_file)
            .then_some(())
    });
    host.signal(Signal::KILL);
    host.finish();
    let assert_not_resumed = |options: &str| {
        let (mut other_host, _) = home.host(options);
        other_host.say("close");
        other_host.assert_closes(0, "room_closed");
        assert!(other_host.all("resumed").is_empty(), "{options}");
    };
    for (old, new) in [
        ("--seed 1", "--seed 2"),
        ("--seed 1", ""),
        ("--code 7KQ2MX", ""),
        ("a.toml", "b.toml"),
        ("a.csv", "b.csv"),
        ("--export a.csv", ""),
    ] {
        assert_not_resumed(&OPTIONS.replace(old, new));
    }
    for extra_option in ["--one-ring", "--no-web", "--capture ring.pcapng", "--no-help"] {
        assert_not_resumed(&format!("{OPTIONS} {extra_option}"));
    }
    home.write("a.toml", &PACK.replace("rrr", "rrrr"));
    assert_not_resumed(OPTIONS);
    home.write("a.toml", PACK);
    assert_eq!(home.host(OPTIONS).0.all("resumed").len(), 1);
}

#[test]
fn an_export_spares_a_file_that_appears_and_a_failed_write_is_told_at_once() {
    let home = Home::new();
    let (mut host, _) = home.host("--bots 1 --time-limit 1 --export out/r.json");
    home.write("out/r.json", "somebody else's");
    host.wait_for_ring(&["Bot 1"]);
    host.say("start");
    host.wait_for("match_ended");
    assert_eq!(home.read("out/r.json"), "somebody else's");
    assert_eq!(exported_rounds(&home, "out/r-2.json"), [1]);

    std::fs::remove_dir_all(home.path("out")).unwrap();
    home.write("out", "a file, where the folder was");
    host.say("start");
    host.wait_for("match_ended");
    assert!(host.stderr().contains("round 2 was not exported"));
    std::fs::remove_file(home.path("out")).unwrap();
    host.say("close");
    host.assert_closes(0, "room_closed");
    assert_eq!(exported_rounds(&home, "out/r-2.json"), [1, 2]);
}

#[test]
fn the_first_console_command_finds_a_watcher_who_came_in_silence() {
    let home = Home::new();
    let (mut host, door) = home.host("");
    let mut watcher = home.run(&format!("watch {door} --name Eve"));
    watcher.wait_for("joined");
    host.say("kick Eve");
    watcher.assert_closes(1, "kicked");
}
