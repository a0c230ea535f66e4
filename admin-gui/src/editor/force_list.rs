use board::{Force, ForceKind};
use egui::{Button, ComboBox, Role, Ui};
use view::widgets::{named, number_field, slider};

pub(super) fn show_forces(ui: &mut Ui, forces: &mut Vec<Force>) {
    ui.weak(
        "Drag a force by its ring. The dotted path follows the pointer; a click moves the paddle.",
    );
    let mut removed = None;
    for (index, force) in forces.iter_mut().enumerate() {
        ui.push_id(index, |ui| {
            ui.horizontal(|ui| {
                let kinds = ComboBox::from_id_salt("kind")
                    .selected_text(force.kind.name())
                    .show_ui(ui, |ui| {
                        for kind in ForceKind::ALL {
                            ui.selectable_value(&mut force.kind, kind, kind.name());
                        }
                    });
                named(kinds.response, Role::ComboBox, "Kind of force");
                for (value, range, name) in force
                    .at
                    .iter_mut()
                    .zip([(Force::COLUMNS, "Column"), (Force::ROWS, "Row")])
                    .map(|(value, (range, name))| (value, range, name))
                {
                    named(
                        ui.add(number_field(value).range(range).speed(0.1).max_decimals(2)),
                        Role::SpinButton,
                        name,
                    )
                    .on_hover_text(name);
                }
                if named(ui.button("×"), Role::Button, "Remove this force").clicked() {
                    removed = Some(index);
                }
            });
            ui.add(slider(&mut force.radius, Force::RADII).max_decimals(2).text("Radius"));
            ui.add(slider(&mut force.strength, Force::STRENGTHS).max_decimals(2).text("Strength"));
        });
    }
    if let Some(index) = removed {
        forces.remove(index);
    }
    if ui.add_enabled(forces.len() < Force::MAX_PER_LEVEL, Button::new("Add a force")).clicked() {
        forces.push(Force { kind: ForceKind::Well, at: [7.0, 11.0], radius: 3.0, strength: 6.0 });
    }
}
