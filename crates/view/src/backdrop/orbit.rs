//! Stars and a ringed planet, over the rim of a world.

use std::f32::consts::TAU;

use board::tuning::{HEIGHT, WIDTH};
use board::{Vec2, vec2};
use egui::Color32;

use super::sketch::{Sketch, scatter, wave};
use crate::palette::{light, rgb};

const PLANET: Vec2 = vec2(350.0, 74.0);

pub(super) fn draw(sketch: &mut Sketch<'_>, sky: [Color32; 3], time: f32) {
    sketch.sky(sky, rgb(0x171046));
    sketch.glow(vec2(130.0, 210.0), 190.0, rgb(0x8a2bd9), 0.17);
    sketch.glow(vec2(450.0, 320.0), 150.0, rgb(0x1f6fe0), 0.15);
    for star in 0..110 {
        let nearness = scatter(star, 0).powi(3);
        let x = (scatter(star, 1) * WIDTH + time * (0.5 + nearness * 3.0)) % WIDTH;
        let twinkle = 0.15 * wave(time + f32::from(star), 2.0 + scatter(star, 3) * 4.0);
        sketch.speck(
            vec2(x, scatter(star, 2) * 470.0),
            0.9 + nearness * 1.2,
            light(rgb(0xdfe6ff), 0.35 + nearness * 0.3 + twinkle),
        );
    }

    draw_half_ring(sketch, TAU / 2.0);
    sketch.disc(PLANET, 31.0, rgb(0x2b1f52));
    sketch.glow(PLANET + vec2(-8.0, -8.0), 22.0, rgb(0xc08cff), 0.25);
    draw_half_ring(sketch, 0.0);

    let rim = |x: f32| 440.0 + (x - 210.0).powi(2) / 1900.0;
    for step in 0..28u8 {
        let edge =
            [step, step + 1].map(|step| f32::from(step) * WIDTH / 28.0).map(|x| vec2(x, rim(x)));
        sketch.band(
            (edge, light(rgb(0x3f9dff), 0.45)),
            (edge.map(|at| at - vec2(0.0, 26.0)), Color32::TRANSPARENT),
        );
    }
    sketch.ridge(rim, HEIGHT, [rgb(0x143a7a), rgb(0x040818)]);
    for town in 0..40 {
        let x = (scatter(town, 4) * WIDTH + time * 1.5) % WIDTH;
        sketch.speck(
            vec2(x, rim(x) + 22.0 + scatter(town, 5) * 55.0),
            1.0,
            light(rgb(0xffc46b), 0.4),
        );
    }
}

fn draw_half_ring(sketch: &mut Sketch<'_>, start: f32) {
    const STEPS: u8 = 18;
    let across = |step: u8| {
        let round = Vec2::from_angle(start + f32::from(step) * TAU / 2.0 / f32::from(STEPS));
        let tilted = Vec2::from_angle(-0.3).rotate(round * vec2(1.0, 0.24));
        ([PLANET + tilted * 46.0, PLANET + tilted * 66.0], rgb(0x3d2f66))
    };
    for step in 0..STEPS {
        sketch.band(across(step), across(step + 1));
    }
}
