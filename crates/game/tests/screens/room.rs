use std::time::Duration;

use arcade::{GuestPart, HostCommand, Mode, PeerCommand, RoomSettings, RoomView};
use board::{Playback, Skill, Table, Title};
use egui::Key;
use game::Opening;
use game::sound::Sound;
use game::surroundings::ExportFormat;
use netsim::NodeId;
use records::Series;
use ring::Role;
use trials::HOST;

use crate::virtual_links::NEW_HOST;
use crate::window::GameWindow;

fn settings(mode: Mode, seconds: u64) -> RoomSettings {
    RoomSettings {
        playlist: vec![mode],
        time_limit: Some(Duration::from_secs(seconds)),
        ..RoomSettings::new("Kitchen", 1)
    }
}

/// This guest comes first, and then the bots P1 and P2.
fn in_a_room(settings: RoomSettings, part: GuestPart) -> GameWindow {
    let mut window = GameWindow::open(settings, part, Opening::Room(Some("10.0.0.1".into())));
    window.wait_for("Kitchen");
    for number in [1, 2] {
        window.world().party.join_bot(number, Skill::Expert);
        window.wait_for(&format!("P{number}"));
    }
    window
}

fn playing(settings: RoomSettings) -> GameWindow {
    let mut window = in_a_room(settings, GuestPart::Person);
    window.world().party.order(HostCommand::Start);
    window.wait_for_screen("match:running");
    window
}

fn hosts_view(window: &GameWindow) -> RoomView {
    window.world().party.view(HOST)
}

#[test]
fn the_lobby_readies_recolours_chats_and_leaves() {
    let mut window = in_a_room(settings(Mode::Race, 5), GuestPart::Person);
    window.wait_for("2 of 3 ready. The host starts the round.");
    window.click("I'm ready");
    window.wait_for("3 of 3 ready");
    window.click("Colour");
    window.wait(|window| hosts_view(window).players[0].colour.0 == 3);

    window.fill("Chat", "Grüß euch");
    window.press(Key::Enter);
    window.world().party.command(NodeId(2), PeerCommand::Say("hello".into()));
    window.wait_for("hello");
    assert!(hosts_view(&window).chat.iter().any(|line| line.text == "Grüß euch"));
    assert!(window.memory().sounds.contains(&Sound::Chat));

    window.click("Leave");
    window.wait_for_screen("menu");
    assert_eq!(hosts_view(&window).players.len(), 2);
}

#[test]
fn every_mode_counts_down_shows_its_figures_and_leaves_a_replay_that_verifies() {
    for mode in Mode::ALL {
        let mut window = in_a_room(settings(mode, 4), GuestPart::Person);
        window.world().party.order(HostCommand::Start);
        window.wait_for_screen("match:waiting");
        assert!(window.shows(mode.rules().summary().split(". ").next().unwrap()));
        window.wait_for_screen("match:running");
        let round = hosts_view(&window).round.unwrap();
        for figure in mode.rules().scoreboard(&round.boards, &round.boards[0], round.levels) {
            assert!(window.shows(figure.label), "{mode:?}: {}", figure.label);
        }
        window.wait_for_screen("results");
        assert!(window.shows(mode.rules().ranking()));
        window.wait_for("After round 1 of 3");
        let (replay, header) = window.memory().replays[0].clone();
        assert_eq!((header.mode.as_str(), Playback::verify(replay)), (mode.id(), header.outcome()));
        window.click("I'm ready");
        window.wait_for("3 of 3 ready");
    }
}

#[test]
fn keys_steer_and_aim_and_the_menu_takes_the_hands_off_the_paddle() {
    let mut window = playing(settings(Mode::Versus, 60));
    let paddle = |window: &GameWindow| hosts_view(window).round.unwrap().boards[0].board.paddle.x;
    window.hold("ArrowLeft", "Left", 15);
    assert!(paddle(&window) < 60.0);
    assert!(window.shows("ATTACK → P1") && window.shows("aim: right"));
    window.hold("ArrowUp", "Up", 1);
    window.wait_for("ATTACK → P2");
    window.hold("Digit1", "1", 1);
    window.wait_for("ATTACK → P1");

    window.press(Key::Escape);
    window.wait_for("The match goes on meanwhile.");
    window.hold("ArrowRight", "Right", 15);
    assert!(paddle(&window) < 60.0);
    window.click("Help");
    window.click("Back");
    window.click("Back to the room");
    window.world().party.order(HostCommand::Pause);
    window.wait_for("The host has paused the match.");
}

