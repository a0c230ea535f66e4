//! Every solo game that was left halfway.

use std::path::PathBuf;

use egui::{ScrollArea, Ui};
use records::SaveHeader;
use view::{palette, words};

use super::SoloScreen;
use crate::context::GameContext;
use crate::screen::{NextScreen, Screen};
use view::widgets::{Page, button, dialog, first_button, is_escaped, panel};

const DELETE_WIDTH: f32 = 110.0;

#[derive(Default)]
pub struct SavedGames {
    /// Read when the screen is shown, and again after any of them has been played or deleted.
    saves: Option<Vec<(PathBuf, SaveHeader)>>,
    /// The one that the player is being asked about.
    deleting: Option<(PathBuf, String)>,
}

#[derive(Clone, Copy, PartialEq)]
enum DeleteAnswer {
    Keep,
    Delete,
}

fn describe(context: &GameContext, save: &SaveHeader) -> String {
    let when = save
        .saved_at
        .map(|time| context.local_time(time, "  ·  %Y-%m-%d %H:%M"))
        .unwrap_or_default();
    let (difficulty, score) = (save.difficulty.name(), words::grouped(save.score));
    format!("{}, level {}  ·  {difficulty}  ·  {score} points{when}", save.pack_name, save.level)
}

impl SavedGames {
    /// Gives the one to go on with.
    fn show_list(&mut self, ui: &mut Ui, context: &GameContext) -> Option<PathBuf> {
        let saves = self.saves.as_deref().unwrap_or_default();
        if saves.is_empty() {
            ui.weak("None. A game that you leave halfway is listed here.");
        }
        let mut chosen = None;
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            for (path, save) in saves {
                ui.push_id(path, |ui| {
                    ui.horizontal(|ui| {
                        let (label, width) =
                            (describe(context, save), ui.available_width() - DELETE_WIDTH - 14.0);
                        if first_button(ui, &label, width).clicked() {
                            chosen = Some(path.clone());
                        }
                        if button(ui, "Delete", DELETE_WIDTH).clicked() {
                            self.deleting = Some((path.clone(), label));
                        }
                    })
                });
            }
        });
        chosen
    }

    fn ask_to_delete(&mut self, ui: &mut Ui, context: &mut GameContext) {
        let Some((path, label)) = &self.deleting else { return };
        let title = ("Delete this game?", palette::TEXT);
        let answer = dialog(
            ui,
            ui.max_rect(),
            title,
            std::slice::from_ref(label),
            &[(DeleteAnswer::Keep, "Keep it"), (DeleteAnswer::Delete, "Delete it")],
        );
        if answer == Some(DeleteAnswer::Delete) {
            context.storage.discard_save(path);
            self.saves = None;
        }
        if answer.is_some() || is_escaped(ui) {
            self.deleting = None;
        }
    }
}

impl Screen for SavedGames {
    fn name(&self) -> &'static str {
        "saves"
    }

    fn show(&mut self, ui: &mut Ui, context: &mut GameContext) -> NextScreen {
        if self.saves.is_none() {
            let mut items = Vec::new();
            for (path, header) in context.storage.saves() {
                match header {
                    Ok(header) => items.push((path, header)),
                    Err(error) => context.notify(format!("A saved game cannot be opened. {error}")),
                }
            }
            self.saves = Some(items);
        }
        let page = ui.add_enabled_ui(self.deleting.is_none(), |ui| {
            let page = Page::new(ui, "Saved games");
            (panel(ui, page.body, |ui| self.show_list(ui, context)), page.back(ui, |_| {}))
        });
        self.ask_to_delete(ui, context);
        match page.inner {
            (Some(path), _) => {
                self.saves = None;
                SoloScreen::resume(context, &path)
            }
            (None, true) => NextScreen::Back,
            (None, false) => NextScreen::Stay,
        }
    }
}
