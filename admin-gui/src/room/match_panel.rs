//! What is played, and the buttons that start, pause and end it.

use std::time::Duration;

use arcade::{CompressedPack, HostCommand, RoomSettings, RoomView, Stage, StartRule};
use board::Difficulty;
use egui::{Button, Grid, Label, Ui};
use node::HostedRoom;
use view::{palette, words};

use super::playlist;
use crate::Services;
use crate::pack_dialog::PackDialog;
use desktop::exporter::Exporter;
use view::theme::legible;
use view::widgets::{add_primary, choice_row, number_field};

#[derive(Default)]
pub(super) struct MatchPanel {
    packs: Option<PackDialog>,
    exporter: Exporter,
}

impl MatchPanel {
    pub fn show(
        &mut self,
        ui: &mut Ui,
        room: &HostedRoom,
        view: &RoomView,
        services: &Services,
        notice: &mut Option<String>,
    ) {
        let Some(settings) = &view.settings else {
            ui.label("Taking the room over…");
            return;
        };
        let number = view.round_number();
        ui.heading(format!("Round {number} of {}: {}", settings.rounds, view.mode.name()));
        ui.horizontal(|ui| show_controls(ui, room, view));
        if let Some(wait) = &view.wait {
            ui.colored_label(legible(ui, palette::GOLD), wait.to_string());
        } else if view.is_cut_off {
            ui.colored_label(legible(ui, palette::GOLD), words::CUT_OFF);
        }
        if view.running_round().is_none() {
            ui.add_space(4.0);
            let mut changed = settings.clone();
            self.show_settings(ui, &mut changed, view, services);
            if changed != *settings {
                room.order(HostCommand::Configure(changed));
            }
            if view.round.is_some() {
                self.show_export(ui, room, services);
            }
        }
        if let Err(error) = self.exporter.tend() {
            *notice = Some(error.to_string());
        }
        match PackDialog::show(&mut self.packs, ui.ctx(), "Use this pack") {
            Some((chosen, _)) if chosen.pack.playable().next().is_none() => {
                *notice = Some("That pack has no level with anything to destroy.".into())
            }
            Some((chosen, marked)) => {
                room.order(HostCommand::UsePack(CompressedPack::of(&chosen.pack, marked)))
            }
            None => {}
        }
    }

    fn show_settings(
        &mut self,
        ui: &mut Ui,
        settings: &mut RoomSettings,
        view: &RoomView,
        services: &Services,
    ) {
        playlist::show_presets(ui, settings);
        let pack_levels = view.pack.as_ref().map_or(0, |pack| pack.level_count());
        playlist::show_rounds(ui, settings, view.round_number() - 1, pack_levels);
        Grid::new("settings").num_columns(2).spacing([14.0, 6.0]).show(ui, |ui| {
            ui.label("Teams")
                .on_hover_text("In Race and Versus. They are dealt round the seating.");
            choice_row(
                ui,
                &mut settings.teams,
                [(0, "None"), (2, "Two"), (3, "Three"), (4, "Four")],
            );
            ui.end_row();
            ui.label("Pack");
            ui.horizontal(|ui| {
                if ui.button("Choose a pack…").clicked() {
                    self.packs = Some(PackDialog::new(services, view.pack.as_deref()));
                }
                ui.add(
                    Label::new(view.pack.as_ref().map_or("", |pack| pack.name.as_str())).truncate(),
                );
            });
            ui.end_row();

            ui.label("Speed");
            choice_row(
                ui,
                &mut settings.difficulty,
                Difficulty::ALL.map(|difficulty| (difficulty, difficulty.name())),
            );
            ui.end_row();

            let (label, mut seconds) =
                (ui.label("Time limit"), settings.round_limit(view.mode).as_secs());
            let limit = number_field(&mut seconds)
                .range(10..=RoomSettings::LONGEST_ROUND.as_secs())
                .clamp_existing_to_range(false)
                .suffix(" s");
            let is_changed = ui.horizontal(|ui| {
                let field = ui.add(limit).labelled_by(label.id);
                if settings.time_limit.is_some() && ui.button("Use each mode's own").clicked() {
                    settings.time_limit = None;
                }
                field.changed()
            });
            if is_changed.inner {
                settings.time_limit = Some(Duration::from_secs(seconds));
            }
            ui.end_row();

            let label = ui.label("Rounds");
            ui.add(
                number_field(&mut settings.rounds)
                    .range(1..=playlist::MOST_ROUNDS)
                    .clamp_existing_to_range(false)
                    .speed(0.05),
            )
            .labelled_by(label.id);
            ui.end_row();
        });
        ui.checkbox(&mut settings.runs_by_itself, "Go from round to round by itself");
        ui.checkbox(&mut settings.helps_beginners, "Help beginners")
            .on_hover_text("Whoever misses often gets a wider paddle and a slower ball");
        let rule = if let StartRule::At(count) = settings.start {
            format!("Start when {count} are ready")
        } else {
            "Start when everyone is ready".into()
        };
        if ui.checkbox(&mut (settings.start != StartRule::ByHost), rule).clicked() {
            settings.start = if settings.start == StartRule::ByHost {
                StartRule::AllReady
            } else {
                StartRule::ByHost
            };
        }
    }

    fn show_export(&mut self, ui: &mut Ui, room: &HostedRoom, services: &Services) {
        ui.horizontal(|ui| {
            for (label, ending) in [("Export CSV", "csv"), ("Export JSON", "json")] {
                if ui.button(label).clicked() {
                    let path = services.profile.new_export(ending);
                    self.exporter.begin(services.file_dialog, path, room.station.results());
                }
            }
        });
        if let Some(path) = self.exporter.saved() {
            ui.add(
                Label::new(
                    egui::RichText::new(format!("Saved as {}", path.display())).weak().small(),
                )
                .selectable(true),
            );
        }
    }
}

fn show_controls(ui: &mut Ui, room: &HostedRoom, view: &RoomView) {
    let Some(round) = view.running_round() else {
        let (present, ready) =
            (view.players.iter().filter(|player| player.linked).count(), view.ready_count());
        if view.is_starting {
            if ui.button("Start without them").clicked() {
                room.order(HostCommand::StartAnyway);
            }
            if ui.button("Call it off").clicked() {
                room.order(HostCommand::End);
            }
        } else if view.goes_on_by_itself() {
            if add_primary(ui, present > 0, "Start now").clicked() {
                room.order(HostCommand::Start);
            }
            if view.is_on_hold {
                ui.weak("Taking a break");
            } else if ui.button("Take a break").clicked() {
                room.order(HostCommand::Pause);
            }
        } else {
            if add_primary(ui, present > 0 && !view.is_closing(), "Start").clicked() {
                room.order(HostCommand::Start);
            }
            ui.weak(format!("{ready} of {present} ready"));
        }
        return;
    };
    let (label, command) = if round.stage == Stage::Paused {
        ("Resume", HostCommand::Resume)
    } else {
        ("Pause", HostCommand::Pause)
    };
    let is_live = round.stage != Stage::Finishing;
    if add_primary(ui, is_live, label).clicked() {
        room.order(command);
    }
    if ui.add_enabled(is_live, Button::new("End the round")).clicked() {
        room.order(HostCommand::End);
    }
    ui.label(match round.stage {
        Stage::Countdown { millis_left } => format!("In {}…", millis_left.div_ceil(1000)),
        Stage::Finishing => "Counting…".into(),
        _ => format!("{} left", words::clock(round.limit - round.clock)),
    });
}
