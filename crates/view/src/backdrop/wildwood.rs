//! Trunks in the mist, with shafts of light and fireflies.

use board::tuning::{HEIGHT, WIDTH};
use board::vec2;
use egui::Color32;

use super::sketch::{Sketch, scatter, wave};
use crate::palette::{light, rgb};

const UNDERGROWTH: Color32 = rgb(0x04110b);

pub(super) fn draw(sketch: &mut Sketch<'_>, sky: [Color32; 3], time: f32) {
    sketch.sky(sky, rgb(0x2a6440));
    for tree in 0..11 {
        let x = f32::from(tree) * 52.0 + scatter(tree, 0) * 36.0;
        draw_trunk(sketch, x, 4.0 + scatter(tree, 1) * 5.0, [rgb(0x061a13), rgb(0x174630)]);
    }
    for (x, phase) in [(150.0, 0.0), (290.0, 3.0), (390.0, 7.0)] {
        let shaft = light(rgb(0xd8f59a), 0.06 + 0.02 * wave(time + phase, 11.0));
        sketch.band(
            ([vec2(x, 0.0), vec2(x + 26.0, 0.0)], shaft),
            ([vec2(x - 170.0, 470.0), vec2(x - 80.0, 470.0)], Color32::TRANSPARENT),
        );
    }
    for (x, width, reach) in
        [(22.0, 21.0, 1.0), (128.0, 10.0, 1.0), (452.0, 12.0, -1.0), (546.0, 24.0, -1.0)]
    {
        let bark = [rgb(0x030d09), rgb(0x082016)];
        draw_trunk(sketch, x, width, bark);
        let fork = 90.0 + width * 4.0;
        sketch.polygon(
            [vec2(x, fork + 16.0), vec2(x, fork - 14.0), vec2(x + reach * width * 6.0, 20.0)],
            bark[0],
        );
    }
    let crowns = |x: f32| 22.0 + 15.0 * wave(x, 170.0).abs() + 9.0 * wave(x + 20.0, 74.0).abs();
    sketch.ridge(crowns, 0.0, [rgb(0x0a2718), UNDERGROWTH]);
    sketch.ridge(
        |x| 462.0 - 17.0 * wave(x + 30.0, 190.0).abs(),
        HEIGHT,
        [rgb(0x0d2e1c), UNDERGROWTH],
    );
    for blade in 0..70 {
        let (x, height) = (f32::from(blade) * 8.1, 26.0 + scatter(blade, 2) * 34.0);
        let lean = (scatter(blade, 3) - 0.5) * 22.0 + 3.0 * wave(time + x / 90.0, 5.0);
        sketch.polygon(
            [vec2(x - 5.0, HEIGHT), vec2(x + 5.0, HEIGHT), vec2(x + lean, HEIGHT - height)],
            UNDERGROWTH,
        );
    }
    for firefly in 0..14 {
        let own_time = time + scatter(firefly, 4) * 60.0;
        let home = vec2(scatter(firefly, 5) * WIDTH, 300.0 + scatter(firefly, 6) * 160.0);
        let at = home + vec2(wave(own_time, 13.0) * 22.0, wave(own_time, 8.0) * 11.0);
        sketch.speck(at, 1.9, light(rgb(0xd2f55a), 0.35 + 0.35 * wave(own_time, 3.0)));
    }
}

fn draw_trunk(sketch: &mut Sketch<'_>, x: f32, half_width: f32, [top, foot]: [Color32; 2]) {
    let across =
        |y: f32, girth: f32| [vec2(x - half_width * girth, y), vec2(x + half_width * girth, y)];
    sketch.band((across(0.0, 0.7), top), (across(425.0, 1.0), foot));
    sketch.band((across(425.0, 1.0), foot), (across(475.0, 1.8), foot));
}
