//! What the page does about a browser's age and policies.

use super::*;

const IS_VIDEO_PLAYING: &str =
    "{ const video = document.querySelector('video'); !video.paused && video.currentTime > 0 }";
const IS_SOUND_PROMPT_SHOWN: &str = "!document.querySelector('#sound').hidden";
const RECORD_AUDIO_CONTEXT: &str = "window.AudioContext = class extends AudioContext {
    constructor() { super(); window.audioContext = this; }
}";

#[test]
fn a_projector_stays_awake_and_asks_for_a_click() {
    let flags = "--autoplay-policy=document-user-activation-required";
    let Some(mut evening) = Evening::new(flags) else { return };
    let _host = evening.host("");
    evening.phone.add_init_script(RECORD_AUDIO_CONTEXT);
    evening.join("boards");
    let phone = &mut evening.phone;
    phone.wait_for_screen("projector");
    phone.wait_until(IS_VIDEO_PLAYING);
    phone.wait_until(IS_SOUND_PROMPT_SHOWN);
    phone.tap_on("#sound");
    phone.wait_until(&format!("audioContext.state == 'running' && !{IS_SOUND_PROMPT_SHOWN}"));
    assert_eq!(phone.errors(), [""; 0]);
}

#[test]
fn a_projector_plays_sound_unasked_where_it_may() {
    let flags = "--autoplay-policy=no-user-gesture-required";
    let Some(mut evening) = Evening::new(flags) else { return };
    let _host = evening.host("");
    evening.phone.add_init_script(RECORD_AUDIO_CONTEXT);
    evening.join("boards");
    evening.phone.wait_until("audioContext.state == 'running'");
}

#[test]
fn a_phone_holds_a_wake_lock_while_it_is_in_the_room() {
    let Some(mut evening) = Evening::new("") else { return };
    let mut host = evening.host("");
    evening.phone.add_init_script(
        "navigator.wakeLock = { request: async () =>
            window.lock = { released: false, release() { this.released = true; } } }",
    );
    evening.join("name=Zoe");
    evening.phone.wait_until("!lock.released");
    assert_eq!(evening.phone.evaluate(IS_VIDEO_PLAYING), false);
    host.say("kick Zoe");
    evening.wait_for_message("removed you");
    evening.phone.wait_until("lock.released");
}

#[test]
fn a_browser_that_cannot_parse_the_script_is_told_its_age() {
    let Some(mut evening) = Evening::new("") else { return };
    let _host = evening.host("");
    let phone = &mut evening.phone;
    phone.call("Fetch.enable", json!({"patterns": [{"urlPattern": "*-wake_lock.js"}]}));
    phone.go_to(LINK);
    let request_id = eventually(|| {
        phone.evaluate("0");
        let paused = phone.events.iter().find(|event| event["method"] == "Fetch.requestPaused")?;
        Some(paused["params"]["requestId"].clone())
    });
    let headers = json!([{"name": "Content-Type", "value": "text/javascript"}]);
    // The body is `???`.
    let response = json!({"requestId": request_id, "responseCode": 200, "responseHeaders": headers, "body": "Pz8/"});
    phone.call("Fetch.fulfillRequest", response);
    evening.wait_for_message("too old for Ringout. It needs Safari 16.4");
}

#[test]
fn a_browser_that_cannot_compile_the_game_is_told_its_age() {
    let Some(mut evening) = Evening::new("") else { return };
    let _host = evening.host("");
    for function in ["compileStreaming", "Module"] {
        evening.phone.add_init_script(&format!(
            "WebAssembly.{function} = function () {{ throw new WebAssembly.CompileError(); }}"
        ));
        evening.join("name=Old");
        evening.wait_for_message("too old for Ringout");
    }
}
