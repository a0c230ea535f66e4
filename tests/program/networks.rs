//! Real processes on separate machines, with a real kernel's faults between them.

use rustix::process::Signal;
use serde_json::{Value, json};

use crate::namespaces::Lan;
use crate::process::*;

const DOOR: &str = "10.9.0.1 --code 7KQ2MX";

/// A host on machine 1, and a bot on each of `machines`, named after it.
fn party(
    lan: &Lan,
    home: &Home,
    args: &str,
    machines: impl IntoIterator<Item = usize>,
) -> Vec<Process> {
    let mut host = lan.start(1, home, &format!("host --code 7KQ2MX {args}"));
    host.wait_for("listening");
    std::iter::once(host)
        .chain(machines.into_iter().map(|machine| {
            lan.start(machine, home, &format!("join {DOOR} --bot --name M{machine}"))
        }))
        .collect()
}

fn relayed(health: &Value) -> Vec<&str> {
    health["hops"]
        .as_array()
        .unwrap()
        .iter()
        .filter(|hop| hop["relayed"] == true)
        .filter_map(|hop| hop["from"].as_str())
        .collect()
}

#[test]
fn under_20_percent_loss_versus_ends_with_one_result_and_every_attack_arrives_once() {
    let (Some(lan), home) = (Lan::new(5), Home::new()) else { return };
    lan.lose(20);
    let mut all = party(
        &lan,
        &home,
        "--mode versus --start-at 4 --rounds 1 --time-limit 15 --one-ring",
        2..=5,
    );
    assert_eq!(common_standings(&mut all).len(), 4);
    let [sent, received] = ["attack_sent", "attack_received"].map(|name| {
        let mut attacks: Vec<_> = all
            .iter()
            .flat_map(|process| process.all(name))
            .map(|event| ["from", "to", "id", "rows"].map(|field| event[field].to_string()))
            .collect();
        attacks.sort();
        attacks
    });
    assert!(!sent.is_empty() && sent == received, "{sent:?} {received:?}");
    let hops = &all[0].all("health").last().unwrap()["hops"];
    assert!(
        hops.as_array()
            .unwrap()
            .iter()
            .all(|hop| (0.1..0.3).contains(&hop["loss"].as_f64().unwrap())),
        "{hops}"
    );
}

#[test]
fn a_blocked_hop_gets_a_loop_of_its_own_until_it_clears() {
    let (Some(lan), home) = (Lan::new(4), Home::new()) else { return };
    lan.block(2, 3);
    let mut all = party(&lan, &home, "--start-at 3", 2..=4);
    let health = all[0].wait_until("health", |health| {
        relayed(health) == ["M3"]
            && health["loops"] == json!([["M2", "M4"], ["M3"]])
            && health["verdict"].as_str().unwrap().starts_with("M2 cannot reach M3")
    });
    assert_eq!(health["hops"].as_array().unwrap().len(), 4);
    all[2].wait_until("boards", |event| {
        event["boards"].as_array().unwrap().iter().all(|board| board["score"] != 0)
    });
    lan.heal();
    all[0].wait_until("health", |health| {
        relayed(health).is_empty() && health["loops"] == json!([["M2", "M3", "M4"]])
    });
}

#[test]
fn a_partition_makes_two_rings_that_merge_and_end_with_one_result() {
    let (Some(lan), home) = (Lan::new(5), Home::new()) else { return };
    let mut all = party(&lan, &home, "--start-at 4 --rounds 1 --time-limit 8", 2..=5);
    for process in all.iter_mut() {
        process.wait_for("match_started");
    }
    for (near, far) in [1, 2].into_iter().flat_map(|near| (3..=5).map(move |far| (near, far))) {
        lan.block(near, far);
        lan.block(far, near);
    }
    all[0].wait_for_ring(&["M2"]);
    all[3].wait_for_ring(&["M3", "M4", "M5"]);
    lan.heal();
    all[3].wait_until("admin", |event| event["name"] == "Host");
    assert_eq!(common_standings(&mut all).len(), 4);
}

#[test]
fn the_hosts_own_player_on_loopback_is_reached_directly_by_guests_on_either_of_its_interfaces() {
    let (Some(lan), home) = (Lan::new(3), Home::new()) else { return };
    lan.plug(1, "eth1", "10.9.0.101/24");
    let mut all = party(&lan, &home, "--start-at 3 --rounds 1 --time-limit 3", [2]);
    all.push(lan.start(3, &home, "join 10.9.0.101 --code 7KQ2MX --bot --name M3"));
    all.push(lan.start(1, &home, "join 127.0.0.1 --code 7KQ2MX --bot --name Own"));
    assert_eq!(common_standings(&mut all).len(), 3);
    assert!(
        all[0]
            .all("health")
            .iter()
            .any(|health| health["hops"].as_array().unwrap().len() == 4
                && relayed(health).is_empty())
    );
}

#[test]
fn ipv4_ipv6_and_a_host_name_play_in_one_room() {
    let (Some(lan), home) = (Lan::new(4), Home::new()) else { return };
    let mut all = party(&lan, &home, "--start-at 4 --rounds 1 --time-limit 3", [2]);
    all.extend([(3, "fd09::1"), (4, "[fd09::1]:47474"), (1, "localhost")].map(
        |(machine, host)| lan.start(machine, &home, &format!("join {host} --code 7KQ2MX --bot")),
    ));
    assert_eq!(common_standings(&mut all).len(), 4);
}

