//! The campaign's map. Every level is open from the start.

mod progress;
mod world_card;

use std::path::PathBuf;

use board::{Difficulty, Setup};
use egui::{Align, Align2, Layout, Rect, Ui, vec2};
use view::widgets::{Page, button, within};
use view::{Canvas, ScreenShape, fitted_text, paint_star, palette, words};

pub(super) use self::progress::CampaignProgress;
pub(super) use self::world_card::paint_world;
use self::world_card::show_levels;
use super::SoloScreen;
use crate::context::GameContext;
use crate::screen::{NextScreen, Screen};

const GAP: f32 = 8.0;

#[derive(Default)]
pub struct CampaignMap {
    /// Read when the map is shown, and again after each game.
    progress: Option<CampaignProgress>,
    chosen: usize,
    /// The level index and the path of each unfinished game, newest first. Read with `progress`.
    saves: Vec<(usize, PathBuf)>,
}

impl Screen for CampaignMap {
    fn name(&self) -> &'static str {
        "map"
    }

    fn show(&mut self, ui: &mut Ui, context: &mut GameContext) -> NextScreen {
        let difficulty = context.settings.difficulty;
        let progress = match self.progress.take() {
            Some(progress) if progress.difficulty == difficulty => progress,
            stale => {
                let progress = CampaignProgress::new(&context.bests(), difficulty);
                self.saves = list_saves(context, &progress);
                if stale.is_none() {
                    self.chosen = self.saves.first().map_or(progress.next_level(), |save| save.0);
                }
                progress
            }
        };
        let page = Page::new(ui, "Campaign");
        page.subtitle(ui, &progress.stars_in_words());
        let (worlds, details) = match page.shape {
            ScreenShape::Low => page.split(0.55),
            ScreenShape::Upright | ScreenShape::Wide => {
                let (above, below) = page.body.split_top_bottom_at_y(page.body.bottom() - 100.0);
                (above.with_max_y(above.bottom() - GAP), below)
            }
        };
        let mut starts = self.show_worlds(ui, context, &progress, worlds);
        paint_details(ui, context, &progress, self.chosen, details);
        let save = self.saves.iter().find(|(level_index, _)| *level_index == self.chosen);
        let goes_back = page.back(ui, |ui| {
            let label = if save.is_some() { "Continue" } else { "Play" };
            starts |= button(ui, label, page.button_width(220.0, 0.3)).clicked();
            if button(ui, difficulty.name(), page.button_width(150.0, 0.3))
                .on_hover_text("Change the difficulty")
                .clicked()
            {
                context.settings.difficulty =
                    Difficulty::ALL[(difficulty as usize + 1) % Difficulty::ALL.len()];
            }
        });
        if !starts {
            self.progress = Some(progress);
            return if goes_back { NextScreen::Back } else { NextScreen::Stay };
        }
        if let Some((_, path)) = save {
            return SoloScreen::resume(context, path);
        }
        let setup = Setup::solo(progress.pack.levels.into(), context.program.random_seed());
        let setup = Setup { difficulty, first_level: self.chosen as u16, ..setup };
        NextScreen::Push(Box::new(SoloScreen::new(context, progress.pack.name, setup, None, None)))
    }
}

impl CampaignMap {
    /// All of them side by side, or on a small screen one at a time. Says whether a level is to be played.
    fn show_worlds(
        &mut self,
        ui: &mut Ui,
        context: &GameContext,
        progress: &CampaignProgress,
        space: Rect,
    ) -> bool {
        let (count, current) = (progress.worlds.len(), progress.world_of(self.chosen));
        let is_paged = ScreenShape::of(ui).is_small();
        let (was_chosen, mut starts) = (self.chosen, false);
        for world in if is_paged { current..current + 1 } else { 0..count } {
            let width = (space.width() + GAP) / count as f32;
            let card = Rect::from_min_size(
                space.min + vec2(width * world as f32, 0.0),
                vec2(width - GAP, space.height()),
            );
            let mut path = paint_world(ui, if is_paged { space } else { card }, progress, world);
            if is_paged {
                self.show_page_buttons(ui, progress, path);
                path = path.shrink2(vec2(46.0, 0.0));
            }
            for (level, button) in
                show_levels(ui, path, progress, world, was_chosen, context.appearance())
            {
                if level == was_chosen
                    && ui.is_enabled()
                    && ui.memory(|memory| memory.focused().is_none())
                {
                    button.request_focus();
                }
                if button.clicked() || button.gained_focus() {
                    starts = button.clicked() && level == was_chosen;
                    self.chosen = level;
                    button.request_focus();
                }
            }
        }
        starts
    }

