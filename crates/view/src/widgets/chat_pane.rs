use arcade::{MAX_CHAT_CHARS, MAX_UNSENT_CHAT_LINES, RoomView};
use egui::{Rect, RichText, ScrollArea, TextEdit, TextStyle, Ui, vec2};

use super::{is_entered, text_field};
use crate::palette;
use crate::theme::{TOUCH_TARGET, legible};

const LARGEST_TEXT: f32 = 16.0;

/// A room's chat, and a field to add to it.
#[derive(Default)]
pub struct ChatPane {
    draft: String,
}

impl ChatPane {
    /// Fills the rest of `ui`. Returns a line that the user has just entered.
    pub fn show(&mut self, ui: &mut Ui, view: &RoomView) -> Option<String> {
        Self::show_lines(
            ui,
            view,
            ui.available_height() - TextStyle::Body.resolve(ui.style()).size * 2.5,
        );
        let edit = TextEdit::singleline(&mut self.draft)
            .hint_text("Say something to the room")
            .char_limit(MAX_CHAT_CHARS)
            .desired_width(f32::INFINITY);
        let field = text_field(ui, "Chat", edit);
        if !is_entered(&field) {
            return None;
        }
        field.request_focus();
        (view.unsent_chat.len() < MAX_UNSENT_CHAT_LINES).then(|| std::mem::take(&mut self.draft))
    }

    /// Like [`show`](Self::show), but leaves the place of the field empty, and returns it.
    pub fn show_without_field(ui: &mut Ui, view: &RoomView) -> Rect {
        let field = ui.max_rect().with_min_y(ui.max_rect().bottom() - TOUCH_TARGET);
        Self::show_lines(ui, view, ui.available_height() - TOUCH_TARGET - 6.0);
        field
    }

    fn show_lines(ui: &mut Ui, view: &RoomView, height: f32) {
        let size = TextStyle::Body.resolve(ui.style()).size.min(LARGEST_TEXT);
        let lines = ScrollArea::vertical()
            .id_salt("chat")
            .max_height(height)
            .min_scrolled_height(height)
            .auto_shrink(false)
            .stick_to_bottom(true);
        lines.show(ui, |ui| {
            ui.spacing_mut().interact_size.y = 0.0;
            ui.spacing_mut().item_spacing = vec2(7.0, 4.0);
            if view.chat.is_empty() && view.unsent_chat.is_empty() {
                ui.weak(RichText::new("The room's chat appears here.").size(size));
            }
            for line in &view.chat {
                ui.horizontal_wrapped(|ui| {
                    let colour = legible(ui, palette::player(line.colour));
                    ui.label(RichText::new(line.from.as_str()).size(size).color(colour));
                    ui.label(RichText::new(&line.text).size(size));
                });
            }
            for text in &view.unsent_chat {
                ui.weak(RichText::new(format!("Sending… {text}")).size(size));
            }
            if view.unsent_chat.len() >= MAX_UNSENT_CHAT_LINES {
                let warning = "Too many lines are waiting. No more are taken until one is sent.";
                ui.label(RichText::new(warning).size(size).color(legible(ui, palette::DANGER)));
            }
        });
    }
}
