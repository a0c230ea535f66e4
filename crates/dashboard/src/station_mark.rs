//! A station in a diagram: its mark and its name.

use egui::{Align, Align2, Color32, Pos2, Rect, Role, Sense, Stroke, Ui, Vec2};
use ring::health::StationHealth;
use view::fitted_text;
use view::theme::{grade_colour, ground, legible};
use view::widgets::named;

/// For the hop out of a station, or its own loop. Thickness repeats the colour, for those who
/// cannot tell green from red.
pub(super) fn link_stroke(ui: &Ui, station: &StationHealth, thinnest: f32) -> Stroke {
    let grade = station.grade();
    let is_measured = station.figures.round_trip.is_some() || station.figures.is_unacknowledged();
    let colour = if is_measured { grade_colour(ui, grade) } else { ui.visuals().weak_text_color() };
    Stroke::new(thinnest * (1.0 + 1.25 * f32::from(grade as u8)), colour)
}

/// Puts text on the side of a point that `direction` leads to.
pub(super) fn anchor_towards(direction: Vec2) -> Align2 {
    let align = |component: f32, threshold: f32| {
        if component > threshold {
            Align::Min
        } else if component < -threshold {
            Align::Max
        } else {
            Align::Center
        }
    };
    Align2([align(direction.x, 0.45), align(direction.y, 0.6)])
}

/// A player is a disc, one who is away a ring, and the admin a square. Says whether it was clicked.
pub(super) fn show_node(
    ui: &Ui,
    station: &StationHealth,
    at: Pos2,
    radius: f32,
    colour: Option<Color32>,
    is_selected: bool,
) -> bool {
    let rect = Rect::from_center_size(at, Vec2::splat(radius * 2.0));
    let response =
        ui.interact(rect.expand(2.0), egui::Id::unique(station.identity), Sense::click());
    let response = named(response, Role::Button, &format!("Station {}", station.name));
    let (painter, ink) = (ui.painter(), ui.visuals().strong_text_color());
    let colour = colour.map_or(ink, |colour| legible(ui, colour));
    if station.is_admin {
        painter.rect_filled(rect, radius * 0.3, colour);
    } else if station.role.plays() && station.linked {
        painter.circle_filled(at, radius, colour);
    } else {
        painter.circle(at, radius - 1.0, ground(ui.visuals()), Stroke::new(2.0, colour));
    }
    if is_selected || response.has_focus() || response.hovered() {
        painter.circle_stroke(
            at,
            radius + 5.0,
            Stroke::new(if is_selected { 2.5 } else { 1.0 }, ink),
        );
    }
    response.clicked()
}

pub(super) fn paint_name(
    ui: &Ui,
    station: &StationHealth,
    at: Pos2,
    outward: Vec2,
    is_crowded: bool,
) {
    let colour = ui.visuals().text_color();
    if !is_crowded {
        let name = if station.is_admin {
            format!("{} (admin)", station.name)
        } else {
            station.name.to_string()
        };
        fitted_text(
            ui.painter(),
            at,
            anchor_towards(outward),
            &name,
            (13.0, if outward.x.abs() > 0.45 || station.is_admin { 120.0 } else { 74.0 }),
            colour,
        );
        return;
    }
    // Like spokes, and never upside down.
    let mut job = egui::text::LayoutJob::simple_singleline(
        station.name.to_string(),
        egui::FontId::proportional(11.0),
        colour,
    );
    job.wrap = egui::text::TextWrapping::truncate_at_width(50.0 + 60.0 * outward.x.abs().powi(4));
    let galley = ui.painter().layout_job(job);
    let (reading, start) =
        if outward.x >= -0.01 { (outward, at) } else { (-outward, at + outward * galley.size().x) };
    ui.painter().add(
        egui::epaint::TextShape::new(
            start + reading.rot90() * galley.size().y / 2.0,
            galley,
            colour,
        )
        .with_angle(reading.angle()),
    );
}
