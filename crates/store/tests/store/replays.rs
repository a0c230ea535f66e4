//! A replay holds all that it needs, whatever becomes of the modes and the bonuses.

use board::formats::BuiltIn;
use board::tuning::{VERSUS_ATTACKS, VERSUS_BOARD};
use board::{
    AttackRules, BoardCommand, BoardRules, BoardServer, Bonus, Bot, Order, Playback, Replay, Setup,
    Skill, Tick, Title,
};
use store::{Profile, ReplayFile};

/// Half a minute of a mode that this build does not have, in which every brick is a Mystery.
fn game_of_another_build() -> Replay {
    let mut levels = BuiltIn::PARTY.pack().levels;
    for level in &mut levels {
        level.surprises = vec![Bonus::Mystery];
        level.surprise_percent = 100;
    }
    let attacks = Some(AttackRules { full_charge: 37, ..VERSUS_ATTACKS });
    let setup = Setup {
        mode_id: "brawl".into(),
        rules: BoardRules { lives: [9; 3], attacks, ..VERSUS_BOARD }
            .with_sudden_death_at(Tick(500)),
        mystery_pool: [Bonus::Gun, Bonus::Wider].into(),
        ..Setup::solo(levels.into(), 7)
    };
    let mut server = BoardServer::new(setup, Some(Bot::new(Skill::Expert, 1)));
    server.handle(BoardCommand::Hold(false));
    for _ in 0..7200 {
        server.tick();
    }
    server.handle(BoardCommand::Order(Order::Exit));
    server.take_ended_game().unwrap().replay.unwrap()
}

#[test]
fn a_replay_of_an_unknown_mode_with_its_own_numbers_plays_and_verifies() {
    let (home, replay) = (tempfile::tempdir().unwrap(), game_of_another_build());
    let path = Profile::at(home.path()).store_replay(&replay, &Title::new(""), "").unwrap();
    let file = ReplayFile::read(&path).unwrap();
    assert_eq!(file.header.mode_name().as_str(), "brawl");
    assert_eq!(Playback::verify(file.replay().unwrap()), replay.outcome);
}

#[test]
fn numbers_that_no_board_could_run_on_are_refused() {
    let home = tempfile::tempdir().unwrap();
    let path = Profile::at(home.path())
        .store_replay(&game_of_another_build(), &Title::new(""), "")
        .unwrap();
    let honest = std::fs::read_to_string(&path).unwrap();
    for (good, bad, cause) in [
        ("\"full_charge\": 37", "\"full_charge\": 0", "beyond the limits"),
        ("\"shortening\": 6", "\"shortening\": 0", "beyond the limits"),
        ("\"mystery\": \"p+\"", "\"mystery\": \"?\"", "beyond the limits"),
        ("\"mystery\": \"p+\"", "\"mystery\": \"p§\"", "newer Ringout"),
    ] {
        std::fs::write(&path, honest.replace(good, bad)).unwrap();
        let error = ReplayFile::read(&path).unwrap().replay().unwrap_err().to_string();
        assert!(error.contains(cause), "{bad}: {error}");
    }
}