#[test]
fn a_player_comes_back_from_a_pulled_cable_with_a_new_address_and_from_a_sleep() {
    let (Some(lan), home) = (Lan::new(3), Home::new()) else { return };
    let mut all = party(&lan, &home, "--start-at 2", 2..=3);
    all[0].wait_for("match_started");
    lan.exec(2, "ip link set eth0 down; ip addr flush dev eth0");
    all[0].wait_for_ring(&["M3"]);
    lan.exec(2, "ip addr add 10.9.0.77/24 dev eth0; ip link set eth0 up");
    all[0].wait_for_ring(&["M2", "M3"]);
    // A busy machine may have dropped M3 already, and that must not be taken for the sleep.
    all[0].catch_up();
    all[2].signal(Signal::STOP);
    all[0].wait_for_ring(&["M2"]);
    for _ in 0..3 {
        all[0].wait_for("boards");
    }
    all[2].signal(Signal::CONT);
    all[0].wait_for_ring(&["M2", "M3"]);
    assert_eq!(all[0].wait_for("boards")["boards"].as_array().unwrap().len(), 2);
}

#[test]
fn rooms_are_found_on_each_interface_and_again_after_the_network_was_down() {
    let (Some(lan), home) = (Lan::new(3), Home::new()) else { return };
    lan.plug(1, "eth1", "10.8.0.1/24");
    lan.exec(3, "ip addr flush dev eth0; ip addr add 10.8.0.3/24 dev eth0");
    let mut hidden = lan.start(2, &home, "host --listen 127.0.0.1:0 --name Hidden");
    hidden.wait_for("listening");
    let _host = party(&lan, &home, "--name Friday --mode versus --bots 2", []);
    let list = |machine| {
        eventually(|| {
            let mut search = lan.start(machine, &home, "join");
            (search.finish() == Some(0) && search.events[0]["players"] == 2)
                .then(|| search.events.clone())
        })
    };
    for machine in [2, 3] {
        let rooms = list(machine);
        assert!(
            rooms.len() == 1 && rooms[0]["name"] == "Friday" && rooms[0]["mode"] == "versus",
            "{rooms:?}"
        );
    }
    lan.exec(1, "ip link set eth0 down; ip link set eth1 down; ip addr flush dev eth0");
    lan.start(2, &home, "join").assert_closes(1, "unreachable");
    lan.exec(1, "ip addr add 10.9.0.50/24 dev eth0; ip link set eth0 up");
    eventually(|| (list(2)[0]["addr"] == "10.9.0.50:47474").then_some(()));
    lan.start(2, &home, "join --code 7KQ2MX --bot").wait_for("joined");
}

#[test]
fn host_reports_its_new_address() {
    let (Some(lan), home) = (Lan::new(1), Home::new()) else { return };
    let mut host = lan.start(1, &home, "host --code 7KQ2MX");
    let listening = host.wait_for("listening");
    if !has_page(&listening, &mut host) {
        return;
    }
    assert_eq!(listening["url"], "http://10.9.0.1:47474/#code=7KQ2MX");
    lan.exec(1, "ip addr flush dev eth0; ip addr add 10.9.0.50/24 dev eth0");
    host.wait_until("listening", |event| event["url"] == "http://10.9.0.50:47474/#code=7KQ2MX");
}

#[test]
fn heir_accepts_the_page_of_an_earlier_admin_with_a_public_address() {
    let (Some(lan), home) = (Lan::new(3), Home::new()) else { return };
    for machine in 1..=3 {
        lan.exec(
            machine,
            &format!("ip addr flush dev eth0; ip addr add 203.0.113.{machine}/24 dev eth0"),
        );
    }
    let mut host = lan.start(1, &home, "host --open");
    let listening = host.wait_for("listening");
    if !has_page(&listening, &mut host) {
        return;
    }
    let mut heir = lan.start(2, &home, "join 203.0.113.1 --bot --listen 0.0.0.0:50123");
    heir.wait_for("joined");
    host.say("leave");
    heir.wait_for("admin");
    let get_status_line = |origin: &str| {
        let request = format!(
            "GET /line HTTP/1.1\\r\\nHost: 203.0.113.2:50123\\r\\nOrigin: {origin}\\r\\n\
             Connection: Upgrade\\r\\nUpgrade: websocket\\r\\nSec-WebSocket-Version: 13\\r\\n\
             Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\\r\\n\\r\\n"
        );
        let script =
            format!("exec 3<>/dev/tcp/203.0.113.2/50123; printf \"{request}\" >&3; head -1 <&3");
        lan.exec(3, &format!("bash -ec '{script}' || true"))
    };
    eventually(|| get_status_line("http://203.0.113.1:47474").contains(" 101 ").then_some(()));
    assert!(get_status_line("http://203.0.113.3:47474").contains(" 403 "));
}

#[test]
fn a_remote_board_is_played_to_its_end_under_loss() {
    let (Some(lan), home) = (Lan::new(2), Home::new()) else { return };
    home.write("one.toml", "[[level]]\nbricks = \"**************\"\n");
    lan.lose(5);
    let mut server = lan.start(1, &home, "serve one.toml --code 7KQ2MX");
    server.wait_for("listening");
    assert_eq!(
        lan.start(2, &home, &format!("connect {DOOR} --bot")).wait_for("game_ended"),
        server.wait_for("game_ended")
    );
}
