//! The hot token.

use board::vec2;
use egui::{Color32, Mesh, Painter, Pos2, Stroke, Vec2};

use crate::canvas::add_rings;
use crate::palette;

/// Where it is drawn on another's board, of which only that it has one is known.
pub(crate) const REMOTE_PLACE: board::Vec2 = vec2(280.0, 340.0);
const FLAMES: u8 = 9;

/// It flickers with `time`, in seconds.
pub fn paint_token(painter: &Painter, centre: Pos2, radius: f32, time: f32) {
    let mut glow = Mesh::default();
    let reach = radius * (3.0 + 0.4 * Vec2::angled(time * 9.0).y);
    add_rings(
        &mut glow,
        centre,
        &[
            (0.0, palette::light(palette::FLAME, 0.9)),
            (reach * 0.5, palette::light(palette::FLAME, 0.25)),
            (reach, Color32::TRANSPARENT),
        ],
    );
    painter.add(glow);
    for flame in (0..FLAMES).map(f32::from) {
        let direction =
            Vec2::angled(time * 2.0 + flame * std::f32::consts::TAU / f32::from(FLAMES));
        let length = 1.4 + 0.25 * Vec2::angled(time * 17.0 + flame * 2.4).y;
        painter.line_segment(
            [centre, centre + direction * radius * length],
            Stroke::new(radius * 0.28, palette::FLAME),
        );
    }
    painter.circle(centre, radius * 0.9, palette::GOLD, Stroke::new(radius * 0.2, palette::FLAME));
    painter.circle_filled(centre, radius * 0.42, Color32::WHITE);
}
