use egui::{Align, Frame, Layout, Rect, Ui, UiBuilder};

use crate::{ScreenShape, palette};

/// A tinted frame that fits its content.
pub fn card(ui: &Ui) -> Frame {
    Frame::new().fill(ui.visuals().faint_bg_color).corner_radius(8).inner_margin(12)
}

pub fn within<T>(ui: &mut Ui, rect: Rect, layout: Layout, content: impl FnOnce(&mut Ui) -> T) -> T {
    content(&mut ui.new_child(UiBuilder::new().max_rect(rect).layout(layout)))
}

pub fn column<T>(ui: &mut Ui, rect: Rect, content: impl FnOnce(&mut Ui) -> T) -> T {
    within(ui, rect, Layout::top_down(Align::Min), content)
}

/// A frame that fills `rect`.
pub fn panel<T>(ui: &mut Ui, rect: Rect, content: impl FnOnce(&mut Ui) -> T) -> T {
    let frame = Frame::new().fill(palette::FIELD).stroke((1.0, palette::RAISED)).corner_radius(12);
    ui.painter().add(frame.paint(rect));
    let margin = if ScreenShape::of(ui).is_small() { 9.0 } else { 16.0 };
    column(ui, rect.shrink(margin), content)
}
