//! Asks where to join and with which code, and lists the rooms on the network.

use std::time::Duration;

use arcade::{FoundRoom, RoomFinder};
use egui::text::{CCursor, CCursorRange};
use egui::{Align2, Response, RichText, ScrollArea, TextEdit, Ui, vec2};
use ring::Name;
use wire::{BOARD_PORT, Closed, ROOM_PORT, RoomCode, Target};

use super::{button, is_entered, text_field};
use crate::fitted_text;

/// How often the list of rooms is brought up to date.
const REFRESH: Duration = Duration::from_millis(200);

#[derive(Clone, Copy, PartialEq)]
pub enum JoinPurpose {
    Room,
    RemoteBoard,
}

/// A form that has been filled in, and whose address has been found.
pub struct JoinRequest {
    pub target: Target,
    pub code: Option<RoomCode>,
}

/// Its owner lays out [`show_rooms`](Self::show_rooms) and [`show_fields`](Self::show_fields), calls
/// [`submit`](Self::submit) when the user wants in, and then waits for [`take_request`](Self::take_request).
pub struct JoinForm {
    finder: Box<dyn RoomFinder>,
    purpose: JoinPurpose,
    address: String,
    code: String,
    is_browsing: bool,
    /// The room that was picked or last tried, which may have more addresses than the one shown.
    known: Option<Target>,
    is_submitted: bool,
    error: Option<String>,
    wants_code: bool,
}

impl JoinForm {
    pub fn new(
        finder: Box<dyn RoomFinder>,
        purpose: JoinPurpose,
        address: String,
        code: Option<&RoomCode>,
    ) -> Self {
        let code = code.map(RoomCode::grouped).unwrap_or_default();
        Self {
            finder,
            purpose,
            address,
            code,
            is_browsing: false,
            known: None,
            is_submitted: false,
            error: None,
            wants_code: false,
        }
    }

    /// Begins to list the rooms on the network.
    pub fn browse(&mut self) {
        match self.finder.browse() {
            Ok(()) => self.is_browsing = true,
            Err(error) => self.error = Some(error),
        }
    }

    pub fn has_address(&self) -> bool {
        !self.address.trim().is_empty()
    }

    pub fn is_looking_up(&self) -> bool {
        self.is_submitted
    }

    pub fn show_error(&mut self, error: String) {
        self.error = Some(error);
    }

    /// Says why the link to `target` has ended, and gets ready to try it again.
    pub fn show_closure(&mut self, target: &Target, why: Closed, explanation: String) {
        self.address.clone_from(&target.typed);
        self.known = Some(target.clone());
        self.error = Some(explanation);
        self.wants_code = matches!(why, Closed::WrongCode | Closed::NeedsCode);
    }

    pub fn submit(&mut self) {
        if !self.has_address() {
            return;
        }
        // The host's invitation can be pasted whole.
        let pasted = self
            .address
            .trim()
            .trim_start_matches("ringout join")
            .trim_start_matches("ringout connect")
            .to_string();
        let (address, code) = pasted.split_once("--code").unwrap_or((&pasted, &self.code));
        (self.address, self.code) = (address.trim().into(), code.trim().into());

        if self.known.as_ref().is_none_or(|known| known.typed != self.address) {
            self.known = None;
            let port = match self.purpose {
                JoinPurpose::Room => ROOM_PORT,
                JoinPurpose::RemoteBoard => BOARD_PORT,
            };
            self.finder.look_up(&self.address, port);
        }
        self.is_submitted = true;
        self.error = None;
    }

    /// Once after each submission. The error is for the user.
    pub fn take_request(&mut self) -> Option<Result<JoinRequest, String>> {
        if !self.is_submitted {
            return None;
        }
        let target = match &self.known {
            Some(known) => Ok(known.clone()),
            None => self.finder.take_answer()?,
        };
        self.is_submitted = false;
        Some(match RoomCode::from_field(&self.code) {
            Ok(code) => target.map(|target| JoinRequest { target, code }),
            Err(error) => Err(format!("That is not a code: {error}.")),
        })
    }

    /// With a field for `name`, if one is given. Says whether Enter was pressed in any.
    pub fn show_fields(&mut self, ui: &mut Ui, name: Option<&mut String>) -> bool {
        let mut is_sent = false;
        if let Some(name) = name {
            is_sent |= is_entered(&labelled_field(ui, "Your name", name, "", Name::MAX_CHARS));
        }
        let is_focus_free = ui.memory(|memory| memory.focused().is_none());
        let address = labelled_field(ui, "Address", &mut self.address, "such as 192.168.1.20", 300);
        is_sent |= is_entered(&address);
        if self.address.is_empty() && is_focus_free && !is_sent {
            address.request_focus();
        }
        let code = labelled_field(
            ui,
            "Code",
            &mut self.code,
            "such as 7KQ-2MX; none for an open room",
            20,
        );
        is_sent |= is_entered(&code);
        if std::mem::take(&mut self.wants_code) {
            select_all(&code, self.code.chars().count());
        }
        if let Some(error) = &self.error {
            ui.add_space(4.0);
            ui.colored_label(ui.visuals().error_fg_color, error);
        }
        ui.ctx().request_repaint_after(if self.is_submitted { Duration::ZERO } else { REFRESH });
        is_sent
    }

    /// Fills the rest of `ui`. Says whether a room was picked that needs nothing more typed.
    pub fn show_rooms(&mut self, ui: &mut Ui) -> bool {
        ui.weak(RichText::new("Rooms on this network").size(15.0));
        let rooms = self.finder.rooms();
        if rooms.is_empty() {
            ui.weak(if self.is_browsing {
                "Looking… If the room does not show up, type the address that the host's screen shows."
            } else {
                "Type the address that the host's screen shows."
            });
        }
        let mut picked = None;
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            for room in rooms {
                if room_button(ui, &room).clicked() {
                    picked = Some(room);
                }
            }
        });
        let Some(room) = picked else { return false };
        self.wants_code =
            !room.is_open && (self.code.is_empty() || self.address != room.target.typed);
        self.address.clone_from(&room.target.typed);
        self.known = Some(room.target);
        self.error = None;
        !self.wants_code
    }
}

fn labelled_field(
    ui: &mut Ui,
    label: &str,
    text: &mut String,
    hint: &str,
    max_chars: usize,
) -> Response {
    ui.weak(RichText::new(label).size(15.0));
    let edit = TextEdit::singleline(text)
        .hint_text(hint)
        .char_limit(max_chars)
        .desired_width(f32::INFINITY);
    text_field(ui, label, edit)
}

fn select_all(field: &Response, chars: usize) {
    if let Some(mut state) = TextEdit::load_state(&field.ctx, field.id) {
        state.cursor.set_char_range(Some(CCursorRange::two(CCursor::new(0), CCursor::new(chars))));
        state.store(&field.ctx, field.id);
    }
    field.request_focus();
}

fn room_button(ui: &mut Ui, room: &FoundRoom) -> Response {
    let FoundRoom { name, mode, players, max_players, is_open, target } = room;
    let response =
        ui.push_id(&target.typed, |ui| button(ui, name.as_str(), ui.available_width())).inner;
    let access = if *is_open { "open" } else { "needs its code" };
    let facts =
        format!("{}  ·  {players} of {max_players} players  ·  {access}  ·  {target}", mode.name());
    let (at, fit) = (response.rect.center_bottom() + vec2(0.0, 4.0), (15.0, response.rect.width()));
    fitted_text(ui.painter(), at, Align2::CENTER_TOP, &facts, fit, ui.visuals().weak_text_color());
    ui.add_space(28.0);
    response
}
