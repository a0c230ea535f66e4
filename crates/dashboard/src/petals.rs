//! Loops of one station, each as a petal from the admin to that station and back.

use egui::epaint::CubicBezierShape;
use egui::{Align2, Color32, Pos2, Rect, Ui, Vec2, vec2};
use ring::health::{Grade, StationHealth};
use view::fitted_text;
use view::words::millis;

use super::station_mark::{link_stroke, paint_name};
use super::track::RingOutline;

const ROW: f32 = 15.0;
const ROOMY_ROW: f32 = 46.0;
const COLUMN: f32 = 105.0;

/// All round the admin, when nobody shares a ring with it.
pub(super) fn show_flower(
    ui: &Ui,
    space: Rect,
    admin: &StationHealth,
    stations: &[&StationHealth],
    mark: &mut impl FnMut(&Ui, &StationHealth, Pos2, f32),
) {
    let (count, is_crowded) = (stations.len() as f32, stations.len() > 20);
    let tall = (space.height() / 2.0 - if is_crowded { 62.0 } else { 40.0 }).max(20.0);
    let wide = (space.width() / 2.0 - 130.0).clamp(tall, tall * (1.0 + count / 14.0).min(3.0));
    let track = RingOutline::new(space.center(), vec2(wide, tall), 0.0);
    let radius = ((wide + tall) * 0.95 / count).clamp(5.0, 13.0);
    for (place, station) in stations.iter().enumerate() {
        let (at, outward) = track.at(place as f32 / count);
        paint_petal(ui, station, track.centre, at, radius * 0.9);
        mark(ui, station, at, radius);
        paint_name(ui, station, at + outward * (radius + 8.0), outward, is_crowded);
    }
    mark(ui, admin, track.centre, 15.0);
}

/// To the left of `admin`, in columns. Where there is room, each says why it was cut.
pub(super) fn show_fan(
    ui: &Ui,
    space: Rect,
    admin: Pos2,
    stations: &[&StationHealth],
    mark: &mut impl FnMut(&Ui, &StationHealth, Pos2, f32),
) {
    let height = space.height() - 20.0;
    let most_rows = (height / ROW).max(1.0) as usize;
    let most_columns = ((space.width() - 40.0) / COLUMN).max(1.0) as usize;
    let shown = stations.len().min(most_rows * most_columns);
    let rows = shown.div_ceil(shown.div_ceil(most_rows).max(1)).max(1);
    let step = (height / rows as f32).min(ROOMY_ROW * 1.6);
    let is_roomy = step >= ROOMY_ROW;
    let radius = (step * 0.33).min(11.0);
    let nearest = if is_roomy { 80.0 } else { 60.0 };

    for (place, station) in stations.iter().take(shown).enumerate() {
        let (column, row) = (place / rows, place % rows);
        let offset =
            vec2(-nearest - COLUMN * column as f32, step * (row as f32 - (rows - 1) as f32 / 2.0));
        let at = admin + offset;
        // A petal to a farther column would cross the names of a nearer one.
        if column == 0 {
            paint_petal(ui, station, admin, at, radius);
        } else {
            ui.painter().circle_stroke(at, radius + 2.0, link_stroke(ui, station, 1.0));
        }
        mark(ui, station, at, radius);
        let label_at = at - vec2(radius + 6.0, 0.0);
        if is_roomy {
            paint_reason(ui, station, label_at, label_at.x - space.left());
        } else {
            let (name, colour) = (station.name.as_str(), ui.visuals().text_color());
            fitted_text(
                ui.painter(),
                label_at,
                Align2::RIGHT_CENTER,
                name,
                (11.0, COLUMN - 24.0),
                colour,
            );
        }
    }
    if shown < stations.len() {
        let (more, colour) =
            (format!("and {} more", stations.len() - shown), ui.visuals().weak_text_color());
        fitted_text(
            ui.painter(),
            space.right_bottom(),
            Align2::RIGHT_BOTTOM,
            &more,
            (11.0, COLUMN),
            colour,
        );
    }
}

fn paint_reason(ui: &Ui, station: &StationHealth, at: Pos2, width: f32) {
    let lap =
        station.figures.round_trip.map(|lap| format!(", {}", millis(lap))).unwrap_or_default();
    let (title, ink) = (format!("{}{lap}", station.name), ui.visuals().text_color());
    fitted_text(ui.painter(), at, Align2::RIGHT_BOTTOM, &title, (13.0, width), ink);
    if let Some(cut) = &station.cut {
        let is_sound = station.grade() == Grade::Good;
        let colour = if is_sound {
            ui.visuals().weak_text_color()
        } else {
            link_stroke(ui, station, 1.0).color
        };
        fitted_text(ui.painter(), at, Align2::RIGHT_TOP, &cut.to_string(), (11.0, width), colour);
    }
}

fn paint_petal(ui: &Ui, station: &StationHealth, from: Pos2, to: Pos2, half_width: f32) {
    let across: Vec2 = (to - from).normalized().rot90() * half_width * 1.6;
    for side in [across, -across] {
        let points = [from, from.lerp(to, 0.45) + side * 0.4, from.lerp(to, 0.85) + side, to];
        let stroke = link_stroke(ui, station, 1.2);
        ui.painter().add(CubicBezierShape::from_points_stroke(
            points,
            false,
            Color32::TRANSPARENT,
            stroke,
        ));
    }
}
