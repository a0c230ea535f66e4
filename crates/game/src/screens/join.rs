//! The page that joins a room, or connects to a remote board.

use arcade::GuestPart;
use egui::{RichText, Ui};
use ring::Name;
use view::widgets::{JoinForm, JoinPurpose, JoinRequest, Page, button, first_button, panel};
use wire::{Closed, Target};

use super::remote::RemoteScreen;
use super::room::RoomScreen;
use crate::context::GameContext;
use crate::screen::{NextScreen, Screen};
use crate::surroundings::Guest;

pub struct JoinScreen {
    purpose: JoinPurpose,
    form: JoinForm,
    name: String,
    /// What the form was last submitted for.
    part: GuestPart,
    /// What Enter submits the form for.
    default_part: GuestPart,
}

impl JoinScreen {
    /// With an `address`, it joins at once.
    pub fn new(context: &GameContext, purpose: JoinPurpose, address: Option<String>) -> Self {
        let Guest { name, part, code } = &context.guest;
        let is_given = address.is_some();
        let browses = !is_given && purpose == JoinPurpose::Room && context.connector.may_browse();
        let address =
            if browses { context.settings.last_room.clone() } else { address.unwrap_or_default() };
        let mut form = JoinForm::new(context.connector.finder(), purpose, address, code.as_ref());
        if is_given {
            form.submit();
        } else if browses {
            form.browse();
        }
        Self { purpose, form, name: name.to_string(), part: *part, default_part: *part }
    }

    /// The form again, saying why the link to `target` has ended.
    pub fn after_closure(
        context: &mut GameContext,
        purpose: JoinPurpose,
        target: &Target,
        why: Closed,
    ) -> Self {
        let explanation = match purpose {
            JoinPurpose::Room => why.explain(target),
            JoinPurpose::RemoteBoard => remote::explain(why, target),
        };
        context.failure = (!why.is_orderly()).then(|| explanation.clone());
        let mut screen = Self::new(context, purpose, None);
        screen.form.show_closure(target, why, explanation);
        screen
    }

    /// For a projector whose room has been replaced by one that refuses its code.
    pub fn for_next_room(context: &mut GameContext, target: &Target, why: Closed) -> Self {
        context.guest.code = None;
        let mut screen = Self::new(context, JoinPurpose::Room, None);
        screen.default_part = GuestPart::Spectator;
        let explanation = "That room has closed, and the host has opened another. Type its code.";
        screen.form.show_closure(target, why, explanation.into());
        screen
    }

    fn enter(
        &self,
        context: &mut GameContext,
        request: JoinRequest,
    ) -> Result<Box<dyn Screen>, String> {
        let name = Name::new(&self.name);
        if name != context.guest.name {
            context.settings.name = name.to_string();
        }
        context.guest.name = name;
        context.guest.code = request.code;
        let guest = Guest { part: self.part, ..context.guest.clone() };
        Ok(match self.purpose {
            JoinPurpose::Room => Box::new(RoomScreen::join(context, guest, request.target)?),
            JoinPurpose::RemoteBoard => {
                Box::new(RemoteScreen::connect(context, &guest, request.target)?)
            }
        })
    }

    /// Returns the part that a button asks for.
    fn show_buttons(&self, ui: &mut Ui, usual_part: GuestPart) -> Option<GuestPart> {
        let label = if self.purpose == JoinPurpose::Room { "Join" } else { "Play" };
        let plays = first_button(ui, label, 220.0).clicked();
        let watches = button(ui, "Watch", 150.0).clicked();
        if watches {
            Some(GuestPart::Spectator)
        } else if plays {
            Some(if usual_part == GuestPart::Bot { GuestPart::Bot } else { GuestPart::Person })
        } else {
            None
        }
    }
}

fn explain_serving(ui: &mut Ui) {
    ui.weak("Play a board that runs on another machine, or watch it in full detail. Start it there with:");
    ui.label(RichText::new("ringout serve").monospace().size(20.0));
    ui.weak("It prints the address and the code to type here.");
}

impl Screen for JoinScreen {
    fn name(&self) -> &'static str {
        "join"
    }

    fn show(&mut self, ui: &mut Ui, context: &mut GameContext) -> NextScreen {
        let is_for_room = self.purpose == JoinPurpose::Room;
        let page = Page::new(ui, if is_for_room { "Join a room" } else { "Remote board" });
        let (left, right) = page.split(0.52);
        let mut is_sent = false;
        if is_for_room {
            is_sent = panel(ui, left, |ui| self.form.show_rooms(ui));
        } else {
            panel(ui, left, explain_serving);
        }
        let name = is_for_room.then_some(&mut self.name);
        is_sent |= panel(ui, right, |ui| self.form.show_fields(ui, name));
        let mut clicked = None;
        let goes_back = page.back(ui, |ui| {
            let has_address = self.form.has_address();
            clicked = ui
                .add_enabled_ui(has_address, |ui| self.show_buttons(ui, context.guest.part))
                .inner;
        });
        if is_sent || clicked.is_some() {
            self.part = clicked.unwrap_or(self.default_part);
            self.form.submit();
        }
        if self.form.is_looking_up() {
            page.subtitle(ui, "Looking up the address…");
            ui.ctx().request_repaint();
        }

        if let Some(request) = self.form.take_request() {
            let entered = request.and_then(|request| self.enter(context, request));
            context.failure = entered.as_ref().err().cloned();
            match entered {
                Ok(screen) => return NextScreen::Replace(screen),
                Err(error) => self.form.show_error(error),
            }
        }
        if goes_back { NextScreen::Back } else { NextScreen::Stay }
    }
}
