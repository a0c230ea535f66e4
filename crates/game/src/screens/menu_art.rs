//! The pictures of the menu.

use std::f32::consts::TAU;

use board::formats::BuiltIn;
use egui::{Align2, Rect, Stroke, Ui, Vec2, vec2};
use view::{Appearance, Canvas, fitted_text, palette};

use super::demo_board::{DemoBoard, is_watched};
use crate::brick_letters::{RINGOUT, paint_word};

/// Of the campaign, counted from zero: from every world, and two guardians.
const LEVELS_SHOWN: [usize; 7] = [5, 13, 26, 28, 41, 8, 22];
const SECONDS_A_LAP: f32 = 7.0;

pub(super) fn paint_logo(ui: &Ui, column: Rect, appearance: Appearance) {
    paint_word(ui.painter(), column.with_max_y(column.top() + 70.0), &RINGOUT, 1.0, appearance);
    fitted_text(
        ui.painter(),
        column.center_top() + vec2(0.0, 84.0),
        Align2::CENTER_TOP,
        "Breakout for a room full of people",
        (18.0, column.width()),
        palette::DIM,
    );
}

/// Boards in play, joined in a ring as a room is.
pub(super) struct RingOfBoards {
    boards: Vec<DemoBoard>,
    /// How far the vector has gone.
    laps: f32,
}

impl Default for RingOfBoards {
    fn default() -> Self {
        let levels = BuiltIn::CAMPAIGN.pack().levels;
        let shown = LEVELS_SHOWN.into_iter().filter_map(|number| levels.get(number));
        Self {
            boards: shown.zip(0..).map(|(level, seed)| DemoBoard::new(level, seed)).collect(),
            laps: 0.07,
        }
    }
}

impl RingOfBoards {
    pub fn show(&mut self, ui: &Ui, space: Rect, appearance: Appearance) {
        if is_watched(ui, appearance) {
            let seconds = ui.input(|input| input.unstable_dt).min(0.1);
            self.laps = (self.laps + seconds / SECONDS_A_LAP).fract();
            for board in &mut self.boards {
                board.advance(seconds, appearance);
            }
        }
        let (side, painter) = (space.size().min_elem(), ui.painter());
        let around = |laps: f32, size: f32| {
            let centre = space.center() + Vec2::angled((laps - 0.25) * TAU) * side * 0.385;
            Canvas::new(painter, Rect::from_center_size(centre, Vec2::splat(size)))
        };
        painter.circle_stroke(space.center(), side * 0.385, Stroke::new(2.0, palette::EDGE));
        let vector = around(self.laps, 70.0);
        vector.glow(board::vec2(280.0, 260.0), 260.0, palette::ACCENT, 0.9);
        painter.circle_filled(vector.rect.center(), 6.0, palette::TEXT);
        for (board, place) in self.boards.iter().zip(0u8..) {
            let canvas = around(f32::from(place) / self.boards.len() as f32, side * 0.245);
            board.paint(&canvas, palette::player(arcade::Colour(place)), appearance);
        }
    }
}
