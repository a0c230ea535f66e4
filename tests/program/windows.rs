//! The real windows. What the paddle did is read from the replay that each game leaves.

use std::ffi::OsStr;
use std::os::unix::ffi::OsStrExt;
use std::process::Command;

use board::{Input, Steer};
use rustix::process::Signal;

use crate::desktop::Desktop;
use crate::namespaces::Lan;
use crate::process::*;

fn wait_for_screen(game: &mut Process, name: &str) {
    game.wait_until("screen", |event| event["name"] == name);
}

/// Two `frames` events are at least a second of drawing apart.
fn let_it_draw(game: &mut Process) {
    game.catch_up();
    for _ in 0..2 {
        game.wait_for("frames");
    }
}

fn inputs_at_exit(mut game: Process, home: &Home) -> Vec<Input> {
    game.signal(Signal::TERM);
    assert_eq!(game.finish(), Some(0));
    let file = home.path(game.all("game_ended")[0]["replay"].as_str().unwrap());
    store::ReplayFile::read(&file)
        .unwrap()
        .replay()
        .unwrap()
        .inputs
        .into_iter()
        .map(|(_, input)| input)
        .collect()
}

fn last_aim(inputs: &[Input]) -> f32 {
    inputs
        .iter()
        .rev()
        .find_map(|input| {
            if let Input::Steer(Steer::To(quarters)) = input {
                Some(f32::from(*quarters) / 4.0)
            } else {
                None
            }
        })
        .unwrap()
}

#[test]
fn a_game_is_played_from_the_menu_with_keys_and_mouse_paused_saved_and_continued() {
    let (Some(desktop), home) = (Desktop::new(), Home::new()) else { return };
    let mut game = desktop.start(home.command(&[], ""));
    let window = desktop.window("Ringout");
    for screen in ["map", "board:init", "board:playing"] {
        desktop.press_until(&mut game, "Return", screen);
    }
    desktop.xdotool("keydown Left");
    let_it_draw(&mut game);
    desktop.xdotool("keyup Left mousemove 0 0");
    assert!(desktop.pointer_x() > 0, "the pointer left the window");
    let_it_draw(&mut game);
    desktop.xdotool(&format!("mousemove --window {window} 640 500 sleep 0.3 click 1"));
    let_it_draw(&mut game);
    let_it_draw(&mut game);
    desktop.press_until(&mut game, "Escape", "board:paused");
    desktop.xdotool("mousemove 0 0");
    assert_eq!(desktop.pointer_x(), 0, "the pointer is still caught");
    desktop.press_until(&mut game, "Escape", "board:playing");
    desktop.xdotool(&format!("windowminimize {window}"));
    wait_for_screen(&mut game, "board:paused");
    let inputs = inputs_at_exit(game, &home);
    assert!(
        [Input::Steer(Steer::Push(-100)), Input::Launch].iter().all(|input| inputs.contains(input)),
        "{inputs:?}"
    );

    let mut game = desktop.start(home.command(&[], ""));
    desktop.window("Ringout");
    desktop.press_until(&mut game, "Return", "board:init");
    desktop.press_until(&mut game, "Return", "board:playing");
    let_it_draw(&mut game);
    game.signal(Signal::TERM);
    assert_ne!(game.wait_for("game_ended")["score"], 0);
}

