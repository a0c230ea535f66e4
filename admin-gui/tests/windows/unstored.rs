//! Closing the host's window while results are not stored.

use admin_gui::{App, HostApp};
use arcade::HostCommand;
use node::{HostPlan, HostedRoom};
use store::Profile;

use crate::rig::*;

/// A window whose room has played a round and closed, with a file in the place of `series/`.
fn create_window(surroundings: &Surroundings) -> (Window<HostApp>, Profile) {
    let services = surroundings.services();
    let profile = services.profile.clone();
    std::fs::write(profile.folder("series"), "").unwrap();
    let mut plan = HostPlan { files: Some(profile.clone()), ..plan(1) };
    plan.settings.time_limit = Some(std::time::Duration::from_secs(1));
    let room = HostedRoom::open(&plan).unwrap();
    let mut window = Window::new(HostApp::new(services, plan, Some(room), None));
    window.wait_for("1 of 1 ready");
    assert!(surroundings.is_sleep_inhibited.get());
    window.room().order(HostCommand::Start);
    window.wait_view(|view| view.last_result().is_some());
    window.room().order(HostCommand::Close);
    window.wait_for("Host a room");
    window.wait(|_| !surroundings.is_sleep_inhibited.get());
    assert!(!window.0.state_mut().may_close());
    window.wait_for("The results are not stored");
    (window, profile)
}

#[test]
fn window_closes_once_a_retry_succeeds() {
    let surroundings = Surroundings::new();
    let (mut window, profile) = create_window(&surroundings);
    std::fs::remove_file(profile.folder("series")).unwrap();
    window.wait(|window| !window.shows("The results are not stored"));
    assert_eq!(profile.series(9).items.len(), 1);
    assert!(window.0.state_mut().may_close());
}

#[test]
fn window_closes_only_if_the_user_accepts_the_loss() {
    let surroundings = Surroundings::new();
    let (mut window, _) = create_window(&surroundings);
    window.control("Close and lose them").focus();
    window.0.step();
    assert!(!window.0.state_mut().may_close());
    window.0.run_steps(2);
    window.press(egui::Key::Enter);
    assert!(!window.shows("The results are not stored"));
    assert!(!window.0.state_mut().may_close());
    window.click("Close and lose them");
    assert!(window.0.state_mut().may_close());
}
