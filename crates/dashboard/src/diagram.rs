//! The ring: its stations in order, each hop coloured by its health, and the token going round.
//! Loops of one are drawn beside it, or in its place when it has nobody but the admin. Watchers are left out.

use egui::{Align2, Pos2, Rect, Shape, Stroke, Ui, vec2};
use ring::Identity;
use ring::health::{Grade, HealthSurvey, Incident, StationHealth};
use view::words::millis;
use view::{fitted_text, palette};

use super::DashboardData;
use super::petals;
use super::station_mark::{anchor_towards, link_stroke, paint_name, show_node};
use super::track::RingOutline;
use view::theme::{grade_colour, legible};

/// A real lap is too quick to see, so the drawn token goes round once in about this many seconds' laps.
const SECONDS_PER_TURN: f64 = 3.0;
/// With more stations than this, the hop times give way and are a click away.
const MOST_WITH_HOP_TIMES: usize = 20;
/// In a lower ring they would run into the caption.
const LEAST_RADIUS_WITH_HOP_TIMES: f32 = 75.0;
const CAPTION_HALF_WIDTH: f32 = 110.0;
const REPAIR_SHOWN: std::time::Duration = std::time::Duration::from_secs(4);

#[derive(Default)]
pub(super) struct Diagram {
    /// Where the token is, in turns from the admin.
    token: f64,
    laps: u64,
    laps_per_turn: f64,
}

impl Diagram {
    pub fn show(&mut self, ui: &mut Ui, data: &DashboardData, selected: &mut Option<Identity>) {
        let (survey, space) = (data.survey, ui.available_rect_before_wrap());
        let those = |test: fn(&StationHealth) -> bool| {
            Vec::from_iter(
                survey.stations.iter().filter(|station| !station.is_watcher() && test(station)),
            )
        };
        let ring = those(StationHealth::is_on_the_ring);
        let own = those(|station| station.has_own_loop);

        let mut mark = |ui: &Ui, station: &StationHealth, at: Pos2, radius: f32| {
            let player =
                data.view.players.iter().find(|player| player.identity == station.identity);
            let colour = player.map(|player| palette::player(player.colour));
            if show_node(ui, station, at, radius, colour, *selected == Some(station.identity)) {
                *selected = Some(station.identity);
            }
        };
        match ring[..] {
            [admin] if !own.is_empty() => petals::show_flower(ui, space, admin, &own, &mut mark),
            _ if own.is_empty() => _ = self.show_ring(ui, space, survey, &ring, 0.0, &mut mark),
            _ => {
                // The admin moves to the ring's left, from where its other loops fan out.
                let share = if own.len() > ring.len() { 0.55 } else { 0.36 };
                let (fan, rest) = space.split_left_right_at_fraction(share);
                let admin_at = self.show_ring(ui, rest, survey, &ring, 0.75, &mut mark);
                petals::show_fan(ui, fan, admin_at, &own, &mut mark);
            }
        }
        show_absentees(ui, space, &those(|station| !station.linked), &mut mark);
        ui.advance_cursor_after_rect(space);
    }

    /// The admin is `start` turns clockwise from the top. Returns the point at its outer edge.
    fn show_ring(
        &mut self,
        ui: &Ui,
        space: Rect,
        survey: &HealthSurvey,
        ring: &[&StationHealth],
        start: f32,
        mark: &mut impl FnMut(&Ui, &StationHealth, Pos2, f32),
    ) -> Pos2 {
        let count = ring.len().max(1) as f32;
        let is_crowded = ring.len() > 28;
        let tall = (space.height() / 2.0 - if is_crowded { 62.0 } else { 40.0 }).max(20.0);
        let names = if start == 0.0 { 260.0 } else { 150.0 };
        let wide = ((space.width() - names) / 2.0).min(tall * (1.0 + count / 14.0).min(3.0));
        let wide = wide.max(CAPTION_HALF_WIDTH);
        let centre = if start == 0.0 {
            space.center()
        } else {
            space.left_center() + vec2(wide + 20.0, 0.0)
        };
        let track = RingOutline::new(centre, vec2(wide, tall), start);
        let radius = ((wide + tall) * 0.95 / count).clamp(5.0, 15.0);

        let with_times = ring.len() <= MOST_WITH_HOP_TIMES && tall >= LEAST_RADIUS_WITH_HOP_TIMES;
        for (place, station) in ring.iter().enumerate() {
            if station.successor.is_some() {
                paint_hop(
                    ui,
                    &track,
                    station,
                    (place as f32 / count, (place + 1) as f32 / count),
                    with_times,
                );
            }
        }
        self.paint_token(ui, &track, survey, ring, radius);
        for (place, station) in ring.iter().enumerate() {
            let (at, outward) = track.at(place as f32 / count);
            mark(ui, station, at, radius);
            // The petals take the admin's outer side, and its square tells it apart.
            if place > 0 || start == 0.0 {
                paint_name(ui, station, at + outward * (radius + 10.0), outward, is_crowded);
            }
        }
        self.paint_caption(ui, &track, survey, ring.len());
        let (admin_at, outward) = track.at(0.0);
        admin_at + outward * radius
    }

