//! The rows of a round's result and of the series' table.

use arcade::{RoundResult, SeriesTable};
use egui::{Align2, Color32, Painter, Rect, ScrollArea, Sense, Ui, vec2};
use ring::Identity;
use view::{fitted_text, palette, words};

const HEIGHT: f32 = 34.0;

pub(in crate::screens) struct TableRow {
    place: u8,
    name: String,
    colour: Color32,
    /// What the place went by, or how it has changed.
    reason: (String, Color32),
    /// Shown only where there is room.
    score: String,
    points: String,
    is_mine: bool,
}

impl TableRow {
    pub fn of_result(result: &RoundResult, me: Option<Identity>) -> Vec<Self> {
        let rows = result.standings.iter().map(|standing| Self {
            place: standing.place,
            name: standing.format_label(),
            colour: palette::player(standing.colour),
            reason: (standing.describe(result.mode), palette::TEXT),
            score: format!("score {}", words::grouped(standing.score)),
            points: format!("+{}", standing.points),
            is_mine: Some(standing.identity) == me,
        });
        rows.collect()
    }

    pub fn of_series(table: &SeriesTable, me: Option<Identity>) -> Vec<Self> {
        let rows = table.rows().iter().map(|row| Self {
            place: row.place,
            name: row.format_label(),
            colour: palette::player(row.colour),
            reason: match row.rise() {
                0 => Default::default(),
                rise @ 1.. => (format!("↑ up {rise}"), palette::GOOD),
                fall => (format!("↓ down {}", -fall), palette::DIM),
            },
            score: String::new(),
            points: row.points.to_string(),
            is_mine: Some(row.identity) == me,
        });
        rows.collect()
    }

    pub fn paint(&self, painter: &Painter, rect: Rect) {
        if self.is_mine {
            painter.rect_filled(rect.shrink(1.0), 6, palette::RAISED);
        }
        let size = (rect.height() * 0.55).min(rect.width() / 19.0);
        let cell = |rect: Rect, anchor: Align2, text: &str, scale: f32, colour| {
            fitted_text(
                painter,
                anchor.pos_in_rect(&rect),
                anchor,
                text,
                (size * scale, rect.width() - 4.0),
                colour,
            );
        };
        let inner = rect.shrink2(vec2(size * 0.3, 0.0));
        let (place, rest) = inner.split_left_right_at_x(inner.left() + size * 2.6);
        let (mut rest, points) = rest.split_left_right_at_x(rest.right() - size * 2.4);
        cell(place, Align2::LEFT_CENTER, &words::ordinal(self.place), 1.0, palette::DIM);
        cell(points, Align2::RIGHT_CENTER, &self.points, 1.0, palette::GOLD);
        if rest.width() > size * 25.0 {
            let score;
            (rest, score) = rest.split_left_right_at_x(rest.right() - size * 6.5);
            cell(score, Align2::RIGHT_CENTER, &self.score, 0.75, palette::DIM);
        }
        let (name, reason) = rest.split_left_right_at_fraction(0.43);
        cell(name, Align2::LEFT_CENTER, &self.name, 1.0, self.colour);
        cell(reason, Align2::LEFT_CENTER, &self.reason.0, 0.85, self.reason.1);
    }
}

/// Fills the rest of `ui`. One's own row must not have to be looked for, so a far one is repeated on top.
pub(super) fn scroll_rows(ui: &mut Ui, rows: &[TableRow]) {
    let show = |ui: &mut Ui, row: &TableRow| {
        let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width(), HEIGHT), Sense::hover());
        row.paint(&ui.painter_at(rect), rect);
    };
    ui.spacing_mut().item_spacing.y = 0.0;
    if let Some(index) = rows.iter().position(|row| row.is_mine)
        && (index + 1) as f32 * HEIGHT > ui.available_height()
    {
        show(ui, &rows[index]);
        ui.add_space(6.0);
    }
    ScrollArea::vertical().auto_shrink(false).show_rows(ui, HEIGHT, rows.len(), |ui, shown| {
        for row in &rows[shown] {
            show(ui, row);
        }
    });
}

/// All of them at once, down as many columns as that takes.
pub(super) fn paint_columns(painter: &Painter, space: Rect, rows: &[TableRow]) {
    let columns = match rows.len() {
        ..=12 => 1,
        13..=32 => 2,
        _ => 3,
    };
    let in_column = rows.len().div_ceil(columns).max(1);
    let cell = vec2(space.width() / columns as f32, (space.height() / in_column as f32).min(64.0));
    for (index, row) in rows.iter().enumerate() {
        let corner =
            space.min + vec2((index / in_column) as f32, (index % in_column) as f32) * cell;
        row.paint(painter, Rect::from_min_size(corner, cell - vec2(10.0, 0.0)));
    }
}
