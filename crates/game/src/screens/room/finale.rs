//! The end of a series: the podium, the awards, and confetti.

use arcade::{Award, Colour, SeriesTable};
use egui::{Align2, Color32, Mesh, Painter, Rect, Ui, pos2, vec2};
use view::{Appearance, fitted_text, palette, words};

const METALS: [Color32; 3] =
    [palette::GOLD, Color32::from_rgb(0xc9, 0xd2, 0xe8), Color32::from_rgb(0xd9, 0x92, 0x5b)];
const MOST_NAMES_ON_A_STEP: usize = 3;
/// Of the screen, in square points.
const AREA_PER_CONFETTO: f32 = 6500.0;
const CONFETTI_SECONDS: f32 = 12.0;

/// The first three places. Those who tie stand on one step.
pub(super) fn paint_podium(painter: &Painter, rect: Rect, table: &SeriesTable) {
    let width = rect.width() / 3.0;
    let size = (rect.height() / 13.0).min(width / 6.5).max(12.0);
    let steps =
        table.rows().chunk_by(|a, b| a.place == b.place).take_while(|step| step[0].place <= 3);
    for (step, slot) in steps.zip([1.0, 0.0, 2.0]) {
        let rank = usize::from(step[0].place.max(1)) - 1;
        let names_height = size * 1.3 * MOST_NAMES_ON_A_STEP as f32 + 6.0;
        let height = (rect.height() - names_height) * [1.0, 0.76, 0.56][rank];
        let block = Rect::from_min_size(
            pos2(rect.left() + width * slot + 4.0, rect.bottom() - height),
            vec2(width - 8.0, height),
        );
        painter.rect_filled(block, 8, palette::PANEL.lerp_to_gamma(METALS[rank], 0.14));
        painter.rect_filled(block.with_max_y(block.top() + 5.0), 3, METALS[rank]);
        let line = |at, anchor, text: &str, size: f32, colour| {
            fitted_text(painter, at, anchor, text, (size, block.width()), colour)
        };
        let place = line(
            block.center_top() + vec2(0.0, size * 0.5),
            Align2::CENTER_TOP,
            &words::ordinal(step[0].place),
            size * 1.5,
            METALS[rank],
        );
        line(
            place.center_bottom(),
            Align2::CENTER_TOP,
            &words::count(step[0].points as usize, "point"),
            size * 0.9,
            palette::TEXT,
        );

        let mut names: Vec<_> =
            step.iter().map(|row| (row.format_label(), palette::player(row.colour))).collect();
        if names.len() > MOST_NAMES_ON_A_STEP {
            names.truncate(MOST_NAMES_ON_A_STEP - 1);
            names.push((format!("+{} more", step.len() - names.len()), palette::DIM));
        }
        let size = if names.len() == 1 { size * 1.25 } else { size };
        let mut at = block.center_top() - vec2(0.0, 4.0);
        for (name, colour) in names.iter().rev() {
            at = line(at, Align2::CENTER_BOTTOM, name, size, *colour).center_top();
        }
    }
}

/// In two lines.
pub(super) fn paint_award(painter: &Painter, rect: Rect, award: &Award, is_mine: bool) {
    if is_mine {
        painter.rect_filled(rect.shrink(1.0), 6, palette::RAISED);
    }
    let (inner, size) = (rect.shrink2(vec2(8.0, 0.0)), rect.height() * 0.36);
    let title = fitted_text(
        painter,
        inner.left_center(),
        Align2::LEFT_BOTTOM,
        &format!("{}:", award.title),
        (size, inner.width()),
        palette::GOLD,
    );
    let name = if is_mine { "you".into() } else { award.format_label() };
    let at = title.right_bottom() + vec2(size * 0.4, 0.0);
    fitted_text(
        painter,
        at,
        Align2::LEFT_BOTTOM,
        &name,
        (size, inner.right() - at.x),
        palette::player(award.colour),
    );
    fitted_text(
        painter,
        inner.left_center(),
        Align2::LEFT_TOP,
        &award.reason,
        (size * 0.85, inner.width()),
        palette::DIM,
    );
}

/// `age` is the finale's, in seconds.
pub(super) fn paint_confetti(ui: &Ui, age: f32, appearance: Appearance) {
    if appearance.reduced_motion || age > CONFETTI_SECONDS {
        return;
    }
    ui.ctx().request_repaint();
    let (screen, mut mesh) = (ui.max_rect(), Mesh::default());
    for piece in 0..(screen.area() / AREA_PER_CONFETTO) as u16 {
        // Irrational steps scatter the pieces with no generator to keep.
        let [across, delay, weight] =
            [0.618_034, 0.754_878, 0.569_84].map(|step| (f32::from(piece) * step).fract());
        let fallen = (age - delay * CONFETTI_SECONDS / 2.0) * (0.2 + 0.2 * weight);
        let sway = age * (2.0 + 3.0 * weight) + across * 40.0;
        let at = screen.lerp_inside([across + 0.02 * sway.sin(), fallen - 0.02]);
        mesh.add_colored_rect(
            Rect::from_center_size(at, vec2(9.0 * sway.cos().abs() + 1.0, 6.0)),
            palette::player(Colour(piece as u8 % arcade::COLOURS)),
        );
    }
    ui.painter().add(mesh);
}
