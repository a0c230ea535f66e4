use admin_gui::{App, HostApp, Launch, ResumeQuestion};
use arcade::{Mode, PeerCommand, Stage, StartRule};
use board::{Difficulty, Handicap};
use egui::Key;
use node::Listen;
use ring::{Closed, RingStatus, Role};

use crate::rig::*;

#[test]
fn the_form_says_when_the_port_is_in_use_and_then_opens_the_room() {
    let (around, taken) = (Surroundings::new(), std::net::UdpSocket::bind("127.0.0.1:0").unwrap());
    let mut window = Window::new(HostApp::new(
        around.services(),
        node::HostPlan { listen: Listen::At(taken.local_addr().unwrap()), ..plan(0) },
        None,
        None,
    ));
    window.assert_keyboard_reaches_all();
    window.click("Open the room");
    assert!(window.shows("is in use"));
    window.set("UDP port", 0.0);
    window.set("Most players", 8.0);
    window.fill("Room name", "Friday night");
    window.click("Open the room");
    window.wait_for("Players  0 / 8");
    assert!(
        ["Join Friday night at", "7KQ-2MX", &window.room().station.addr.to_string()]
            .iter()
            .all(|text| window.shows(text))
    );
}

#[test]
fn the_host_sees_who_is_ready_and_arranges_kicks_and_locks() {
    let around = Surroundings::new();
    let mut window = around.host(1);
    let person = guest(window.room(), "Zoë", Role::Player);
    window.wait_for("Not ready");
    person.send(PeerCommand::Ready(true));
    window.wait_for("2 of 2 ready");
    window.click("Add a bot: Novice");
    window.wait_for("3 of 3 ready");
    window.assert_keyboard_reaches_all();

    window.click("Seat Zoë earlier");
    window.set("Paddle of Zoë", 2.0);
    window.click("Lock");
    window.fill("Chat", "welcome");
    window.press(Key::Enter);
    window.wait(|_| {
        let view = person.view();
        view.players[0].handicap == Handicap(2)
            && view.is_locked
            && view.chat.iter().any(|line| line.text == "welcome")
    });
    window.click("Kick Zoë");
    window.click("Cancel");
    assert_eq!(person.present_view().unwrap().status, RingStatus::Linked);
    window.click("Kick Zoë");
    window.click("Kick");
    window.wait(|_| person.view().status == RingStatus::Closed(Closed::Kicked));

    window.click("Play on this machine");
    window.click("Projector view");
    let (room, code) = (window.room().listen(), window.room().code.clone());
    let launched = around.launched.borrow().clone();
    let Launch::Player { pass, .. } = launched[0] else { panic!("{launched:?}") };
    assert_eq!(
        launched,
        [Launch::Player { room, code: code.clone(), pass }, Launch::Projector { room, code }]
    );

    window.click("Lock");
    window.wait_view(|view| !view.is_locked);
    let own = guest(window.room(), "Me", Role::Player);
    own.send(PeerCommand::ShowPass(pass.unwrap()));
    window.wait_for("You are playing in the game's window.");
    assert!(!window.shows("Play on this machine"));
}

#[test]
fn the_host_edits_the_playlist_and_drags_a_player_to_another_seat() {
    let around = Surroundings::new();
    let mut window = around.host(3);
    let settings =
        |window: &Window<HostApp>| window.room().station.view().settings.clone().unwrap();
    window.click("Mix");
    window.wait_for("Round 1 of 7: Race");
    assert!(window.shows("No level comes twice"));
    window.click("1. Race");
    window.click("Remove");
    window.wait_for("Round 1 of 6: Hot token");
    window.click("2. Co-op");
    window.click("Play Versus");
    window.wait(|window| {
        settings(window).playlist[..3] == [Mode::HotToken, Mode::Versus, Mode::Versus]
    });
    window.click("Two");
    window.wait(|window| settings(window).teams == 2);
    window.click("Help beginners");
    window.wait(|window| !settings(window).helps_beginners);

    window.wait_for("3 of 3 ready");
    let names = |view: &arcade::RoomView| {
        Vec::from_iter(view.players.iter().map(|player| player.name.to_string()))
    };
    let before = names(&window.room().station.present_view().unwrap());
    window.drag_label(&before[2], &before[0]);
    window.wait_view(|view| names(view) == [2, 0, 1].map(|place| before[place].clone()));
}

