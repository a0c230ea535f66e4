//! Rooms on loopback.

use std::process::Command;

use rustix::process::Signal;
use serde_json::Value;

use crate::process::*;

const QUICK_PACK: &str =
    "[[level]]\nbricks = \"\"\"\n.\n.\n.\n.\n.\n.\n.\n.\n.\n.\n.\n.\n**************\n\"\"\"\n";

pub fn bots(home: &Home, door: &str, count: usize) -> Vec<Process> {
    (1..=count).map(|number| home.run(&format!("join {door} --bot --name P{number}"))).collect()
}

fn score_of(event: &Value, name: &str) -> u64 {
    event["boards"]
        .as_array()
        .unwrap()
        .iter()
        .find(|board| board["name"] == name)
        .map_or(0, |board| board["score"].as_u64().unwrap())
}

#[test]
fn sixteen_bots_finish_a_race_on_the_hosts_own_pack_with_the_same_standings() {
    let home = Home::new();
    home.write("quick.toml", &QUICK_PACK.repeat(3));
    let (mut host, door) =
        home.host("--levels quick.toml --start-at 16 --rounds 1 --export results.csv");
    host.close_input();
    let mut players = bots(&home, &door, 16);
    let standings = common_standings(players.iter_mut().chain([&mut host]));
    assert_eq!(standings.len(), 16);
    let results = std::fs::read_to_string(home.path("results.csv")).unwrap();
    let finishing_times =
        results.lines().skip(1).filter_map(|row| row.split(',').nth(6)?.parse::<f32>().ok());
    assert_eq!(finishing_times.count(), 16, "{results}");
}

#[test]
fn a_station_that_leaves_and_one_that_is_killed_are_linked_around_and_teardown_ends_the_rest() {
    let home = Home::new();
    let (mut host, door) = home.host("--start-at 4");
    let mut players = bots(&home, &door, 4);
    players[0].wait_for("match_started");
    players[1].signal(Signal::TERM);
    players[1].assert_closes(0, "left");
    players[0].wait_for_ring(&["P1", "P3", "P4"]);
    players[2].signal(Signal::KILL);
    players[0].wait_for_ring(&["P1", "P4"]);
    let before = score_of(&players[0].wait_for("boards"), "P4");
    players[0].wait_until("boards", |event| score_of(event, "P4") > before);
    host.say("end");
    let standings = players[3].wait_for("match_ended")["standings"].clone();
    assert_eq!((&standings[3]["name"], &standings[3]["place"]), (&"P2".into(), &4.into()));
    host.signal(Signal::INT);
    host.assert_closes(0, "room_closed");
    for number in [0, 3] {
        players[number].assert_closes(0, "room_closed");
    }
}

#[test]
fn versus_and_coop_end_with_the_same_standings_everywhere() {
    let home = Home::new();
    let mut rooms = ["versus", "coop"].map(|mode| {
        let (host, door) =
            home.host(&format!("--mode {mode} --bots 2 --start-at 4 --rounds 1 --time-limit 6"));
        let mut guests = bots(&home, &door, 2);
        guests.extend([host, home.run(&format!("watch {door}"))]);
        (mode, guests)
    });
    for (mode, processes) in &mut rooms {
        assert_eq!(common_standings(processes.iter_mut()).len(), 4);
        assert_eq!(processes[0].all("match_started")[0]["mode"], *mode);
        assert!(
            processes[3].all("health").iter().any(|health| health["hops"]
                .as_array()
                .unwrap()
                .len()
                == 6
                && health["lap_ms"].as_f64() > Some(0.0))
        );
    }
}

#[test]
fn a_mix_plays_each_mode_after_one_start_and_ends_with_a_table_that_its_export_agrees_with() {
    let home = Home::new();
    let (mut host, _) =
        home.host("--mode mix --teams 2 --bots 4 --rounds 4 --time-limit 3 --export all.json");
    host.wait_until("ring", |event| event["players"].as_array().unwrap().len() == 4);
    host.say("start");
    let finale = host.wait_for("series_ended");
    host.assert_closes(0, "room_closed");

    let modes = host.all("match_started").into_iter().map(|event| event["mode"].as_str().unwrap());
    assert_eq!(Vec::from_iter(modes), ["race", "hot-token", "coop", "versus"]);
    let has_teams =
        host.all("match_ended").into_iter().map(|event| event["standings"][0]["team"].is_string());
    assert_eq!(Vec::from_iter(has_teams), [true, false, false, true]);
    assert!(!finale["awards"].as_array().unwrap().is_empty());
    let rows: Vec<Value> = serde_json::from_str(&home.read("all.json")).unwrap();
    for standing in finale["standings"].as_array().unwrap() {
        let last = rows.iter().rfind(|row| row["name"] == standing["name"]).unwrap();
        assert_eq!(
            (&last["series_points"], &last["series_place"]),
            (&standing["points"], &standing["place"])
        );
    }
}

#[test]
fn the_match_outlives_a_killed_host_and_a_restarted_player_finds_its_seat_and_score() {
    let home = Home::new();
    let (mut host, door) = home.host("--start-at 3 --rounds 1 --time-limit 22");
    let mut players = bots(&home, &door, 3);
    host.wait_until("boards", |event| score_of(event, "P3") > 0);
    host.signal(Signal::KILL);
    let heir = players[0].wait_for("admin")["name"].clone();
    // An ordinary player dies; the heir was whoever joined first.
    let victim = if heir == "P3" { 1 } else { 2 };
    let name = format!("P{}", victim + 1);
    players[victim].wait_for("admin");
    let score =
        score_of(&players[victim].wait_until("boards", |event| score_of(event, &name) > 0), &name);
    players[victim].signal(Signal::KILL);
    players[victim].finish();
    players[victim] = home.run(&format!("join {door} --bot --name {name}"));
    assert_eq!(players[victim].wait_for("joined")["name"], *name);
    // The heir would wait two minutes for the host.
    let heir =
        players.iter_mut().zip(["P1", "P2", "P3"]).find(|(_, name)| heir == *name).unwrap().0;
    heir.wait_until("waiting", |event| event["players"] == serde_json::json!(["Host"]));
    heir.say("close");
    let standings = common_standings(&mut players);
    assert!(
        standings.len() == 3
            && standings
                .iter()
                .any(|standing| standing["name"] == *name
                    && standing["score"].as_u64() > Some(score))
    );
}

