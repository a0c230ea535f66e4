//! A guardian's eyes, its health and its bolts.

use board::physics::Rect as Area;
use board::tuning::{BOLT_RADIUS, WIDTH};
use board::{Brick, Cell, Guardian, Setup, Ticks, World};
use egui::{Color32, Rect, Shape, Stroke, Vec2, vec2};

use crate::{Appearance, Canvas, palette};

/// The eyes burn for this long before a volley.
const WARNING: Ticks = Ticks::millis(900);

/// It looks along `gaze`. Each hit reddens it, and takes one of the lashes above it.
pub(crate) fn eye_shapes(rect: Rect, cell: Cell, gaze: Vec2) -> Vec<Shape> {
    let unit = rect.height() / 18.0;
    let at = |x: f32, y: f32| rect.center() + vec2(x, y) * unit;
    let hurt = 1.0 - f32::from(cell.hits) / f32::from(Brick::Eye.rule().hits);
    let white = Color32::WHITE.lerp_to_gamma(palette::DANGER, hurt * 0.55);
    let mut shapes = vec![Shape::rect_filled(rect.expand(unit), 5.0 * unit, palette::NIGHT)];
    if cell.due.is_some() {
        let lid = [(-17.0, -1.0), (-8.0, 3.5), (0.0, 4.5), (8.0, 3.5), (17.0, -1.0)];
        shapes.push(Shape::line(lid.map(|(x, y)| at(x, y)).into(), Stroke::new(2.4 * unit, white)));
        return shapes;
    }
    let lid = |step: i8, side: f32| {
        let along = f32::from(step) / 4.0;
        at(along * 19.0, side * 9.0 * (1.0 - along * along))
    };
    let outline = (-4..4).map(|step| lid(step, -1.0)).chain((-4..4).map(|step| lid(-step, 1.0)));
    let iris = at(gaze.x * 7.0, gaze.y * 1.5);
    shapes.extend([
        Shape::convex_polygon(outline.collect(), white, Stroke::NONE),
        Shape::circle_filled(iris, 6.6 * unit, palette::FLAME),
        Shape::ellipse_filled(iris, vec2(2.2, 5.4) * unit, palette::NIGHT),
    ]);
    shapes.extend((0..cell.hits).map(|lash| {
        let x = (f32::from(lash) - f32::from(cell.hits - 1) / 2.0) * 8.0;
        Shape::line_segment([at(x, -9.0), at(x * 1.25, -14.0)], Stroke::new(2.0 * unit, white))
    }));
    shapes
}

/// Over the bricks: the glare before a volley, the bolts, and the bar of its health.
pub(crate) fn paint_guardian(
    canvas: &Canvas,
    world: &World,
    setup: &Setup,
    appearance: Appearance,
) {
    let menace = palette::bonus_kind(board::BonusKind::Bad, appearance);
    for bolt in &world.bolts {
        let (at, heading) = (bolt.position, bolt.velocity.normalize_or_zero());
        let side = heading.perp() * BOLT_RADIUS;
        let outline = [at + heading * 11.0, at + side, at - heading * 24.0, at - side];
        canvas.glow(at, 28.0, menace, 0.7);
        canvas.painter.add(Shape::convex_polygon(
            outline.map(|corner| canvas.at(corner)).into(),
            menace,
            canvas.stroke(1.2, palette::TEXT),
        ));
    }
    let Some(guardian) = world.guardian else { return };
    let wait = guardian.next_volley_in.map_or(1.0, |wait| wait.0 as f32 / WARNING.0 as f32);
    let glare = (1.0 - wait).max(0.0);
    for eye in world.cells.eyes() {
        canvas.glow(
            world.placement.rect(eye).centre(),
            44.0 + 20.0 * glare,
            menace,
            0.12 + 0.7 * glare,
        );
    }
    let phases = setup.level(world.level).map_or(0, |level| level.phases.len());
    // A match shows the running effects along the top.
    let height = if setup.rules.is_in_match { 10.0 + 24.0 / canvas.scale } else { 10.0 };
    paint_health(canvas, height, guardian, phases, menace);
}

/// With a notch where each phase begins.
fn paint_health(canvas: &Canvas, height: f32, guardian: Guardian, phases: usize, colour: Color32) {
    let bar =
        canvas.area(Area::around(board::vec2(WIDTH / 2.0, height), board::vec2(WIDTH * 0.5, 8.0)));
    let share =
        f32::from(guardian.health) / f32::from(guardian.full_health.max(guardian.health).max(1));
    canvas.painter.rect(
        bar.expand(2.0 * canvas.scale),
        6.0 * canvas.scale,
        palette::NIGHT,
        canvas.stroke(1.0, colour),
        egui::StrokeKind::Outside,
    );
    canvas.painter.rect_filled(
        bar.with_max_x(bar.left() + bar.width() * share),
        4.0 * canvas.scale,
        colour,
    );
    for notch in 1..phases {
        let x = bar.left() + bar.width() * notch as f32 / phases as f32;
        canvas.painter.vline(x, bar.y_range(), canvas.stroke(2.5, palette::NIGHT));
    }
}
