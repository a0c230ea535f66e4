//! Keeps the device's seats in `localStorage`, and this tab's seat in `sessionStorage`.

use parking_lot::Mutex;
use records::{BrowserSeat, BrowserSeats, JoinTrigger, SeatChoice, SeatRequest, is_same_name};
use ring::{Name, Token};
use wire::Salt;

use crate::web_storage::WebStorage;

const DEVICE_SEATS_KEY: &str = "ringout seats";
/// `page/handover.js` writes these two before the wasm module has loaded.
const TAB_SEAT_KEY: &str = "ringout tab seat";
const HANDOVER_SEAT_KEY: &str = "ringout handover seat";
/// The form's name, which `page/page.js` writes.
const NAME_KEY: &str = "ringout name";

pub struct SeatStore {
    /// Also held here, for a browser that denies storage.
    tab_seat: Mutex<Option<BrowserSeat>>,
}

impl SeatStore {
    /// `handover_json` is the seat that another admin's page has handed to this tab, or is empty.
    pub fn open(handover_json: &str) -> Self {
        let handed_over = serde_json::from_str(handover_json).ok();
        Self { tab_seat: Mutex::new(handed_over.or(WebStorage::Session.read_json(TAB_SEAT_KEY))) }
    }

    pub fn choose_seat(&self, room: Salt, request: &SeatRequest) -> SeatChoice {
        match read_device_seats().choose_seat(room, request, self.tab_seat.lock().as_ref()) {
            SeatChoice::New => {
                take_legacy_seat(room, request).map_or(SeatChoice::New, SeatChoice::Existing)
            }
            choice => choice,
        }
    }

    /// A failed write costs only the next page load its seat, so it is not reported.
    pub fn write_seat(&self, seat: &BrowserSeat) {
        *self.tab_seat.lock() = Some(seat.clone());
        _ = WebStorage::Session.write_json(TAB_SEAT_KEY, seat);
        update_device_seats(|seats| seats.insert_seat(seat.clone()));
    }

    pub fn remove_seat(&self, token: Token) {
        *self.tab_seat.lock() = None;
        WebStorage::Session.remove(TAB_SEAT_KEY);
        update_device_seats(|seats| seats.remove_seat(token));
    }
}

fn read_device_seats() -> BrowserSeats {
    let mut seats: BrowserSeats = WebStorage::Local.read_json(DEVICE_SEATS_KEY).unwrap_or_default();
    if let Some(seat) = WebStorage::Local.read_json(HANDOVER_SEAT_KEY) {
        seats.insert_seat(seat);
    }
    seats
}

fn update_device_seats(update: impl FnOnce(&mut BrowserSeats)) {
    let mut seats = read_device_seats();
    update(&mut seats);
    if WebStorage::Local.write_json(DEVICE_SEATS_KEY, &seats).is_ok() {
        WebStorage::Local.remove(HANDOVER_SEAT_KEY);
    }
}

/// Earlier releases stored a token under each name, with no room. It is bound to the first room that
/// it is used in, and its entry is removed so that no second room gets it.
fn take_legacy_seat(room: Salt, request: &SeatRequest) -> Option<BrowserSeat> {
    let remembered_name = match request.trigger {
        JoinTrigger::Form | JoinTrigger::Rename => WebStorage::Local.read(NAME_KEY).map(Name::from),
        JoinTrigger::Link | JoinTrigger::Resume | JoinTrigger::Reclaim => None,
    };
    let prefix = format!("ringout seat of {:?} ", request.part);
    for name in [&request.name].into_iter().chain(&remembered_name) {
        for storage in [WebStorage::Session, WebStorage::Local] {
            for key in storage.list_keys(&prefix) {
                let stored_name = Name::new(&key[prefix.len()..]);
                if is_same_name(&stored_name, name)
                    && let Some(token) = storage.read_json(&key)
                {
                    WebStorage::Session.remove(&key);
                    WebStorage::Local.remove(&key);
                    return Some(BrowserSeat::new(room, token, request.part, stored_name));
                }
            }
        }
    }
    None
}
