use egui::{
    Align2, Button, Rect, Response, RichText, Role, Sense, Stroke, StrokeKind, Theme, Ui, Vec2,
    WidgetInfo, vec2,
};

use crate::{ScreenShape, fitted_text, palette};

pub(super) const BUTTON_HEIGHT: f32 = 44.0;

/// Large enough for a menu. It takes the focus when the pointer moves over it.
pub fn button(ui: &mut Ui, text: &str, width: f32) -> Response {
    let (_, rect) = ui.allocate_space(vec2(width, BUTTON_HEIGHT));
    // By its text, so that the focus stays on a button when others come and go around it.
    let response = ui.interact(rect, ui.scope_id().with(text), Sense::click());
    response.widget_info(|| WidgetInfo::labeled(Role::Button, ui.is_enabled(), text));
    if response.hovered()
        && ui.input(|input| input.pointer.is_moving())
        && !ui.ctx().text_edit_focused()
    {
        response.request_focus();
    }
    if response.gained_focus() && !response.hovered() {
        response.scroll_to_me(None);
    }
    let lit = ui.ctx().animate_bool_with_time_and_easing(
        response.id,
        response.has_focus() || response.hovered(),
        0.12,
        egui::emath::easing::cubic_out,
    );
    let (fill, edge) = (
        ui.visuals().faint_bg_color.lerp_to_gamma(palette::ACCENT, lit * 0.2),
        ui.visuals().window_stroke.color.lerp_to_gamma(palette::ACCENT, lit),
    );
    ui.painter().rect(rect, 9, fill, Stroke::new(1.0 + lit, edge), StrokeKind::Inside);
    fitted_text(
        ui.painter(),
        rect.center(),
        Align2::CENTER_CENTER,
        text,
        (if width < 130.0 && ScreenShape::of(ui).is_small() { 17.0 } else { 19.0 }, width - 12.0),
        ui.visuals().text_color(),
    );
    response
}

/// The button that has the focus when nothing else does, so that keys and gamepads always have a start.
pub fn first_button(ui: &mut Ui, text: &str, width: f32) -> Response {
    let response = button(ui, text, width);
    if ui.is_enabled() && ui.memory(|memory| memory.focused().is_none()) {
        response.request_focus();
    }
    response
}

/// Three bars in the screen's top right corner. Says whether they were pressed.
pub fn menu_button(ui: &Ui) -> bool {
    let corner = ui.max_rect().right_top() + vec2(-BUTTON_HEIGHT - 6.0, 4.0);
    let rect = Rect::from_min_size(corner, Vec2::splat(BUTTON_HEIGHT));
    // Not for the keyboard, which has Esc.
    let response = ui.interact(rect, ui.scope_id().with("menu"), Sense::CLICK);
    response.widget_info(|| WidgetInfo::labeled(Role::Button, ui.is_enabled(), "Menu"));
    let colour = if response.hovered() { palette::ACCENT } else { palette::DIM };
    for row in [-7.0, 0.0, 7.0] {
        let bar = Rect::from_center_size(rect.center() + vec2(0.0, row), vec2(22.0, 2.5));
        ui.painter().rect_filled(bar, 1, colour);
    }
    response.clicked()
}

fn primary(text: &str) -> Button<'_> {
    Button::new(RichText::new(text).size(16.0).color(palette::NIGHT))
        .fill(palette::ACCENT)
        .min_size(vec2(130.0, 34.0))
}

/// The one button of a panel that most users want. Its fill would hide that it has the focus, so that is drawn.
pub fn add_primary(ui: &mut Ui, is_enabled: bool, text: &str) -> Response {
    let response = ui.add_enabled(is_enabled, primary(text));
    if response.has_focus() {
        ui.painter().rect_stroke(
            response.rect,
            3,
            Stroke::new(2.0, ui.visuals().strong_text_color()),
            egui::StrokeKind::Outside,
        );
    }
    response
}

/// Buttons of which one is chosen, in the direction of `ui`'s layout.
pub fn choice<T: Copy + PartialEq>(
    ui: &mut Ui,
    value: &mut T,
    options: impl IntoIterator<Item = (T, &'static str)>,
) {
    for (option, label) in options {
        let response = ui.add(egui::Button::new(label).selected(*value == option));
        if response.has_focus() {
            ui.painter().rect_stroke(
                response.rect,
                6,
                Stroke::new(2.0, palette::ACCENT),
                StrokeKind::Inside,
            );
        }
        if response.clicked() {
            *value = option;
        }
    }
}

/// A [`choice`] in a row of its own.
pub fn choice_row<T: Copy + PartialEq>(
    ui: &mut Ui,
    value: &mut T,
    options: impl IntoIterator<Item = (T, &'static str)>,
) {
    ui.horizontal(|ui| choice(ui, value, options));
}

pub fn theme_switch(ui: &mut Ui) {
    let (label, other) = if ui.visuals().dark_mode {
        ("Light theme", Theme::Light)
    } else {
        ("Dark theme", Theme::Dark)
    };
    if ui.button(label).clicked() {
        ui.ctx().set_theme(other);
    }
}
