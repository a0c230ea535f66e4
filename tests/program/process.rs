//! Runs `ringout` and reads its events.

use std::io::{BufRead, BufReader, Read, Seek, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

use rustix::process::{Pid, Signal, kill_process};
use serde_json::Value;

pub const PATIENCE: Duration = Duration::from_secs(90);
pub const PROGRAM: &str = env!("CARGO_BIN_EXE_ringout");
pub const DBUS_VARIABLES: [&str; 2] = ["DBUS_SESSION_BUS_ADDRESS", "DBUS_SYSTEM_BUS_ADDRESS"];

/// One user's folder.
pub struct Home(tempfile::TempDir);

impl Home {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, text: &str) {
        std::fs::write(self.path(name), text).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    /// `args` are split at spaces; `wrapper` is a command to run the program under.
    pub fn command(&self, wrapper: &[&str], args: &str) -> Command {
        let line: Vec<_> = wrapper
            .iter()
            .copied()
            .chain([PROGRAM])
            .chain(args.split_whitespace())
            .chain(["--json", "--data-dir", "profile"])
            .collect();
        let mut command = Command::new(line[0]);
        command
            .args(&line[1..])
            .current_dir(self.0.path())
            // No test may reach the real machine's power management.
            .envs(DBUS_VARIABLES.map(|name| (name, "unix:path=no-such-bus")))
            .env_remove("DISPLAY")
            .env_remove("WAYLAND_DISPLAY");
        command
    }

    pub fn run(&self, args: &str) -> Process {
        Process::spawn(self.command(&[], args))
    }

    /// A headless host on loopback, and what a guest adds to `join` or `watch` to get in.
    pub fn host(&self, args: &str) -> (Process, String) {
        let mut host = self.run(&format!("host --headless --listen 127.0.0.1:0 {args}"));
        let door = host.door();
        (host, format!("{door} --headless --listen 127.0.0.1:0"))
    }
}

pub struct Process {
    child: Child,
    incoming: Receiver<Value>,
    stderr: std::fs::File,
    /// All that have been read so far.
    pub events: Vec<Value>,
}

impl Process {
    pub fn spawn(mut command: Command) -> Self {
        let stderr = tempfile::tempfile().unwrap();
        let mut child = command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(stderr.try_clone().unwrap())
            .spawn()
            .unwrap();
        let ((sender, incoming), stdout) =
            (mpsc::channel(), BufReader::new(child.stdout.take().unwrap()));
        std::thread::spawn(move || {
            stdout.lines().map_while(Result::ok).try_for_each(|line| {
                sender.send(serde_json::from_str(&line).unwrap_or(line.into()))
            })
        });
        Self { child, incoming, stderr, events: Vec::new() }
    }

    #[track_caller]
    pub fn wait_for(&mut self, name: &str) -> Value {
        self.wait_until(name, |_| true)
    }

    /// The next event of this name that passes `test`.
    #[track_caller]
    pub fn wait_until(&mut self, name: &str, mut test: impl FnMut(&Value) -> bool) -> Value {
        let deadline = Instant::now() + PATIENCE;
        while let Ok(event) =
            self.incoming.recv_timeout(deadline.saturating_duration_since(Instant::now()))
        {
            assert!(event["event"].is_string(), "not an event: {event}");
            self.events.push(event.clone());
            if event["event"] == name && test(&event) {
                return event;
            }
        }
        let recent: Vec<_> =
            self.events.iter().rev().take(8).map(|event| event.to_string()).collect();
        panic!("no such `{name}` came. Newest first: {recent:#?}\n{}", self.stderr());
    }

    /// Passes over all that has been printed up to now.
    pub fn catch_up(&mut self) {
        self.events.extend(self.incoming.try_iter());
    }

    #[track_caller]
    pub fn wait_for_ring(&mut self, names: &[&str]) {
        self.wait_until("ring", |event| {
            let players = event["players"].as_array().unwrap();
            players.len() == names.len()
                && names.iter().all(|name| players.contains(&Value::from(*name)))
        });
    }

    /// Its address and code, as arguments.
    pub fn door(&mut self) -> String {
        let listening = self.wait_for("listening");
        format!(
            "{} {}",
            listening["addr"].as_str().unwrap(),
            listening["code"].as_str().map(|code| format!("--code {code}")).unwrap_or_default()
        )
    }

    pub fn say(&mut self, line: &str) {
        writeln!(self.child.stdin.as_ref().unwrap(), "{line}").unwrap();
    }

    pub fn close_input(&mut self) {
        self.child.stdin = None;
    }

    pub fn signal(&self, signal: Signal) {
        kill_process(Pid::from_child(&self.child), signal).unwrap();
    }

    /// Its exit status, once it has ended by itself.
    #[track_caller]
    pub fn finish(&mut self) -> Option<i32> {
        let status = eventually(|| self.child.try_wait().unwrap());
        self.events.extend(self.incoming.iter());
        status.code()
    }

    /// It must end with this status, having last said that it closed for this reason.
    #[track_caller]
    pub fn assert_closes(&mut self, status: i32, reason: &str) {
        let ended = (self.finish(), self.all("closed").last().map(|event| event["reason"].clone()));
        assert_eq!(ended, (Some(status), Some(reason.into())), "{}", self.stderr());
    }

    pub fn all(&self, name: &str) -> Vec<&Value> {
        self.events.iter().filter(|event| event["event"] == name).collect()
    }

    pub fn stderr(&mut self) -> String {
        let mut text = String::new();
        self.stderr.rewind().and_then(|()| self.stderr.read_to_string(&mut text)).unwrap();
        text
    }

    #[cfg(target_os = "linux")]
    pub fn resident_kib(&self) -> u64 {
        let status = std::fs::read_to_string(format!("/proc/{}/status", self.child.id())).unwrap();
        status
            .lines()
            .find_map(|line| {
                line.strip_prefix("VmRSS:")?.trim_end_matches("kB").trim().parse().ok()
            })
            .unwrap()
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        if std::thread::panicking() {
            self.catch_up();
            let events = self.events.iter().filter(|event| event["event"] != "health");
            let recent: Vec<_> = events.rev().take(6).map(Value::to_string).collect();
            eprintln!("{:?} {recent:#?}\n{}", self.child.try_wait(), self.stderr());
        }
        _ = self.child.kill().and_then(|()| self.child.wait());
    }
}

#[track_caller]
pub fn eventually<T>(mut look: impl FnMut() -> Option<T>) -> T {
    let deadline = Instant::now() + PATIENCE;
    loop {
        if let Some(found) = look() {
            return found;
        }
        assert!(Instant::now() < deadline, "it never happened");
        std::thread::sleep(Duration::from_millis(20));
    }
}

/// Each has ended and told of one match; returns the standings that all agree on.
#[track_caller]
pub fn common_standings<'a>(processes: impl IntoIterator<Item = &'a mut Process>) -> Vec<Value> {
    let told = |process: &mut Process| {
        process.assert_closes(0, "room_closed");
        assert_eq!(process.all("match_ended").len(), 1);
        process.all("match_ended")[0]["standings"].as_array().unwrap().clone()
    };
    let mut all: Vec<_> = processes.into_iter().map(told).collect();
    all.dedup();
    assert_eq!(all.len(), 1, "{all:#?}");
    all.remove(0)
}

/// Says so and gives false if a tool or a file that a test needs is missing. In CI that is a failure.
pub fn is_installed(what: &str) -> bool {
    let on_path = std::env::split_paths(&std::env::var_os("PATH").unwrap_or_default())
        .any(|folder| folder.join(what).exists());
    let is_there = on_path || Path::new(what).exists();
    if !is_there {
        assert!(
            std::env::var_os("CI").is_none() || !cfg!(target_os = "linux"),
            "{what} is missing"
        );
        skip(&format!("{what} is not installed; scripts/test installs it"));
    }
    is_there
}

/// Past the test harness, which would hide it.
pub fn skip(why: &str) {
    _ = writeln!(
        std::io::stderr(),
        "skipped {}: {why}",
        std::thread::current().name().unwrap_or_default()
    );
}

/// Says so and gives false if the program was built without its web page. In CI that is a failure.
pub fn has_page(listening: &Value, host: &mut Process) -> bool {
    if listening["url"].is_string() {
        return true;
    }
    assert!(std::env::var_os("CI").is_none(), "there is no page: {}", host.stderr());
    skip("the web page was not built; scripts/test adds Rust's wasm target");
    false
}