#[test]
fn the_paddle_is_under_the_pointer_at_any_scale_and_window_shape() {
    let Some(desktop) = Desktop::new() else { return };
    for (scale, width, height) in [(1, 1280, 720), (2, 2560, 1440), (1, 1900, 500)] {
        let home = Home::new();
        let mut command = home.command(&[], "play");
        command.env("WINIT_X11_SCALE_FACTOR", scale.to_string());
        let mut game = desktop.start(command);
        let window = desktop.window("Ringout.solo.game");
        desktop.xdotool(&format!("windowmove {window} 0 0 windowsize {window} {width} {height}"));
        desktop.press_until(&mut game, "Return", "board:playing");
        let_it_draw(&mut game);
        // The board is 95% of the window's height; this is a quarter of its width right of the centre.
        let x = width as f32 / 2.0 + height as f32 * 0.95 * (560.0 / 520.0) / 4.0;
        desktop.xdotool(&format!("mousemove --window {window} {} {}", x.round(), height / 2));
        let_it_draw(&mut game);
        let aim = last_aim(&inputs_at_exit(game, &home));
        assert!((aim - 420.0).abs() < 3.0, "{aim} at {width} by {height}");
    }
}

#[test]
fn keys_stored_by_name_are_found_on_azerty_and_then_work_in_any_layout() {
    let (Some(desktop), home) = (Desktop::new(), Home::new()) else { return };
    desktop.use_layout("fr");
    store::write_atomically(
        &home.path("profile/settings.toml"),
        "format = 1\n[keys]\nleft = \"Q\"\nright = \"Ù\"\n".as_bytes(),
    )
    .unwrap();
    let mut game = desktop.start(home.command(&[], "play"));
    desktop.window("Ringout.solo.game");
    desktop.press_until(&mut game, "Return", "board:playing");
    for layout in ["fr", "ru"] {
        desktop.use_layout(layout);
        // The keys that a US keyboard labels A and apostrophe.
        for code in [38, 48] {
            desktop.xdotool(&format!("keydown {code}"));
            let_it_draw(&mut game);
            desktop.xdotool(&format!("keyup {code}"));
        }
    }
    let push = |input| match input {
        Input::Steer(Steer::Push(push)) if push != 0 => Some(push),
        _ => None,
    };
    let mut pushes: Vec<_> = inputs_at_exit(game, &home).into_iter().filter_map(push).collect();
    pushes.dedup();
    assert_eq!(pushes, [-100, 100, -100, 100]);
}

#[test]
fn a_window_opens_within_a_small_scaled_screen_and_at_the_size_it_was_left() {
    let (Some(desktop), home) = (Desktop::of_size(1366, 768), Home::new()) else { return };
    for (args, title) in [("", "Ringout"), ("edit", "Ringout.editor")] {
        let open = |scale: &str| {
            let mut command = home.command(&[], args);
            command.env("WINIT_X11_SCALE_FACTOR", scale);
            let mut program = desktop.start(command);
            program.wait_for("window_opened");
            (program, desktop.window(title))
        };
        let close = |mut program: Process| {
            program.signal(Signal::TERM);
            assert_eq!(program.finish(), Some(0));
        };
        let (program, window) = open("1");
        assert!(matches!(desktop.size(&window), [1200..1366, 600..700]));
        desktop.xdotool(&format!("windowsize --sync {window} 900 520"));
        close(program);
        let (program, window) = open("1");
        assert_eq!(desktop.size(&window), [900, 520]);
        close(program);
        // That is now more than the screen, so it takes all but the title bar.
        let (program, window) = open("2");
        eventually(|| matches!(desktop.size(&window), [1366, 700..768]).then_some(()));
        close(program);
    }
}

#[test]
fn a_game_ends_in_order_in_a_folder_whose_name_is_not_utf_8() {
    let (Some(desktop), home) = (Desktop::new(), Home::new()) else { return };
    let folder = home.path("").join(OsStr::from_bytes(b"Zo\xeb"));
    let mut command = Command::new(env!("CARGO_BIN_EXE_ringout"));
    command.args(["play", "--json", "--data-dir"]).arg(&folder);
    let mut game = desktop.start(command);
    desktop.press_until(&mut game, "Return", "board:playing");
    game.signal(Signal::TERM);
    assert_eq!(game.finish(), Some(0));
    assert_eq!(std::fs::read_dir(folder.join("replays")).unwrap().count(), 1);
}

