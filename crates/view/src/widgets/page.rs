use egui::{Align, Align2, Layout, Rect, Ui, vec2};

use super::buttons::BUTTON_HEIGHT;
use super::{first_button, is_escaped, within};
use crate::{ScreenShape, fitted_text, palette};

/// The screen's top right corner is left to a menu button.
const CORNER: f32 = 58.0;

/// The parts of a screen with a title above and a row of buttons below.
pub struct Page {
    pub shape: ScreenShape,
    /// What the title leaves of its row. On an upright screen, the row below it.
    pub header: Rect,
    pub body: Rect,
    pub footer: Rect,
}

impl Page {
    pub fn new(ui: &Ui, title: &str) -> Self {
        let (screen, shape) = (ui.max_rect(), ScreenShape::of(ui));
        let (margins, gap, title_size) = match shape {
            ScreenShape::Wide => (vec2(72.0, 44.0), 14.0, 32.0),
            ScreenShape::Upright => (vec2(20.0, 16.0), 8.0, 24.0),
            ScreenShape::Low => (vec2(20.0, 12.0), 6.0, 24.0),
        };
        let largest =
            if shape == ScreenShape::Upright { screen.size() } else { vec2(1300.0, 800.0) };
        let all = Rect::from_center_size(screen.center(), (screen.size() - margins).min(largest));
        let (row, mut rest) =
            all.split_top_bottom_at_y(all.top() + if shape.is_small() { 42.0 } else { 46.0 });
        let row = row.with_max_x(row.right().min(screen.right() - CORNER));

        let width = if shape == ScreenShape::Upright { row.width() } else { row.width() * 0.5 };
        let title = fitted_text(
            ui.painter(),
            row.left_center(),
            Align2::LEFT_CENTER,
            title,
            (title_size, width),
            palette::TEXT,
        );
        let mut header = row.with_min_x(title.right() + 24.0);
        if shape == ScreenShape::Upright {
            (header, rest) = rest.split_top_bottom_at_y(rest.top() + 20.0);
        }
        let (body, footer) = rest.split_top_bottom_at_y(rest.bottom() - BUTTON_HEIGHT);
        Self { shape, header, body: body.shrink2(vec2(0.0, gap)), footer }
    }

    /// The body in two parts, the first with this share of it: side by side, or one above the other.
    pub fn split(&self, share: f32) -> (Rect, Rect) {
        let half_gap = if self.shape.is_small() { 4.0 } else { 8.0 };
        if self.shape == ScreenShape::Upright {
            let (top, bottom) = self.body.split_top_bottom_at_fraction(share);
            return (
                top.with_max_y(top.bottom() - half_gap),
                bottom.with_min_y(bottom.top() + half_gap),
            );
        }
        let (left, right) = self.body.split_left_right_at_fraction(share);
        (left.with_max_x(left.right() - half_gap), right.with_min_x(right.left() + half_gap))
    }

    /// A width for a button of the footer: `usual`, or this share of a narrow one.
    pub fn button_width(&self, usual: f32, share: f32) -> f32 {
        usual.min(self.footer.width() * share)
    }

    /// `actions` are laid out from the right. Says whether the way out, on the left, was taken.
    pub fn footer(&self, ui: &mut Ui, way_out: &str, actions: impl FnOnce(&mut Ui)) -> bool {
        within(ui, self.footer, Layout::right_to_left(Align::Center), |ui| {
            if self.shape == ScreenShape::Upright {
                ui.spacing_mut().item_spacing.x = 6.0;
                ui.spacing_mut().button_padding.x = 8.0;
            }
            actions(ui);
        });
        within(ui, self.footer, Layout::left_to_right(Align::Center), |ui| {
            first_button(ui, way_out, self.button_width(150.0, 0.23)).clicked()
        })
    }

    /// A footer whose way out is also Esc.
    pub fn back(&self, ui: &mut Ui, actions: impl FnOnce(&mut Ui)) -> bool {
        self.footer(ui, "Back", actions) || is_escaped(ui)
    }

    pub fn subtitle(&self, ui: &Ui, text: &str) {
        let (at, anchor) = match self.shape {
            ScreenShape::Upright => (self.header.left_center(), Align2::LEFT_CENTER),
            _ => (self.header.right_center(), Align2::RIGHT_CENTER),
        };
        let size = if self.shape.is_small() { 15.0 } else { 19.0 };
        fitted_text(ui.painter(), at, anchor, text, (size, self.header.width()), palette::DIM);
    }
}
