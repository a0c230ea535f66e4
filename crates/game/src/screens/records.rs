//! The campaign's stars, high scores, replays, and the results of rooms.

use std::path::PathBuf;

use board::{Difficulty, Title};
use egui::{Align2, Grid, Label, Rect, RichText, ScrollArea, Ui, vec2};
use records::{HighScores, LevelBest, ReplayHeader, Series};
use view::{fitted_text, paint_star, palette, words};

use super::ReplayScreen;
use super::campaign::{CampaignProgress, paint_world};
use super::series::SeriesScreen;
use crate::context::GameContext;
use crate::screen::{NextScreen, Screen};
use view::widgets::{Page, button, choice, panel};

const REPLAYS_SHOWN: usize = 40;
const SERIES_SHOWN: usize = 200;
const WORLDS_HEIGHT: f32 = 170.0;

#[derive(Clone, Copy, PartialEq)]
enum RecordsList {
    Replays,
    Rooms,
}

pub struct Records {
    bests: Vec<LevelBest>,
    progress: CampaignProgress,
    scores: HighScores,
    packs: Vec<Title>,
    pack: usize,
    difficulty: Difficulty,
    list: RecordsList,
    replays: Vec<(PathBuf, ReplayHeader)>,
    /// Read when first shown.
    series: Option<Vec<(PathBuf, Series)>>,
}

impl Records {
    pub fn new(context: &mut GameContext) -> Self {
        let (scores, replays) = (context.storage.scores(), context.storage.replays(REPLAYS_SHOWN));
        for error in scores.errors.iter().chain(&replays.errors) {
            context.notify(format!("A file is left out. {error}"));
        }
        let scores = HighScores::new(scores.items.into_iter().map(|(_, score)| score).collect());
        let (packs, latest) = (scores.packs(), scores.latest());
        let pack = packs
            .iter()
            .position(|pack| latest.is_some_and(|score| score.pack == *pack))
            .unwrap_or(0);
        let difficulty = latest.map_or(context.settings.difficulty, |score| score.difficulty);
        let bests = context.bests();
        Self {
            progress: CampaignProgress::new(&bests, difficulty),
            bests,
            difficulty,
            scores,
            packs,
            pack,
            list: RecordsList::Replays,
            replays: replays.items,
            series: None,
        }
    }

    fn show_scores(&mut self, ui: &mut Ui, context: &GameContext) {
        let pack = self.packs.get(self.pack).unwrap_or(&self.progress.pack.name).clone();
        ui.horizontal(|ui| {
            if self.packs.len() > 1 && ui.button("Next pack").clicked() {
                self.pack = (self.pack + 1) % self.packs.len();
            }
            ui.add(Label::new(RichText::new(format!("High scores: {pack}")).heading()).truncate());
        });
        let mut scores = self.scores.table(&pack, self.difficulty);
        ScrollArea::vertical().id_salt("scores").auto_shrink(false).show(ui, |ui| {
            Grid::new("scores").spacing([44.0, 8.0]).min_col_width(20.0).min_row_height(0.0).show(
                ui,
                |ui| {
                    for place in 1..=HighScores::LISTED as u8 {
                        ui.weak(words::ordinal(place));
                        let Some(score) = scores.next() else {
                            ui.weak(if place == 1 {
                                "None yet. Play a game to its end to be listed."
                            } else {
                                "–"
                            });
                            ui.end_row();
                            continue;
                        };
                        ui.colored_label(palette::GOLD, words::grouped(score.score));
                        ui.label(plain::line(score.player.as_str(), 14));
                        ui.weak(if score.won {
                            "won".into()
                        } else {
                            format!("level {}", score.level)
                        });
                        ui.weak(context.local_time(score.played_at, "%Y-%m-%d"));
                        ui.end_row();
                    }
                },
            );
        });
    }

    fn show_rooms(&mut self, ui: &mut Ui, context: &mut GameContext) -> NextScreen {
        let all = self.series.get_or_insert_with(|| {
            let listing = context.storage.series(SERIES_SHOWN);
            for error in listing.errors {
                context.notify(format!("A file is left out. {error}"));
            }
            listing.items
        });
        if all.is_empty() {
            ui.weak("The results of every room that you host or join are listed here.");
        }
        let mut next = NextScreen::Stay;
        ScrollArea::vertical().id_salt("rooms").auto_shrink(false).show(ui, |ui| {
            for (path, series) in all.iter() {
                let (time, rounds) =
                    (context.local_time(series.played_at, "%m-%d %H:%M"), series.rounds.len());
                let label =
                    format!("{time}  ·  {}  ·  {}", words::count(rounds, "round"), series.room);
                if ui.push_id(path, |ui| button(ui, &label, ui.available_width()).clicked()).inner {
                    next = NextScreen::Push(Box::new(SeriesScreen::new(series.clone())));
                }
            }
        });
        next
    }