    /// It moves only as laps are counted, or as stations report that they hold the vector.
    fn paint_token(
        &mut self,
        ui: &Ui,
        track: &RingOutline,
        survey: &HealthSurvey,
        ring: &[&StationHealth],
        radius: f32,
    ) {
        let new_laps = survey.laps.saturating_sub(std::mem::replace(&mut self.laps, survey.laps));
        if let Some(place) = ring.iter().position(|station| Some(station.identity) == survey.holder)
        {
            let ahead =
                (place as f64 / ring.len() as f64 - self.token + 0.001).rem_euclid(1.0) - 0.001;
            self.token += ahead * f64::from(ui.input(|input| input.stable_dt * 9.0).min(1.0));
        } else {
            let wanted = (survey.laps_per_second * SECONDS_PER_TURN).max(1.0);
            if !(0.7..1.4).contains(&(self.laps_per_turn / wanted)) && survey.laps_per_second > 0.0
            {
                self.laps_per_turn =
                    if wanted > 20.0 { (wanted / 10.0).round() * 10.0 } else { wanted.round() };
            }
            self.token += new_laps as f64 / self.laps_per_turn.max(1.0);
        }
        self.token = self.token.rem_euclid(1.0);
        if ring.len() > 1 {
            let (at, colour) = (track.at(self.token as f32).0, legible(ui, palette::ACCENT));
            ui.painter().circle_filled(at, radius + 9.0, colour.gamma_multiply(0.3));
            ui.painter().circle(
                at,
                radius * 0.55,
                ui.visuals().strong_text_color(),
                Stroke::new(2.0, colour),
            );
        }
    }

    fn paint_caption(&self, ui: &Ui, track: &RingOutline, survey: &HealthSurvey, stations: usize) {
        let repair = survey
            .log
            .iter()
            .rev()
            .take_while(|line| line.age < REPAIR_SHOWN)
            .find(|line| matches!(line.incident, Incident::Repaired(_)));
        let holder = survey.stations.iter().find(|station| Some(station.identity) == survey.holder);
        let lines = match (survey.repair_phase, repair.map(|line| &line.incident), holder) {
            (Some(phase), ..) => {
                [("Repairing".into(), palette::DANGER), (phase.to_string(), palette::DIM)]
            }
            (_, Some(Incident::Repaired(record)), _) => [
                (format!("Repaired in {}", millis(record.total())), palette::GOLD),
                (record.cause.to_string(), palette::DIM),
            ],
            _ if stations < 2 => [
                ("Only the admin".into(), palette::DIM),
                ("The vector starts when somebody joins".into(), palette::DIM),
            ],
            (.., Some(holder)) => [
                (holder.name.to_string(), palette::ACCENT),
                ("had the vector last".into(), palette::DIM),
            ],
            _ => [
                (
                    survey
                        .lap_time
                        .map_or("No laps".into(), |lap| format!("A lap takes {}", millis(lap))),
                    palette::ACCENT,
                ),
                (format!("the dot: one turn in {} laps", self.laps_per_turn), palette::DIM),
            ],
        };
        for ((text, colour), (anchor, size)) in
            lines.into_iter().zip([(Align2::CENTER_BOTTOM, 18.0), (Align2::CENTER_TOP, 12.0)])
        {
            fitted_text(
                ui.painter(),
                track.centre,
                anchor,
                &text,
                (size, 300.0),
                legible(ui, colour),
            );
        }
    }
}

/// Those who are away stand in the corner.
fn show_absentees(
    ui: &Ui,
    space: Rect,
    away: &[&StationHealth],
    mark: &mut impl FnMut(&Ui, &StationHealth, Pos2, f32),
) {
    let rows = ((space.height() - 24.0) / 22.0).max(1.0) as usize;
    for (row, station) in away.iter().take(rows).enumerate() {
        let at = space.right_top() + vec2(-14.0, 14.0 + 22.0 * row as f32);
        mark(ui, station, at, 7.0);
        let text = if row + 1 == rows && away.len() > rows {
            format!("and {} more", away.len() - row)
        } else {
            format!("{} (away)", station.name)
        };
        let colour = grade_colour(ui, Grade::Poor);
        fitted_text(
            ui.painter(),
            at - vec2(13.0, 0.0),
            Align2::RIGHT_CENTER,
            &text,
            (13.0, 150.0),
            colour,
        );
    }
}

fn paint_hop(
    ui: &Ui,
    track: &RingOutline,
    station: &StationHealth,
    (from, to): (f32, f32),
    with_time: bool,
) {
    let stroke = link_stroke(ui, station, 2.0);
    let colour = stroke.color;
    let (middle, outward) = track.at((from + to) / 2.0);
    let steps = ((to - from) * 96.0).ceil();
    ui.painter().line(
        (0..=steps as u8)
            .map(|step| track.at(egui::lerp(from..=to, f32::from(step) / steps)).0)
            .collect(),
        stroke,
    );
    if with_time {
        let forward = -outward.rot90();
        ui.painter().add(Shape::convex_polygon(
            vec![
                middle + forward * 6.0,
                middle - forward * 5.0 + outward * 5.5,
                middle - forward * 5.0 - outward * 5.5,
            ],
            colour,
            Stroke::NONE,
        ));
    }
    if (with_time || station.grade() != Grade::Good)
        && let Some(round_trip) = station.figures.round_trip
    {
        let loss = if station.figures.loss >= 0.005 {
            format!(", {:.0}% lost", station.figures.loss * 100.0)
        } else {
            String::new()
        };
        let colour =
            if station.grade() == Grade::Good { ui.visuals().weak_text_color() } else { colour };
        fitted_text(
            ui.painter(),
            middle - outward * 11.0,
            anchor_towards(-outward),
            &(millis(round_trip) + &loss),
            (11.0, 140.0),
            colour,
        );
    }
}
