//! A dashboard whose room ends.

use admin_gui::WatchApp;
use arcade::RoomSettings;
use board::Table;
use node::{HostPlan, HostedRoom, JoinPlan, Listen, SharedTable, StationHandle};
use ring::{Access, Credentials, Name, Role, Token};

use crate::rig::*;

fn watch_room(surroundings: &Surroundings, room: &HostedRoom) -> Window<WatchApp> {
    let join = Box::new(|target: &wire::Target, code, _| {
        let token = Token(node::entropy().draw());
        StationHandle::join(JoinPlan {
            access: Access { addresses: target.addresses.clone(), code, ..Access::default() },
            profile: Credentials { name: Name::new("Eye"), role: Role::Spectator, token },
            listen: Listen::LOOPBACK,
            table: SharedTable::new(Table::default()),
            capture: None,
            files: None,
        })
    });
    let address = Some(room.station.addr.to_string());
    let app = WatchApp::new(surroundings.services(), address, room.code.clone(), join);
    let mut window = Window::new(app);
    window.wait_for("Ring healthy");
    window
}

fn create_next_plan(room: &HostedRoom) -> HostPlan {
    HostPlan { listen: room.listen(), settings: RoomSettings::new("Next", 1), ..plan(1) }
}

#[test]
fn dashboard_joins_the_next_room_after_a_close() {
    let (surroundings, room) = (Surroundings::new(), HostedRoom::open(&plan(1)).unwrap());
    let (mut window, next_plan) = (watch_room(&surroundings, &room), create_next_plan(&room));
    drop(room);
    window.wait_for("The host closed the room. Waiting for the next room");
    assert!(surroundings.is_sleep_inhibited.get());
    let _next_room = HostedRoom::open(&next_plan).unwrap();
    window.wait_for("Watching Next");
}

#[test]
fn dashboard_joins_the_next_room_after_a_crash() {
    let (surroundings, room) = (Surroundings::new(), HostedRoom::open(&plan(0)).unwrap());
    let (mut window, next_plan) = (watch_room(&surroundings, &room), create_next_plan(&room));
    room.station.sabotage(node::Sabotage::Kill);
    window.wait_for("No answer from the host");
    drop(room);
    let _next_room = HostedRoom::open(&next_plan).unwrap();
    window.wait_for("Watching Next");
}

#[test]
fn dashboard_asks_for_the_next_rooms_code() {
    let (surroundings, room) = (Surroundings::new(), HostedRoom::open(&plan(0)).unwrap());
    let (mut window, next_plan) = (watch_room(&surroundings, &room), create_next_plan(&room));
    drop(room);
    let next_plan = HostPlan { code: "AAAAAA".parse().ok(), ..next_plan };
    let _next_room = HostedRoom::open(&next_plan).unwrap();
    window.wait_for("A new room has opened");
    assert!(!surroundings.is_sleep_inhibited.get());
    window.fill("Code", "AAAAAA");
    window.click("Watch");
    window.wait_for("Watching Next");
}
