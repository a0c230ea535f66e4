//! The host's TCP port, met by clients that behave and by some that do not.

use std::io::{Read, Write};
use std::net::{SocketAddr, TcpListener, TcpStream, UdpSocket};

use tungstenite::client::IntoClientRequest;
use tungstenite::{Message, WebSocket};
use wire::RunId;
use wire::handshake::{CHALLENGE, KNOCK, Knock};

use crate::process::*;

fn host(home: &Home, args: &str) -> Option<(Process, SocketAddr)> {
    let (mut host, _) = home.host(args);
    let listening = host.all("listening")[0].clone();
    has_page(&listening, &mut host)
        .then(|| (host, listening["addr"].as_str().unwrap().parse().unwrap()))
}

fn connect(addr: SocketAddr) -> TcpStream {
    let stream = TcpStream::connect(addr).unwrap();
    stream.set_read_timeout(Some(PATIENCE)).unwrap();
    stream
}

/// The reply's head, in lower case, and its body. Both are empty if it hung up.
fn ask(addr: SocketAddr, request_line: &str, headers: &str) -> (String, Vec<u8>) {
    let (mut stream, mut reply) = (connect(addr), Vec::new());
    _ = write!(
        stream,
        "{request_line} HTTP/1.1\r\nHost: {addr}\r\nConnection: close\r\n{headers}\r\n"
    );
    _ = stream.read_to_end(&mut reply);
    let end = reply.windows(4).position(|bytes| bytes == b"\r\n\r\n").map_or(0, |at| at + 4);
    (String::from_utf8_lossy(&reply[..end]).to_lowercase(), reply[end..].into())
}

fn front_page(addr: SocketAddr) -> String {
    let mut page = String::new();
    flate2::read::GzDecoder::new(&ask(addr, "GET /", "").1[..]).read_to_string(&mut page).unwrap();
    page
}

fn wasm_path(addr: SocketAddr) -> String {
    front_page(addr).split('"').find(|part| part.ends_with(".wasm")).unwrap()[1..].into()
}

fn open_line(addr: SocketAddr, origin: &str) -> Option<WebSocket<TcpStream>> {
    let mut request = format!("ws://{addr}/line").into_client_request().unwrap();
    request.headers_mut().insert("Origin", origin.parse().unwrap());
    tungstenite::client(request, connect(addr)).ok().map(|(line, _)| line)
}

fn knock() -> Message {
    Message::binary(wire::seal(KNOCK, &Knock::new(RunId([1; 6]), [2; 8]), None))
}

/// Whether the other end closes it, and not the test's patience.
fn is_hung_up(mut stream: &TcpStream) -> bool {
    match stream.read_to_end(&mut Vec::new()) {
        Ok(_) => true,
        Err(error) => error.kind() == std::io::ErrorKind::ConnectionReset,
    }
}

#[test]
fn only_the_pages_own_files_are_served_and_only_the_front_one_is_asked_for_again() {
    let home = Home::new();
    let Some((host, addr)) = host(&home, "--code 7KQ2MX") else { return };
    assert_eq!(host.all("listening")[0]["url"], format!("http://{addr}/#code=7KQ2MX"));

    let (head, _) = ask(addr, "GET /", "");
    assert!(head.starts_with("http/1.1 200") && head.contains("cache-control: no-cache"), "{head}");
    let etag = head.lines().find_map(|line| line.strip_prefix("etag: ")).unwrap();
    assert!(
        ask(addr, "GET /", &format!("If-None-Match: {etag}\r\n")).0.starts_with("http/1.1 304")
    );
    assert!(
        ask(addr, "GET /", "If-None-Match: \"of an older host\"\r\n").0.starts_with("http/1.1 200")
    );
    assert!(ask(addr, &format!("HEAD {}", wasm_path(addr)), "").0.contains("immutable"));
    assert!(!front_page(addr).contains("7KQ2MX") && !front_page(addr).contains("//"));

    for path in [
        "/../Cargo.toml",
        "/%2e%2e/etc/passwd",
        "//etc/passwd",
        "/profile",
        "/0000000000000000-ringout.wasm",
        "http://127.0.0.1:9/x",
    ] {
        assert!(ask(addr, &format!("GET {path}"), "").0.starts_with("http/1.1 404"), "{path}");
    }
    assert!(ask(addr, "CONNECT 127.0.0.1:9", "").0.starts_with("http/1.1 405"));
    assert!(
        !ask(addr, "GET /", &format!("Cookie: {}\r\n", "x".repeat(100_000))).0.contains(" 200 ")
    );
}

