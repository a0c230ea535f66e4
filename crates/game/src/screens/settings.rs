use egui::{Grid, Rect, RichText, Role, ScrollArea, Slider, TextEdit, Ui, WidgetInfo};
use records::{Action, Settings};
use ring::Name;
use view::palette;

use crate::context::GameContext;
use crate::screen::{NextScreen, Screen};
use crate::sound::Sound;
use view::widgets::{Page, choice, is_escaped, panel, text_field};

#[derive(Default)]
pub struct SettingsScreen {
    /// Waits for its new key.
    rebinding: Option<Action>,
    /// Why the key that was pressed cannot be had.
    refusal: Option<String>,
}

fn slider(ui: &mut Ui, label: &str, value: &mut f32, range: std::ops::RangeInclusive<f32>) -> bool {
    let label = ui.label(label);
    let slider = Slider::new(value, range).step_by(0.05).show_value(false);
    let is_changed = ui.horizontal(|ui| ui.add(slider).labelled_by(label.id).changed()).inner;
    ui.weak(format!("{:.0}%", *value * 100.0));
    ui.end_row();
    is_changed
}

/// A browser has its own ways to do these.
fn show_desktop_choices(ui: &mut Ui, context: &mut GameContext) {
    ui.label(RichText::new("Your name").size(15.0).color(palette::DIM));
    let settings = &mut context.settings;
    let edit = TextEdit::singleline(&mut settings.name)
        .hint_text(context.guest.name.as_str())
        .char_limit(Name::MAX_CHARS)
        .desired_width(f32::INFINITY);
    if text_field(ui, "Your name", edit).changed() && !settings.name.is_empty() {
        context.guest.name = Name::new(&settings.name);
    }
    ui.add_space(6.0);
    ui.horizontal(|ui| {
        ui.label("Text size");
        choice(ui, &mut settings.text_size, [(0.85, "Small"), (1.0, "Medium"), (1.25, "Large")]);
    });
    ui.checkbox(&mut settings.fullscreen, "Fullscreen (F11)");
}

fn show_general(ui: &mut Ui, context: &mut GameContext) {
    if !context.device.is_browser() {
        show_desktop_choices(ui, context);
    }
    let settings = &mut context.settings;
    ui.horizontal_wrapped(|ui| {
        ui.checkbox(&mut settings.reduced_motion, "Reduced motion");
        ui.checkbox(&mut settings.colour_blind, "Colour-blind palette");
    });
    ui.add_space(6.0);
    ui.spacing_mut().slider_width = ui.spacing().slider_width.min(ui.available_width() - 180.0);
    Grid::new("volumes").show(ui, |ui| {
        if slider(ui, "Effects", &mut settings.effects_volume, Settings::VOLUMES) {
            context.speaker.play(Sound::Paddle);
        }
        slider(ui, "Music", &mut settings.music_volume, Settings::VOLUMES);
        if context.device.is_touch() {
            slider(ui, "Drag speed", &mut settings.mouse_sensitivity, Settings::SENSITIVITIES);
        }
    });
}

impl SettingsScreen {
    fn show_controls(&mut self, ui: &mut Ui, context: &mut GameContext) {
        let was_waiting = self.rebinding.is_some();
        if let Some((action, key)) = self.rebinding.zip(context.controls.pressed_keys().first()) {
            self.refusal =
                if is_escaped(ui) { None } else { context.settings.bind(action, key).err() };
            if self.refusal.is_none() {
                self.rebinding = None;
            }
        }
        let (hint, colour) = match &self.refusal {
            Some(refusal) => (refusal.as_str(), palette::GOLD),
            None => ("Keys: choose one, then press its new key", palette::DIM),
        };
        ui.label(RichText::new(hint).size(15.0).color(colour));
        Grid::new("keys").spacing([24.0, 9.0]).show(ui, |ui| {
            for action in Action::ALL {
                ui.label(action.name());
                let key = if self.rebinding == Some(action) {
                    "Press a key…"
                } else {
                    context.key_name(action)
                };
                let response = ui.add_sized([170.0, 34.0], egui::Button::new(key));
                response.widget_info(|| {
                    WidgetInfo::labeled(Role::Button, true, format!("{}: {key}", action.name()))
                });
                // Space and Enter may be the very key that was waited for.
                if response.clicked() && !was_waiting {
                    self.rebinding = Some(action);
                }
                ui.end_row();
            }
        });
        ui.add_space(6.0);
        Grid::new("mouse").show(ui, |ui| {
            slider(
                ui,
                "Mouse speed",
                &mut context.settings.mouse_sensitivity,
                Settings::SENSITIVITIES,
            )
        });
        if context.device.is_browser() {
            return;
        }
        ui.add_space(6.0);
        ui.small(
            RichText::new(
                "Gamepad: the left stick or the pad moves, the bottom button launches, the top or \
             a shoulder button changes the target, and Start pauses.",
            )
            .color(palette::DIM),
        );
    }
}

impl Screen for SettingsScreen {
    fn name(&self) -> &'static str {
        "settings"
    }

    fn show(&mut self, ui: &mut Ui, context: &mut GameContext) -> NextScreen {
        let page = Page::new(ui, "Settings");
        let lowered = |part: Rect| part.with_max_y(part.bottom().min(part.top() + 370.0));
        let has_keys = !context.device.is_touch();
        let (general, keys) = if has_keys { page.split(0.5) } else { (page.body, Rect::NOTHING) };
        panel(ui, lowered(general), |ui| {
            ScrollArea::vertical()
                .id_salt("general")
                .auto_shrink(false)
                .show(ui, |ui| show_general(ui, context))
        });
        if has_keys {
            panel(ui, lowered(keys), |ui| {
                ScrollArea::vertical()
                    .id_salt("controls")
                    .auto_shrink(false)
                    .show(ui, |ui| self.show_controls(ui, context))
            });
        }
        if page.back(ui, |_| {}) { NextScreen::Back } else { NextScreen::Stay }
    }
}