#[test]
fn a_player_who_is_out_is_told_why_and_plays_on_as_a_ghost() {
    let mut window = in_a_room(
        RoomSettings { helps_beginners: false, ..settings(Mode::Versus, 200) },
        GuestPart::Person,
    );
    window.world().party.join_bot(3, Skill::Expert);
    window.wait_for("P3");
    window.world().party.order(HostCommand::Start);
    window.wait_for("Safe start");
    window.hold("ArrowLeft", "Left", 15);
    window.wait_for("The ball fell. 2 lives left.");
    window.wait_for("The ball fell, and you are out. Play on as a ghost");
    window.wait_for("PRANK → P1");
    window.hold("ArrowRight", "Right", 15);
    assert!(hosts_view(&window).round.unwrap().boards[0].board.paddle.x > 400.0);
}

#[test]
fn a_guest_renames_and_practises_and_is_called_back_from_anywhere_when_the_round_starts() {
    for (button, screen) in [("Practise", "practice"), ("Help", "help")] {
        let mut window = in_a_room(settings(Mode::Race, 5).mixed(), GuestPart::Person);
        window.click("Rename");
        window.fill("Your new name", "Zoë");
        window.press(Key::Enter);
        window.wait_for("Zoë (you)");
        window.click(button);
        window.wait_for_screen(screen);
        window.world().party.order(HostCommand::Start);
        window.wait_for("NEXT UP  ·  ROUND 1 OF 7");
        window.wait_for_screen("match:running");
    }
}

#[test]
fn chat_and_reactions_show_in_a_round() {
    let mut window = playing(settings(Mode::Race, 60));
    window.world().party.command(NodeId(2), PeerCommand::Say("good luck".into()));
    window.wait_for("P1: good luck");
    window.hold("Digit5", "5", 1);
    window.wait_for("👏 P50");
    window.wait(|window| hosts_view(window).reactions.len() == 1);
}

#[test]
fn the_hosts_own_player_starts_pauses_and_goes_on() {
    let mut window = in_a_room(settings(Mode::Race, 60), GuestPart::Person);
    let (me, pass) = (window.world().me.unwrap(), arcade::HostPass([7; 16]));
    window.world().party.order(HostCommand::IssuePass(pass));
    window.world().party.command(me, PeerCommand::ShowPass(pass));
    window.click("Start");
    window.wait_for_screen("match:running");
    window.press(Key::Escape);
    window.click("Pause for everyone");
    window.wait_for("Paused");
    window.press(Key::Escape);
    window.click("Go on");
    window.wait_for_screen("match:running");
}

#[test]
fn a_cut_cable_is_shown_until_it_is_mended() {
    let mut window = playing(settings(Mode::Race, 60));
    let me = window.world().me.unwrap();
    window.world().party.net.partition(&[me]);
    window.wait_for("Reconnecting…");
    window.world().party.net.heal_paths();
    window.wait(|window| !window.shows("Reconnecting…"));
    assert_eq!(window.memory().screen, "match:running");
}

#[test]
fn the_last_results_outlive_the_room_and_are_exported_from_the_records() {
    let mut window =
        playing(RoomSettings { rounds: 1, closes_after_series: true, ..settings(Mode::Race, 3) });
    window.wait_for("The room has closed.");
    window.wait_for_screen("finale");
    assert!(window.shows("champion") && window.shows("the most"));
    let rounds = window.world().party.net.node(HOST).results().cloned().collect();
    window.memory().series.push(Series {
        room: Title::new("Kitchen"),
        played_at: Default::default(),
        rounds,
    });
    window.click("Done");
    window.wait_for("The host closed the room.");
    assert!(window.game().failure().is_none());

    window.click("Back");
    window.click("Records");
    window.click("Results of rooms");
    window.click_containing("1 round  ·  Kitchen");
    window.wait_for("Round 1: Race");
    window.click("Export JSON");
    window.wait_for("Saved as results.file");
    assert_eq!(window.memory().exports, [(ExportFormat::Json, 1)]);
}

#[test]
fn an_heir_opens_one_host_window_and_hands_it_the_room_however_slowly_it_starts() {
    let mut window = in_a_room(settings(Mode::Race, 5), GuestPart::Person);
    window.world().party.net.kill(HOST);
    window.wait_for("you host the room now");
    assert!(window.shows("You are the host now"));
    window.click("Open the host's window");
    window.click("Open the host's window");
    assert_eq!(window.world().host_windows_opened, 1);

    window.frames(200);
    let host = window.world().party.join(NEW_HOST, Role::Host, Table::default());
    window.wait_for("You start the round.");
    let view = window.world().party.view(host);
    assert!(view.is_admin && view.is_host_seated);
}

#[test]
fn the_projector_shows_the_lobby_the_boards_and_the_result() {
    let mut window = in_a_room(settings(Mode::Versus, 4), GuestPart::Spectator);
    window.wait_for("2 of 2 ready");
    window.world().party.order(HostCommand::Start);
    window.wait_for("♥ 7");
    assert!(window.shows("P1"));
    window.wait_for("still in, 7 lives");
    assert_eq!(window.game().title(), "Ringout projector");
}