#[test]
fn the_host_sets_up_starts_pauses_ends_and_exports_a_match() {
    let around = Surroundings::new();
    let mut window = around.host(2);
    let settings =
        |window: &Window<HostApp>| window.room().station.view().settings.clone().unwrap();
    window.click("Co-op");
    window.wait(|window| settings(window).playlist == [Mode::Coop]);
    window.click("Race");
    window.wait(|window| settings(window).playlist == [Mode::Race]);
    window.click("Hard");
    window.wait(|window| settings(window).difficulty == Difficulty::Hard);
    window.set("Time limit", 90.0);
    window.wait(|window| settings(window).round_limit(Mode::Race).as_secs() == 90);
    window.set("Rounds", 5.0);
    window.wait_for("Round 1 of 5");
    window.click("Choose a pack…");
    window.fill("Search", "wormhole");
    window.click("Use this pack");
    window.wait_view(|view| {
        view.pack
            .as_ref()
            .is_some_and(|pack| pack.levels(0, 1).unwrap()[0].name.as_str().ends_with("Wormhole"))
    });

    window.click("Start");
    window.click("Pause");
    window.wait_view(|view| view.running_round().is_some_and(|round| round.stage == Stage::Paused));
    window.click("Resume");
    window.click("End the round");
    window.wait_for("Last round");
    for button in ["Export CSV", "Export JSON"] {
        window.click(button);
        window.wait_for(&format!(".{}", button[7..].to_lowercase()));
    }
    assert_eq!(std::fs::read_dir(around.folder.path().join("results")).unwrap().count(), 2);
    window.click("Start when everyone is ready");
    window.wait_view(|view| {
        view.settings.as_ref().unwrap().start == StartRule::AllReady
            && view.running_round().is_some()
    });
}

#[test]
fn a_number_is_taken_whole_however_slowly_it_is_typed() {
    let around = Surroundings::new();
    let mut window = around.host(1);
    window.type_number("Time limit", "120");
    window
        .wait_view(|view| view.settings.as_ref().unwrap().round_limit(Mode::Race).as_secs() == 120);
    window.click("Dashboard");
    window.click("Lab");
    window.type_number("Slow token", "120");
    window.wait_survey(|survey| survey.style.dwell_ms == 120);
}

#[test]
fn closing_the_room_asks_first_and_can_leave_it_to_a_player() {
    for (answer, is_running) in [("Close for everyone", false), ("Leave it running", true)] {
        let mut window = Surroundings::new().host(1);
        let person = guest(window.room(), "Zoë", Role::Player);
        window.wait_for("1 of 2 ready");
        assert!(!window.0.state_mut().may_close());
        window.click("Cancel");
        window.click("Close the room…");
        assert!(window.app().room().is_some());
        window.click(answer);
        window.wait_for("Host a room");
        window.wait(|_| {
            if is_running {
                person.view().is_admin
            } else {
                person.view().status == RingStatus::Closed(Closed::RoomClosed)
            }
        });
    }
}

#[test]
fn the_window_asks_before_it_resumes_an_interrupted_room() {
    for is_resumed in [true, false] {
        let around = Surroundings::new();
        let profile = around.services().profile;
        let plan = node::HostPlan { files: Some(profile.clone()), ..plan(0) };
        let crashed = node::HostedRoom::open(&plan).unwrap();
        let person = guest(&crashed, "Zoë", Role::Player);
        let mut window = Window::new(HostApp::new(around.services(), plan, None, None));
        window.wait(|_| crashed.station.view().players.iter().any(|player| player.colour.0 == 0));
        // A room is stored at once when there is news, and by now it has a chair for the player.
        crashed.station.send(PeerCommand::Say("hello".into()));
        window.wait(|_| !crashed.station.view().chat.is_empty());
        crashed.station.present_view();
        crashed.station.sabotage(node::Sabotage::Kill);
        window.wait(|_| crashed.station.is_finished());

        let room = node::InterruptedRoom::all(&profile).remove(0);
        window.0.state_mut().resume_question = Some(ResumeQuestion { room, opens_another: false });
        window.wait_for("1 player  ·  0 rounds played  ·  code 7KQ-2MX");
        if is_resumed {
            window.click("Resume it");
            window.wait_for("0 of 1 ready");
            window.wait(|_| person.view().status == RingStatus::Linked);
        } else {
            window.click("Open a new room instead");
            window.wait_for("Host a room");
        }
        assert!(node::InterruptedRoom::all(&profile).is_empty());
    }
}

#[test]
fn the_picker_opens_on_the_pack_in_use() {
    let mut window = Surroundings::new().host(0);
    window.click("Choose a pack…");
    assert!(window.shows("1  Warm-up") && !window.shows("First Light"));
}
