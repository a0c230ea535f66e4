//! The campaign in a browser.

use std::time::Duration;

use super::*;

/// Positions on a screen of 360 by 640.
const PLAY: (f64, f64) = (300.0, 610.0);
const BACK: (f64, f64) = (48.0, 610.0);
const START: (f64, f64) = (180.0, 345.0);
const MENU: (f64, f64) = (332.0, 26.0);
const LEAVE: (f64, f64) = (180.0, 448.0);
const READ_SAVES: &str = "Object.keys(localStorage).filter(key => key.startsWith('ringout save ')).map(key => JSON.parse(localStorage[key]))";
/// Headless Chromium reports every tab as visible.
const HIDE_AND_SHOW: &str = "for (const value of [true, false]) {
    Object.defineProperty(document, 'hidden', { value, configurable: true });
    document.dispatchEvent(new Event('visibilitychange', { bubbles: true }));
}";
const RESUME: (f64, f64) = (180.0, 236.0);

#[track_caller]
fn tap_to_screen(phone: &mut VirtualPhone, (x, y): (f64, f64), screen: &str) {
    // A dialog ignores taps at first.
    std::thread::sleep(Duration::from_secs(1));
    phone.tap(x, y);
    phone.wait_for_screen(screen);
}

/// Starts a game from the map, and hides the page until a brick is broken and the game is saved.
/// Returns the save, with the game paused.
pub(super) fn play_until_saved(phone: &mut VirtualPhone) -> Value {
    tap_to_screen(phone, PLAY, "board:init");
    let mut button = START;
    eventually(|| {
        tap_to_screen(phone, button, "board:playing");
        button = RESUME;
        phone.tap(THUMB.0, THUMB.1);
        std::thread::sleep(Duration::from_secs(2));
        phone.evaluate(HIDE_AND_SHOW);
        phone.wait_for_screen("board:paused");
        phone.evaluate(READ_SAVES).get(0).cloned()
    })
}

#[test]
fn a_game_survives_reload_back_and_leave() {
    let Some(mut evening) = Evening::new("") else { return };
    let mut host = evening.host("");
    let phone = &mut evening.phone;
    phone.go_to(LINK);
    phone.wait_for_screen("form");
    phone.tap_on("#campaign");
    phone.wait_for_screen("map");
    let first_save = play_until_saved(phone);
    assert_ne!(first_save["checkpoint"]["score"], 0);

    let interruptions: [fn(&mut VirtualPhone); 3] = [
        VirtualPhone::reload,
        |phone| {
            phone.evaluate("history.back()");
            phone.wait_for_screen("form");
            phone.tap_on("#campaign");
        },
        |phone| {
            tap_to_screen(phone, MENU, "board:paused");
            tap_to_screen(phone, LEAVE, "map");
        },
    ];
    phone.reload();
    for interrupt in interruptions {
        phone.wait_for_screen("map");
        tap_to_screen(phone, PLAY, "board:init");
        tap_to_screen(phone, START, "board:playing");
        // So only the interruption itself can have written the next save.
        phone.evaluate("localStorage.clear()");
        interrupt(phone);
        phone.wait_for_screen("map");
        let saves = phone.evaluate(READ_SAVES);
        assert_eq!(saves.as_array().unwrap().len(), 1);
        assert_eq!(saves[0]["checkpoint"]["cleared"], first_save["checkpoint"]["cleared"]);
    }
    tap_to_screen(phone, BACK, "form");
    assert_eq!(phone.errors(), [""; 0]);
    host.catch_up();
    assert!(host.all("ring").iter().all(|ring| ring["players"] == json!([])));
}
