use arcade::{GuestPart, HostCommand, RoomSettings};
use board::BoardState;
use egui::Key;
use game::Opening;
use trials::link::SERVER;
use trials::{HOST, Party};

use crate::virtual_links::ME;
use crate::window::GameWindow;

fn at_the_form() -> GameWindow {
    let mut window = GameWindow::at_menu();
    window.click("Join a room");
    window
}

#[test]
fn an_open_room_is_joined_from_the_list_and_remembered() {
    let mut window = at_the_form();
    window.fill("Your name", "Zoë");
    window.click("Kitchen");
    window.wait_for_screen("lobby");
    assert_eq!(window.game().title(), "Ringout player: Zoë");
    assert_eq!(window.memory().settings.last_room, "10.0.0.1:47474");
}

#[test]
fn a_room_with_a_code_waits_for_it_and_mistakes_are_named() {
    let mut window = at_the_form();
    window.click("Attic");
    assert!(window.world().me.is_none() && window.shows("10.0.0.2:47474"));
    window.fill("Code", "7KQ");
    window.press(Key::Enter);
    window.wait_for("That is not a code");
    window.fill("Address", "ringout join nowhere --code 7KQ-2MX");
    window.press(Key::Enter);
    window.wait_for("Cannot find nowhere");
    assert!(window.shows("7KQ-2MX") && window.game().failure().is_some());

    window.fill("Address", "10.0.0.1");
    window.click("Watch");
    window.wait_for_screen("projector");
    assert!(window.shows("10.0.0.1") && window.shows("code 7KQ-2MX"));
    assert!(window.game().failure().is_none());
}

#[test]
fn a_silent_host_and_a_kick_lead_back_to_the_form_with_the_reason() {
    let opening = || Opening::Room(Some("10.0.0.1".into()));
    let mut window = GameWindow::open(RoomSettings::new("", 1), GuestPart::Person, opening());
    window.world().party.net.kill(HOST);
    window.wait_for("Joining");
    window.wait_for("No answer from 10.0.0.1");

    let mut window = GameWindow::open(RoomSettings::new("", 1), GuestPart::Person, opening());
    window.wait_for_screen("lobby");
    window.world().party.order(HostCommand::Kick(Party::identity(ME)));
    window.wait_for("The host removed you from the room.");
    assert_eq!(window.memory().screen, "join");
}

#[test]
fn a_remote_board_is_played_and_says_when_its_server_is_gone() {
    let mut window = GameWindow::at_menu();
    window.click("Remote board");
    window.fill("Address", "10.0.0.1");
    window.click("Play");
    window.click("Start");
    window.hold("ArrowRight", "Right", 20);
    let truth = window.world().remote.truth();
    assert!(truth.state == BoardState::Playing && truth.world.paddle.slide.x > 500.0);
    window.world().remote.net.kill(SERVER);
    window.wait_for("No answer from the server");
    window.wait_for_screen("join");
}

#[test]
fn a_remote_board_is_watched_without_a_hand_on_it() {
    let opening = Opening::Remote("10.0.0.1".into());
    let mut window = GameWindow::open(RoomSettings::new("", 1), GuestPart::Spectator, opening);
    window.wait_for("Waiting for the player to start");
    window.press(Key::Escape);
    window.click("Disconnect");
    window.wait_for_screen("menu");
}
