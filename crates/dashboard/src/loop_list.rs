//! Every loop in a line: whom it visits, how it does, and why it was cut.

use egui::{Grid, RichText, ScrollArea, Ui};
use ring::health::{Grade, HealthSurvey};
use view::theme::grade_colour;
use view::words::{count, millis};

pub(super) fn show(ui: &mut Ui, survey: &HealthSurvey) {
    ScrollArea::both().auto_shrink(false).show(ui, |ui| {
        Grid::new("loops")
            .num_columns(4)
            .striped(true)
            .spacing([24.0, 4.0])
            .min_row_height(0.0)
            .show(ui, |ui| {
                for heading in ["Loop", "Lap", "Lost", "Why"] {
                    ui.weak(heading);
                }
                ui.end_row();
                show_ring(ui, survey);
                show_watchers(ui, survey);
                show_own_loops(ui, survey);
            });
    });
}

fn show_ring(ui: &mut Ui, survey: &HealthSurvey) {
    let ring: Vec<_> = survey.stations.iter().filter(|station| station.is_on_the_ring()).collect();
    if ring.len() < 2 {
        return;
    }
    ui.label(format!("The ring, of {}", count(ring.len(), "station")));
    ui.label(survey.lap_time.map(millis).unwrap_or_default());
    ui.label(percent(ring.iter().map(|station| station.figures.loss).fold(0.0, f64::max)));
    ui.label(if survey.is_held_as_one {
        "held as one, whatever its links"
    } else {
        "quick and sound links share one vector"
    });
    ui.end_row();
}

/// All in one line: they are a class's measurement of its own network.
fn show_watchers(ui: &mut Ui, survey: &HealthSurvey) {
    let mut laps =
        Vec::from_iter(survey.watchers().filter_map(|watcher| watcher.figures.round_trip));
    laps.sort();
    let (Some(&quickest), Some(&slowest)) = (laps.first(), laps.last()) else { return };
    ui.label(count(laps.len(), "watcher"));
    ui.label(format!("median {}", millis(laps[laps.len() / 2])));
    ui.label(percent(survey.watchers().map(|watcher| watcher.figures.loss).fold(0.0, f64::max)));
    ui.label(format!("each has a loop of its own, of {} to {}", millis(quickest), millis(slowest)));
    ui.end_row();
}

/// The worst first.
fn show_own_loops(ui: &mut Ui, survey: &HealthSurvey) {
    let mut stations: Vec<_> = survey
        .stations
        .iter()
        .filter(|station| station.has_own_loop && !station.is_watcher())
        .collect();
    stations.sort_by_key(|station| std::cmp::Reverse(station.grade()));
    for station in stations {
        let name = RichText::new(station.name.as_str());
        ui.label(if station.grade() == Grade::Good {
            name
        } else {
            name.color(grade_colour(ui, station.grade()))
        });
        ui.label(station.figures.round_trip.map(millis).unwrap_or_default());
        ui.label(percent(station.figures.loss));
        ui.label(station.cut.as_ref().map(ToString::to_string).unwrap_or_default());
        ui.end_row();
    }
}

fn percent(share: f64) -> String {
    format!("{:.1}%", share * 100.0)
}
