//! What a cleared level has earned, over its board.

use board::physics::Rect as Area;
use board::tuning::WIDTH;
use board::{Attempt, World, vec2};
use egui::emath::easing::back_out;
use egui::{Align2, Color32};
use view::{Appearance, Canvas, fitted_text, paint_star, palette, words};

use crate::brick_letters::{YOU_WIN, paint_word};

/// In seconds from the last brick. Its sparks have the board to themselves at first.
const APPEARS_AT: f32 = 0.6;
pub(crate) const STARS_AT: [f32; 3] = [0.95, 1.25, 1.55];
pub(crate) const COMPLETE_AT: f32 = 2.0;

pub(crate) struct Tally<'a> {
    pub world: &'a World,
    pub attempt: Attempt,
    /// By the server's word: a remote board's own guess takes every level for the last.
    pub is_won: bool,
    /// In seconds.
    pub age: f32,
    /// Under the figures.
    pub remarks: &'a [(String, Color32)],
    pub appearance: Appearance,
}

impl Tally<'_> {
    pub fn paint(&self, outer: &Canvas) {
        let presence = ((self.age - APPEARS_AT) / 0.25).min(1.0);
        if presence <= 0.0 {
            return;
        }
        let mut canvas = outer.clone();
        canvas.painter.multiply_opacity(presence);
        canvas.painter.rect_filled(canvas.rect, 0, palette::NIGHT.gamma_multiply(0.62));
        self.paint_title(&canvas);
        self.paint_stars(&canvas);

        let counted = ((self.age - APPEARS_AT) / (COMPLETE_AT - APPEARS_AT)).min(1.0);
        let points = self.world.score.saturating_sub(self.attempt.score_before);
        let figures = [
            ("TIME", words::clock(self.attempt.time.duration())),
            ("BEST COMBO", self.attempt.best_combo.to_string()),
            ("POINTS", words::grouped((f64::from(points) * f64::from(counted)) as u32)),
        ];
        for (column, (label, value)) in figures.into_iter().enumerate() {
            write(&canvas, vec2(column_x(column), 266.0), label, (14.0, 160.0), palette::DIM);
            write(&canvas, vec2(column_x(column), 298.0), &value, (30.0, 160.0), palette::TEXT);
        }
        for (row, (text, colour)) in self.remarks.iter().enumerate() {
            write(
                &canvas,
                vec2(WIDTH / 2.0, 346.0 + 30.0 * row as f32),
                text,
                (18.0, WIDTH - 20.0),
                *colour,
            );
        }
    }

    fn paint_title(&self, canvas: &Canvas) {
        if self.is_won {
            let place = canvas.area(Area::around(vec2(WIDTH / 2.0, 72.0), vec2(430.0, 72.0)));
            let built = (self.age - APPEARS_AT) / 0.7;
            return paint_word(&canvas.painter, place, &YOU_WIN, built, self.appearance);
        }
        let title = if self.world.guardian.is_some() { "The guardian falls!" } else { "Cleared!" };
        write(canvas, vec2(WIDTH / 2.0, 80.0), title, (44.0, WIDTH), palette::TEXT);
    }

    fn paint_stars(&self, canvas: &Canvas) {
        let par = format!("Within {}", words::clock(self.attempt.par.duration()));
        let mut captions = ["Cleared", "No life lost", &par];
        if self.attempt.is_partial {
            captions[1..].fill("Not from a save");
        }
        for (column, is_earned) in self.attempt.stars().each().into_iter().enumerate() {
            let (at, radius) = (vec2(column_x(column), 168.0), 38.0 * canvas.scale);
            let grown = if is_earned {
                ((self.age - STARS_AT[column]) / 0.25).clamp(0.0, 1.0)
            } else {
                0.0
            };
            paint_star(&canvas.painter, canvas.at(at), radius, false);
            if grown > 0.0 {
                canvas.glow(at, 80.0, palette::GOLD, 0.35 * grown);
                paint_star(&canvas.painter, canvas.at(at), radius * back_out(grown), true);
            }
            let colour = if grown > 0.0 { palette::GOLD } else { palette::DIM };
            write(canvas, at + vec2(0.0, 54.0), captions[column], (16.0, 165.0), colour);
        }
    }
}

fn column_x(column: usize) -> f32 {
    WIDTH / 2.0 + (column as f32 - 1.0) * 165.0
}

/// Centred, with its place, size and width in board units.
fn write(canvas: &Canvas, at: board::Vec2, text: &str, (size, width): (f32, f32), colour: Color32) {
    let fit = ((size * canvas.scale).max(12.0), width * canvas.scale);
    fitted_text(&canvas.painter, canvas.at(at), Align2::CENTER_CENTER, text, fit, colour);
}
