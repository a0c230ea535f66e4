//! Each failure has its status, its reason, and one message that says what to do.

use std::net::UdpSocket;

use crate::process::*;

#[track_caller]
fn assert_fails(mut process: Process, status: i32, words: &str) {
    let (ended, message) = (process.finish(), process.stderr());
    assert!(
        ended == Some(status) && message.contains(words) && !message.contains("panicked"),
        "{ended:?}: {message}"
    );
}

#[track_caller]
fn assert_refused(mut guest: Process, reason: &str, words: &str) {
    guest.assert_closes(1, reason);
    assert_fails(guest, 1, words);
}

#[test]
fn a_wrong_code_and_a_full_locked_or_banning_room() {
    let home = Home::new();
    let (mut host, door) = home.host("--code 7KQ2MX --max-players 1");
    let join = |door: &str| home.run(&format!("join {door} --bot"));
    assert_refused(join(&door.replace("7KQ2MX", "7KQ2MY")), "wrong_code", "the code is wrong");
    assert_refused(join(&door.replace("--code 7KQ2MX", "")), "wrong_code", "needs a code");
    let mut first = join(&door.replace("7KQ2MX", "7kq-2mx"));
    first.wait_for("joined");
    assert_refused(join(&door), "full", "The room is full");
    host.say("lock");
    assert_refused(
        eventually(|| {
            Some(join(&door)).and_then(|mut guest| {
                (guest.wait_for("closed")["reason"] == "locked").then_some(guest)
            })
        }),
        "locked",
        "locked the room",
    );
    host.say("ban Bot");
    assert_refused(first, "banned", "banned this machine");
    assert_refused(join(&door), "banned", "banned this machine");
}

#[test]
fn a_silent_host_another_version_and_a_port_in_use() {
    let (home, socket) = (Home::new(), UdpSocket::bind("127.0.0.1:0").unwrap());
    let addr = socket.local_addr().unwrap();
    let join = || home.run(&format!("join {addr} --headless --listen 127.0.0.1:0"));

    let guest = join();
    let (_, from) = socket.recv_from(&mut [0; 100]).unwrap();
    let mut refusal = vec![10, b'R', b'O', 9, 0, 0, 0, 0, 0, 0, 0, 0];
    refusal.extend(crc32fast::hash(&refusal).to_be_bytes());
    socket.send_to(&refusal, from).unwrap();
    assert_refused(guest, "version", "speaks version 9");

    assert_fails(
        home.run(&format!("host --headless --listen {addr}")),
        1,
        &format!("port {} is in use", addr.port()),
    );
    assert_refused(join(), "unreachable", &format!("firewall lets in UDP port {}", addr.port()));
}

#[test]
fn a_broken_pack_is_named_with_line_and_cause_wherever_it_is_used() {
    let home = Home::new();
    home.write("broken.toml", "[[level]]\nbricks = \"\"\"\nrr\nrZ\n\"\"\"\n");
    for command in [
        "play --headless",
        "host --headless --listen 127.0.0.1:0 --levels",
        "serve --listen 127.0.0.1:0",
        "levels check",
        "levels solve",
    ] {
        assert_fails(
            home.run(&format!("{command} broken.toml")),
            1,
            "broken.toml: line 4: 'Z' in column 2 is not a brick",
        );
    }
    assert_fails(home.run("play --headless missing.toml"), 1, "no such file");
    assert_fails(home.run("play --headless --level 46"), 1, "has 45 levels");
    assert_fails(home.run("replay --headless broken.toml"), 1, "damaged");
}

#[test]
fn a_wrong_call_ends_with_status_2() {
    let home = Home::new();
    let calls = [
        ("dance", "dance"),
        ("host --code 12", "six letters"),
        ("host --open --code 7KQ2MX", "cannot be used"),
        ("host --headless --bots 9 --max-players 8", "--max-players"),
        ("edit --headless", "need a window"),
    ];
    for (call, words) in calls {
        assert_fails(home.run(call), 2, words);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn with_no_display_a_window_says_what_to_do() {
    assert_fails(Home::new().run("play"), 1, "add --headless");
}

#[test]
fn nothing_is_overwritten_unasked() {
    let home = Home::new();
    home.write("thesis.csv", "years of work");
    for call in [
        "levels convert party",
        "host --headless --listen 127.0.0.1:0 --capture",
        "host --headless --listen 127.0.0.1:0 --export",
    ] {
        assert_fails(home.run(&format!("{call} thesis.csv")), 1, "choose another name");
    }
    assert_eq!(std::fs::read_to_string(home.path("thesis.csv")).unwrap(), "years of work");
}

#[test]
fn a_path_that_cannot_be_written_is_refused_at_the_start() {
    let home = Home::new();
    home.write("file", "not a folder");
    let mut calls = vec!["--export file/r.csv", "--capture file/ring.pcapng"];
    if cfg!(target_os = "linux") {
        calls.push("--capture /dev/full");
    }
    for call in calls {
        let mut host = home.run(&format!("host --headless --listen 127.0.0.1:0 {call}"));
        assert!(host.finish() == Some(1) && host.all("listening").is_empty(), "{call}");
        assert_fails(host, 1, call.split(' ').nth(1).unwrap());
    }
}
