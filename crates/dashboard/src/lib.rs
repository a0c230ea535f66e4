//! The dashboard. It draws what the ring has measured, and measures nothing itself.

mod describe;
mod details;
mod diagram;
mod inspector;
mod loop_list;
mod peer_name;
mod petals;
mod plots;
mod sequence;
mod station_mark;
mod timeline;
mod track;

use arcade::RoomView;
use egui::{Align, CentralPanel, Frame, Layout, Panel, RichText, ScrollArea, Ui};
use ring::Identity;
use ring::health::{HealthSurvey, SeenFrame, StationHealth};
use view::words::millis;

use self::diagram::Diagram;
use self::inspector::FrameInspector;
use view::theme::{LIVE, grade_colour};
use view::widgets::{card, choice_row, theme_switch};

const LEAST_WITH_SIDE_PANEL: f32 = 700.0;

/// All that one frame of the dashboard shows.
pub struct DashboardData<'a> {
    pub survey: &'a HealthSurvey,
    pub view: &'a RoomView,
    /// The station's recent frames, oldest first. It is asked only while they are shown.
    pub frames: &'a dyn Fn() -> Vec<SeenFrame>,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Pane {
    #[default]
    Plots,
    Loops,
    Log,
    Frames,
    /// Only where there is no room for it at the side.
    Station,
}

#[derive(Default)]
pub struct Dashboard {
    pane: Pane,
    selected: Option<Identity>,
    diagram: Diagram,
    inspector: FrameInspector,
}

impl Dashboard {
    /// For a watcher: under the room's name, and with no lab.
    pub fn show_watched(&mut self, ui: &mut Ui, data: &DashboardData, target: &wire::Target) {
        let title = match &data.view.settings {
            Some(settings) => format!("Watching {}", settings.name),
            None => format!("Joining {target}…"),
        };
        Panel::top("title").frame(Frame::side_top_panel(ui.style()).inner_margin(8)).show(
            ui,
            |ui| {
                ui.horizontal_wrapped(|ui| {
                    ui.heading(title);
                    let me = data.survey.watchers().find(|watcher| watcher.is_me);
                    if let Some(round_trip) = me.and_then(|me| me.figures.round_trip) {
                        ui.weak(format!("Your own loop: {}", millis(round_trip)));
                    }
                    ui.with_layout(Layout::right_to_left(Align::Center), theme_switch);
                });
            },
        );
        self.show(ui, data, |_, _| {});
    }

    /// `show_lab` adds the host's controls above the selected station's figures.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        data: &DashboardData,
        show_lab: impl FnOnce(&mut Ui, Option<&StationHealth>),
    ) {
        let survey = data.survey;
        ui.ctx().request_repaint_after(LIVE);
        let frame = Frame::side_top_panel(ui.style()).inner_margin(10);
        Panel::top("verdict").frame(frame).show(ui, |ui| show_verdict(ui, survey));
        let is_narrow = ui.available_width() < LEAST_WITH_SIDE_PANEL;
        // The inspector takes the whole width, so that its text can be large.
        let spans_window = is_narrow || self.pane == Pane::Frames;
        if spans_window {
            self.show_panes(ui, data, frame, is_narrow);
        }
        if !is_narrow {
            Panel::right("station").exact_size(300.0).resizable(false).frame(frame).show(
                ui,
                |ui| {
                    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
                        show_lab(ui, self.selected_in(survey));
                        details::show(ui, self.selected_in(survey), data.view);
                    });
                },
            );
        }
        if !spans_window {
            self.show_panes(ui, data, frame, is_narrow);
        }
        CentralPanel::default().show(ui, |ui| self.diagram.show(ui, data, &mut self.selected));
    }

    fn selected_in<'a>(&self, survey: &'a HealthSurvey) -> Option<&'a StationHealth> {
        survey.stations.iter().find(|station| Some(station.identity) == self.selected)
    }

    fn show_panes(
        &mut self,
        ui: &mut Ui,
        data: &DashboardData,
        frame: Frame,
        has_station_pane: bool,
    ) {
        let height = ui.available_height() * if self.pane == Pane::Frames { 0.56 } else { 0.42 };
        Panel::bottom("panes").exact_size(height).resizable(false).frame(frame).show(ui, |ui| {
            let panes = [
                (Pane::Plots, "Plots"),
                (Pane::Loops, "Loops"),
                (Pane::Log, "Log and repairs"),
                (Pane::Frames, "Frames"),
            ];
            choice_row(
                ui,
                &mut self.pane,
                panes.into_iter().chain(has_station_pane.then_some((Pane::Station, "Station"))),
            );
            match self.pane {
                Pane::Plots => plots::show(ui, data.survey),
                Pane::Loops => loop_list::show(ui, data.survey),
                Pane::Log => timeline::show(ui, data.survey),
                Pane::Frames => self.inspector.show(ui, data.survey, data.frames),
                Pane::Station => {
                    ScrollArea::vertical()
                        .auto_shrink(false)
                        .show(ui, |ui| details::show(ui, self.selected_in(data.survey), data.view));
                }
            }
            ui.take_available_space();
        });
    }
}

fn show_verdict(ui: &mut Ui, survey: &HealthSurvey) {
    let colour = grade_colour(ui, survey.verdict.grade);
    card(ui).fill(egui::Color32::TRANSPARENT).stroke((1.5, colour)).inner_margin(10).show(
        ui,
        |ui| {
            ui.set_width(ui.available_width());
            ui.label(RichText::new(&survey.verdict.text).size(20.0).color(colour));
            let on_show =
                survey.stations.iter().filter(|station| station.linked && !station.is_watcher());
            let mut facts = vec![view::words::count(on_show.count(), "station")];
            let loops = survey.loops().len();
            facts.extend((loops > 1).then(|| view::words::count(loops, "loop")));
            facts.extend(survey.lap_time.map(|lap| format!("a lap takes {}", millis(lap))));
            facts.extend(
                survey.lap_period().map(|period| format!("one begins every {}", millis(period))),
            );
            facts.extend(survey.epoch.map(|epoch| format!("epoch {epoch}")));
            facts.extend(survey.style.classic.then(|| "classic ring: no hop acks".into()));
            let watchers = survey.watchers().count();
            facts.extend((watchers > 0).then(|| format!("{watchers} watching")));
            ui.label(RichText::new(facts.join("   ·   ")).size(15.0).weak());
        },
    );
}
