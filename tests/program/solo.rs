use crate::process::*;

#[test]
fn a_seeded_game_repeats_and_its_replay_verifies_unless_tampered_with() {
    let home = Home::new();
    let play = || home.run("play party --headless --bot --seed 7 --level 8").wait_for("game_ended");
    let (first, second) = (play(), play());
    let result = |event: &serde_json::Value| {
        ["won", "score", "ticks", "checksum"].map(|field| event[field].clone())
    };
    assert!(result(&first) == result(&second) && first["won"] == true);

    let file = first["replay"].as_str().unwrap();
    let mut replay = home.run(&format!("replay {file} --headless"));
    assert_eq!(
        (result(&replay.wait_for("game_ended")), replay.finish()),
        (result(&first), Some(0))
    );

    let honest = std::fs::read_to_string(home.path(file)).unwrap();
    home.write(
        file,
        &honest.replace(&format!("\"score\": {}", first["score"]), "\"score\": 999999"),
    );
    let mut replay = home.run(&format!("replay {file} --headless"));
    assert_eq!(
        (result(&replay.wait_for("game_ended")), replay.finish()),
        (result(&first), Some(1))
    );
}

#[test]
fn with_nobody_at_the_paddle_the_game_is_lost() {
    assert_eq!(Home::new().run("play --headless --seed 1").wait_for("game_ended")["won"], false);
}
