//! The sun comes up behind hills.

use board::tuning::{HEIGHT, WIDTH};
use board::{Vec2, vec2};
use egui::Color32;

use super::sketch::{Sketch, scatter, wave};
use crate::palette::{light, rgb};

const SUN: Vec2 = vec2(330.0, 432.0);
const SUNLIGHT: Color32 = rgb(0xff9a52);

pub(super) fn draw(sketch: &mut Sketch<'_>, sky: [Color32; 3], time: f32) {
    sketch.sky(sky, rgb(0xc2583a));
    for star in 0..26 {
        let at = vec2(scatter(star, 0) * WIDTH, scatter(star, 1).powi(2) * 170.0);
        sketch.speck(at, 1.2, light(Color32::WHITE, 0.45 - at.y / 420.0));
    }
    for ray in 0..7u8 {
        let angle = 3.3 + (f32::from(ray) * 0.42 + time * 0.015) % 2.94;
        let far = [angle - 0.07, angle + 0.07].map(|angle| SUN + Vec2::from_angle(angle) * 330.0);
        sketch.band(([SUN; 2], light(SUNLIGHT, 0.13)), (far, Color32::TRANSPARENT));
    }
    sketch.glow(SUN, 130.0, SUNLIGHT, 0.3);
    sketch.disc(SUN, 40.0, rgb(0xe8834a));

    for cloud in 0..5 {
        let x = (scatter(cloud, 2) * 760.0 + time * (2.0 + f32::from(cloud))) % 760.0 - 100.0;
        let (at, length) =
            (vec2(x, 318.0 + f32::from(cloud) * 19.0), 55.0 + scatter(cloud, 3) * 45.0);
        let outline = [(-1.0, 0.0), (-0.4, -4.5), (0.3, -6.0), (1.0, 0.0), (0.2, 2.5), (-0.5, 2.0)];
        sketch.polygon(outline.map(|(x, y)| at + vec2(x * length, y)), light(rgb(0xff8f8f), 0.1));
    }

    let hills = [(428.0, 15.0, 0x56254a), (452.0, 12.0, 0x351a3e), (480.0, 9.0, 0x1b102b)];
    for ((height, swell, shade), shift) in hills.into_iter().zip([40.0, 210.0, 330.0]) {
        let edge =
            |x: f32| height + swell * (wave(x + shift, 390.0) + 0.4 * wave(x + shift, 143.0));
        sketch.ridge(edge, HEIGHT, [rgb(shade), rgb(0x120b20)]);
    }
}
