//! One stored series: its rounds, its totals, and its export.

use std::path::PathBuf;
use std::time::Duration;

use arcade::SeriesTable;
use egui::{Grid, Label, RichText, ScrollArea, Sense, Ui, vec2};
use records::Series;
use view::{palette, words};

use super::room::TableRow;
use crate::context::GameContext;
use crate::screen::{NextScreen, Screen};
use crate::surroundings::{ExportFormat, ExportOutcome};
use view::widgets::{Page, button, first_button, panel};

const ROW_HEIGHT: f32 = 32.0;

pub struct SeriesScreen {
    series: Series,
    table: SeriesTable,
    is_exporting: bool,
    exported_to: Option<PathBuf>,
}

impl SeriesScreen {
    pub fn new(series: Series) -> Self {
        Self { table: series.table(), series, is_exporting: false, exported_to: None }
    }

    fn show_rounds(&self, ui: &mut Ui) {
        ScrollArea::vertical().id_salt("rounds").auto_shrink(false).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            for round in &self.series.rounds {
                let doubt = if round.is_provisional { ", provisional" } else { "" };
                ui.heading(format!("Round {}: {}{doubt}", round.number, round.mode.name()));
                for row in TableRow::of_result(round, None) {
                    let size = vec2(ui.available_width(), ROW_HEIGHT);
                    let (rect, _) = ui.allocate_exact_size(size, Sense::hover());
                    if ui.is_rect_visible(rect) {
                        row.paint(ui.painter(), rect);
                    }
                }
                ui.add_space(14.0);
            }
        });
    }

    fn follow_export(&mut self, ui: &Ui, context: &mut GameContext) {
        ui.ctx().request_repaint_after(Duration::from_millis(50));
        let Some(outcome) = context.storage.take_export() else { return };
        self.is_exporting = false;
        match outcome {
            ExportOutcome::Saved(path) => self.exported_to = Some(path),
            ExportOutcome::Cancelled => {}
            ExportOutcome::Failed(error) => {
                context.notify(format!("The export was not stored. {error}"))
            }
        }
    }

    fn show_totals(&self, ui: &mut Ui) {
        ui.heading("The series");
        if let Some(path) = &self.exported_to {
            let saved = RichText::new(format!("Saved as {}", path.display())).small();
            ui.add(Label::new(saved.color(palette::GOOD)).selectable(true));
        }
        ScrollArea::vertical().id_salt("totals").auto_shrink(false).show(ui, |ui| {
            Grid::new("totals").spacing([22.0, 4.0]).min_col_width(20.0).show(ui, |ui| {
                for total in self.table.rows() {
                    ui.weak(words::ordinal(total.place));
                    ui.colored_label(palette::player(total.colour), total.format_label());
                    ui.label(words::count(total.points as usize, "point"));
                    ui.end_row();
                }
            });
        });
    }
}

impl Screen for SeriesScreen {
    fn name(&self) -> &'static str {
        "series"
    }

    fn show(&mut self, ui: &mut Ui, context: &mut GameContext) -> NextScreen {
        let page = Page::new(ui, self.series.room.as_str());
        page.subtitle(ui, &context.local_time(self.series.played_at, "%Y-%m-%d %H:%M"));
        let (left, right) = page.split(0.6);
        panel(ui, left, |ui| self.show_rounds(ui));
        panel(ui, right, |ui| self.show_totals(ui));
        let mut format = None;
        let goes_back = page.back(ui, |ui| {
            if first_button(ui, "Export CSV", 180.0).clicked() {
                format = Some(ExportFormat::Csv);
            }
            if button(ui, "Export JSON", 180.0).clicked() {
                format = Some(ExportFormat::Json);
            }
        });
        if let Some(format) = format {
            context.storage.begin_export(format, self.series.rounds.clone());
            self.is_exporting = true;
            self.exported_to = None;
        }
        if self.is_exporting {
            self.follow_export(ui, context);
        }
        if goes_back { NextScreen::Back } else { NextScreen::Stay }
    }
}
