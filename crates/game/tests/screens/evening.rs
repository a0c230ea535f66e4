//! Every mode and every page between them, on every kind of screen.

use std::collections::BTreeSet;
use std::time::Duration;

use arcade::{GuestPart, HostCommand, Mode, PeerCommand, Reaction, RoomSettings};
use board::{BoardCommand, Bonus, Input, Skill, Table};
use egui::vec2;
use game::Opening;
use netsim::NodeId;
use ring::{Name, Role};

use crate::window::GameWindow;

const CAPSULE_TEXTS: [&str; 8] = ["200", "500", "1k", "2k", "5k", "10k", "$$$", "?"];

fn settings() -> RoomSettings {
    RoomSettings {
        rounds: Mode::ALL.len() as u16,
        time_limit: Some(Duration::from_secs(25)),
        ..RoomSettings::new("Kitchen", 1).mixed()
    }
}

/// Looks at every frame until the finale has been up for a while. Returns the screens seen.
fn play_through(mut window: GameWindow, bots: usize) -> BTreeSet<String> {
    window.world().party.net.timer_grain = trials::ms(25);
    for (number, skill) in (1..=bots).zip(Skill::ALL.into_iter().cycle()) {
        let bot = window.world().party.join_bot(number, skill);
        window.frames(10);
        window
            .world()
            .party
            .command(bot, PeerCommand::Rename(Name::new(&format!("A rather long name {number}"))));
    }
    // Somebody to be briefed.
    window.world().party.join(99, Role::Spectator, Table::default());
    // A bot's hands, for the bonuses and the combos.
    let me = window.world().me.unwrap();
    window.world().party.net.node_mut(me).table = Table::for_bot(Skill::Regular, 1);
    window.frames(20);
    window.assert_no_label_overlaps(&CAPSULE_TEXTS);
    window.world().party.order(HostCommand::Start);

    let (mut screens, mut finale_frames) = (BTreeSet::new(), 0);
    for frame in 0..6000 {
        if frame % 100 == 0 {
            window.world().party.command(NodeId(2), PeerCommand::React(Reaction::Shock));
            window.world().party.command(
                NodeId(3),
                PeerCommand::Say("a line of chat that is too long for any feed".into()),
            );
        }
        window.frames(1);
        window.assert_no_label_overlaps(&CAPSULE_TEXTS);
        screens.insert(window.memory().screen.to_string());
        finale_frames += usize::from(window.shows("champion"));
        if finale_frames > 20 {
            return screens;
        }
    }
    panic!("there was no finale");
}

#[test]
fn no_label_overlaps_another_in_a_window() {
    let window =
        GameWindow::open(settings(), GuestPart::Person, Opening::Room(Some("10.0.0.1".into())));
    let screens = play_through(window, 5);
    assert_eq!(
        Vec::from_iter(screens),
        ["briefing", "finale", "match:running", "match:waiting", "results"]
    );
}

#[test]
fn nor_on_a_phone() {
    for size in [vec2(360.0, 640.0), vec2(640.0, 360.0)] {
        play_through(GameWindow::on_a_phone(settings(), size), 5);
    }
}

#[test]
fn nor_on_the_projector() {
    for bots in [3, 14] {
        play_through(
            GameWindow::open(
                settings(),
                GuestPart::Spectator,
                Opening::Room(Some("10.0.0.1".into())),
            ),
            bots,
        );
    }
}

#[test]
fn two_bonuses_caught_together_are_both_named() {
    let mut window =
        GameWindow::open(settings(), GuestPart::Person, Opening::Room(Some("10.0.0.1".into())));
    window.wait_for("Kitchen");
    window.world().party.order(HostCommand::Start);
    window.wait_for_screen("match:running");
    window.frames(70);
    let me = window.world().me.unwrap();
    let mut setup = window.world().party.net.node(me).table.snapshot().unwrap().setup;
    setup.rules.ghosts.as_mut().unwrap().least_drop_interval = board::Ticks(0);
    let mut table = Table::default();
    table.start(setup);
    table.send(BoardCommand::Hold(false));
    table.play_unattended(board::Ticks::seconds(4));
    for bonus in [Bonus::Magnet, Bonus::Sticky] {
        table.send(BoardCommand::Input(Input::Drop { from: 0, bonus }));
    }
    table.take_screen_cues();
    window.world().party.net.node_mut(me).table = table;
    window.wait_for("Magnet");
    assert!(window.shows("Sticky"));
    window.assert_no_label_overlaps(&CAPSULE_TEXTS);
}
