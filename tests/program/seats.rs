//! A desktop player's identity across restarts.

use rustix::process::Signal;
use serde_json::Value;

use crate::process::*;

fn quit_process(mut process: Process) {
    process.signal(Signal::TERM);
    process.assert_closes(0, "left");
}

fn play_round(host: &mut Process, player_names: &[&str]) {
    host.wait_for_ring(player_names);
    host.say("start");
    host.wait_for("match_ended");
}

#[test]
fn restarted_player_has_one_row_in_the_series() {
    let home = Home::new();
    let (mut host, join_args) = home.host("--time-limit 1 --rounds 2");
    let [first, second] =
        ["Zoe", "Bob"].map(|name| home.run(&format!("join {join_args} --bot --name {name}")));
    play_round(&mut host, &["Zoe", "Bob"]);
    quit_process(first);
    quit_process(second);

    let _players =
        ["ZOE", "Ann"].map(|name| home.run(&format!("join {join_args} --bot --name {name}")));
    play_round(&mut host, &["ZOE", "Ann"]);
    let standings = host.wait_for("series_ended")["standings"].clone();
    let get_name = |row: &Value| row["name"].as_str().unwrap().to_lowercase();
    let mut names: Vec<_> = standings.as_array().unwrap().iter().map(get_name).collect();
    names.sort();
    assert_eq!(names, ["ann", "bob", "zoe"]);
}

#[test]
fn player_who_quit_finds_the_heir_with_the_same_command() {
    let home = Home::new();
    let (mut host, join_args) = home.host("");
    let mut heir = home.run(&format!("join {join_args} --bot --name Heir"));
    heir.wait_for("joined");
    let command = format!("join {join_args} --bot --name Zoe");
    let mut player = home.run(&command);
    player.wait_for("joined");
    host.say("leave");
    host.assert_closes(0, "left");
    player.wait_for("admin");
    quit_process(player);
    assert_eq!(home.run(&command).wait_for("joined")["name"], "Zoe");
}
