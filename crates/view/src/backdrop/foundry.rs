//! Gears and girders over a channel of molten iron.

use std::f32::consts::TAU;

use board::tuning::{HEIGHT, WIDTH};
use board::{Vec2, vec2};
use egui::Color32;

use super::sketch::{Sketch, scatter, wave};
use crate::palette::{light, rgb};

const IRON: Color32 = rgb(0x272124);
const SOOT: Color32 = rgb(0x120d0e);
const HEAT: Color32 = rgb(0xff6a1f);

pub(super) fn draw(sketch: &mut Sketch<'_>, sky: [Color32; 3], time: f32) {
    sketch.sky(sky, rgb(0x8a2c10));
    let gears = [
        (vec2(70.0, 110.0), 16, 1.0),
        (vec2(196.0, 48.0), 9, -1.0),
        (vec2(510.0, 265.0), 13, -1.0),
        (vec2(452.0, 146.0), 8, 1.0),
    ];
    for (centre, teeth, way) in gears {
        draw_gear(sketch, centre, teeth, way * time * 1.2 / f32::from(teeth));
    }

    for chimney in 0..9 {
        let (x, width) = (
            f32::from(chimney) * 64.0 + scatter(chimney, 0) * 30.0,
            9.0 + scatter(chimney, 1) * 12.0,
        );
        let top = 372.0 + scatter(chimney, 2) * 55.0;
        let corners = [(-width, top), (width, top), (width + 5.0, HEIGHT), (-width - 5.0, HEIGHT)];
        sketch.polygon(corners.map(|(side, y)| vec2(x + side, y)), rgb(0x241211));
        sketch.line(vec2(x - width - 3.0, top), vec2(x + width + 3.0, top), 5.0, rgb(0x241211));
    }
    for y in [444.0, 468.0] {
        sketch.line(vec2(0.0, y), vec2(WIDTH, y), 4.0, SOOT);
    }
    for strut in 0..20u8 {
        let (x, ends) =
            (f32::from(strut) * 28.0, if strut % 2 == 0 { (444.0, 468.0) } else { (468.0, 444.0) });
        sketch.line(vec2(x, ends.0), vec2(x + 28.0, ends.1), 3.0, SOOT);
    }
    sketch.ridge(|_| 470.0, HEIGHT, [SOOT, rgb(0x40160c)]);
    sketch.ridge(|x| 512.0 + 1.6 * wave(x + time * 14.0, 90.0), HEIGHT, [HEAT, rgb(0xa8330e)]);

    for ember in 0..22 {
        let risen = (scatter(ember, 3) + time * (0.04 + scatter(ember, 4) * 0.05)).fract();
        let x = scatter(ember, 5) * WIDTH + 12.0 * wave(risen + scatter(ember, 6), 0.5);
        sketch.speck(vec2(x, 505.0 - risen * 300.0), 1.6, light(HEAT, 0.75 * (1.0 - risen)));
    }
}

fn draw_gear(sketch: &mut Sketch<'_>, centre: Vec2, teeth: u8, turn: f32) {
    let radius = f32::from(teeth) * 5.6;
    let at = |angle: f32, distance: f32| centre + Vec2::from_angle(turn + angle) * distance;
    let clear = Color32::TRANSPARENT;
    sketch.rings(
        centre,
        [
            (radius * 0.72 - 1.2, clear),
            (radius * 0.72, IRON),
            (radius, IRON),
            (radius + 1.2, clear),
        ],
    );
    sketch.disc(centre, radius * 0.2, IRON);
    for tooth in 0..teeth {
        let angle = f32::from(tooth) * TAU / f32::from(teeth);
        sketch.line(at(angle, radius - 3.0), at(angle, radius + 11.0), 15.0, IRON);
    }
    for spoke in 0..5u8 {
        sketch.line(centre, at(f32::from(spoke) * TAU / 5.0, radius * 0.8), radius * 0.13, IRON);
    }
}
