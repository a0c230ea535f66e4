//! What a guest sees when their room closes, or removes them.

use std::time::Duration;

use arcade::{GuestPart, HostCommand, RoomSettings};
use board::Skill;
use egui::vec2;
use game::Opening;
use trials::{HOST, Party};
use wire::Closed;

use crate::virtual_links::ME;
use crate::window::GameWindow;

const FRAMES_PER_SECOND: usize = 20;

fn create_settings() -> RoomSettings {
    RoomSettings { time_limit: Some(Duration::from_secs(3)), ..RoomSettings::new("Kitchen", 1) }
}

fn open_projector() -> GameWindow {
    let opening = Opening::Room(Some("10.0.0.1".into()));
    let mut window = GameWindow::open(create_settings(), GuestPart::Spectator, opening);
    window.wait_for("Kitchen");
    window
}

fn open_phone() -> GameWindow {
    let mut phone = GameWindow::on_a_phone(create_settings(), vec2(360.0, 640.0));
    phone.wait_for_screen("lobby");
    phone
}

/// The virtual network has one key, so a renamed copy of the room stands for the next one.
fn close_room(window: &mut GameWindow) -> impl FnOnce(&mut GameWindow) + use<> {
    let stored_room = window.world().party.store_room(HOST);
    window.world().party.order(HostCommand::Close);
    window.wait_for("The room has closed");
    |window| {
        let party = &mut window.world().party;
        let host = party.resume_room(stored_room);
        let command = HostCommand::Configure(RoomSettings::new("Attic", 1));
        party.command(host, arcade::PeerCommand::Host(command));
    }
}

#[test]
fn a_closure_is_seen_from_help_and_settings() {
    let kick = HostCommand::Kick(Party::identity(ME));
    for (command, expected) in [(kick, Closed::Kicked), (HostCommand::Close, Closed::RoomClosed)] {
        for screen in ["Help", "Settings"] {
            let mut phone = open_phone();
            phone.click("Menu");
            phone.click(screen);
            phone.wait_for_screen(&screen.to_lowercase());
            phone.frames(FRAMES_PER_SECOND);
            assert!(phone.get_repaint_delay().as_secs() < 1, "{screen} requests no frame");
            phone.world().party.order(command.clone());
            phone.wait(GameWindow::has_asked_to_quit);
            assert_eq!(phone.game().get_close_reason(), Some(expected));
        }
    }
}

#[test]
fn a_phone_is_told_that_a_silent_room_may_have_closed() {
    let mut phone = open_phone();
    phone.world().party.net.kill(HOST);
    phone.wait_for("Reconnecting…");
    phone.wait_for("The room has closed, or its host is out of reach");
}

#[test]
fn a_projector_joins_the_next_room() {
    let mut window = open_projector();
    let open_next_room = close_room(&mut window);
    window.frames(12 * FRAMES_PER_SECOND);
    assert!(window.shows("Waiting for the next one"));
    open_next_room(&mut window);
    window.wait_for("Attic");
    assert_eq!(window.memory().screen, "projector");
}

#[test]
fn a_projector_shows_the_last_results_while_it_waits() {
    let mut window = open_projector();
    window.world().party.join_bot(1, Skill::Expert);
    window.wait_for("1 of 1 ready");
    window.world().party.order(HostCommand::Start);
    window.wait(|window| window.world().party.view(HOST).last_result().is_some());
    window.frames(FRAMES_PER_SECOND);
    let _ = close_room(&mut window);
    assert!(window.shows("P1") && window.shows("Waiting for the next one"));
}

#[test]
fn a_projector_asks_for_the_next_rooms_code() {
    let mut window = open_projector();
    let _ = close_room(&mut window);
    window.world().refusal = Some(Closed::WrongCode);
    window.wait_for("the host has opened another. Type its code.");
    assert_eq!(window.memory().screen, "join");
}

#[test]
fn a_projector_looks_for_the_next_room_after_a_crash() {
    let mut window = open_projector();
    window.world().party.net.kill(HOST);
    window.world().refusal = Some(Closed::WrongCode);
    window.wait_for("the host has opened another. Type its code.");
}
