//! A host whose writes fail, or whose file descriptors are scarce.

use std::fs;

use crate::process::*;

/// A file in the place of a directory makes each write into it fail, for root too.
fn block_directory(home: &Home, name: &str) {
    let path = home.path(name);
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    _ = fs::remove_dir(&path);
    fs::write(path, "").unwrap();
}

fn has_json_file(directory: &std::path::Path) -> bool {
    fs::read_dir(directory).into_iter().flatten().flatten().any(|entry| {
        entry.path().extension().is_some_and(|extension| extension == "json")
            || has_json_file(&entry.path())
    })
}

#[test]
fn failed_writes_are_retried_while_the_room_is_idle() {
    let (home, directories) = (Home::new(), ["profile/series", "profile/open-rooms", "out"]);
    block_directory(&home, directories[0]);
    block_directory(&home, directories[1]);
    let (mut host, _) = home.host("--bots 1 --time-limit 1 --export out/r.json");
    block_directory(&home, directories[2]);
    host.wait_for_ring(&["Bot 1"]);
    host.say("start");
    host.wait_for("match_ended");
    eventually(|| host.stderr().contains("The results are not stored yet").then_some(()));

    for name in directories {
        fs::remove_file(home.path(name)).unwrap();
    }
    eventually(|| directories.iter().all(|name| has_json_file(&home.path(name))).then_some(()));
    host.say("close");
    host.assert_closes(0, "room_closed");
}

#[test]
fn host_with_unstored_results_exits_with_a_failure() {
    let home = Home::new();
    block_directory(&home, "profile/series");
    let (mut host, _) = home.host("--bots 1 --start-at 1 --rounds 1 --time-limit 1");
    host.assert_closes(1, "room_closed");
    assert!(host.stderr().contains("Could not store the results"), "{}", host.stderr());
}

#[cfg(target_os = "linux")]
#[test]
fn connections_cannot_exhaust_file_descriptors() {
    use std::io::Write;
    use std::net::{SocketAddr, TcpStream};

    use socket2::{Domain, Socket, Type};

    const UPGRADE_HEADERS: &str = "Connection: Upgrade\r\nUpgrade: websocket\r\n\
        Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n";

    // Each has its own source address, so that only the limits on the totals apply.
    let open_connection = |addr: SocketAddr, index: u8, request: &str| {
        let socket = Socket::new(Domain::IPV4, Type::STREAM, None).unwrap();
        socket.bind(&SocketAddr::from(([127, 0, 1, index], 0)).into()).unwrap();
        socket.connect(&addr.into()).unwrap();
        let mut stream = TcpStream::from(socket);
        _ = stream.write_all(request.as_bytes());
        stream
    };
    if !is_installed("prlimit") {
        return;
    }
    for (limit_option, is_limit_raised) in
        [("--nofile=256:4096", true), ("--nofile=256:256", false)]
    {
        let home = Home::new();
        let args = "host --headless --listen 127.0.0.1:0 --bots 1 --time-limit 1 --export r.json";
        let mut host = Process::spawn(home.command(&["prlimit", limit_option], args));
        let listening = host.wait_for("listening");
        if !has_page(&listening, &mut host) {
            return;
        }
        let addr = listening["addr"].as_str().unwrap().parse().unwrap();
        host.wait_for_ring(&["Bot 1"]);
        host.say("start");
        host.wait_for("match_started");
        let mut connections = Vec::new();
        for (path, headers) in [("/line", UPGRADE_HEADERS), ("/ping", "")] {
            let request = format!("GET {path} HTTP/1.1\r\nHost: {addr}\r\n{headers}\r\n");
            connections.extend((1..=140).map(|index| open_connection(addr, index, &request)));
        }
        host.wait_for("match_ended");
        assert!(home.path("r.json").exists(), "{limit_option}: {}", host.stderr());
        host.say("close");
        host.assert_closes(0, "room_closed");
        let stderr = host.stderr();
        assert!(!stderr.contains("Too many open files"), "{stderr}");
        assert_eq!(stderr.contains("allows only 256 open files"), !is_limit_raised, "{stderr}");
    }
}

#[test]
fn undecodable_open_room_is_reported_and_its_series_is_kept() {
    const FIXTURE: &str =
        concat!(env!("CARGO_MANIFEST_DIR"), "/crates/store/tests/released/618fc09-interrupted");
    const ROOM_FILE: &str = "profile/open-rooms/20270109-080002845-43b0ad91/room.json";
    const SERIES_FILE: &str = "profile/series/673894e314045156-1.json";

    for expected_message in ["another release of Ringout opened it", "files are damaged"] {
        let home = Home::new();
        let mut copy = std::process::Command::new("cp");
        assert!(copy.args(["-R", FIXTURE]).arg(home.path("profile")).status().unwrap().success());
        if expected_message == "files are damaged" {
            let mut room: serde_json::Value = serde_json::from_str(&home.read(ROOM_FILE)).unwrap();
            room["protocol"] = wire::VERSION.into();
            room["state"] = room["state"].as_str().unwrap()[..200].into();
            home.write(ROOM_FILE, &room.to_string());
        }
        let files_before = [ROOM_FILE, SERIES_FILE].map(|name| home.read(name));

        let (mut host, _) = home.host("--code 7KQ2MX");
        host.say("close");
        host.assert_closes(0, "room_closed");
        assert!(host.all("resumed").is_empty());
        assert!(host.stderr().contains(expected_message), "{}", host.stderr());
        assert_eq!([ROOM_FILE, SERIES_FILE].map(|name| home.read(name)), files_before);
        let series = home.run("results").wait_for("series");
        assert_eq!((&series["room"], &series["rounds"]), (&"Interrupted".into(), &1.into()));
    }
}
