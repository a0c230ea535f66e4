//! Sleep inhibitors, against mock services on a private D-Bus.

use std::io::{BufRead, BufReader, Read};
use std::os::unix::net::UnixStream;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver, Sender};

use rustix::process::Signal;
use zbus::zvariant::OwnedFd;

use crate::process::*;

const BUS_POLICY: &str = r#"<policy context="default">
<allow own="*"/><allow send_destination="*"/><allow receive_sender="*"/></policy>"#;

/// Passes on its own end of each inhibitor's descriptor.
struct MockLogind(Sender<(String, UnixStream)>);

#[zbus::interface(name = "org.freedesktop.login1.Manager")]
impl MockLogind {
    fn inhibit(&self, what: &str, who: &str, _why: &str, mode: &str) -> OwnedFd {
        let (own_end, client_end) = UnixStream::pair().unwrap();
        _ = self.0.send((format!("{who} {mode} {what}"), own_end));
        std::os::fd::OwnedFd::from(client_end).into()
    }
}

struct MockScreenSaver(Sender<String>);

#[zbus::interface(name = "org.freedesktop.ScreenSaver")]
impl MockScreenSaver {
    fn inhibit(&self, application_name: String, _reason: &str) -> u32 {
        _ = self.0.send(application_name);
        1
    }
}

struct MockBus {
    daemon: Child,
    address: String,
    logind_calls: Receiver<(String, UnixStream)>,
    screen_saver_calls: Receiver<String>,
    _connection: zbus::Connection,
}

impl MockBus {
    fn start(home: &Home) -> Option<Self> {
        is_installed("dbus-daemon").then_some(())?;
        let listen = format!("<listen>unix:path={}</listen>", home.path("bus").display());
        home.write("bus.conf", &format!("<busconfig>{listen}{BUS_POLICY}</busconfig>"));
        let mut daemon = Command::new("dbus-daemon")
            .args(["--nofork", "--print-address", "--config-file"])
            .arg(home.path("bus.conf"))
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        let address =
            BufReader::new(daemon.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        let (logind_sender, logind_calls) = mpsc::channel();
        let (screen_saver_sender, screen_saver_calls) = mpsc::channel();
        let connect = async {
            zbus::connection::Builder::address(address.as_str())?
                .name("org.freedesktop.login1")?
                .name("org.freedesktop.ScreenSaver")?
                .serve_at("/org/freedesktop/login1", MockLogind(logind_sender))?
                .serve_at("/org/freedesktop/ScreenSaver", MockScreenSaver(screen_saver_sender))?
                .build()
                .await
        };
        let _connection = pollster::block_on(connect).unwrap();
        Some(Self { daemon, address, logind_calls, screen_saver_calls, _connection })
    }

    fn create_command(&self, home: &Home, args: &str) -> Command {
        let mut command = home.command(&[], args);
        command.envs(DBUS_VARIABLES.map(|name| (name, &self.address)));
        command
    }

    fn wait_for_idle_inhibitor(&self) -> UnixStream {
        let (arguments, stream) = self.logind_calls.recv_timeout(PATIENCE).unwrap();
        assert_eq!(arguments, "Ringout block idle");
        stream
    }
}

impl Drop for MockBus {
    fn drop(&mut self) {
        _ = self.daemon.kill().and_then(|()| self.daemon.wait());
    }
}

fn is_held(mut inhibitor: &UnixStream) -> bool {
    inhibitor.set_nonblocking(true).unwrap();
    inhibitor.read(&mut [0]).is_err()
}

#[test]
fn admin_inhibits_sleep() {
    let home = Home::new();
    let Some(bus) = MockBus::start(&home) else { return };
    let mut host =
        Process::spawn(bus.create_command(&home, "host --headless --listen 127.0.0.1:0"));
    let join_args = format!("join {} --bot --headless --listen 127.0.0.1:0", host.door());
    let host_inhibitor = bus.wait_for_idle_inhibitor();
    let mut heir = Process::spawn(bus.create_command(&home, &join_args));
    heir.wait_for("joined");
    assert!(is_held(&host_inhibitor) && bus.logind_calls.try_recv().is_err());

    host.say("leave");
    let heir_inhibitor = bus.wait_for_idle_inhibitor();
    host.assert_closes(0, "left");
    assert!(is_held(&heir_inhibitor) && bus.screen_saver_calls.try_recv().is_err());

    drop(bus);
    heir.signal(Signal::TERM);
    assert_eq!(heir.finish(), Some(0));
    assert!(!heir.stderr().contains("panicked"), "{}", heir.stderr());
}

#[test]
fn host_without_dbus_prints_no_warning() {
    let home = Home::new();
    let (mut host, _) = home.host("--no-web --start-at 2");
    host.wait_for("health");
    host.say("close");
    host.assert_closes(0, "room_closed");
    assert_eq!(host.stderr(), "");
}

#[cfg(feature = "gui")]
#[test]
fn projector_inhibits_the_screen_saver() {
    let home = Home::new();
    let (Some(bus), Some(desktop)) = (MockBus::start(&home), crate::desktop::Desktop::new()) else {
        return;
    };
    let (_host, join_args) = home.host("");
    let args = format!("watch --boards {}", join_args.replace("--headless", ""));
    let _projector = desktop.start(bus.create_command(&home, &args));
    let inhibitor = bus.wait_for_idle_inhibitor();
    assert_eq!(bus.screen_saver_calls.recv_timeout(PATIENCE).unwrap(), "Ringout");
    assert!(is_held(&inhibitor));
}
