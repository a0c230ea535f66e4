//! Between rounds, on a player's screen: the result, the series' table, and at the end the finale.

use arcade::{RoomView, RoundResult};
use egui::{Rect, RichText, ScrollArea, Sense, Ui, vec2};
use view::theme::TOUCH_TARGET;
use view::widgets::{ChatPane, Page, column, first_button, is_escaped, panel};
use view::{ScreenShape, palette, words};

use super::chat_box::show_chat;
use super::feed::Feed;
use super::finale::{paint_award, paint_confetti, paint_podium};
use super::reactions::{REACTIONS_SIZE, show_reactions};
use super::room_words::{
    POINTS_RULE, finale_title, ranking, result_title, table_title, waiting_for,
};
use super::round_buttons::show_round_buttons;
use super::slides::{Slide, Slides};
use super::table_row::{TableRow, scroll_rows};
use crate::context::GameContext;
use crate::surroundings::RoomLink;

pub(super) struct ResultsPage<'a> {
    pub view: &'a RoomView,
    pub result: &'a RoundResult,
    pub slides: &'a mut Slides,
    pub feed: &'a Feed,
    pub chat: &'a mut ChatPane,
    pub is_closed: bool,
}

impl ResultsPage<'_> {
    /// Says whether the player moves on to the lobby.
    pub fn show(&mut self, ui: &mut Ui, context: &mut GameContext, link: &dyn RoomLink) -> bool {
        let (view, result, slide) = (self.view, self.result, self.slides.slide());
        let page = Page::new(
            ui,
            &match slide {
                Slide::Result => result_title(view, result),
                Slide::Table => table_title(view),
                Slide::Finale => finale_title(view),
            },
        );
        page.subtitle(ui, &self.subtitle());
        let (main, side) = split(&page);
        panel(ui, main, |ui| match slide {
            Slide::Result => {
                show_table(ui, &ranking(view, result), &TableRow::of_result(result, view.me))
            }
            Slide::Table => {
                show_table(ui, POINTS_RULE, &TableRow::of_series(&view.series.table, view.me))
            }
            Slide::Finale => show_finale(ui, view),
        });
        if !self.is_closed {
            self.show_company(ui, context, link, side);
        }

        let mut is_ready = false;
        let moves_on = page.footer(ui, if self.is_closed { "Done" } else { "Lobby" }, |ui| {
            is_ready = !self.is_closed
                && show_round_buttons(ui, link, view, page.button_width(220.0, 0.38));
            let label = match self.slides.next(view) {
                Slide::Result => "See result",
                Slide::Table => "See table",
                Slide::Finale => "See finale",
            };
            // A last frantic press of Space must not leave the results.
            if first_button(ui, label, page.button_width(160.0, 0.34)).clicked() {
                self.slides.choose_next(view);
            }
        });
        if slide == Slide::Finale {
            paint_confetti(ui, self.slides.age(view), context.appearance());
        }
        is_ready || moves_on || is_escaped(ui)
    }

    fn subtitle(&self) -> String {
        let view = self.view;
        let standing =
            self.result.standings.iter().find(|standing| Some(standing.identity) == view.me);
        let row = view.me.and_then(|me| view.series.table.row(me));
        let place = match (self.slides.slide(), standing, row) {
            (Slide::Result, Some(_), _) if self.result.team_won.is_some() => String::new(),
            (Slide::Result, Some(mine), _) if let Some(team) = mine.team => {
                format!("Your team, {}, is {}. ", team.name(), words::ordinal(mine.place))
            }
            (Slide::Result, Some(mine), _) => format!(
                "You are {} of {}. ",
                words::ordinal(mine.place),
                self.result.standings.len()
            ),
            (Slide::Table | Slide::Finale, _, Some(mine)) => {
                format!("You are {} overall. ", words::ordinal(mine.place))
            }
            _ => String::new(),
        };
        match self.is_closed {
            true => format!("{place}The room has closed."),
            false
                if view.is_series_over()
                    || (self.slides.slide() == Slide::Result && !view.is_on_hold) =>
            {
                place
            }
            false => waiting_for(view),
        }
    }

    /// The chat where there is room for it, the feed, and the faces.
    fn show_company(
        &mut self,
        ui: &mut Ui,
        context: &mut GameContext,
        link: &dyn RoomLink,
        space: Rect,
    ) {
        let (upper, faces) = space.split_top_bottom_at_y(space.bottom() - TOUCH_TARGET - 4.0);
        let beside_faces = faces.with_max_x(faces.right() - REACTIONS_SIZE.x - 6.0);
        if ScreenShape::of(ui).is_small() {
            self.feed.paint(ui.painter(), upper, 13.0);
        } else {
            panel(ui, upper, |ui| show_chat(ui, context, link, self.view, self.chat));
            self.feed.paint(ui.painter(), beside_faces, 15.0);
        }
        show_reactions(ui, context, link, faces);
    }
}

fn split(page: &Page) -> (Rect, Rect) {
    match page.shape {
        ScreenShape::Wide => page.split(0.68),
        ScreenShape::Upright => page.split(1.0 - 92.0 / page.body.height()),
        ScreenShape::Low => page.split(1.0 - (REACTIONS_SIZE.x + 4.0) / page.body.width()),
    }
}

fn show_table(ui: &mut Ui, rule: &str, rows: &[TableRow]) {
    let size = if ScreenShape::of(ui).is_small() { 13.0 } else { 16.0 };
    ui.label(RichText::new(rule).size(size).color(palette::ACCENT));
    scroll_rows(ui, rows);
}

fn show_finale(ui: &mut Ui, view: &RoomView) {
    let (podium, list) = match ScreenShape::of(ui) {
        ScreenShape::Upright => ui.max_rect().split_top_bottom_at_fraction(0.45),
        _ => ui.max_rect().split_left_right_at_fraction(0.5),
    };
    paint_podium(ui.painter(), podium.shrink(4.0), &view.series.table);
    let mut awards: Vec<_> = view.series.awards.iter().collect();
    awards.sort_by_key(|award| Some(award.identity) != view.me);
    let height = if ScreenShape::of(ui).is_small() { 42.0 } else { 52.0 };
    column(ui, list.shrink(4.0), |ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        ScrollArea::vertical().id_salt("awards").auto_shrink(false).show_rows(
            ui,
            height,
            awards.len(),
            |ui, shown| {
                for award in &awards[shown] {
                    let (rect, _) =
                        ui.allocate_exact_size(vec2(ui.available_width(), height), Sense::hover());
                    paint_award(ui.painter(), rect, award, Some(award.identity) == view.me);
                }
            },
        );
    });
}
