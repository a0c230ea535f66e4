//! The log, and each repair as a bar: noticing the loss, and then the three phases.

use std::time::Duration;

use egui::{Rect, RichText, ScrollArea, Sense, Ui, vec2};
use ring::health::{HealthSurvey, Incident, RepairRecord};
use view::words::millis;
use view::{palette, words};

use view::theme::legible;

pub(super) fn show(ui: &mut Ui, survey: &HealthSurvey) {
    let repairs = survey.log.iter().rev().filter_map(|line| {
        if let Incident::Repaired(record) = &line.incident {
            Some((line.age, record))
        } else {
            None
        }
    });
    let repairs: Vec<_> = repairs.collect();
    ui.spacing_mut().interact_size.y = 0.0;
    let is_narrow = ui.available_width() < crate::LEAST_WITH_SIDE_PANEL;
    if is_narrow && !repairs.is_empty() {
        return show_repairs(ui, &repairs);
    }
    ui.columns_const(|[log, timeline]| {
        ScrollArea::vertical().id_salt("log").auto_shrink(false).show_rows(
            log,
            17.0,
            survey.log.len(),
            |ui, rows| {
                for line in survey.log.iter().rev().skip(rows.start).take(rows.len()) {
                    ui.horizontal(|ui| {
                        ui.label(ago(line.age));
                        ui.add(egui::Label::new(line.incident.to_string()).truncate());
                    });
                }
            },
        );
        show_repairs(timeline, &repairs);
    });
}

fn ago(age: Duration) -> RichText {
    RichText::new(format!("{} ago", words::clock(age))).weak().monospace()
}

/// Each with its age.
fn show_repairs(ui: &mut Ui, repairs: &[(Duration, &RepairRecord)]) {
    if repairs.is_empty() {
        ui.weak("No repair so far. Each will show here with its cause and its phases.");
    }
    let longest = repairs.iter().map(|(_, record)| record.total()).max().unwrap_or_default();
    ScrollArea::vertical().id_salt("repairs").auto_shrink(false).show_rows(
        ui,
        58.0,
        repairs.len(),
        |ui, rows| {
            for &(age, record) in &repairs[rows] {
                ui.horizontal(|ui| {
                    ui.label(ago(age));
                    ui.label(format!("Cause: {}", record.cause));
                });
                show_phases(ui, record, longest);
            }
        },
    );
}

fn show_phases(ui: &mut Ui, record: &RepairRecord, longest: Duration) {
    let phases = [
        ("notice", record.notice, palette::DANGER),
        ("collect", record.collect, palette::GOLD),
        ("rebuild", record.rebuild, palette::VIOLET),
        ("restart", record.restart, palette::GOOD),
    ];
    let (bar, _) = ui.allocate_exact_size(vec2(ui.available_width() - 28.0, 12.0), Sense::hover());
    let mut left = bar.left();
    ui.horizontal(|ui| {
        for (name, span, colour) in phases {
            let (width, colour) = (
                (span.get().as_secs_f32() / longest.as_secs_f32() * bar.width()).max(3.0),
                legible(ui, colour),
            );
            ui.painter().rect_filled(
                Rect::from_x_y_ranges(left..=left + width, bar.y_range()),
                2.0,
                colour,
            );
            ui.colored_label(colour, format!("{name} {}", millis(span.get())));
            left += width + 1.0;
        }
    });
}
