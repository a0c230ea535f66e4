use arcade::{GuestPart, RoomSettings};
use board::formats::BuiltIn;
use board::{Bonus, Brick, Difficulty, Level, Playback, Setup, Title};
use egui::Key;
use game::Opening;
use game::sound::Sound;
use game::surroundings::OtherWindow;
use records::Action;

use crate::window::GameWindow;

pub fn playing(levels: Vec<Level>) -> GameWindow {
    let opening = Opening::Solo(Title::new("Mine"), Setup::solo(levels.into(), 1), None);
    let mut window = GameWindow::open(RoomSettings::new("", 1), GuestPart::Person, opening);
    window.click("Start");
    window.wait_for("Click or press Space to launch");
    window
}

/// Any ball clears it.
pub fn row_of_bombs() -> Level {
    let mut level = Level::default();
    level.bricks.0[15] = [Some(Brick::Bomb); board::COLUMNS];
    level
}

fn break_a_brick_and_leave(window: &mut GameWindow) {
    window.memory().sounds.clear();
    window.hold("Space", "Space", 1);
    window
        .wait(|window| window.memory().sounds.iter().any(|sound| matches!(sound, Sound::Brick(_))));
    window.press(Key::Escape);
    window.click("Save and leave");
}

#[test]
fn every_button_of_the_menu_leads_where_it_says() {
    let mut window = GameWindow::at_menu();
    let pages = [
        ("Campaign", "map", "0 / 135 stars"),
        ("All packs", "picker", "Campaign, from level 1"),
        ("Join a room", "join", "Rooms on this network"),
        ("Records", "records", "None yet"),
        ("Remote board", "join", "ringout serve"),
        ("Settings", "settings", "Colour-blind palette"),
        ("Help", "help", "Aiming"),
    ];
    for (label, screen, text) in pages {
        window.click(label);
        window.wait_for_screen(screen);
        window.wait_for(text);
        window.click("Back");
        window.wait_for_screen("menu");
    }
    window.click("Host a room");
    window.click("Level editor");
    assert_eq!(window.memory().windows_opened, [OtherWindow::Host, OtherWindow::Editor]);
    window.click("Quit");
    assert!(window.has_asked_to_quit());
}

#[test]
fn help_has_every_mode_and_every_bonus() {
    let mut window = GameWindow::at_menu();
    window.click("Help");
    window.wait_for("Guardians");
    window.click("In a room");
    window.assert_no_label_overlaps(&[]);
    for mode in arcade::Mode::ALL {
        window.wait_for(&mode.rules().summary());
    }
    window.click("Bricks");
    window.wait_for(Brick::Bomb.rule().help);
    window.click("Bonuses");
    assert!(Bonus::RULES.iter().all(|rule| window.shows(rule.help)));
}

#[test]
fn settings_are_stored_on_leaving_and_a_key_can_be_rebound() {
    let mut window = GameWindow::at_menu();
    window.click("Settings");
    window.fill("Your name", "Zoë");
    window.click("Reduced motion");
    window.click("Launch: Space");
    window.hold("F11", "F11", 1);
    window.wait_for("F11 switches to fullscreen");
    window.hold("KeyX", "X", 1);
    window.press(Key::F11);
    assert!(window.requests().is_fullscreen);
    window.press(Key::Escape);
    let settings = window.memory().settings.clone();
    assert_eq!((settings.name.as_str(), settings.key(Action::Launch)), ("Zoë", "X"));
    assert!(settings.reduced_motion && settings.fullscreen);
}

#[test]
fn a_picked_game_pauses_is_saved_and_goes_on_from_the_menu() {
    let mut window = GameWindow::at_menu();
    window.click("All packs");
    window.click("Easy");
    window.click("Start");
    window.wait_for("Easy, 5 lives");
    window.click("Start");
    window.wait_for_screen("board:playing");
    assert!(window.requests().holds_pointer);
    window.press(Key::Escape);
    window.wait_for_screen("board:paused");
    assert!(!window.requests().holds_pointer);
    window.click("Resume");
    break_a_brick_and_leave(&mut window);

    window.click("Continue Campaign, level 1");
    window.wait_for_screen("board:init");
    let save = window.memory().saves[0].1.clone();
    assert_eq!(save.setup.difficulty, Difficulty::Easy);
    assert!(window.shows(&save.checkpoint().unwrap().score.to_string()));
}

#[test]
fn one_of_several_saves_is_deleted_only_after_a_question() {
    let mut window = playing(BuiltIn::CAMPAIGN.pack().levels);
    break_a_brick_and_leave(&mut window);
    window.click("All packs");
    window.click("Start");
    window.click("Start");
    break_a_brick_and_leave(&mut window);

    window.click("Others…");
    window.wait_for("Mine, level 1");
    window.click("Delete");
    window.click("Keep it");
    assert_eq!(window.memory().saves.len(), 2);
    window.click("Delete");
    window.click("Delete it");
    assert!(window.shows("Campaign, level 1") && !window.shows("Mine, level 1"));
    window.click_containing("Campaign, level 1");
    window.wait_for_screen("board:init");
}

#[test]
fn a_win_is_a_high_score_whose_replay_plays_from_the_records() {
    let mut window = playing(vec![row_of_bombs()]);
    window.hold("Space", "Space", 1);
    window.wait_for("A new high score!");
    window.click("Leave");
    let (replay, header) = window.memory().replays[0].clone();
    assert_eq!(Playback::verify(replay), header.outcome());

    window.click("Records");
    let points = view::words::grouped(header.score);
    assert!(window.shows("High scores: Mine") && window.shows("Tester") && window.shows(&points));
    window.click_containing("Solo, Mine");
    window.wait_for(&format!("Tester scored {points}"));
    window.click("Again");
    assert!(!window.shows("Tester scored"));
    window.click("Back");
    window.wait_for_screen("records");
}

#[test]
fn a_lost_game_can_be_tried_again() {
    let mut level = Level::default();
    level.bricks.0[0] = [Some(Brick::Armour3); board::COLUMNS];
    let mut window = playing(vec![level]);
    window
        .game()
        .controls()
        .press(records::Key { place: "ArrowLeft".into(), print: "Left".into() });
    for _ in 0..60 {
        if !window.shows("Game over") {
            window.hold("Space", "Space", 20);
        }
    }
    window.wait_for_screen("board:loser");
    window.click("Try this level again");
    window.wait_for("Normal, 3 lives");
}

#[test]
fn what_cannot_be_stored_is_said_and_the_game_goes_on() {
    let mut window = playing(vec![row_of_bombs()]);
    window.memory().is_disk_full = true;
    window.hold("Space", "Space", 1);
    for lost in ["replay", "score", "level's best"] {
        window.wait_for(&format!("The {lost} was not stored. The disk is full."));
        window.click("OK");
    }
    window.wait_for("points in all");
    assert!(!window.shows("high score"));
}
