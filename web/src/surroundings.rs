//! The game's world in a browser: one room, at the gateway that the page came from.

use arcade::{FoundRoom, GuestPart, RoomFinder};
use board::{BoardLink, Table};
use game::surroundings::{
    Connector, Device, GameEvent, Guest, OtherWindow, Program, RemoteLink, RoomLink, Surroundings,
};
use jiff::tz::{Offset, TimeZone};
use jiff::{Timestamp, ZonedDateTime};
use js_sys::Date;
use records::Settings;
use wire::Target;

use crate::browser::{entropy, has_touch_screen};
use crate::speaker::PageSpeaker;
use crate::station::{BrowserStation, StationConfig};
use crate::storage::BrowserStorage;

const ONLY_THIS_ROOM: &str = "A browser can join only the room that its page came from.";

pub fn for_guest(guest: &Guest, config: &StationConfig, speaker: &PageSpeaker) -> Surroundings {
    let mut usual = Settings::default();
    // Thirty phones would each play the music at their own time.
    if has_touch_screen() && guest.part != GuestPart::Spectator {
        usual.music_volume = 0.0;
    }
    Surroundings {
        connector: Box::new(ThisPage(config.clone())),
        storage: Box::new(BrowserStorage { usual }),
        speaker: Box::new(speaker.clone()),
        program: Box::new(ThisPage(config.clone())),
    }
}

struct ThisPage(StationConfig);

impl Connector for ThisPage {
    fn finder(&self) -> Box<dyn RoomFinder> {
        Box::new(NoOtherRooms)
    }

    fn may_browse(&self) -> bool {
        false
    }

    fn join_room(&self, guest: &Guest, _: &Target) -> Result<Box<dyn RoomLink>, String> {
        Ok(Box::new(BrowserStation::join(guest, self.0.clone())))
    }

    fn connect_board(&self, _: &Guest, _: &Target) -> Result<Box<dyn RemoteLink>, String> {
        Err(ONLY_THIS_ROOM.into())
    }

    fn run_board(&self, table: Table) -> Box<dyn BoardLink> {
        Box::new(crate::table::FrameTable::new(table))
    }
}

struct NoOtherRooms;

impl RoomFinder for NoOtherRooms {
    fn browse(&mut self) -> Result<(), String> {
        Err(ONLY_THIS_ROOM.into())
    }

    fn rooms(&mut self) -> Vec<FoundRoom> {
        Vec::new()
    }

    fn look_up(&mut self, _: &str, _: u16) {}

    fn take_answer(&mut self) -> Option<Result<Target, String>> {
        Some(Err(ONLY_THIS_ROOM.into()))
    }
}

impl Program for ThisPage {
    fn device(&self) -> Device {
        if has_touch_screen() { Device::TouchBrowser } else { Device::Browser }
    }

    fn report(&self, event: GameEvent<'_>) {
        if let GameEvent::Screen(name) = event {
            self.0.listener.report_screen(name);
        }
    }

    fn take_notice(&self) -> Option<String> {
        None
    }

    /// Only the desktop's menu offers the other windows.
    fn open_window(&self, _: OtherWindow) {}

    fn now(&self) -> ZonedDateTime {
        let date = Date::new_0();
        let offset =
            Offset::from_seconds(-60 * date.get_timezone_offset() as i32).unwrap_or(Offset::UTC);
        Timestamp::from_millisecond(date.get_time() as i64)
            .unwrap_or_default()
            .to_zoned_datetime(TimeZone::fixed(offset))
    }

    fn random_seed(&self) -> u64 {
        u32::from_be_bytes(entropy().draw()).into()
    }
}
