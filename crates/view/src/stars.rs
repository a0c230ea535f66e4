use std::f32::consts::TAU;

use board::Stars;
use egui::{Painter, Pos2, Shape, Stroke, Vec2, vec2};

use crate::palette;

/// An earned one is filled, and any other only an outline.
pub fn paint_star(painter: &Painter, centre: Pos2, radius: f32, is_earned: bool) {
    let corner = |index: u8| {
        let reach = if index.is_multiple_of(2) { radius } else { radius * 0.47 };
        centre + Vec2::angled(f32::from(index) * TAU / 10.0 - TAU / 4.0) * reach
    };
    let (fill, edge) = if is_earned {
        (palette::GOLD, palette::GOLD)
    } else {
        (palette::NIGHT, palette::DIM.gamma_multiply(0.7))
    };
    let mut mesh = egui::Mesh::default();
    let outline = (0..=10).map(corner);
    crate::canvas::add_fan(
        &mut mesh,
        [centre].into_iter().chain(outline).map(|point| (point, fill)),
    );
    painter.add(mesh);
    painter.add(Shape::closed_line(
        (0..10).map(corner).collect(),
        Stroke::new((radius * 0.07).max(1.0), edge),
    ));
}

/// Side by side, the earned ones first.
pub fn paint_stars(painter: &Painter, centre: Pos2, radius: f32, stars: Stars) {
    for index in 0..Stars::MOST {
        let at = centre + vec2((index as f32 - 1.0) * radius * 2.2, 0.0);
        paint_star(painter, at, radius, index < stars.count());
    }
}
