//! Breaking the ring on purpose. The faults are real: the ring is not told of them.

use std::collections::BTreeMap;
use std::time::Duration;

use arcade::HostCommand;
use egui::{Button, Ui};
use node::{Faults, HostedRoom, Sabotage};
use ring::health::{HealthSurvey, StationHealth};
use ring::vector::LabStyle;
use ring::{CutCause, Identity, LabAction};

use view::widgets::slider;

const STALL: Duration = Duration::from_secs(3);

#[derive(Default)]
pub(super) struct LabPanel {
    is_on: bool,
    style: LabStyle,
    /// Loss in percent and delay in milliseconds, on all that a station sends. `None` is the host's.
    faults: BTreeMap<Option<Identity>, (u8, u16)>,
    /// In milliseconds, on top of those: it imitates a room on Wi-Fi.
    delay_at_every_bot: u16,
}

impl LabPanel {
    pub fn show(
        &mut self,
        ui: &mut Ui,
        room: &HostedRoom,
        survey: &HealthSurvey,
        selected: Option<&StationHealth>,
    ) {
        let experiment = |action| room.order(HostCommand::Lab(action));
        let style = self.style;
        if ui
            .checkbox(&mut self.is_on, "Lab")
            .on_hover_text("Break the ring on purpose. Everyone in the room will feel it.")
            .changed()
        {
            (self.style, self.faults, self.delay_at_every_bot) = Default::default();
            self.apply_faults(room);
            experiment(LabAction::HoldAsOne(self.is_on));
            for station in &survey.stations {
                if station.cut_cause() == Some(CutCause::ByHand) {
                    experiment(LabAction::Join(station.identity));
                }
            }
        }
        if self.is_on {
            ui.spacing_mut().slider_width = 96.0;
            show_loop_controls(ui, survey, selected, experiment);
            ui.checkbox(&mut self.style.classic, "Classic ring")
                .on_hover_text("No hop acks: every lost frame costs a three-phase repair");
            ui.add(slider(&mut self.style.dwell_ms, 0..=1000).suffix(" ms").text("Slow token"));
            ui.horizontal(|ui| {
                ui.checkbox(&mut self.style.frozen, "Freeze the ring");
                if ui.add_enabled(survey.style.frozen, Button::new("Step")).clicked() {
                    experiment(LabAction::Step);
                }
            });
            ui.horizontal(|ui| {
                for (label, action) in [
                    ("Drop the vector", LabAction::DropVector),
                    ("Rebuild now", LabAction::Rebuild),
                ] {
                    if ui.button(label).clicked() {
                        experiment(action);
                    }
                }
            });
            if ui
                .add(
                    slider(&mut self.delay_at_every_bot, 0..=30)
                        .suffix(" ms")
                        .text("Delay all bots"),
                )
                .changed()
            {
                self.apply_faults(room);
            }
            self.show_station_faults(ui, room, selected);
        }
        if self.style != style {
            experiment(LabAction::SetStyle(self.style));
        }
    }

    fn apply_faults(&self, room: &HostedRoom) {
        let bots =
            room.bots().map(|(identity, bot)| (Some(identity), bot, self.delay_at_every_bot));
        for (who, station, common_delay) in bots.chain([(None, &room.station, 0)]) {
            let (loss, delay) = self.faults.get(&who).copied().unwrap_or_default();
            let delay = Duration::from_millis((delay + common_delay).into());
            station.sabotage(Sabotage::Faults(
                Faults::delaying(delay, Duration::ZERO).losing(f64::from(loss) / 100.0),
            ));
        }
    }

    /// On the selected bot, or else on the host. Other people's machines are theirs.
    fn show_station_faults(
        &mut self,
        ui: &mut Ui,
        room: &HostedRoom,
        selected: Option<&StationHealth>,
    ) {
        let bot = selected.and_then(|selected| {
            Some((selected, room.bots().find(|&(identity, _)| identity == selected.identity)?.1))
        });
        let station = bot.map_or(&room.station, |(_, station)| station);
        ui.add_space(4.0);
        ui.weak(bot.map_or("On what the host sends (or click a bot):".into(), |(bot, _)| {
            format!("On what {} sends:", bot.name)
        }));
        let (loss, delay) = self.faults.entry(bot.map(|(bot, _)| bot.identity)).or_default();
        let sliders = ui.add(slider(loss, 0..=50).suffix("%").text("Add loss"))
            | ui.add(slider(delay, 0..=100).suffix(" ms").text("Add delay"));
        if sliders.changed() {
            self.apply_faults(room);
        }
        ui.horizontal_wrapped(|ui| {
            for (label, needs_bot, sabotage) in [
                ("Corrupt a frame", false, Sabotage::CorruptNextVector),
                ("Stall 3 s", true, Sabotage::Stall(STALL)),
                ("Kill", true, Sabotage::Kill),
            ] {
                if ui.add_enabled(bot.is_some() || !needs_bot, Button::new(label)).clicked() {
                    station.sabotage(sabotage);
                }
            }
        });
    }
}

fn show_loop_controls(
    ui: &mut Ui,
    survey: &HealthSurvey,
    selected: Option<&StationHealth>,
    experiment: impl Fn(LabAction),
) {
    let mut is_held = survey.is_held_as_one;
    let hold = ui.checkbox(&mut is_held, "Hold as one ring");
    if hold
        .on_hover_text("Otherwise the admin gives a slow or lossy station a loop of its own")
        .changed()
    {
        experiment(LabAction::HoldAsOne(is_held));
    }

    let is_movable = |station: &&StationHealth| {
        station.linked && station.role.plays() && !station.is_admin && !station.is_in_browser
    };
    let one = Vec::from_iter(selected.filter(is_movable));
    let all = Vec::from_iter(survey.stations.iter().filter(is_movable));
    for (labels, players) in
        [(["Cut out", "Join to the ring"], one), (["Cut all out", "Join all"], all)]
    {
        ui.horizontal(|ui| {
            for (label, needs_own_loop) in labels.into_iter().zip([false, true]) {
                let action = if needs_own_loop { LabAction::Join } else { LabAction::Cut };
                let targets = Vec::from_iter(
                    players.iter().filter(|station| station.has_own_loop == needs_own_loop),
                );
                let button = ui.add_enabled(!targets.is_empty(), Button::new(label));
                if button.on_disabled_hover_text("Click a player first").clicked() {
                    for station in targets {
                        experiment(action(station.identity));
                    }
                }
            }
        });
    }
}