    fn open_replay(&self, ui: &mut Ui, context: &mut GameContext) -> NextScreen {
        let Some(path) = self.show_replays(ui, context) else { return NextScreen::Stay };
        match context.storage.read_replay(path) {
            Ok((replay, header)) => NextScreen::Push(Box::new(ReplayScreen::new(replay, header))),
            Err(error) => {
                context.notify(error);
                NextScreen::Stay
            }
        }
    }

    fn show_replays(&self, ui: &mut Ui, context: &GameContext) -> Option<&PathBuf> {
        if self.replays.is_empty() {
            ui.weak("Every game that you play is recorded, and listed here.");
        }
        let mut picked = None;
        ScrollArea::vertical().id_salt("replays").auto_shrink(false).show(ui, |ui| {
            for (path, header) in &self.replays {
                let label = format!(
                    "{}  ·  {} points  ·  {}, {}",
                    context.local_time(header.played_at, "%m-%d %H:%M"),
                    words::grouped(header.score),
                    header.mode_name(),
                    header.pack
                );
                if ui.push_id(path, |ui| button(ui, &label, ui.available_width()).clicked()).inner {
                    picked = Some(path);
                }
            }
        });
        picked
    }
}

impl Screen for Records {
    fn name(&self) -> &'static str {
        "records"
    }

    fn show(&mut self, ui: &mut Ui, context: &mut GameContext) -> NextScreen {
        let mut page = Page::new(ui, "Records");
        if self.progress.difficulty != self.difficulty {
            self.progress = CampaignProgress::new(&self.bests, self.difficulty);
        }
        page.subtitle(ui, &self.progress.stars_in_words());
        let (worlds, lists) = page.body.split_top_bottom_at_y(page.body.top() + WORLDS_HEIGHT);
        paint_worlds(ui, worlds, &self.progress);
        page.body = lists.with_min_y(lists.top() + 14.0);
        let (left, right) = page.split(0.53);
        panel(ui, left, |ui| self.show_scores(ui, context));
        let next = panel(ui, right, |ui| {
            let lists =
                [(RecordsList::Replays, "Replays"), (RecordsList::Rooms, "Results of rooms")];
            ui.horizontal(|ui| choice(ui, &mut self.list, lists));
            match self.list {
                RecordsList::Replays => self.open_replay(ui, context),
                RecordsList::Rooms => self.show_rooms(ui, context),
            }
        });
        let difficulties =
            Difficulty::ALL.into_iter().rev().map(|difficulty| (difficulty, difficulty.name()));
        if page.back(ui, |ui| choice(ui, &mut self.difficulty, difficulties)) {
            NextScreen::Back
        } else {
            next
        }
    }
}

/// Each with a column of stars for each of its levels, and the sum of their best times.
fn paint_worlds(ui: &Ui, space: Rect, progress: &CampaignProgress) {
    let width = (space.width() + 8.0) / progress.worlds.len() as f32;
    for (world, (_, levels)) in progress.worlds.iter().enumerate() {
        let card = Rect::from_min_size(
            space.min + vec2(width * world as f32, 0.0),
            vec2(width - 8.0, space.height()),
        );
        let rest = paint_world(ui, card, progress, world);
        let step = vec2(rest.width() / levels.len() as f32, 24.0);
        for (column, level) in levels.clone().enumerate() {
            for (row, is_earned) in progress.stars(level).each().into_iter().enumerate() {
                paint_star(
                    ui.painter(),
                    rest.min + vec2(column as f32 + 0.5, row as f32 + 0.5) * step,
                    9.0,
                    is_earned,
                );
            }
        }
        let times = Vec::from_iter(
            levels.clone().filter_map(|level| Some(progress.best_run(level)?.time.duration())),
        );
        let text = match times.len() {
            0 => "No best runs yet".into(),
            count => {
                format!("{} in {}", words::count(count, "level"), words::clock(times.iter().sum()))
            }
        };
        fitted_text(
            ui.painter(),
            rest.center_bottom() - vec2(0.0, 22.0),
            Align2::CENTER_CENTER,
            &text,
            (16.0, rest.width()),
            palette::TEXT,
        );
    }
}