    fn show_page_buttons(&mut self, ui: &mut Ui, progress: &CampaignProgress, space: Rect) {
        let current = progress.world_of(self.chosen);
        let sides = [
            ("←", current.checked_sub(1), Layout::left_to_right(Align::Center)),
            ("→", Some(current + 1), Layout::right_to_left(Align::Center)),
        ];
        for (label, world, layout) in sides {
            if let Some((_, levels)) = world.and_then(|world| progress.worlds.get(world))
                && within(ui, space, layout, |ui| button(ui, label, 44.0).clicked())
            {
                self.chosen = levels.start;
            }
        }
    }
}

/// Only a browser continues its games from the map. The desktop's menu lists them.
fn list_saves(context: &mut GameContext, progress: &CampaignProgress) -> Vec<(usize, PathBuf)> {
    let mut saves = Vec::new();
    if !context.device.is_browser() {
        return saves;
    }
    for (path, header) in context.storage.saves() {
        match header {
            Ok(header) if header.difficulty == progress.difficulty => {
                let level_index = usize::from(header.level.saturating_sub(1));
                if level_index < progress.pack.levels.len() {
                    saves.push((level_index, path));
                }
            }
            Ok(_) => {}
            Err(error) => context.notify(format!("A saved game cannot be opened. {error}")),
        }
    }
    saves
}

/// The level's picture, its name, its three stars and its bests.
fn paint_details(
    ui: &Ui,
    context: &GameContext,
    progress: &CampaignProgress,
    index: usize,
    space: Rect,
) {
    let (level, painter) = (&progress.pack.levels[index], ui.painter());
    let mut text = space;
    if ScreenShape::of(ui) == ScreenShape::Wide {
        let picture = Canvas::new(
            painter,
            space.with_max_x(space.left() + space.height() * view::BOARD_ASPECT),
        );
        view::paint_thumbnail(&picture, level, level.scenery_at(index), context.appearance());
        text.min.x = picture.rect.right() + 18.0;
    }
    let write = |at: egui::Pos2, words: &str, size: f32, colour| {
        fitted_text(painter, at, Align2::LEFT_CENTER, words, (size, text.right() - at.x), colour)
    };
    write(text.left_top() + vec2(0.0, 18.0), level.name.as_str(), 22.0, palette::TEXT);
    let best = match progress.best_run(index) {
        Some(run) => format!(
            "Best: {} and {} points",
            words::clock(run.time.duration()),
            words::grouped(run.points)
        ),
        None => "No best run yet".into(),
    };
    write(text.left_top() + vec2(0.0, 50.0), &best, 17.0, palette::DIM);

    let par = format!("Within {}", words::clock(level.par(progress.difficulty).duration()));
    let mut at = text.left_top() + vec2(0.0, 82.0);
    for (goal, is_earned) in
        ["Clear it", "Lose no life", &par].into_iter().zip(progress.stars(index).each())
    {
        paint_star(painter, at + vec2(9.0, 0.0), 9.0, is_earned);
        let taken = write(
            at + vec2(23.0, 0.0),
            goal,
            15.0,
            if is_earned { palette::GOLD } else { palette::DIM },
        );
        match ScreenShape::of(ui) {
            ScreenShape::Low => at.y += 28.0,
            ScreenShape::Upright | ScreenShape::Wide => at.x = taken.right() + 14.0,
        }
    }
}
