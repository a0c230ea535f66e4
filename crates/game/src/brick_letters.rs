//! Words built of bricks.

use board::{Brick, Scenery};
use egui::epaint::RectShape;
use egui::{Painter, Rect, Vec2, vec2};
use view::{Appearance, palette};

pub(crate) const RINGOUT: [&str; 5] = [
    "rrr. ooo y..y .ggg .bb. m..m www",
    "r..r .o. yy.y g... b..b m..m .w.",
    "rrr. .o. y.yy g.gg b..b m..m .w.",
    "r.r. .o. y..y g..g b..b m..m .w.",
    "r..r ooo y..y .ggg .bb. .mm. .w.",
];

pub(crate) const YOU_WIN: [&str; 5] = [
    "r.r .oo. y..y  g...g bbb m..m w",
    "r.r o..o y..y  g...g .b. mm.m w",
    ".r. o..o y..y  g.g.g .b. m.mm w",
    ".r. o..o y..y  g.g.g .b. m..m .",
    ".r. .oo. .yy.  .g.g. bbb m..m w",
];

/// Fills `rect`. It is built from the left, and `built` is the share of it that stands.
pub(crate) fn paint_word(
    painter: &Painter,
    rect: Rect,
    rows: &[&str],
    built: f32,
    appearance: Appearance,
) {
    let (scenery, columns) = (Scenery::default(), rows[0].len() as f32);
    let cell = rect.size() / vec2(columns, rows.len() as f32);
    for (row, line) in rows.iter().enumerate() {
        for (column, symbol) in line.chars().enumerate().take((columns * built) as usize) {
            let Some(brick) = Brick::from_symbol(symbol) else { continue };
            let corner = rect.min + vec2(column as f32, row as f32) * cell;
            let place = Rect::from_min_size(corner, cell - Vec2::splat(1.0));
            let glow = palette::light(palette::brick(brick, 1, scenery, appearance), 0.2);
            painter.add(RectShape::filled(place.expand(3.0), 4, glow).with_blur_width(18.0));
            view::paint_brick_in(painter, place, brick, scenery, appearance);
        }
    }
}
