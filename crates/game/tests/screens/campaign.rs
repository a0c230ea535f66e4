use arcade::{GuestPart, RoomSettings};
use board::formats::BuiltIn;
use board::{Scenery, Setup, Title};
use egui::{Key, pos2, vec2};
use game::Opening;

use crate::alone::{playing, row_of_bombs};
use crate::window::GameWindow;

#[test]
fn a_level_ends_with_a_tally_that_waits_and_its_best_is_raced_the_next_time() {
    let mut window = playing(vec![row_of_bombs(), row_of_bombs()]);
    window.hold("Space", "Space", 1);
    window.wait_for("Click or press Space to go on");
    window.frames(100);
    assert!(["Cleared!", "No life lost", "POINTS"].iter().all(|text| window.shows(text)));
    window.assert_no_label_overlaps(&[]);
    assert_eq!(
        window.memory().bests[0].stars.each(),
        [true, false, true],
        "the ball fell while the bombs went off"
    );

    window.hold("Space", "Space", 1);
    window.wait_for("2 / 2");
    assert!(!window.shows("AGAINST YOUR BEST"));
    window.frames(20);
    window.hold("Space", "Space", 1);
    window.click("Play again");
    window.click("Start");
    window.wait_for("AGAINST YOUR BEST");
    window.hold("Space", "Space", 1);
    window.wait(|window| window.shows("A new best, by") || window.shows("behind your best"));
    assert_eq!(window.memory().bests.len(), 2);
}

#[test]
fn restart_puts_every_brick_back() {
    let mut window = playing(BuiltIn::CAMPAIGN.pack().levels);
    let is_whole = |window: &GameWindow| window.texts().contains(&"30".to_string());
    assert!(is_whole(&window));
    window.hold("Space", "Space", 1);
    window.wait(|window| !is_whole(window));
    window.press(Key::Escape);
    window.click("Restart the level");
    window.wait_for("Click or press Space to launch");
    assert!(is_whole(&window));
}

#[test]
fn the_map_shows_what_was_cleared_and_opens_any_level_with_its_music() {
    // The campaign's first level by name, but quickly cleared.
    let level =
        board::Level { name: BuiltIn::CAMPAIGN.pack().levels[0].name.clone(), ..row_of_bombs() };
    let opening = Opening::Solo(Title::new("Campaign"), Setup::solo([level].into(), 1), None);
    let mut window = GameWindow::open(RoomSettings::new("", 1), GuestPart::Person, opening);
    window.click("Start");
    window.hold("Space", "Space", 1);
    window.click("Leave");
    window.click("Campaign");
    window.wait_for("2 / 135 stars on Normal");
    assert!(window.shows("Daybreak 2: Sunrise"), "the next level is chosen");
    window.assert_no_label_overlaps(&[]);
    window.click("Normal");
    window.wait_for("0 / 135 stars on Hard");

    window.click("Gale 9: The Sky Serpent");
    window.click("Play");
    window.wait_for("Level 36");
    window.click("Start");
    window.wait_for("HITS TO GO");
    assert_eq!(window.memory().mix.music, Scenery::Gale);
}

#[test]
fn a_phone_plays_the_campaign_held_either_way() {
    for size in [vec2(360.0, 640.0), vec2(740.0, 360.0)] {
        let mut window = GameWindow::campaign_on_a_phone(size);
        window.click("→");
        window.wait_for("Foundry 1: Rivets");
        window.assert_no_label_overlaps(&[]);
        for (label, place) in window.controls() {
            assert!(place.size().min_elem() >= 44.0, "{label}");
        }
        window.click("Play");
        window.click("Start");
        window.wait_for("Tap to launch");
        window.assert_no_label_overlaps(&[]);
        window.touch(&[pos2(200.0, 300.0)]);
        window.wait(|window| !window.shows("Tap to launch"));
        window.click("Menu");
        window.click("Save and leave");
        window.wait_for_screen("map");
        assert!(window.memory().replays.is_empty());
        window.click("Back");
        assert!(window.has_asked_to_quit());
    }
}

#[test]
fn a_test_from_the_editor_keeps_nothing_and_ends_with_its_level() {
    let opening = Opening::LevelTest(Setup::solo([row_of_bombs()].into(), 1));
    let mut window = GameWindow::open(RoomSettings::new("", 1), GuestPart::Person, opening);
    window.wait_for("Click or press Space to launch");
    window.hold("Space", "Space", 1);
    window.click("Back to the editor");
    assert!(window.has_asked_to_quit());
    window.game().finish();
    let memory = window.memory();
    assert!(memory.scores.is_empty() && memory.replays.is_empty() && memory.bests.is_empty());
}

/// The first level on a phone, once one of its 30 bricks is broken.
fn start_phone_game() -> GameWindow {
    let mut window = GameWindow::campaign_on_a_phone(vec2(360.0, 640.0));
    window.click("Play");
    window.click("Start");
    window.wait_for("Tap to launch");
    window.touch(&[pos2(200.0, 300.0)]);
    window
        .wait(|window| window.memory().sounds.len() > 1 && !window.texts().contains(&"30".into()));
    window
}

#[test]
fn a_phone_continues_its_game_from_the_map() {
    let mut window = start_phone_game();
    window.click("Menu");
    window.click("Save and leave");
    let saved = window.memory().saves[0].1.checkpoint().unwrap().clone();
    assert!(saved.cleared > 0);

    window.click("Continue");
    window.click("Start");
    window.game().suspend();
    let memory = window.memory();
    assert_eq!(memory.saves.len(), 1);
    let continued = memory.saves[0].1.checkpoint().unwrap();
    assert_eq!((continued.score, continued.cells), (saved.score, saved.cells));
}

#[test]
fn suspending_twice_leaves_the_game_paused_with_one_save() {
    let mut window = start_phone_game();
    window.game().suspend();
    window.game().suspend();
    assert_eq!(window.memory().saves.len(), 1);
    window.frames(2);
    assert_eq!(window.memory().screen, "board:paused");
}
