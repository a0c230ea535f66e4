//! Before a round: who is here, what is played next, the chat, and things to do meanwhile.

use arcade::{PeerCommand, RoomView};
use egui::{Align, Align2, Layout, RichText, TextEdit, Ui};
use ring::Name;
use view::theme::TOUCH_TARGET;
use view::widgets::{ChatPane, Page, button, is_entered, panel, text_field, within};
use view::{ScreenShape, fitted_text, palette};

use super::briefing::paint_rule_of;
use super::chat_box::show_chat;
use super::menu::{HOST_WINDOW, RoomButton};
use super::player_list::{paint_players, scroll_players};
use super::room_words::{heading, waiting_for};
use super::round_buttons::show_round_buttons;
use crate::context::GameContext;
use crate::surroundings::RoomLink;

/// With more players, the list needs the room of the rule's picture.
const MOST_BESIDE_THE_RULE: usize = 15;

#[derive(Default)]
pub(super) struct LobbyPage {
    /// While the player is choosing one.
    new_name: Option<String>,
}

impl LobbyPage {
    /// Returns a button that is the room's to answer.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        context: &mut GameContext,
        link: &dyn RoomLink,
        view: &RoomView,
        chat: &mut ChatPane,
    ) -> Option<RoomButton> {
        let mut page = Page::new(ui, view.settings.as_ref()?.name.as_str());
        page.subtitle(ui, &heading(view));
        let mut pressed = None;
        if page.shape == ScreenShape::Upright {
            let row = page.body.with_min_y(page.body.bottom() - TOUCH_TARGET);
            page.body.max.y = row.top() - 8.0;
            within(ui, row, Layout::right_to_left(Align::Center), |ui| {
                ui.spacing_mut().item_spacing.x = 4.0;
                pressed = self.show_pastimes(ui, link, view, (row.width() - 12.0) / 4.0);
            });
        }
        let (players, side) = page.split(if page.shape.is_small() { 0.58 } else { 0.66 });
        panel(ui, players, |ui| match page.shape {
            ScreenShape::Wide => show_players(ui, context, view),
            _ => scroll_players(ui, view, &view.mode.rules().summary()),
        });
        panel(ui, side, |ui| match self.new_name {
            Some(_) => self.show_name_field(ui, context, link),
            None => show_chat(ui, context, link, view, chat),
        });

        let leaves = page.footer(ui, "Leave", |ui| {
            let share = if page.shape == ScreenShape::Upright { 0.6 } else { 0.2 };
            if page.shape == ScreenShape::Low {
                ui.spacing_mut().item_spacing.x = 4.0;
            }
            show_round_buttons(
                ui,
                link,
                view,
                page.button_width(if view.is_admin { 170.0 } else { 220.0 }, share),
            );
            if view.is_admin && button(ui, HOST_WINDOW, 240.0).clicked() {
                pressed = Some(RoomButton::HostWindow);
            }
            if page.shape != ScreenShape::Upright {
                pressed =
                    self.show_pastimes(ui, link, view, page.button_width(106.0, 0.133)).or(pressed);
            }
        });
        if leaves { Some(RoomButton::Leave) } else { pressed }
    }

    /// Four buttons, laid out from the right.
    fn show_pastimes(
        &mut self,
        ui: &mut Ui,
        link: &dyn RoomLink,
        view: &RoomView,
        width: f32,
    ) -> Option<RoomButton> {
        let me = view.my_player()?;
        let practises = button(ui, "Practise", width).clicked();
        if button(ui, if self.new_name.is_some() { "Cancel" } else { "Rename" }, width).clicked() {
            self.new_name = self.new_name.is_none().then(String::new);
        }
        if button(ui, "Colour", width).clicked() {
            link.send(PeerCommand::Wear(view.next_colour(me.colour)));
        }
        let wants_help = button(ui, "Help", width).clicked();
        if practises { Some(RoomButton::Practise) } else { wants_help.then_some(RoomButton::Help) }
    }

    fn show_name_field(&mut self, ui: &mut Ui, context: &mut GameContext, link: &dyn RoomLink) {
        const PROMPT: &str = "Your new name";
        let Some(draft) = &mut self.new_name else { return };
        ui.label("What would you like to be called?");
        let mut entered = context.controls.take_chat_lines().pop();
        if context.device.is_browser() {
            let rest = ui.available_rect_before_wrap();
            context.requests.chat_field =
                ui.is_enabled().then_some(rest.with_max_y(rest.top() + TOUCH_TARGET));
            context.requests.field_prompt = PROMPT;
        } else {
            let edit = TextEdit::singleline(draft)
                .hint_text("Type it, and press Enter")
                .char_limit(Name::MAX_CHARS)
                .desired_width(f32::INFINITY);
            let field = text_field(ui, PROMPT, edit);
            if is_entered(&field) {
                entered = Some(draft.clone());
            } else if draft.is_empty() {
                field.request_focus();
            }
        }
        let Some(typed) = entered else { return };
        self.new_name = None;
        if !typed.trim().is_empty() {
            link.send(PeerCommand::Rename(Name::new(&typed)));
        }
    }
}

fn show_players(ui: &mut Ui, context: &GameContext, view: &RoomView) {
    ui.label(
        RichText::new(format!("Next up: {}. {}", view.mode.name(), view.mode.rules().summary()))
            .size(16.0)
            .color(palette::DIM),
    );
    let (mut list, foot) =
        ui.available_rect_before_wrap().split_top_bottom_at_y(ui.max_rect().bottom() - 26.0);
    if view.players.len() <= MOST_BESIDE_THE_RULE {
        let picture;
        (picture, list) = list.split_top_bottom_at_fraction(0.5);
        paint_rule_of(
            ui,
            picture.with_max_y(picture.bottom() - 12.0),
            view.mode,
            context.appearance(),
        );
    }
    paint_players(ui.painter(), list, view, 22.0);
    fitted_text(
        ui.painter(),
        foot.left_bottom(),
        Align2::LEFT_BOTTOM,
        &waiting_for(view),
        (16.0, foot.width()),
        palette::ACCENT,
    );
}
