//! Which stored seat a joining process gets.

use ring::{Name, Token};
use store::{LastAdmin, Profile, SeatRequest, StoredSeat};
use wire::Salt;

use crate::profile;

const SALT: Salt = Salt([1; 16]);

fn create_request(name: &str) -> SeatRequest {
    SeatRequest {
        role: "person",
        name: Name::new(name),
        is_name_explicit: false,
        code: "7KQ2MX".parse().ok(),
        target: "10.0.0.1".into(),
    }
}

fn create_explicit_request(name: &str) -> SeatRequest {
    SeatRequest { is_name_explicit: true, ..create_request(name) }
}

/// A new seat's token consists of `new_token_byte`.
fn claim_seat(profile: &Profile, request: &SeatRequest, new_token_byte: u8) -> StoredSeat {
    profile.claim_seat(request, SALT, false, Token([new_token_byte; 16]))
}

fn get_token_byte(seat: StoredSeat) -> u8 {
    seat.get_token().0[0]
}

#[test]
fn token_survives_an_orderly_leave() {
    let (_directory, profile) = profile();
    claim_seat(&profile, &create_request("Zoe"), 1).mark_left();
    assert_eq!(get_token_byte(claim_seat(&profile, &create_request("Zoe"), 2)), 1);
}

#[test]
fn token_does_not_depend_on_the_name_or_the_address() {
    let (_directory, profile) = profile();
    claim_seat(&profile, &create_explicit_request("Zoë"), 1).add_name(&Name::new("Zed"));
    for request in [
        create_explicit_request("ZOË"),
        create_explicit_request("Zed"),
        create_request("Typed in the form"),
        SeatRequest { target: "laptop.local".into(), ..create_explicit_request("Zoë") },
    ] {
        assert_eq!(get_token_byte(claim_seat(&profile, &request, 2)), 1, "{}", request.name);
    }
}

#[test]
fn another_explicit_name_is_another_player() {
    let (_directory, profile) = profile();
    claim_seat(&profile, &create_request("Zoe"), 1);
    assert_eq!(get_token_byte(claim_seat(&profile, &create_explicit_request("Bob"), 2)), 2);
    assert_eq!(get_token_byte(claim_seat(&profile, &create_request("Renamed"), 3)), 1);
    assert_eq!(get_token_byte(claim_seat(&profile, &create_explicit_request("Bob"), 4)), 2);
}

#[test]
fn concurrent_process_is_another_player() {
    let (_directory, profile) = profile();
    let _running_seat = claim_seat(&profile, &create_request("Zoe"), 1);
    claim_seat(&profile, &create_explicit_request("Bob"), 2);
    assert_eq!(get_token_byte(claim_seat(&profile, &create_request("Zoe"), 3)), 3);
}

#[test]
fn token_is_not_sent_to_another_room() {
    let (_directory, profile) = profile();
    let request = create_request("Zoe");
    claim_seat(&profile, &request, 1);
    let other_salt = profile.claim_seat(&request, Salt([2; 16]), false, Token([2; 16]));
    let copied_salt_without_code = profile.claim_seat(&request, SALT, true, Token([3; 16]));
    let other_code = SeatRequest { code: "AAAAAA".parse().ok(), ..request.clone() };
    let copied_salt = claim_seat(&profile, &other_code, 4);
    assert_eq!([other_salt, copied_salt_without_code, copied_salt].map(get_token_byte), [2, 3, 4]);
    assert_eq!(get_token_byte(claim_seat(&profile, &request, 5)), 1);
}

#[test]
fn last_admin_is_found_only_for_the_same_code() {
    let (_directory, profile) = profile();
    let (request, addr) = (create_request("Zoe"), "10.0.0.2:50123".parse().unwrap());
    claim_seat(&profile, &request, 1).set_admin_addr(Some(addr));
    let expected = LastAdmin { addr, salt: SALT, has_left: false };
    assert_eq!(profile.find_last_admin(&request), Some(expected));
    let other_code = SeatRequest { code: "AAAAAA".parse().ok(), ..request };
    assert_eq!(profile.find_last_admin(&other_code), None);
}

#[test]
fn damaged_seat_file_is_skipped() {
    let (_directory, profile) = profile();
    claim_seat(&profile, &create_request("Zoe"), 1);
    for entry in std::fs::read_dir(profile.folder("seats")).unwrap() {
        std::fs::write(entry.unwrap().path(), "{\"token\": [1").unwrap();
    }
    assert_eq!(get_token_byte(claim_seat(&profile, &create_request("Zoe"), 2)), 2);
}
