use board::{Difficulty, Setup};
use egui::Ui;
use view::Picker;

use super::SoloScreen;
use crate::context::GameContext;
use crate::screen::{NextScreen, Screen};
use view::widgets::{Page, choice, column, first_button};

pub struct NewGame {
    picker: Picker,
    problem: Option<String>,
}

impl NewGame {
    pub fn new(context: &GameContext) -> Self {
        let (packs, errors) = context.storage.packs();
        Self {
            picker: Picker::new(packs),
            problem: errors.first().map(|error| format!("Left out: {error}")),
        }
    }
}

impl Screen for NewGame {
    fn name(&self) -> &'static str {
        "picker"
    }

    fn show(&mut self, ui: &mut Ui, context: &mut GameContext) -> NextScreen {
        let page = Page::new(ui, "All packs");
        let mut starts = column(ui, page.body, |ui| {
            if let Some(problem) = &self.problem {
                ui.small(egui::RichText::new(problem).color(view::palette::GOLD));
            }
            self.picker.show(ui, context.appearance())
        });
        let goes_back = page.back(ui, |ui| {
            starts |= ui
                .add_enabled_ui(self.picker.pack().is_some(), |ui| {
                    first_button(ui, "Start", 220.0).clicked()
                })
                .inner;
            ui.add_space(14.0);
            choice(
                ui,
                &mut context.settings.difficulty,
                Difficulty::ALL.into_iter().rev().map(|difficulty| (difficulty, difficulty.name())),
            );
        });
        let Some(pack) = self.picker.pack() else {
            return if goes_back { NextScreen::Back } else { NextScreen::Stay };
        };
        page.subtitle(ui, &format!("{}, from level {}", pack.name, self.picker.pick.level + 1));
        if !starts {
            return if goes_back { NextScreen::Back } else { NextScreen::Stay };
        }
        let setup = Setup::solo(pack.levels.clone().into(), context.program.random_seed());
        let setup = Setup {
            difficulty: context.settings.difficulty,
            first_level: self.picker.pick.level as u16,
            ..setup
        };
        NextScreen::Replace(Box::new(SoloScreen::new(
            context,
            pack.name.clone(),
            setup,
            None,
            None,
        )))
    }
}
