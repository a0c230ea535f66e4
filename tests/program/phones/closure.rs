//! What a page does when its room closes.

use super::*;

fn close_room(mut host: Process) {
    host.signal(Signal::TERM);
    host.assert_closes(0, "room_closed");
}

fn open_room_with_other_code(evening: &Evening) -> Process {
    let mut host = evening.lan.start(1, &evening.home, "host --code AAAAAA");
    host.wait_for("listening");
    host
}

fn enter_other_code(evening: &mut Evening) {
    evening.wait_for_message("the host has opened another");
    evening.phone.fill("#code", "AAAAAA");
    evening.phone.tap_on("#enter");
}

#[test]
fn a_spectator_follows_to_the_next_room() {
    let Some(mut evening) = Evening::new("") else { return };
    for (fragment, screen) in [("boards", "projector"), ("watch", "dashboard")] {
        let host = evening.host("");
        evening.join(fragment);
        evening.phone.wait_for_screen(screen);
        close_room(host);
        evening.phone.wait_until("document.body.dataset.link != 'linked'");

        let host = evening.host("");
        evening.wait_for_link("linked");
        evening.phone.wait_for_screen(screen);
        close_room(host);

        let host = open_room_with_other_code(&evening);
        enter_other_code(&mut evening);
        evening.phone.wait_for_screen(screen);
        close_room(host);
    }
}

#[test]
fn a_phone_that_slept_through_the_close_is_told() {
    let Some(mut evening) = Evening::new("") else { return };
    let mut host = evening.host("");
    let android = json!({"userAgent": "Mozilla/5.0 (Linux; Android 16)"});
    evening.phone.call("Emulation.setUserAgentOverride", android);
    evening.join("name=Zoe");
    evening.phone.wait_for_screen("lobby");
    host.catch_up();
    evening.phone.set_frozen(true);
    host.wait_for_ring(&[]);
    // Otherwise the farewell would wait in the socket for the page to wake.
    evening.lan.block(1, 3);
    close_room(host);
    evening.lan.exec(3, "ip addr del 10.9.0.3/24 dev eth0; ip addr add 10.9.0.77/24 dev eth0");
    evening.lan.heal();
    evening.phone.set_frozen(false);
    evening.wait_for_message("The room has closed");
    evening.wait_for_message("turn mobile data off");

    let mut host = open_room_with_other_code(&evening);
    enter_other_code(&mut evening);
    host.wait_for_ring(&["Zoe"]);
}
