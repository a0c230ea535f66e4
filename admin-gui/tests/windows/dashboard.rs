use admin_gui::{App, HostApp, WatchApp};
use egui::Theme;
use ring::Role;

use crate::rig::*;

fn dashboard(bots: usize) -> Window<HostApp> {
    let mut window = Surroundings::new().host(bots);
    window.click("Dashboard");
    window.wait_for("Ring healthy");
    window
}

#[test]
fn every_pane_works_in_both_themes_and_by_keyboard() {
    let mut window = dashboard(3);
    assert!(!window.shows("Drop the vector"));
    window.click("Lab");
    window.click("Station Bot 2");
    window.wait_for("there and back");
    for (switch, theme) in [("Light theme", Theme::Light), ("Dark theme", Theme::Dark)] {
        window.click(switch);
        assert_eq!(window.0.ctx.theme(), theme);
        for (pane, text) in [
            ("Plots", "Pace, laps a second"),
            ("Log and repairs", "Bot 3 joined"),
            ("Frames", "Station vector, lap"),
        ] {
            window.click(pane);
            window.wait_for(text);
            if pane == "Frames" && theme == Theme::Light {
                window.click("Freeze the frames");
            }
            window.assert_keyboard_reaches_all();
        }
    }
}

#[test]
fn the_inspector_filters_decodes_freezes_and_draws_a_sequence() {
    let mut window = dashboard(2);
    window.click("Frames");
    window.click("Frame type");
    window.click("Connect request");
    window.click("Frame station");
    window.click("With Bot 1");
    window.wait_for("Bot 1, as HostedBot");
    assert!(
        window.shows("04 52 4f 05")
            && !window.shows("from Bot 2")
            && !window.shows("Station vector, lap")
    );

    window.click("Frame type");
    window.click("All but laps");
    window.click("Freeze the frames");
    let rows = |window: &Window<HostApp>| {
        Vec::from_iter(window.texts().into_iter().filter(|text| text.contains(" from Bot 1")))
    };
    let frozen = rows(&window);
    window.click("Lab");
    window.click("Station Bot 1");
    window.click("Stall 3 s");
    window.wait_for("Bot 1 is away");
    assert!(!frozen.is_empty() && rows(&window) == frozen);
    window.click("Freeze the frames");
    window.wait_for("Probe");
    window.click("Sequence");
    window.wait_for("Sequence diagram");
    window.click("List");
    window.wait_for("Ring healthy");
}

#[test]
fn a_watcher_has_the_dashboard_without_the_lab() {
    let around = Surroundings::new();
    let room = std::rc::Rc::new(node::HostedRoom::open(&plan(2)).unwrap());
    let (addr, target) = (room.station.addr.to_string(), room.clone());
    let join = Box::new(move |_: &wire::Target, _, _| Ok(guest(&target, "Eye", Role::Spectator)));
    let mut window = Window::new(WatchApp::new(around.services(), Some(addr), None, join));
    window.wait_for("3 stations");
    window.wait_for("1 watching");
    window.click("Log and repairs");
    window.wait_for("Bot 2 joined");
    window.click("Frames");
    window.wait_for("Station vector, lap");
    assert!(
        window.shows("Watching Test") && !window.shows("Lab") && window.0.state_mut().may_close()
    );
    room.order(arcade::HostCommand::Close);
    window.wait_for("The host closed the room.");
    window.assert_keyboard_reaches_all();
    window.click("Watch");
    window.wait_for("Joining");
}