#[test]
fn a_line_carries_datagrams_for_the_rooms_pages_and_ends_at_anything_else() {
    let home = Home::new();
    let Some((_host, addr)) = host(&home, "--open") else { return };
    assert!(open_line(addr, "https://example.com").is_none());
    assert!(open_line(addr, "http://203.0.113.9").is_none());
    for wrong in [Message::binary(vec![0; 1201]), Message::text("hello")] {
        let mut line = open_line(addr, "http://10.0.0.1:47474").unwrap();
        line.send(knock()).unwrap();
        assert_eq!(line.read().unwrap().into_data()[0], CHALLENGE);
        line.send(wrong).unwrap();
        assert!(is_hung_up(line.get_ref()));
    }
    let mut line = open_line(addr, &format!("http://{addr}")).unwrap();
    assert!((0..2_000_000).any(|_| line.send(knock()).is_err()), "a flood was let through");
}

#[test]
fn rebound_name_cannot_open_a_websocket() {
    let home = Home::new();
    let Some((_host, addr)) = host(&home, "--open") else { return };
    for (authority, is_allowed) in [("example.com:8080", false), ("localhost:8080", true)] {
        let mut request = format!("ws://{authority}/line").into_client_request().unwrap();
        request.headers_mut().insert("Origin", format!("http://{authority}").parse().unwrap());
        assert_eq!(tungstenite::client(request, connect(addr)).is_ok(), is_allowed, "{authority}");
    }
}

#[test]
fn clients_that_stall_or_swarm_are_dropped_and_a_match_does_not_notice() {
    let home = Home::new();
    let Some((mut host, addr)) = host(&home, "--open --bots 2 --start-at 2") else { return };
    host.wait_for("match_started");

    let mut unfinished = connect(addr);
    unfinished.write_all(b"GET / HTTP/1.1\r\nHost").unwrap();
    let mut deaf = connect(addr);
    write!(deaf, "GET {} HTTP/1.1\r\nHost: {addr}\r\n\r\n", wasm_path(addr)).unwrap();
    let mute = open_line(addr, "http://localhost").unwrap();
    let swarm: Vec<_> = (0..200).map(|_| connect(addr)).collect();
    assert!(swarm.iter().all(is_hung_up) && is_hung_up(&unfinished) && is_hung_up(mute.get_ref()));

    let mut received = Vec::new();
    _ = deaf.read_to_end(&mut received);
    assert!(received.len() < ask(addr, &format!("GET {}", wasm_path(addr)), "").1.len());
    host.catch_up();
    let rings = host.all("ring");
    assert_eq!(rings.last().unwrap()["players"].as_array().unwrap().len(), 2);
    assert!(rings.len() <= 3, "somebody was away: {rings:?}");
}

#[test]
fn a_tcp_port_in_use_is_told_and_no_web_opens_none() {
    let home = Home::new();
    let (_taken, addr) = eventually(|| {
        let taken = TcpListener::bind("127.0.0.1:0").unwrap();
        let addr = taken.local_addr().unwrap();
        UdpSocket::bind(addr).ok().map(|_| (taken, addr))
    });
    let mut host = home.run(&format!("host --headless --listen {addr} --bots 1"));
    assert!(host.wait_for("listening")["url"].is_null());
    host.wait_for("health");
    let told = host.stderr();
    assert!(
        told.contains("built without its web page")
            || told.matches(&format!("TCP port {} is in use", addr.port())).count() == 1,
        "{told}"
    );

    let (mut host, _) = home.host("--no-web");
    host.wait_for("health");
    let listening = host.all("listening")[0];
    assert!(
        listening["url"].is_null()
            && TcpStream::connect(listening["addr"].as_str().unwrap()).is_err()
    );
}
