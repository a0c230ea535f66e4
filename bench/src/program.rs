//! Runs the real program, and reads what Linux says of it.

use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

use serde_json::Value;

pub const LARGE_SET: &str = "/usr/share/games/lbreakout2/levels/AllNighter";

pub const HOST: &str = "host --new --listen 127.0.0.1:0 --code 7KQ2MX";

pub struct RunningProgram {
    child: Child,
    events: Receiver<Value>,
}

/// The `ringout` beside this program, with `home` as its profile.
pub fn ringout(home: &Path, args: &str) -> Command {
    let mut command = Command::new(std::env::current_exe().unwrap().with_file_name("ringout"));
    command.args(args.split_whitespace()).args(["--json", "--data-dir", "."]).current_dir(home);
    command
}

impl RunningProgram {
    pub fn start(mut command: Command) -> Self {
        let mut child = command
            .stdin(Stdio::null())
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        let ((sender, events), lines) =
            (mpsc::sync_channel(500), BufReader::new(child.stdout.take().unwrap()).lines());
        std::thread::spawn(move || {
            for event in lines.map_while(Result::ok).flat_map(|line| serde_json::from_str(&line)) {
                _ = sender.try_send(event);
            }
        });
        Self { child, events }
    }

    /// A headless host on loopback, and the arguments that join it.
    pub fn host(home: &Path, args: &str) -> (Self, String) {
        let host = Self::start(ringout(home, &format!("{HOST} --headless {args}")));
        let door = host.door();
        (host, door)
    }

    pub fn door(&self) -> String {
        let listening = self.next("listening");
        format!("{} --code 7KQ2MX --listen 127.0.0.1:0", listening["addr"].as_str().unwrap())
    }

    pub fn bot(home: &Path, door: &str, number: usize) -> Self {
        Self::start(ringout(home, &format!("join {door} --headless --bot --name P{number}")))
    }

    pub fn next(&self, name: &str) -> Value {
        let mut events =
            std::iter::from_fn(|| self.events.recv_timeout(Duration::from_secs(60)).ok());
        events.find(|event| event["event"] == name).unwrap_or_else(|| panic!("no `{name}` came"))
    }

    /// The next `count` such events, from now on.
    pub fn sample(&self, name: &str, count: usize) -> Vec<Value> {
        self.events.try_iter().for_each(drop);
        (0..count).map(|_| self.next(name)).collect()
    }

    /// Its share of one core once it has settled, in percent.
    pub fn idle_cpu(&self) -> f64 {
        std::thread::sleep(Duration::from_secs(2));
        self.cpu_during(|| std::thread::sleep(Duration::from_secs(4)))
    }

    /// The CPU time that a window's own thread spends on each frame over `seconds`, in milliseconds.
    pub fn cpu_per_frame(&self, seconds: usize) -> f64 {
        self.sample("frames", 1);
        let before = cpu_nanos(&self.folder()).unwrap();
        let frames: f64 = (0..seconds).filter_map(|_| self.next("frames")["count"].as_f64()).sum();
        (cpu_nanos(&self.folder()).unwrap() - before) / 1e6 / frames
    }

    fn folder(&self) -> PathBuf {
        Path::new("/proc").join(self.child.id().to_string())
    }

    pub fn resident_mb(&self) -> f64 {
        let status = std::fs::read_to_string(self.folder().join("status")).unwrap();
        status
            .lines()
            .find_map(|line| {
                line.strip_prefix("VmRSS:")?.trim_end_matches("kB").trim().parse::<f64>().ok()
            })
            .unwrap()
            * 1024.0
            / 1e6
    }

    /// Its share of one core while `work` runs, in percent.
    pub fn cpu_during(&self, work: impl FnOnce()) -> f64 {
        let nanos = || -> f64 {
            let threads = std::fs::read_dir(self.folder().join("task")).unwrap().flatten();
            threads.filter_map(|thread| cpu_nanos(&thread.path())).sum()
        };
        let (before, began) = (nanos(), Instant::now());
        work();
        (nanos() - before) / 1e7 / began.elapsed().as_secs_f64()
    }
}

/// Of the thread with this folder in `/proc`. A process's own folder is its first thread's.
fn cpu_nanos(folder: &Path) -> Option<f64> {
    std::fs::read_to_string(folder.join("schedstat")).ok()?.split(' ').next()?.parse().ok()
}

impl Drop for RunningProgram {
    fn drop(&mut self) {
        _ = self.child.kill().and_then(|()| self.child.wait());
    }
}
