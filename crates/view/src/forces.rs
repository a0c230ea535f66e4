//! Force fields, drawn so that they can be read even when still: chevrons point the way they push.

use board::{Force, ForceKind, Vec2, vec2};
use egui::Color32;

use crate::{Canvas, palette};

/// `time` moves the chevrons along, in seconds.
pub fn paint_forces(canvas: &Canvas, forces: &[Force], time: f32) {
    for force in forces {
        match force.kind.wind() {
            Some(direction) => paint_wind(canvas, force, direction, time),
            None => paint_well(canvas, force, time),
        }
    }
}

fn chevron(canvas: &Canvas, at: Vec2, direction: Vec2, colour: Color32) {
    let points = [
        at - direction * 4.0 + direction.perp() * 5.0,
        at + direction,
        at - direction * 4.0 - direction.perp() * 5.0,
    ];
    canvas.painter.line(points.map(|point| canvas.at(point)).to_vec(), canvas.stroke(1.4, colour));
}

/// From nothing at 0 to full at a half, and back.
fn swell(share: f32) -> f32 {
    (4.0 * share * (1.0 - share)).max(0.0)
}

fn paint_wind(canvas: &Canvas, force: &Force, direction: Vec2, time: f32) {
    const SPACING: Vec2 = vec2(62.0, 30.0);
    let band = force.band();
    canvas.painter.rect_filled(canvas.area(band), 0.0, palette::light(palette::ACCENT, 0.055));
    let (length, breadth) =
        (band.size().dot(direction.abs()), band.size().dot(direction.perp().abs()));
    let (lanes, per_lane) =
        ((breadth / SPACING.y).round().max(1.0), (length / SPACING.x).round().max(1.0));
    for (lane, step) in (0..lanes as u8)
        .flat_map(|lane| (0..per_lane as u8).map(move |step| (f32::from(lane), f32::from(step))))
    {
        let along = ((step + lane * 0.5 + time * force.strength * 0.22) / per_lane).fract();
        let at = band.centre()
            + direction * (along - 0.5) * length
            + direction.perp() * ((lane + 0.5) / lanes - 0.5) * breadth;
        chevron(canvas, at, direction, palette::light(palette::ACCENT, 0.5 * swell(along).sqrt()));
    }
}

fn paint_well(canvas: &Canvas, force: &Force, time: f32) {
    let (pulls, centre, reach) = (force.kind == ForceKind::Well, force.centre(), force.reach());
    let colour = if pulls { palette::VIOLET } else { palette::GOLD };
    canvas.glow(centre, reach, colour, 0.16);
    canvas.painter.circle_stroke(
        canvas.at(centre),
        reach * canvas.scale,
        canvas.stroke(1.0, palette::light(colour, 0.22)),
    );
    canvas.painter.circle(
        canvas.at(centre),
        5.0 * canvas.scale,
        if pulls { palette::NIGHT } else { colour },
        canvas.stroke(1.5, colour),
    );
    for (spoke, wave) in
        (0..10u8).flat_map(|spoke| (0..3u8).map(move |wave| (f32::from(spoke), f32::from(wave))))
    {
        let outward = board::physics::rotate(Vec2::X, spoke * std::f32::consts::TAU / 10.0);
        let share = (wave / 3.0 + 0.17 + time * force.strength * 0.05).fract();
        let (distance, direction) = if pulls { (1.0 - share, -outward) } else { (share, outward) };
        chevron(
            canvas,
            centre + outward * distance * reach,
            direction,
            palette::light(colour, 0.55 * swell(share)),
        );
    }
}