#[test]
fn the_console_starts_pauses_kicks_and_leaves_and_two_copies_are_two_players() {
    let home = Home::new();
    let (mut host, door) = home.host("--open");
    let mut first = home.run(&format!("join {door} --bot --name Zoë"));
    first.wait_for("joined");
    let mut second = home.run(&format!("join {door} --bot --name Zoë"));
    host.wait_for_ring(&["Zoë", "Zoë 2"]);
    for line in ["nonsense", "kick Nobody", "start"] {
        host.say(line);
    }
    host.wait_until("boards", |event| score_of(event, "Zoë") > 0);
    host.say("pause");
    let mut last = Value::Null;
    let paused =
        host.wait_until("boards", |event| std::mem::replace(&mut last, event.clone()) == *event);
    assert!((0..3).all(|_| host.wait_for("boards") == paused));
    host.say("resume");
    host.wait_until("boards", |event| *event != paused);
    host.say("kick Zoë 2");
    second.assert_closes(1, "kicked");
    host.say("leave");
    host.assert_closes(0, "left");
    assert_eq!(first.wait_for("admin")["name"], "Zoë");
    assert!(
        host.stderr().contains("\"nonsense\" is not a command")
            && host.stderr().contains("nobody in the room is called \"Nobody\"")
    );
}

#[cfg(target_os = "linux")]
#[test]
fn a_flood_of_junk_neither_stops_the_match_nor_grows_the_host() {
    let home = Home::new();
    let (mut host, door) = home.host("--bots 2 --start-at 2");
    let (socket, target) =
        (std::net::UdpSocket::bind("127.0.0.1:0").unwrap(), door.split(' ').next().unwrap());
    let flood = |count: u32| {
        for number in 0..count {
            let knock = wire::seal(
                wire::handshake::KNOCK,
                &wire::handshake::Knock::new(
                    wire::RunId([number as u8, (number >> 8) as u8, (number >> 16) as u8, 0, 0, 0]),
                    [0; 8],
                ),
                None,
            );
            let noise = vec![number as u8; number as usize % 1500];
            _ = socket.send_to(if number % 2 == 0 { &knock } else { &noise }, target);
        }
    };
    host.wait_for("match_started");
    flood(50_000);
    let (memory, score) = (host.resident_kib(), score_of(&host.wait_for("boards"), "Bot 1"));
    flood(400_000);
    host.wait_until("boards", |event| score_of(event, "Bot 1") > score);
    host.catch_up();
    // The host has no hop while an overloaded machine has put both bots on loops of their own.
    let health = host.wait_until("health", |health| health["hops"][0]["from"] == "Host");
    let dropped = &health["hops"][0]["dropped"];
    assert!(
        ["truncated", "oversized", "not Ringout's"]
            .iter()
            .all(|cause| dropped[cause].as_u64() > Some(100)),
        "{dropped}"
    );
    assert!(host.resident_kib() < memory + 2048, "from {memory} to {} KiB", host.resident_kib());
}

#[test]
fn with_no_display_the_demo_says_so_and_plays_in_the_terminal() {
    let home = Home::new();
    let mut demo = home.run(if cfg!(target_os = "macos") { "demo --headless" } else { "demo" });
    assert_eq!(common_standings([&mut demo]).len(), 3);
    assert!(
        demo.all("boards").len() > 10
            && (cfg!(target_os = "macos") || demo.stderr().contains("here in the terminal"))
    );
}

#[test]
fn tshark_reads_a_capture_and_the_dissector_names_its_frames() {
    if !is_installed("tshark") {
        return;
    }
    let home = Home::new();
    let (mut host, _) =
        home.host("--bots 2 --start-at 2 --rounds 1 --time-limit 1 --capture ring.pcapng");
    host.assert_closes(0, "room_closed");
    let script = concat!("lua_script:", env!("CARGO_MANIFEST_DIR"), "/assets/ringout.lua");
    let mut tshark = Command::new("tshark");
    tshark.args([
        "-n",
        "-X",
        script,
        "-o",
        "udp.try_heuristic_first:TRUE",
        "-T",
        "fields",
        "-e",
        "_ws.col.Info",
        "-e",
        "ringout.lap",
        "-e",
        "ringout.period",
        "-e",
        "ringout.crc",
        "-r",
    ]);
    let output =
        String::from_utf8(tshark.arg(home.path("ring.pcapng")).output().unwrap().stdout).unwrap();
    let rows: Vec<Vec<_>> = output.lines().map(|line| line.split('\t').collect()).collect();
    assert!(rows.len() > 100 && rows.iter().all(|row| row[3].starts_with("0x")), "{output}");
    for name in [
        "Knock",
        "Challenge",
        "Connect request, #1",
        "Links update",
        "Piece",
        "Ack, epoch 1.0.",
        "Ring disconnect",
    ] {
        assert!(rows.iter().any(|row| row[0].starts_with(name)), "{name}");
    }
    assert!(rows.iter().any(|row| row[0].starts_with("Station vector, epoch 1.0.")
        && row[1] == "1"
        && row[2] == "50000"));
}
