//! What lies behind each world's bricks. Each is one mesh, and dark wherever a ball flies.

mod daybreak;
mod foundry;
mod gale;
mod orbit;
mod sketch;
mod wildwood;

use board::Scenery;

use self::sketch::Sketch;
use crate::{Canvas, palette};

/// `time` moves what moves in it, in seconds.
pub fn paint_backdrop(canvas: &Canvas, scenery: Scenery, time: f32) {
    let mut sketch = Sketch::new(canvas);
    let sky = palette::sky(scenery);
    match scenery {
        Scenery::Daybreak => daybreak::draw(&mut sketch, sky, time),
        Scenery::Foundry => foundry::draw(&mut sketch, sky, time),
        Scenery::Wildwood => wildwood::draw(&mut sketch, sky, time),
        Scenery::Gale => gale::draw(&mut sketch, sky, time),
        Scenery::Orbit => orbit::draw(&mut sketch, sky, time),
    }
    canvas.clipped().painter.add(sketch.finish());
}
