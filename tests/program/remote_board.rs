use rustix::process::Signal;

use crate::process::*;

const ONE_LEVEL: &str = "[[level]]\nbricks = \"\"\"\n.\n.\n.\n**************\n\"\"\"\n";

#[test]
fn a_bot_plays_a_served_board_and_a_watcher_sees_the_same_end() {
    let home = Home::new();
    home.write("one.toml", ONE_LEVEL);
    let mut server = home.run("serve one.toml --listen 127.0.0.1:0");
    let door = server.door();
    let mut watcher = home.run(&format!("connect {door} --headless --watch"));
    watcher.wait_for("joined");
    let mut player = home.run(&format!("connect {door} --headless --bot"));
    let ends =
        [&mut server, &mut watcher, &mut player].map(|process| process.wait_for("game_ended"));
    assert!(ends[0]["won"] == true && ends.iter().all(|end| *end == ends[0]), "{ends:?}");
    player.assert_closes(0, "left");
}

#[test]
fn a_killed_player_gets_the_paddle_back_and_a_dead_or_closing_server_is_reported() {
    for (signal, status, reason) in
        [(Signal::KILL, 1, "unreachable"), (Signal::TERM, 0, "room_closed")]
    {
        let home = Home::new();
        let mut server = home.run("serve --listen 127.0.0.1:0");
        let door = server.door();
        let connect = |name| home.run(&format!("connect {door} --headless --bot --name {name}"));
        let mut player = connect("First");
        let score = player.wait_until("boards", |event| event["boards"][0]["score"] != 0)["boards"]
            [0]["score"]
            .as_u64();
        player.signal(Signal::KILL);
        player.finish();
        connect("Second").assert_closes(1, "full");
        let mut player = connect("First");
        assert!(player.wait_for("boards")["boards"][0]["score"].as_u64() >= score);
        server.signal(signal);
        player.assert_closes(status, reason);
    }
}

#[test]
fn a_served_board_plays_in_a_room_once_somebody_is_at_its_paddle() {
    let home = Home::new();
    let (mut host, door) = home.host("--bots 1 --start-at 2 --rounds 1 --time-limit 5");
    let mut server = home.run(&format!("serve --name Far --room {door}"));
    let mut player = home.run(&format!("connect {} --headless --bot", server.door()));
    let standings = common_standings([&mut host, &mut server]);
    assert!(standings.iter().any(|standing| standing["name"] == "Far" && standing["score"] != 0));
    player.assert_closes(0, "room_closed");
}
