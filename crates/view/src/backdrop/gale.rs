//! Clouds and rain over a heavy sea, and a lighthouse.

use board::tuning::{HEIGHT, WIDTH};
use board::{Vec2, vec2};
use egui::Color32;

use super::sketch::{Sketch, scatter, wave};
use crate::palette::{light, rgb};

const LAMP: Vec2 = vec2(372.0, 366.0);
const ROCK: Color32 = rgb(0x0b1826);

pub(super) fn draw(sketch: &mut Sketch<'_>, sky: [Color32; 3], time: f32) {
    sketch.sky(sky, rgb(0x4f8496));
    for (height, speed, shade) in
        [(128.0, 5.0, 0x1d3853), (78.0, 9.0, 0x182e46), (30.0, 15.0, 0x12233a)]
    {
        let billows = |x: f32| {
            let x = x - time * speed + height * 3.0;
            height + 20.0 * wave(x, 300.0).abs() + 12.0 * wave(x, 128.0).abs()
        };
        sketch.ridge(billows, (height - 52.0).max(0.0), [rgb(shade), rgb(0x0d1b2d)]);
    }

    let sweep = wave(time + 7.0, 10.0) * 300.0;
    let far = [LAMP + vec2(sweep, -30.0), LAMP + vec2(sweep, 26.0)];
    sketch.band(([LAMP; 2], light(rgb(0xffefb8), 0.22)), (far, Color32::TRANSPARENT));
    let tower = [(-5.0, 5.0), (5.0, 5.0), (9.0, 66.0), (-9.0, 66.0)];
    let roof = [(0.0, -14.0), (8.0, -5.0), (-8.0, -5.0)];
    let rock =
        [(0.0, 90.0), (-62.0, 90.0), (-34.0, 66.0), (-14.0, 58.0), (20.0, 60.0), (55.0, 90.0)];
    for outline in [&tower[..], &roof, &rock] {
        sketch.polygon(outline.iter().map(|&corner| LAMP + Vec2::from(corner)), ROCK);
    }
    sketch.glow(LAMP, 16.0, rgb(0xffd98a), 0.6);

    for (height, speed, shade) in
        [(444.0, 11.0, 0x1e4760), (466.0, 19.0, 0x15364e), (494.0, 30.0, 0x0e263b)]
    {
        let crests = |x: f32| {
            let x = x - time * speed + height * 5.0;
            height + 11.0 * wave(x, 190.0).abs() + 3.0 * wave(x + time * 20.0, 230.0)
        };
        sketch.ridge(crests, HEIGHT, [rgb(shade), rgb(0x08141f)]);
    }
    for drop in 0..36 {
        let fallen = (scatter(drop, 0) + time * (0.5 + scatter(drop, 1) * 0.3)).fract();
        let at = vec2((scatter(drop, 2) * WIDTH + fallen * 240.0) % WIDTH, 60.0 + fallen * 400.0);
        sketch.line(at, at + vec2(9.0, 15.0), 1.0, light(rgb(0xbfe3ff), 0.09));
    }
}
