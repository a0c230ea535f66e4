//! Real Chromium as a phone, on plain HTTP in a LAN of network namespaces.

mod campaign;
mod closure;
mod network;
mod platform;
mod seats;

use std::sync::{Mutex, MutexGuard};

use rustix::process::Signal;
use serde_json::{Value, json};
use virtual_phone::VirtualPhone;
use virtual_screen::VirtualScreen;

use crate::namespaces::{Lan, run};
use crate::process::*;

const HOST: &str = "host --code 7KQ2MX";
const LINK: &str = "http://10.9.0.1:47474/#code=7KQ2MX";
/// Places on a screen of 360 by 640.
const READY: (f64, f64) = (280.0, 610.0);
const THUMB: (f64, f64) = (180.0, 580.0);
const PADDLE_ROW: f64 = 487.0;

/// The host is machine 1, a desktop guest machine 2, and the phone machine 3.
struct Evening {
    phone: VirtualPhone,
    lan: Lan,
    home: Home,
    /// A browser that draws in software takes both cores.
    _turn: MutexGuard<'static, ()>,
}

impl Evening {
    fn new(flags: &str) -> Option<Self> {
        static TURN: Mutex<()> = Mutex::new(());
        let turn = TURN.lock().unwrap_or_else(|poisoned| poisoned.into_inner());
        let home = Home::new();
        let (mut probe, _) = home.host("");
        let listening = probe.all("listening")[0].clone();
        (has_page(&listening, &mut probe) && is_installed("chromium")).then_some(())?;
        let lan = Lan::new(3)?;
        let phone = VirtualPhone::start(&["ip", "netns", "exec", &lan.name(3)], flags);
        Some(Self { phone, lan, home, _turn: turn })
    }

    fn host(&self, args: &str) -> Process {
        let mut host = self.lan.start(1, &self.home, &format!("{HOST} {args}"));
        assert_eq!(host.wait_for("listening")["url"], LINK);
        host
    }

    fn desktop_guest(&self) -> Process {
        let mut guest =
            self.lan.start(2, &self.home, "join 10.9.0.1 --code 7KQ2MX --bot --name Desk");
        guest.wait_for("joined");
        guest
    }

    fn join(&mut self, fragment: &str) {
        self.phone.go_to(&format!("{LINK}&{fragment}"));
    }

    #[track_caller]
    fn wait_for_message(&mut self, part: &str) {
        self.phone.wait_until(&format!(
            "document.querySelector('#message').textContent.includes({part:?})"
        ));
        assert_eq!(self.phone.evaluate("document.querySelector('#door').hidden"), false);
    }

    /// Opens the host's link, and submits the form with `name`.
    fn join_by_form(&mut self, name: &str) {
        self.phone.go_to(LINK);
        self.phone.wait_for_screen("form");
        self.phone.fill("#name", name);
        self.phone.tap_on("#enter");
        self.phone.wait_for_screen("lobby");
    }

    fn wait_for_link(&mut self, state: &str) {
        self.phone.wait_until(&format!("document.body.dataset.link == '{state}'"));
    }

    #[track_caller]
    fn wait_for_standings(&mut self, ended: &Value) {
        let standings = ended["standings"].as_array().unwrap().iter();
        let places = standings.map(|one| {
            let mark = if one["bot"] == true { "[bot] " } else { "" };
            format!("{}. {mark}{}, {}", one["place"], one["name"].as_str().unwrap(), one["score"])
        });
        let words =
            format!("Round {} is over. {}.", ended["round"], Vec::from_iter(places).join("; "));
        self.phone.wait_until(&format!(
            "document.querySelector('#news').textContent.startsWith({words:?})"
        ));
    }
}

#[test]
fn a_phone_scans_the_hosts_window_joins_steers_and_ends_with_a_desktop_guests_standings() {
    let Some(mut evening) = Evening::new("") else { return };
    if !cfg!(feature = "gui")
        || !["Xvfb", "openbox", "zbarimg", "convert"].into_iter().all(is_installed)
    {
        return;
    }
    let screen = VirtualScreen::start(1280, 800);
    let mut command = evening.lan.command(
        1,
        &evening.home,
        &format!("{HOST} --mode versus --start-at 2 --rounds 1 --time-limit 20"),
    );
    command.env("DISPLAY", &screen.display);
    let mut host = Process::spawn(command);
    host.wait_for("listening");
    let scan = format!(
        "convert xwd:{} png:- | zbarimg --quiet --raw --nodbus png:- || true",
        screen.pixel_file().display()
    );
    let link = eventually(|| Some(run(&scan).trim().to_string()).filter(|link| !link.is_empty()));
    assert_eq!(link, LINK);

    let mut desk = evening.desktop_guest();
    let phone = &mut evening.phone;
    phone.watch_frames();
    phone.go_to(&link);
    phone.wait_for_screen("form");
    assert_eq!(
        phone.evaluate("[isSecureContext, document.querySelector('#code').value]"),
        json!([false, "7KQ2MX"])
    );
    phone.fill("#name", "<i>Zoë</i>");
    phone.tap_on("#enter");
    phone.wait_for_screen("lobby");
    phone.wait_until("!document.querySelector('#chat').hidden");
    phone.fill("#chat input", "<b>hi</b> 🎉");
    phone.tap_on("#chat button");
    let said = desk.wait_for("chat");
    assert_eq!((&said["from"], &said["text"]), (&json!("<i>Zoë</i>"), &json!("<b>hi</b> 🎉")));
    phone.wait_until("document.querySelector('#news').textContent.includes('<b>hi</b>')");
    assert_eq!(phone.evaluate("document.querySelector('i, b')"), Value::Null);

    phone.tap(READY.0, READY.1);
    phone.wait_for_screen("match:running");
    for (distance, side) in [(-150.0, "< 70"), (170.0, "> 230")] {
        phone.drag(THUMB, distance);
        phone.wait_until(&format!(
            "paddleInNextFrame({PADDLE_ROW}).then(x => x != null && x {side})"
        ));
    }
    phone.tap(THUMB.0, THUMB.1);
    assert_eq!(
        phone.evaluate("[scrollX, scrollY, visualViewport.scale, getSelection().toString()]"),
        json!([0, 0, 1, ""])
    );

    let ended = desk.wait_for("match_ended");
    assert_eq!(ended["standings"].as_array().unwrap().len(), 2);
    evening.wait_for_standings(&ended);
    evening.phone.wait_for_screen("results");
    assert_eq!(evening.phone.errors(), [""; 0]);
}

