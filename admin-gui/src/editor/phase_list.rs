use board::{Bonus, BonusKind, Level, Phase};
use egui::{Button, ComboBox, Role, Ui};
use view::widgets::{named, slider};

pub(super) fn show_phases(ui: &mut Ui, level: &mut Level) {
    ui.weak("A level with Eye bricks is a guardian, which falls with its last eye. Its phases share the eyes' hits equally.");
    let mut removed = None;
    for (index, phase) in level.phases.iter_mut().enumerate() {
        ui.push_id(index, |ui| {
            ui.horizontal(|ui| {
                ui.strong(format!("Phase {}", index + 1));
                let curses = ComboBox::from_id_salt("curse")
                    .selected_text(phase.curse.rule().name)
                    .show_ui(ui, |ui| {
                        for rule in Bonus::RULES.iter().filter(|rule| rule.kind == BonusKind::Bad) {
                            ui.selectable_value(&mut phase.curse, rule.bonus, rule.name)
                                .on_hover_text(rule.help);
                        }
                    });
                named(curses.response, Role::ComboBox, "What a bolt does")
                    .on_hover_text("What a bolt does");
                if named(ui.button("×"), Role::Button, "Remove this phase").clicked() {
                    removed = Some(index);
                }
            });
            ui.add(slider(&mut phase.bolts, Phase::BOLTS).text("Bolts at once"));
            ui.add(
                slider(&mut phase.fire_every, Phase::INTERVALS)
                    .max_decimals(2)
                    .text("Seconds apart"),
            );
            ui.add(slider(&mut phase.pace, Phase::PACES).max_decimals(2).text("Pace of groups"));
            if index > 0 {
                ui.checkbox(&mut phase.regrows, "Its groups grow back");
            }
        });
    }
    if let Some(index) = removed {
        level.phases.remove(index);
    }
    if ui
        .add_enabled(level.phases.len() < Phase::MAX_PER_LEVEL, Button::new("Add a phase"))
        .clicked()
    {
        level.phases.push(level.phases.last().copied().unwrap_or_default());
    }
}
