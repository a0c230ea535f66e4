//! The whole room on one screen, to be read from across it. The way to join is always on it.

use arcade::{RoomView, RoundResult, SLIDE};
use egui::{Align2, Rect, Ui, vec2};
use view::{Appearance, fitted_text, palette};

use super::briefing::{paint_briefing, paint_rule_of};
use super::feed::Feed;
use super::finale::{paint_award, paint_confetti, paint_podium};
use super::invitation::Invitation;
use super::player_list::paint_players;
use super::room_words::{
    POINTS_RULE, finale_title, heading, ranking, result_title, table_title, waiting_for,
};
use super::round_show::{RoundShow, paint_side};
use super::slides::{Slide, Slides};
use super::table_row::{TableRow, paint_columns};
use crate::context::GameContext;
use crate::surroundings::RoomLink;

const SIDE: f32 = 270.0;
const INVITATION: f32 = 108.0;
const AWARDS_A_PAGE: usize = 8;
/// With more players, the lobby's list needs the room of the rule's picture.
const MOST_BESIDE_THE_RULE: usize = 18;

pub(super) struct Projector<'a> {
    pub view: &'a RoomView,
    pub invitation: Invitation,
    pub feed: &'a Feed,
    pub slides: &'a Slides,
    pub show: &'a mut RoundShow,
}

impl Projector<'_> {
    pub fn paint(&mut self, ui: &Ui, context: &GameContext, link: &dyn RoomLink) {
        let (view, all, appearance) = (self.view, ui.max_rect().shrink(14.0), context.appearance());
        if view.round.is_none() {
            return self.paint_lobby(ui, all, appearance);
        }
        let (main, side) = all.split_left_right_at_x(all.right() - SIDE);
        let (main, (side, corner)) = (
            main.with_max_x(main.right() - 14.0),
            side.split_top_bottom_at_y(side.bottom() - INVITATION),
        );
        let side = side.with_max_y(side.bottom() - 10.0);
        self.invitation.paint_small(ui.painter(), corner);
        match (view.running_round(), view.last_result()) {
            (Some(round), _) if !round.stage.is_briefing() => {
                self.show.paint_boards(ui, context, link, view, main);
                return paint_side(ui.painter(), side, round, self.feed);
            }
            (None, Some(result)) if !self.is_next_round_due() => {
                self.paint_slide(ui, main, result, appearance)
            }
            _ => paint_briefing(ui, main, view, appearance),
        }
        self.feed.paint(ui.painter(), side, 20.0);
    }

    /// Where the host starts each round, the table gives way to the next one's rule now and then.
    fn is_next_round_due(&self) -> bool {
        let turns = (self.slides.age(self.view) / SLIDE.as_secs_f32() / 2.0) as u32;
        self.slides.slide() == Slide::Table && turns % 2 == 1
    }

    fn paint_slide(&self, ui: &Ui, space: Rect, result: &RoundResult, appearance: Appearance) {
        let (view, painter, slide) = (self.view, ui.painter(), self.slides.slide());
        let (title, line) = match slide {
            Slide::Result => (result_title(view, result), ranking(view, result)),
            Slide::Table => (table_title(view), format!("{POINTS_RULE} {}", waiting_for(view))),
            Slide::Finale => (finale_title(view), String::new()),
        };
        let colour = if slide == Slide::Finale { palette::GOLD } else { palette::TEXT };
        let title = fitted_text(
            painter,
            space.min,
            Align2::LEFT_TOP,
            &title,
            (46.0, space.width()),
            colour,
        );
        let line = fitted_text(
            painter,
            title.left_bottom(),
            Align2::LEFT_TOP,
            &line,
            (19.0, space.width()),
            palette::ACCENT,
        );
        let body = space.with_min_y(line.bottom() + 14.0);
        match slide {
            Slide::Result => paint_columns(painter, body, &TableRow::of_result(result, None)),
            Slide::Table => {
                paint_columns(painter, body, &TableRow::of_series(&view.series.table, None))
            }
            Slide::Finale => self.paint_finale(ui, body, appearance),
        }
    }

    /// The awards go by a page at a time.
    fn paint_finale(&self, ui: &Ui, body: Rect, appearance: Appearance) {
        let (series, age) = (&self.view.series, self.slides.age(self.view));
        let (podium, list) = body.split_left_right_at_fraction(0.56);
        paint_podium(ui.painter(), podium.with_max_x(podium.right() - 16.0), &series.table);
        let page = (age / SLIDE.as_secs_f32()) as usize;
        let awards = series.awards.chunks(AWARDS_A_PAGE).cycle().nth(page).unwrap_or_default();
        let size = vec2(list.width(), list.height() / AWARDS_A_PAGE as f32);
        for (row, award) in awards.iter().enumerate() {
            paint_award(
                ui.painter(),
                Rect::from_min_size(list.min + vec2(0.0, size.y * row as f32), size),
                award,
                false,
            );
        }
        paint_confetti(ui, age, appearance);
    }

    fn paint_lobby(&self, ui: &Ui, all: Rect, appearance: Appearance) {
        let (view, painter) = (self.view, ui.painter());
        let (header, body) = all.split_top_bottom_at_y(all.top() + 58.0);
        let name = view.settings.as_ref().map_or("", |settings| settings.name.as_str());
        fitted_text(
            painter,
            header.left_center(),
            Align2::LEFT_CENTER,
            name,
            (38.0, header.width()),
            palette::TEXT,
        );
        let (upper, foot) = body.shrink(8.0).split_top_bottom_at_y(body.bottom() - 50.0);
        let (mut list, side) = upper.split_left_right_at_fraction(0.66);
        if view.players.len() <= MOST_BESIDE_THE_RULE {
            let picture;
            (list, picture) = list.split_top_bottom_at_fraction(0.55);
            paint_rule_of(ui, picture.shrink(6.0), view.mode, appearance);
        }
        paint_players(painter, list, view, 36.0);
        self.invitation.paint_large(painter, side.with_min_x(side.left() + 24.0));
        let line = format!("{}  ·  {}", heading(view), waiting_for(view));
        fitted_text(
            painter,
            foot.center(),
            Align2::CENTER_CENTER,
            &line,
            (26.0, foot.width()),
            palette::ACCENT,
        );
    }
}