#[test]
fn without_a_vulkan_driver_the_message_names_the_package() {
    let (Some(desktop), home) = (Desktop::new(), Home::new()) else { return };
    let mut command = home.command(&[], "play");
    command.env("VK_ICD_FILENAMES", "/dev/null");
    let mut game = desktop.start(command);
    assert_eq!(game.finish(), Some(1));
    assert!(game.stderr().contains("mesa-vulkan-drivers"), "{}", game.stderr());
}

#[test]
fn the_demo_opens_both_windows_and_a_ready_player_starts_the_match() {
    let (Some(desktop), home) = (Desktop::new(), Home::new()) else { return };
    let mut demo = desktop.start(home.command(&[], "demo"));
    demo.wait_until("ring", |event| event["players"].as_array().unwrap().len() == 4);
    desktop.window("Ringout.host");
    let window = desktop.window("Ringout.player:.*");
    eventually(|| {
        desktop.xdotool(&format!("windowactivate --sync {window} sleep 1 key Return sleep 5"));
        demo.catch_up();
        (!demo.all("match_started").is_empty()).then_some(())
    });
    assert_eq!(demo.wait_for("boards")["boards"].as_array().unwrap().len(), 4);
    demo.signal(Signal::TERM);
    demo.assert_closes(0, "room_closed");
}

#[test]
fn a_signal_loses_no_unsaved_level_in_the_editor_or_in_the_hosts_tab() {
    let Some(desktop) = Desktop::new() else { return };
    for (args, title) in [("edit", "Ringout.editor"), ("host --listen 127.0.0.1:0", "Ringout.host")]
    {
        let home = Home::new();
        let mut program = desktop.start(home.command(&[], args));
        let window = desktop.window(title);
        program.wait_for("frames");
        // The host's Editor tab, and a cell of the grid.
        for spot in if args == "edit" { &["570 300"][..] } else { &["210 22", "570 300"] } {
            desktop.xdotool(&format!("mousemove --window {window} {spot} sleep 0.5 click 1"));
            let_it_draw(&mut program);
        }
        program.signal(Signal::TERM);
        assert_eq!(program.finish(), Some(0));
        let rescued = std::fs::read_dir(home.path("profile/packs")).unwrap().next().unwrap();
        assert_eq!(store::packs::read(&rescued.unwrap().path()).unwrap().pack.census().bricks, 1);
    }
}

#[test]
fn an_heir_opens_the_hosts_window_from_the_menu_and_is_found_at_the_usual_port() {
    let (Some(lan), Some(desktop), home) = (Lan::new(3), Desktop::new(), Home::new()) else {
        return;
    };
    let mut host = lan.start(1, &home, "host --code 7KQ2MX");
    host.wait_for("listening");
    let mut game = desktop.start(lan.command(2, &home, "join 10.9.0.1 --code 7KQ2MX --name Heir"));
    wait_for_screen(&mut game, "lobby");
    let mut other = lan.start(3, &home, "join 10.9.0.1 --code 7KQ2MX --bot");
    game.wait_for_ring(&["Heir", "Bot"]);
    other.wait_for("joined");
    host.wait_for("health");
    host.signal(Signal::KILL);
    assert_eq!(game.wait_for("admin")["name"], "Heir");
    desktop.press_until(&mut game, "Escape", "match:menu");
    desktop.xdotool("sleep 1 key Down sleep 1 key Return");
    desktop.window("Ringout.host");
    other.wait_until("admin", |event| event["name"].as_str().unwrap().starts_with("Host"));
    lan.start(1, &home, "join 10.9.0.2 --code 7KQ2MX --bot --name Late")
        .wait_for_ring(&["Heir", "Bot", "Late"]);
    game.signal(Signal::TERM);
    game.assert_closes(0, "left");
    assert!(
        std::fs::read_to_string(home.path("profile/settings.toml"))
            .unwrap()
            .contains("last_room = \"10.9.0.1\"")
    );
}
