use std::fs;

use board::formats::BuiltIn;
use board::{
    Attempt, Board, BoardServer, Bot, Difficulty, Order, Playback, Setup, Skill, Tick, Ticks, Title,
};
use records::{Action, Save, Score, Settings};
use ring::Token;
use store::{Listing, Problem, ReplayFile};

use crate::profile;

fn game_under_way() -> BoardServer {
    let setup = Setup {
        first_level: 9,
        difficulty: Difficulty::Hard,
        ..Setup::solo(BuiltIn::CAMPAIGN.pack().levels.into(), u64::MAX)
    };
    let mut server = BoardServer::new(setup, Some(Bot::new(Skill::Expert, 1)));
    for _ in 0..3001 {
        server.tick();
    }
    server
}

#[test]
fn two_copies_lose_none_of_each_others_scores() {
    let (_folder, profile) = profile();
    let score = |score| Score {
        pack: Title::new("Campaign"),
        difficulty: Difficulty::Normal,
        player: Title::new("P"),
        score,
        level: 1,
        won: false,
        played_at: Default::default(),
    };
    std::thread::scope(|scope| {
        for copy in 0..2 {
            let profile = &profile;
            scope.spawn(move || {
                for game in 0..25 {
                    profile.add_score(&score(game * 2 + copy)).unwrap();
                }
            });
        }
    });
    fs::write(profile.folder("scores").join("torn.json"), "{\"format\": 1, \"sco").unwrap();
    let scores = profile.scores();
    assert_eq!(
        scores.items.iter().map(|(_, score)| score.score).collect::<Vec<_>>(),
        Vec::from_iter((0..50).rev())
    );
    assert!(matches!(scores.errors[..], [store::Error { problem: Problem::Damaged(_), .. }]));
}

#[test]
fn two_copies_keep_each_others_settings() {
    let (_folder, profile) = profile();
    let start = profile.settings().unwrap();
    let mut rebound = start.clone();
    rebound
        .bind(Action::Left, &records::Key { place: "Space".into(), print: "Space".into() })
        .unwrap();
    profile.change_settings(&start, &rebound).unwrap();
    profile.change_settings(&start, &Settings { name: "Zoë".into(), ..start.clone() }).unwrap();
    let stored = profile.settings().unwrap();
    assert_eq!(
        (stored.name.as_str(), stored.key(Action::Left), stored.key(Action::Launch)),
        ("Zoë", "Space", "Left")
    );
}

#[test]
fn settings_edited_by_hand_work_or_are_reported_and_stay_as_written() {
    let (_folder, profile) = profile();
    let path = profile.folder("settings.toml");
    let text = "# Mine\nnmae = \"Zoë\"\ntext_size = 4\nmusic_volume = 0 # hush\n\n[keys]\nleft = \"banana\"\n";
    let as_notepad_saves = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    store::write_atomically(&path, as_notepad_saves.as_bytes()).unwrap();
    let remarks = profile.settings_remarks().unwrap().to_string();
    assert!(["nmae", "text_size", "banana"].iter().all(|word| remarks.contains(word)), "{remarks}");

    let before = profile.settings().unwrap();
    let mut after = Settings { music_volume: 0.7, fullscreen: true, ..before.clone() };
    after.bind(Action::Right, &records::Key { place: "KeyD".into(), print: "D".into() }).unwrap();
    profile.change_settings(&before, &after).unwrap();
    assert_eq!(profile.settings().unwrap(), after);
    let stored = fs::read_to_string(&path).unwrap();
    for kept in ["# Mine", "nmae = \"Zoë\"", "text_size = 4", "music_volume = 0.7 # hush"] {
        assert!(stored.contains(kept), "{stored}");
    }

    let windows_1252 = b"name = \"Zo\xeb\"\r\n";
    fs::write(&path, windows_1252).unwrap();
    let refusal = profile.change_settings(&before, &after).unwrap_err().to_string();
    assert!(refusal.contains("UTF-8") && fs::read(&path).unwrap() == windows_1252);
}

#[test]
fn damaged_or_newer_settings_are_reported_and_kept() {
    for (text, expected) in
        [("format = 1\nname = ", "damaged"), ("format = 2\nname = 7", "newer Ringout")]
    {
        let (_folder, profile) = profile();
        let path = profile.folder("settings.toml");
        store::write_atomically(&path, text.as_bytes()).unwrap();
        let changed = Settings { fullscreen: true, ..Settings::default() };
        assert!(
            profile
                .change_settings(&Settings::default(), &changed)
                .unwrap_err()
                .to_string()
                .contains(expected)
        );
        assert_eq!(fs::read_to_string(path).unwrap(), text);
    }
}

#[test]
fn a_save_resumes_with_every_brick_and_a_newer_one_is_left_alone() {
    let (_folder, profile) = profile();
    let server = game_under_way();
    let mut save = Save::new(
        Title::new("Campaign"),
        server.board().setup(),
        server.board().world().checkpoint(),
    );
    let first = profile.store_save(&save, None).unwrap();
    profile.store_save(&save, Some(&first)).unwrap();
    let newer = profile.folder("saves").join("99999999.json");
    fs::write(&newer, "{\"format\": 2}").unwrap();

    let found: Listing<_> = profile.saves().collect();
    save.setup.first_level = 0;
    assert_eq!(store::read_save(&found.items[0].0).unwrap(), save);
    assert!(
        matches!(found.errors[0].problem, Problem::Newer(2)) && newer.exists() && !first.exists()
    );
}

