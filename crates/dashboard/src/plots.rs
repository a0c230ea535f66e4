//! The last minute, with each repair marked.

use egui::{RichText, Ui};
use egui_plot::{GridMark, Line, LineStyle, Plot, PlotBounds, VLine};
use ring::health::{HealthSample, HealthSurvey, Incident};
use view::palette;

use view::theme::legible;

/// In less, the numbers of an axis run into each other.
const LEAST_ROW_HEIGHT: f32 = 100.0;
const SPAN_SECONDS: f64 = 60.0;

/// A title, the least that the scale reaches to, and how to read each line from a sample.
type Chart = (&'static str, f64, &'static [(&'static str, fn(&HealthSample) -> Option<f64>)]);

const CHARTS: [Chart; 4] = [
    (
        "Lap time, ms (mean and longest)",
        1.0,
        &[
            ("mean", |sample| Some(sample.lap_time?.0.as_secs_f64() * 1e3)),
            ("longest", |sample| Some(sample.lap_time?.1.as_secs_f64() * 1e3)),
        ],
    ),
    ("Pace, laps a second", 25.0, &[("laps", |sample| Some(sample.laps_per_second))]),
    ("Loss on the worst hop, %", 5.0, &[("loss", |sample| Some(sample.loss * 100.0))]),
    (
        "Traffic of all but watchers, kB/s",
        10.0,
        &[("traffic", |sample| Some(sample.bytes_per_second / 1e3))],
    ),
];

pub(super) fn show(ui: &mut Ui, survey: &HealthSurvey) {
    let ago = |sample: &HealthSample| -(survey.now - sample.at).as_secs_f64();
    let samples: Vec<_> =
        survey.samples.iter().filter(|sample| ago(sample) >= -SPAN_SECONDS).collect();
    let repairs = survey
        .log
        .iter()
        .filter(|line| matches!(line.incident, Incident::Repaired(_)))
        .map(|line| -line.age.as_secs_f64());
    let repairs: Vec<_> = repairs.filter(|&at| at >= -SPAN_SECONDS).collect();
    let (colours, repair_colour) = (
        [legible(ui, palette::ACCENT), legible(ui, palette::VIOLET).gamma_multiply(0.6)],
        legible(ui, palette::DANGER),
    );
    let rows = if ui.available_height() < 2.0 * LEAST_ROW_HEIGHT { 1 } else { 2 };
    let height = (ui.available_height() / rows as f32 - 26.0).max(30.0);
    for row in CHARTS.chunks(CHARTS.len() / rows) {
        ui.columns(row.len(), |columns| {
            for (ui, &(title, least_top, lines)) in columns.iter_mut().zip(row) {
                ui.add(egui::Label::new(RichText::new(title).size(12.0).weak()).truncate());
                let plot =
                    Plot::new(title).height(height).y_axis_min_width(34.0).show_background(false);
                let plot = plot
                    .sense(egui::Sense::hover())
                    .allow_zoom(false)
                    .allow_scroll(false)
                    .allow_drag(false)
                    .allow_boxed_zoom(false);
                let highest = lines
                    .iter()
                    .flat_map(|(_, read)| samples.iter().filter_map(|sample| read(sample)))
                    .fold(least_top, f64::max);
                let top = round_up(highest);
                let marks = move |_| {
                    [0.0, top / 2.0, top].map(|value| GridMark { value, step_size: top }).to_vec()
                };
                plot.y_grid_spacer(marks)
                    .y_axis_formatter(|mark, _| mark.value.to_string())
                    .grid_spacing(8.0..=16.0)
                    .x_grid_spacer(|_| {
                        [-50.0, -30.0, -10.0]
                            .map(|value| GridMark { value, step_size: 20.0 })
                            .to_vec()
                    })
                    .grid_color(ui.visuals().widgets.inactive.bg_fill)
                    .x_axis_formatter(|mark, _| format!("{} s", mark.value))
                    .show(ui, |plot| {
                        plot.set_plot_bounds(PlotBounds::from_min_max(
                            [-SPAN_SECONDS, -top * 0.04],
                            [0.0, top * 1.12],
                        ));
                        for (&(name, read), colour) in lines.iter().zip(colours).rev() {
                            let points: Vec<_> = samples
                                .iter()
                                .filter_map(|sample| Some([ago(sample), read(sample)?]))
                                .collect();
                            plot.line(Line::new(name, points).color(colour).width(1.5));
                        }
                        for &at in repairs.iter() {
                            plot.vline(
                                VLine::new("repair", at)
                                    .color(repair_colour)
                                    .style(LineStyle::dashed_dense()),
                            );
                        }
                    });
            }
        });
    }
}

/// To 1, 2, 3, 4, 6 or 8 times a power of ten, which halve to round numbers too.
fn round_up(value: f64) -> f64 {
    let power = 10f64.powf(value.log10().floor());
    [1.0, 2.0, 3.0, 4.0, 6.0, 8.0].into_iter().find(|step| step * power >= value).unwrap_or(10.0)
        * power
}
