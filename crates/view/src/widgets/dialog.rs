use egui::{Align, Color32, FontId, Layout, Rect, RichText, Ui, UiBuilder, Vec2};

use super::buttons::BUTTON_HEIGHT;
use super::{button, first_button};
use crate::{ScreenShape, palette};

/// A panel that appears in mid-play ignores input this long, or the last frantic click would answer it.
const GUARD_SECONDS: f32 = 0.35;

/// A title, some lines and a column of buttons over `area`. Returns the answer whose button was pressed.
pub fn dialog<T: Copy>(
    ui: &mut Ui,
    area: Rect,
    (title, colour): (&str, Color32),
    lines: &[String],
    buttons: &[(T, &str)],
) -> Option<T> {
    let id = egui::Id::unique(("dialog", title));
    let (pass, now) = (ui.ctx().cumulative_pass_nr(), ui.input(|input| input.time));
    let opened = ui
        .data(|data| data.get_temp::<(u64, f64)>(id))
        .filter(|&(last, _)| last + 1 >= pass)
        .map_or(now, |(_, opened)| opened);
    ui.data_mut(|data| data.insert_temp(id, (pass, opened)));
    let age = ((now - opened) as f32 / GUARD_SECONDS).min(1.0);
    if age < 1.0 {
        ui.ctx().request_repaint();
    }
    ui.painter().rect_filled(
        area,
        0,
        palette::NIGHT
            .gamma_multiply(if ScreenShape::of(ui).is_small() { 0.93 } else { 0.78 } * age.sqrt()),
    );
    let width = (area.width() - 40.0).min(520.0);
    let text_height: f32 = lines
        .iter()
        .map(|line| {
            ui.painter()
                .layout(line.clone(), FontId::proportional(18.0), palette::DIM, width)
                .size()
                .y
                + 9.0
        })
        .sum();
    let is_small = ScreenShape::of(ui).is_small();
    let title_size = if title.len() > 22 || is_small { 28.0 } else { 40.0 };
    let height = if is_small { 52.0 } else { 66.0 }
        + text_height
        + buttons.len() as f32 * (BUTTON_HEIGHT + 9.0);
    let rect = Rect::from_center_size(area.center(), Vec2::new(width, height));
    let mut ui = ui.new_child(
        UiBuilder::new().id_salt(title).max_rect(rect).layout(Layout::top_down(Align::Center)),
    );
    ui.multiply_opacity(egui::emath::easing::cubic_out(age));
    ui.add(egui::Label::new(RichText::new(title).size(title_size).color(colour)).truncate());
    for line in lines {
        ui.label(RichText::new(line).color(palette::TEXT.lerp_to_gamma(palette::DIM, 0.5)));
    }
    ui.add_space(8.0);
    let mut pressed = None;
    for (index, &(answer, label)) in buttons.iter().enumerate() {
        let add = if index == 0 { first_button } else { button };
        if add(&mut ui, label, 300.0).clicked() && age >= 1.0 {
            pressed = Some(answer);
        }
    }
    pressed
}
