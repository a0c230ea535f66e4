//! A device is one player, whatever its tabs, names and admins.

use super::*;

/// A browser's storage with the keys and formats of commit 618fc09.
const RELEASED_STORAGE: &str = include_str!("../../../web/tests/released/618fc09.json");

/// Returns the token of this tab's seat.
fn read_token(phone: &mut VirtualPhone) -> Value {
    let token = phone.evaluate("JSON.parse(sessionStorage['ringout tab seat']).token");
    assert!(token.is_array(), "the tab has no seat");
    token
}

#[track_caller]
fn assert_only_names(host: &mut Process, expected: &[&str]) {
    host.catch_up();
    let players = host.all("ring").into_iter().flat_map(|ring| ring["players"].as_array().unwrap());
    let names = std::collections::BTreeSet::from_iter(players.filter_map(Value::as_str));
    assert_eq!(Vec::from_iter(names), expected);
}

#[test]
fn the_newest_tab_holds_the_seat_until_the_older_asks_for_it() {
    let Some(mut evening) = Evening::new("") else { return };
    let mut host = evening.host("");
    evening.join("name=Zoe");
    evening.phone.wait_for_screen("lobby");
    let older_tab = evening.phone.get_tab();
    evening.phone.open_tab();
    let newer_tab = evening.phone.get_tab();
    evening.join("name=ZOE");
    evening.phone.wait_for_screen("lobby");

    evening.phone.switch_to_tab(&older_tab);
    evening.wait_for_message("in another tab");
    // The second reload is of a tab that was discarded before the admin could tell it.
    for script in [
        "",
        "delete sessionStorage['ringout superseded']; sessionStorage['ringout in as play'] = 'Zoe'",
    ] {
        evening.phone.evaluate(script);
        evening.phone.reload();
        evening.wait_for_message("in another tab");
    }
    assert_eq!(evening.phone.text_of("#enter"), "Play here instead");
    evening.phone.switch_to_tab(&newer_tab);
    assert_eq!(evening.phone.evaluate("document.body.dataset.link"), "linked");

    evening.phone.switch_to_tab(&older_tab);
    evening.phone.tap_on("#enter");
    evening.phone.wait_for_screen("lobby");
    evening.phone.switch_to_tab(&newer_tab);
    evening.wait_for_message("in another tab");
    assert_only_names(&mut host, &["Zoe"]);
}

#[test]
fn another_name_asks_whether_it_is_a_rename_or_another_player() {
    let Some(mut evening) = Evening::new("") else { return };
    let mut host = evening.host("");
    evening.join_by_form("Old");
    let token = read_token(&mut evening.phone);
    let mut join_in_new_tab = |prefilled_name: &str, name: &str, button: &str| {
        let phone = &mut evening.phone;
        phone.wait_until(&format!("localStorage['ringout name'] == '{prefilled_name}'"));
        phone.open_tab();
        phone.go_to(LINK);
        phone.wait_until(&format!("document.querySelector('#name').value == '{prefilled_name}'"));
        phone.fill("#name", name);
        phone.tap_on("#enter");
        phone.wait_until("!document.querySelector('#choice').hidden");
        assert!(phone.text_of("#message").contains(prefilled_name));
        phone.tap_on(button);
        phone.wait_for_screen("lobby");
        read_token(phone)
    };
    assert_eq!(join_in_new_tab("Old", "New", "#rename"), token);
    assert_ne!(join_in_new_tab("New", "Second", "#new-player"), token);
    host.wait_for_ring(&["New", "Second"]);
    assert_only_names(&mut host, &["New", "Old", "Second"]);
}

#[test]
fn unsent_chat_survives_a_reload() {
    let Some(mut evening) = Evening::new("") else { return };
    let mut host = evening.host("");
    evening.join_by_form("Zoe");
    evening.phone.wait_until("!document.querySelector('#chat').hidden");
    evening.phone.evaluate(
        "for (let index = 1; index <= 10; index++) {
            document.querySelector('#chat input').value = `line ${index}`;
            document.querySelector('#chat').requestSubmit();
        }",
    );
    host.wait_for("chat");
    evening.phone.reload();
    host.wait_until("chat", |event| event["text"] == "line 10");
}

#[test]
fn the_seat_follows_the_admin_to_its_page() {
    let Some(mut evening) = Evening::new("") else { return };
    let mut host = evening.host("");
    let mut desk = evening.desktop_guest();
    evening.join_by_form("Zoe");
    let token = read_token(&mut evening.phone);
    // By now it has stored the room.
    host.catch_up();
    host.wait_for("health");
    host.wait_for("health");
    drop(host);

    let assert_moves_to = |evening: &mut Evening, hostname: &str| {
        let phone = &mut evening.phone;
        phone.wait_until(&format!(
            "location.hostname == '{hostname}' && document.body.dataset.screen == 'lobby'"
        ));
        assert_eq!(phone.evaluate("location.hash"), "#code=7KQ2MX");
        let history = phone.call("Page.getNavigationHistory", json!({}));
        for entry in history["entries"].as_array().unwrap() {
            assert!(!entry["url"].as_str().unwrap().contains("handover"), "{entry}");
        }
        phone.reload();
        phone.wait_for_screen("lobby");
        assert_eq!(read_token(phone), token);
    };
    assert_moves_to(&mut evening, "10.9.0.2");
    let _host = evening.host("");
    assert_moves_to(&mut evening, "10.9.0.1");
    assert_only_names(&mut desk, &["Desk", "Zoe"]);
}

#[test]
fn storage_of_618fc09_opens_whole() {
    let Some(mut evening) = Evening::new("") else { return };
    let host = evening.host("");
    let fixture: Value = serde_json::from_str(RELEASED_STORAGE).unwrap();
    let stored = fixture["localStorage"].as_object().unwrap();
    evening.phone.go_to(LINK);
    evening.phone.wait_for_screen("form");
    evening.phone.evaluate(&format!("Object.assign(localStorage, {})", fixture["localStorage"]));
    evening.phone.reload();
    evening.phone.wait_until("document.querySelector('#name').value == 'Zoë'");
    evening.phone.tap_on("#enter");
    evening.phone.wait_for_screen("lobby");
    let old_token: Value =
        serde_json::from_str(stored["ringout seat of Person Zoë"].as_str().unwrap()).unwrap();
    assert_eq!(read_token(&mut evening.phone), old_token);

    // The token now belongs to that room alone.
    evening.phone.go_to("about:blank");
    drop(host);
    let _host = evening.host("--new");
    evening.join("name=Zoë");
    evening.phone.wait_for_screen("lobby");
    assert_ne!(read_token(&mut evening.phone), old_token);

    // The map opens on the first level that is not cleared at the stored difficulty. An unreadable
    // entry would raise a notice, which disables its buttons.
    evening.join("campaign");
    evening.phone.wait_for_screen("map");
    let checkpoint = campaign::play_until_saved(&mut evening.phone);
    assert_eq!(
        (&checkpoint["difficulty"], &checkpoint["checkpoint"]["level"]),
        (&json!("easy"), &json!(1))
    );
    for (key, value) in stored.iter().filter(|(key, _)| !key.starts_with("ringout seat of")) {
        assert_eq!(&evening.phone.evaluate(&format!("localStorage[{key:?}]")), value, "{key}");
    }
}