#[test]
fn every_unfinished_game_is_listed() {
    let (_folder, profile) = profile();
    let server = game_under_way();
    for name in ["First", "Second"] {
        let board = server.board();
        let save = Save::new(Title::new(name), board.setup(), board.world().checkpoint());
        profile.store_save(&save, None).unwrap();
    }
    let mut names: Vec<_> =
        profile.saves().map(|(_, save)| save.unwrap().pack_name.to_string()).collect();
    names.sort();
    assert_eq!((names, profile.save_count()), (vec!["First".into(), "Second".into()], 2));
}

#[test]
fn a_replay_verifies_and_one_from_other_rules_shows_its_result() {
    let (_folder, profile) = profile();
    let mut server = game_under_way();
    server.handle(board::BoardCommand::Order(Order::Exit));
    let replay = server.take_ended_game().unwrap().replay.unwrap();
    let path = profile.store_replay(&replay, &Title::new("Campaign"), "P").unwrap();
    assert_eq!(
        Playback::verify(ReplayFile::read(&path).unwrap().replay().unwrap()),
        replay.outcome
    );

    let recorded = ReplayFile::read(&path).unwrap().replay().unwrap().setup.levels;
    assert!(
        recorded[9..] == replay.setup.levels[9..]
            && !recorded[..9].iter().any(board::Level::is_playable)
    );

    let rules = format!("\"rules\": {}", board::RULES_VERSION);
    fs::write(&path, fs::read_to_string(&path).unwrap().replace(&rules, "\"rules\": 0")).unwrap();
    assert_eq!(profile.replays(9).items[0].1.score, replay.outcome.score);
    let why = ReplayFile::read(&path).unwrap().replay().unwrap_err().to_string();
    assert!(
        why.contains(&format!("{} points", replay.outcome.score))
            && why.contains("rules version 0"),
        "{why}"
    );
}

#[test]
fn a_ticket_passes_to_a_restart_but_not_to_a_second_copy_or_after_leaving() {
    let (_folder, profile) = profile();
    let take = |purpose, fresh| profile.ticket(purpose, Token([fresh; 16]));
    let (first, mut second) = (take("board", 1), take("board", 2));
    assert_eq!(second.token(), Token([2; 16]));
    second.surrender();
    drop((first, second));
    assert_eq!(take("another board", 3).token(), Token([3; 16]));
    let restarted = take("board", 4);
    assert_eq!(restarted.token(), Token([1; 16]));
    assert_eq!(take("board", 5).token(), Token([5; 16]));
}

#[test]
fn the_users_packs_appear_on_the_shelf_and_a_broken_one_is_reported() {
    let (_folder, profile) = profile();
    let put = |name, text: &str| {
        store::write_atomically(&profile.packs_folder().join(name), text.as_bytes()).unwrap()
    };
    put("Château.toml", "[[level]]\nbricks = \"rr\"");
    put("broken.toml", "[[level]]\nbricks = \"rZ\"");
    let (shelf, errors) = profile.shelf();
    assert_eq!(shelf[2].pack.name.as_str(), "Château");
    assert!(errors[0].to_string().ends_with("broken.toml: line 2: 'Z' in column 2 is not a brick"));
    assert_eq!(profile.find_pack("Château".as_ref()).unwrap().pack, *shelf[2].pack);
}

#[test]
fn a_levels_best_is_merged_with_what_another_copy_stored_and_a_damaged_one_is_left_alone() {
    let ((_home, profile), pack) = (crate::profile(), BuiltIn::CAMPAIGN.pack());
    let clear = |seconds, lives_lost| {
        let key =
            records::LevelKey::of_last(&pack.name, &pack.levels[..1], Difficulty::Hard).unwrap();
        let (mut attempt, mut trace) = (Attempt::default(), records::RunTrace::default());
        (attempt.time, attempt.par) = (Ticks::seconds(seconds), Ticks::seconds(30));
        (attempt.lives_lost, attempt.cleared_at) = (lives_lost, Some(Tick(1)));
        trace.follow(attempt.time, Board::new(Setup::solo(pack.levels.clone().into(), 1)).world());
        records::LevelBest::of(key, &pack.levels[0], &attempt, 100, trace)
    };
    profile.add_best(&clear(20, 1)).unwrap();
    profile.clone().add_best(&clear(40, 0)).unwrap();
    let [(path, best)] = &profile.bests().items[..] else { panic!("not one file") };
    assert_eq!(best.stars.count(), 3);
    assert_eq!(best.run_on(&pack.levels[0]), clear(20, 1).run_on(&pack.levels[0]));

    std::fs::write(path, "{").unwrap();
    assert!(profile.add_best(&clear(10, 0)).is_err() && profile.bests().errors.len() == 1);
    assert_eq!(std::fs::read_to_string(path).unwrap(), "{");
}
