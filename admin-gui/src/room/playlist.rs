//! The modes of a series' rounds.

use arcade::{Mode, ROUND_OVERHEAD, RoomSettings};
use egui::{Button, Label, RichText, Ui};
use view::words;

pub(super) const MOST_ROUNDS: u16 = 99;

/// Every mode in turn, or one alone.
pub(super) fn show_presets(ui: &mut Ui, settings: &mut RoomSettings) {
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        ui.spacing_mut().button_padding.x = 6.0;
        ui.label("Modes");
        let mixed = settings.clone().mixed();
        if ui.add(Button::new("Mix").selected(settings.playlist == mixed.playlist)).clicked() {
            *settings = mixed;
        }
        for mode in Mode::ALL {
            let button = ui.add(Button::new(mode.name()).selected(settings.playlist == [mode]));
            if button.on_hover_text(mode.rules().summary()).clicked() {
                settings.playlist = vec![mode];
            }
        }
    });
}

/// One button for each round, with a menu that changes it. The first `played` are history.
pub(super) fn show_rounds(
    ui: &mut Ui,
    settings: &mut RoomSettings,
    played: u16,
    pack_levels: usize,
) {
    let before: Vec<_> =
        (0..settings.rounds.min(MOST_ROUNDS)).map(|round| settings.mode_after(round)).collect();
    let mut modes = before.clone();
    ui.weak("Playlist: click a round to change it");
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = [4.0, 4.0].into();
        for (index, mode) in before.iter().enumerate() {
            let label = format!("{}. {}", index + 1, mode.name());
            if index < played.into() {
                ui.add_enabled(false, Button::new(label));
            } else {
                ui.menu_button(label, |ui| show_menu(ui, &mut modes, index, played.into()));
            }
        }
        if modes.len() < MOST_ROUNDS.into() && ui.button("Add a round").clicked() {
            modes.push(settings.mode_after(settings.rounds));
        }
    });
    if modes != before {
        settings.rounds = modes.len() as u16;
        settings.playlist = modes;
    }

    let longest = settings.limits_after(0) + ROUND_OVERHEAD * settings.rounds.into();
    let levels: usize =
        (0..settings.rounds).map(|round| settings.mode_after(round).rules().level_count()).sum();
    let repeats =
        if levels > pack_levels { "Some levels come twice" } else { "No level comes twice" };
    let length = words::count(longest.as_secs().div_ceil(60) as usize, "minute");
    ui.add(Label::new(RichText::new(format!("Up to {length}. {repeats}.")).weak()).wrap());
}

fn show_menu(ui: &mut Ui, modes: &mut Vec<Mode>, index: usize, played: usize) {
    let before = modes.clone();
    for mode in Mode::ALL {
        if ui
            .button(format!("Play {}", mode.name()))
            .on_hover_text(mode.rules().summary())
            .clicked()
        {
            modes[index] = mode;
        }
    }
    ui.separator();
    if ui.add_enabled(index > played, Button::new("Move earlier")).clicked() {
        modes.swap(index, index - 1);
    }
    if ui.add_enabled(modes.len() > 1, Button::new("Remove")).clicked() {
        modes.remove(index);
    }
    // Only a pointer closes it by itself.
    if *modes != before {
        ui.close();
    }
}
