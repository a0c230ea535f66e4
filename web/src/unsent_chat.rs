//! Keeps this tab's unsent chat lines across a reload.

use wire::Salt;

use crate::web_storage::WebStorage;

const KEY: &str = "ringout unsent chat";

/// Empty if the stored lines were meant for another room.
pub fn read_lines(room: Salt) -> Vec<String> {
    let stored: Option<(Salt, Vec<String>)> = WebStorage::Session.read_json(KEY);
    stored.filter(|(salt, _)| *salt == room).map(|(_, lines)| lines).unwrap_or_default()
}

/// A failed write matters only after a reload, so it is not reported.
pub fn write_lines(room: Salt, lines: &[String]) {
    _ = WebStorage::Session.write_json(KEY, &(room, lines));
}
