//! How soon a phone is back in its seat after an outage. Each phone has a browser, a host and a
//! network namespace of its own, so the outages run in parallel.

use std::process::Command;
use std::thread::{scope, sleep};
use std::time::{Duration, Instant};

use virtual_phone::VirtualPhone;

use crate::program::{HOST, RunningProgram, ringout};
use crate::table::{figure, figures};

/// Run one after another on one phone, so later outages meet the browser's accumulated backoff.
const OUTAGE_SERIES_SECONDS: [&[u64]; 2] = [&[300, 3], &[3, 10, 20, 45, 90, 130]];
/// A row's title, and the nftables verdict for every TCP packet.
const FAULTS: [(&str, &str); 2] =
    [("Packets dropped", "drop"), ("Connections refused", "reject with tcp reset")];
const TIME_BETWEEN_OUTAGES: Duration = Duration::from_secs(3);
/// Keeps the browsers from starting, and their outages from ending, at the same moment.
const START_INTERVAL: Duration = Duration::from_secs(7);

pub fn run() {
    figures("Back in the seat after an outage");
    if !rustix::process::geteuid().is_root() {
        println!("Skipped: making network namespaces needs root.");
        return;
    }
    scope(|scope| {
        let mut rows = Vec::new();
        for (title, verdict) in FAULTS {
            for series in OUTAGE_SERIES_SECONDS {
                let namespace_name = format!("ringout-{}-{}", std::process::id(), rows.len());
                let thread = scope.spawn(move || measure_series(namespace_name, verdict, series));
                rows.push((title, series, thread));
                sleep(START_INTERVAL);
            }
        }
        for (title, series, thread) in rows {
            let lengths = Vec::from_iter(series.iter().map(u64::to_string));
            let delays = thread.join().unwrap();
            let delays = Vec::from_iter(delays.iter().map(|delay| format!("{delay:.2}")));
            let name = format!("{title} for {} s", lengths.join(", "));
            figure(&name, format!("{} s", delays.join(", ")), "2 s");
        }
    });
}

/// Returns, for each outage, the seconds from its end until the page is linked again.
fn measure_series(namespace_name: String, verdict: &str, series_seconds: &[u64]) -> Vec<f64> {
    let (namespace, home) = (Namespace::create(namespace_name), tempfile::tempdir().unwrap());
    let wrapper = ["ip", "netns", "exec", &namespace.name];
    let host_command = ringout(home.path(), &format!("{HOST} --headless"));
    let mut command = Command::new(wrapper[0]);
    command.args(&wrapper[1..]).arg(host_command.get_program()).args(host_command.get_args());
    command.current_dir(home.path());
    let host = RunningProgram::start(command);
    let link = host.next("listening")["url"].as_str().expect("the page was built").to_string();
    let mut phone = VirtualPhone::start(&wrapper, "");
    // Painting is in software, so several screens of a phone's size would take every core.
    phone.resize(360, 640, 0.25);
    phone.go_to(&format!("{link}&name=Phone"));
    phone.wait_for_screen("lobby");

    let mut delays = Vec::new();
    for &seconds in series_seconds {
        sleep(TIME_BETWEEN_OUTAGES);
        namespace.run(&format!("nft add rule inet faults input meta l4proto tcp {verdict}"));
        sleep(Duration::from_secs(seconds));
        assert_eq!(phone.evaluate("document.body.dataset.link"), "seeking");
        host.sample("ring", 0);
        let ended_at = Instant::now();
        namespace.run("nft flush chain inet faults input");
        assert_eq!(host.next("ring")["players"], serde_json::json!(["Phone"]));
        phone.wait_until("document.body.dataset.link == 'linked'");
        delays.push(ended_at.elapsed().as_secs_f64());
    }
    delays
}

/// A network namespace with loopback only, and an empty nftables chain `inet faults input`.
struct Namespace {
    name: String,
}

impl Namespace {
    fn create(name: String) -> Self {
        let status = Command::new("ip").args(["netns", "add", &name]).status().unwrap();
        assert!(status.success(), "`ip netns add {name}` failed");
        let namespace = Self { name };
        namespace.run("ip link set lo up");
        namespace.run("nft add table inet faults");
        namespace.run("nft add chain inet faults input { type filter hook input priority 0 ; }");
        namespace
    }

    fn run(&self, command_line: &str) {
        let mut command = Command::new("ip");
        command.args(["netns", "exec", &self.name]).args(command_line.split(' '));
        assert!(command.status().unwrap().success(), "`{command_line}` failed");
    }
}

impl Drop for Namespace {
    fn drop(&mut self) {
        _ = Command::new("ip").args(["netns", "delete", &self.name]).status();
    }
}
