use arcade::{Aim, PeerCommand, Reaction};
use egui::{Align2, Color32, Rect, Role, Sense, Ui, Vec2, WidgetInfo, vec2};
use view::theme::TOUCH_TARGET;
use view::{fitted_text, palette};

use crate::context::GameContext;
use crate::surroundings::RoomLink;

const STEP: f32 = TOUCH_TARGET + 2.0;
pub(super) const REACTIONS_SIZE: Vec2 = vec2(STEP * Reaction::ALL.len() as f32, TOUCH_TARGET);
/// The keys before it aim.
const FIRST_KEY: usize = Aim::ALL.len() + 1;

/// A row of faces at the right end of `space`. A mouse that has the paddle leaves them to their keys.
pub(super) fn show_reactions(ui: &Ui, context: &GameContext, link: &dyn RoomLink, space: Rect) {
    let is_typing = ui.ctx().text_edit_focused();
    let pressed = context.controls.pressed_number(&context.settings);
    let sense = if context.requests.holds_pointer && !context.device.is_touch() {
        Sense::hover()
    } else {
        Sense::CLICK
    };
    for (index, reaction) in Reaction::ALL.into_iter().enumerate() {
        let corner = space.max - REACTIONS_SIZE + vec2(STEP * index as f32, 0.0);
        let (rect, key) =
            (Rect::from_min_size(corner, Vec2::splat(TOUCH_TARGET)), FIRST_KEY + index);
        let response = ui.interact(rect, ui.scope_id().with(reaction.name()), sense);
        response
            .widget_info(|| WidgetInfo::labeled(Role::Button, ui.is_enabled(), reaction.name()));
        let fill =
            if response.is_pointer_button_down_on() { palette::EDGE } else { palette::PANEL };
        ui.painter().rect_filled(rect, 10, fill);
        let mut face = rect.center();
        if !context.device.is_touch() {
            face.y -= 7.0;
            fitted_text(
                ui.painter(),
                rect.center_bottom(),
                Align2::CENTER_BOTTOM,
                &key.to_string(),
                (11.0, STEP),
                palette::DIM,
            );
        }
        fitted_text(
            ui.painter(),
            face,
            Align2::CENTER_CENTER,
            reaction.emoji(),
            (21.0, STEP),
            Color32::WHITE,
        );
        if response.clicked() || (pressed == Some(key) && !is_typing) {
            link.send(PeerCommand::React(reaction));
        }
    }
}
