//! The page on a slow or failing network.

use super::*;

const SLOW_WEBSOCKET: &str = include_str!("../../../web/tests/slow_websocket.js");
const ROUND_TRIP_MS: u32 = 1200;

#[test]
fn a_phone_joins_over_a_slow_link() {
    let Some(mut evening) = Evening::new("") else { return };
    let mut host = evening.host("");
    evening
        .phone
        .add_init_script(&format!("window.roundTripMs = {ROUND_TRIP_MS}; {SLOW_WEBSOCKET}"));
    evening.join("name=Far");
    evening.phone.wait_for_screen("lobby");
    host.wait_for_ring(&["Far"]);
}

#[test]
fn a_phone_rejoins_after_its_packets_were_dropped() {
    let Some(mut evening) = Evening::new("") else { return };
    let mut host = evening.host("");
    evening.join("name=Zoe");
    evening.phone.wait_for_screen("lobby");
    evening.phone.call("Network.enable", json!({}));
    evening.lan.block(3, 1);
    // A connection that is kept pending would back off, so new ones must keep coming.
    eventually(|| {
        evening.phone.evaluate("0");
        let events = evening.phone.events.iter();
        (events.filter(|event| event["method"] == "Network.webSocketCreated").count() > 16)
            .then_some(())
    });
    host.catch_up();
    evening.lan.heal();
    host.wait_for_ring(&["Zoe"]);
    evening.wait_for_link("linked");
}

#[test]
fn a_stalled_download_recovers_without_disturbing_the_form() {
    let Some(mut evening) = Evening::new("") else { return };
    let mut host = evening.host("");
    // The intercepted request is never continued.
    evening.phone.call("Fetch.enable", json!({"patterns": [{"urlPattern": "*.wasm"}]}));
    evening.phone.go_to(LINK);
    evening.phone.wait_for_screen("form");
    evening.phone.fill("#name", "Ale");
    evening.wait_for_message("The download has stalled");
    evening.phone.call("Fetch.enable", json!({"patterns": [{"urlPattern": "*.none"}]}));
    evening.phone.wait_until("document.querySelector('#progress').hidden");
    assert_eq!(evening.phone.text_of("#message"), "");

    evening.phone.call("Input.insertText", json!({"text": "xandra"}));
    evening.phone.tap_on("#enter");
    host.wait_for_ring(&["Alexandra"]);
}

#[test]
fn a_stuck_websocket_is_named_after_one_reload() {
    let Some(mut evening) = Evening::new("") else { return };
    let _host = evening.host("");
    evening.phone.add_init_script(
        "sessionStorage.loadCount = Number(sessionStorage.loadCount ?? 0) + 1;
        window.StuckWebSocket = class { readyState = 0; close() {} };
        if (sessionStorage.loadCount > 1) window.WebSocket = StuckWebSocket;",
    );
    evening.join("name=Zoe");
    evening.phone.wait_for_screen("lobby");
    evening.phone.evaluate(
        "WebSocket.prototype.send = function () { this.close(); }; window.WebSocket = StuckWebSocket",
    );
    evening.phone.wait_until("sessionStorage.loadCount == 2");
    evening.wait_for_message("opens no WebSocket");
    assert_eq!(evening.phone.evaluate("sessionStorage.loadCount"), "2");
}
