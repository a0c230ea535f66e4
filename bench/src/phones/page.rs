use std::thread::sleep;
use std::time::{Duration, Instant};

use serde_json::{Value, json};
use virtual_phone::VirtualPhone;

use crate::program::RunningProgram;
use crate::table::{figure, median, millis, percentile};

const SLOWDOWN: u32 = 4;
/// Places on a screen of 360 by 640.
const READY: (f64, f64) = (280.0, 610.0);
const THUMB_ROW: f64 = 580.0;
const PADDLE_ROW: f64 = 487.0;
/// Notes when the lobby first shows, in milliseconds since the link was opened.
const STOPWATCH: &str = "new MutationObserver(() => {
    if (document.body?.dataset.screen == 'lobby') window.lobbyAt ??= performance.now();
}).observe(document, { attributes: true, subtree: true })";

fn host(home: &tempfile::TempDir, args: &str) -> (RunningProgram, String) {
    let command = crate::program::ringout(
        home.path(),
        &format!("{} --headless {args}", crate::program::HOST),
    );
    let host = RunningProgram::start(command);
    let link = host.next("listening")["url"].as_str().expect("the page was built").to_string();
    (host, format!("{link}&name=Phone"))
}

fn phone() -> VirtualPhone {
    let mut phone = VirtualPhone::start(&[], "");
    phone.resize(360, 640, 2.0);
    phone
}

fn slow_down(phone: &mut VirtualPhone, rate: u32) {
    phone.call("Emulation.setCPUThrottlingRate", json!({"rate": rate}));
}

pub fn run() {
    arrive();
    let home = tempfile::tempdir().unwrap();
    let (host, link) = host(&home, "--bots 15 --start-at 16 --levels campaign --time-limit 600");
    let mut phone = phone();
    phone.watch_frames();
    phone.go_to(&link);
    phone.wait_for_screen("lobby");
    sleep(Duration::from_secs(1));
    phone.tap(READY.0, READY.1);
    phone.wait_for_screen("match:running");
    touch(&mut phone);
    draw(&mut phone);
    come_back(&mut phone, &host);
}

fn arrive() {
    let home = tempfile::tempdir().unwrap();
    let (_host, link) = host(&home, "");
    let visit = |phone: &mut VirtualPhone| {
        phone.events.clear();
        phone.go_to(&link);
        phone.wait_for_screen("lobby");
        let seconds = phone.evaluate("lobbyAt").as_f64().unwrap() / 1e3;
        let loaded =
            phone.events.iter().filter(|event| event["method"] == "Network.loadingFinished");
        let bytes: f64 =
            loaded.filter_map(|event| event["params"]["encodedDataLength"].as_f64()).sum();
        (bytes, seconds)
    };
    let visits: Vec<_> = (0..3)
        .map(|_| {
            let mut phone = phone();
            // A phone's browser is not starting up while it scans.
            sleep(Duration::from_secs(2));
            phone.call("Page.addScriptToEvaluateOnNewDocument", json!({"source": STOPWATCH}));
            phone.call("Network.enable", json!({}));
            let wifi = json!({"offline": false, "latency": 5, "downloadThroughput": 2_500_000, "uploadThroughput": 2_500_000});
            phone.call("Network.emulateNetworkConditions", wifi);
            slow_down(&mut phone, SLOWDOWN);
            [visit(&mut phone), visit(&mut phone)]
        })
        .collect();
    let [first, second] = [0, 1].map(|number| {
        (
            median(visits.iter().map(|pair| pair[number].0)),
            median(visits.iter().map(|pair| pair[number].1)),
        )
    });
    let downloads = format!("{:.2} MB; {:.1} kB", first.0 / 1e6, second.0 / 1e3);
    figure("Download: first visit; second", downloads, "2.5 MB; 20 kB");
    let times = format!("{:.1} s; {:.1} s", first.1, second.1);
    figure(
        "From the link to the lobby, at 20 Mbit/s and a quarter of the CPU: first visit; second",
        times,
        "3 s",
    );
}

/// The paddle is looked for in the pixels of the first frame that is drawn after each move.
fn touch(phone: &mut VirtualPhone) {
    const MOVES: usize = 20;
    let look = format!("paddleInNextFrame({PADDLE_ROW})");
    phone.evaluate(&format!("addEventListener('touchmove', () => window.seen = {look}, true)"));
    phone.touch("touchStart", Some((150.0, THUMB_ROW)));
    let mut answered = 0;
    for number in 0..MOVES {
        sleep(Duration::from_millis(300));
        let (before, goes_right) = (phone.evaluate(&look), number % 2 == 0);
        phone.touch("touchMove", Some((if goes_right { 210.0 } else { 150.0 }, THUMB_ROW)));
        let after = phone.evaluate("seen");
        let moved =
            after.as_f64().zip(before.as_f64()).map_or(0.0, |(after, before)| after - before);
        answered += usize::from(if goes_right { moved > 1.0 } else { moved < -1.0 });
    }
    phone.touch("touchEnd", None);
    figure(
        "A touch moves the paddle in the next frame",
        format!("{answered} times of {MOVES}"),
        "always",
    );
}

fn draw(phone: &mut VirtualPhone) {
    phone.resize(844, 390, 2.0);
    slow_down(phone, SLOWDOWN);
    sleep(Duration::from_secs(3));
    phone.evaluate("frameTimes.length = 0");
    sleep(Duration::from_secs(8));
    let times = phone.evaluate("frameTimes");
    let times: Vec<_> = times.as_array().unwrap().iter().filter_map(Value::as_f64).collect();
    let measured = format!(
        "{:.1} ms median, {:.1} ms at p95, of {}",
        percentile(&times, 50),
        percentile(&times, 95),
        times.len()
    );
    figure("A frame's own work with 16 boards, on a quarter of the CPU", measured, "8 ms");
    slow_down(phone, 1);
    phone.resize(360, 640, 2.0);
}

/// Until the host has the player back, and the page shows the match.
fn come_back(phone: &mut VirtualPhone, host: &RunningProgram) {
    let wait_for_players =
        |count: usize| while host.next("ring")["players"].as_array().unwrap().len() != count {};
    host.sample("health", 1);
    let began = Instant::now();
    phone.call("Page.reload", json!({}));
    wait_for_players(15);
    wait_for_players(16);
    phone.wait_for_screen("match:running");
    let after_reload = began.elapsed();

    sleep(Duration::from_secs(2));
    phone.set_frozen(true);
    sleep(Duration::from_secs(20));
    host.sample("health", 1);
    let began = Instant::now();
    phone.set_frozen(false);
    wait_for_players(16);
    phone.wait_for_screen("match:running");
    let measured = format!("{:.0} ms; {:.0} ms", millis(after_reload), millis(began.elapsed()));
    figure("Back in the seat: after a reload; after a freeze of 20 s", measured, "2 s");
}