#[test]
fn a_phone_keeps_its_seat_through_a_reload_a_freeze_a_new_address_and_the_hosts_death() {
    let Some(mut evening) = Evening::new("") else { return };
    let mut host = evening.host("--start-at 2 --time-limit 600");
    let mut desk = evening.desktop_guest();
    evening.join("name=Pocket&bot");
    evening.phone.wait_for_screen("match:running");

    let troubles: [fn(&mut Evening, &mut Process); 3] = [
        |evening, host| {
            evening.phone.call("Page.reload", json!({}));
            host.wait_for_ring(&["Desk"]);
        },
        |evening, host| {
            evening.phone.set_frozen(true);
            host.wait_for_ring(&["Desk"]);
            evening.phone.set_frozen(false);
        },
        |evening, host| {
            evening.lan.exec(3, "ip addr del 10.9.0.3/24 dev eth0");
            host.wait_for_ring(&["Desk"]);
            evening.lan.exec(3, "ip addr add 10.9.0.77/24 dev eth0");
        },
    ];
    for trouble in troubles {
        host.catch_up();
        trouble(&mut evening, &mut host);
        host.wait_for_ring(&["Desk", "Pocket"]);
        evening.wait_for_link("linked");
        evening.phone.wait_for_screen("match:running");
    }

    host.signal(Signal::KILL);
    desk.wait_until("admin", |event| event["name"] == "Desk");
    desk.catch_up();
    let pockets_score = |event: &Value| {
        let mut boards = event["boards"].as_array().unwrap().iter();
        boards.find(|board| board["name"] == "Pocket").unwrap()["score"].clone()
    };
    let before = pockets_score(&desk.wait_for("boards"));
    desk.wait_until("boards", |event| pockets_score(event) != before);
    evening.wait_for_link("linked");
    desk.say("end");
    let ended = desk.wait_for("match_ended");
    assert_eq!(ended["standings"].as_array().unwrap().len(), 2);
    evening.wait_for_standings(&ended);
}

#[test]
fn with_no_heir_a_phone_waits_and_returns_by_itself_when_the_host_does() {
    let Some(mut evening) = Evening::new("") else { return };
    let mut host = evening.host("");
    evening.join("name=Pocket");
    for restart in ["", "--new"] {
        host.wait_for_ring(&["Pocket"]);
        evening.wait_for_link("linked");
        // By now it has stored the room.
        host.catch_up();
        host.wait_for("health");
        host.wait_for("health");
        drop(host);
        evening.wait_for_link("seeking");
        host = evening.host(restart);
    }
    host.wait_for_ring(&["Pocket"]);
    evening.phone.wait_for_screen("lobby");
}

#[test]
fn whoever_is_turned_away_is_told_why_and_watchers_and_second_tabs_get_in() {
    let Some(mut evening) = Evening::new("") else { return };
    let mut host = evening.host("--max-players 2");
    evening.phone.go_to("http://10.9.0.1:47474/#code=AAAAAA&name=One");
    evening.wait_for_message("That code is wrong");
    evening.phone.fill("#code", "7kq-2mx");
    evening.phone.tap_on("#enter");
    evening.phone.wait_for_screen("lobby");

    evening.phone.open_tab();
    host.say("lock");
    evening.join("name=Two");
    evening.wait_for_message("has locked the room");
    host.say("unlock");
    host.catch_up();
    host.wait_for("health");
    evening.phone.tap_on("#enter");
    host.wait_for_ring(&["One", "Two"]);

    evening.phone.open_tab();
    evening.join("name=Three");
    evening.wait_for_message("The room is full");
    for (fragment, screen) in [("watch", "dashboard"), ("boards", "projector")] {
        evening.join(fragment);
        evening.phone.wait_for_screen(screen);
    }
    host.say("ban Two");
    host.wait_for_ring(&["One"]);
    evening.join("name=Three");
    evening.wait_for_message("has banned this device");
    assert_eq!(evening.phone.errors(), [""; 0]);
}

#[test]
fn without_webgl_the_page_says_so_but_a_replay_still_ends_in_the_desktops_checksum() {
    let Some(mut evening) = Evening::new("--disable-3d-apis") else { return };
    let _host = evening.host("");
    evening.join("name=Old");
    evening.wait_for_message("WebGL is missing");

    let ended = evening.home.run("play --bot --headless --seed 7").wait_for("game_ended");
    let file =
        store::ReplayFile::read(&evening.home.path(ended["replay"].as_str().unwrap())).unwrap();
    let replay = file.replay().unwrap();
    let claim = board::Outcome { checksum: 0, ..replay.outcome };
    let recording = json!(wire::encode(&(7u64, replay.inputs, claim)));
    let script = format!(
        "import(document.body.dataset.bindings).then(page => page.replayChecksum(new Uint8Array({recording})))"
    );
    assert_eq!(evening.phone.evaluate(&script), ended["checksum"]);
}
