//! A round on the projector: the boards that matter now large, and all of them round the edge.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use arcade::{RoomView, RoundView, Stage};
use board::Cue;
use egui::{Align2, Painter, Rect, StrokeKind, Ui, vec2};
use view::{fitted_text, palette, words};

use super::arrangement::{arrange, round_the_edge};
use super::feed::Feed;
use super::flights::paint_flights;
use super::focus::Focus;
use super::gallery::Gallery;
use super::gauges::Gauge;
use super::spotlight::{Spotlight, interest};
use super::stage_veil::paint_stage;
use crate::context::GameContext;
use crate::surroundings::RoomLink;

/// So many are all shown large, with no ring round them.
const FEW: usize = 4;
const FEATURED: usize = 2;
const ROW: f32 = 32.0;
const LEADERS_SHOWN: usize = 8;
const REASON_HEIGHT: f32 = 28.0;

#[derive(Default)]
pub(super) struct RoundShow {
    round: u32,
    spotlight: Spotlight,
    focus: Focus,
}

impl RoundShow {
    pub fn paint_boards(
        &mut self,
        ui: &Ui,
        context: &GameContext,
        link: &dyn RoomLink,
        view: &RoomView,
        mut space: Rect,
    ) {
        let Some(round) = view.running_round() else { return };
        if self.round != round.number {
            *self = Self { round: round.number, ..Self::default() };
        }
        let (gallery, count) =
            (Gallery::new(ui, view, round, context.appearance()), round.boards.len());
        if let Some(gauge) = Gauge::of_the_room(round) {
            gauge.paint(ui.painter(), space.with_max_y(space.top() + 38.0));
            space.min.y += 48.0;
        }
        self.spotlight.follow(round, if count <= FEW { FEW } else { FEATURED });
        self.focus.ask_for(
            link,
            round,
            self.spotlight.featured.iter().map(|featured| featured.seat),
        );

        let (ring, middle) =
            if count <= FEW { (Vec::new(), space) } else { round_the_edge(space, count) };
        if !ring.is_empty() {
            // The seating, which attacks and tokens follow.
            let track = ring
                .iter()
                .map(Rect::center)
                .fold(Rect::NOTHING, |track, centre| track.union(Rect::from_pos(centre)));
            ui.painter().rect_stroke(track, 12, (2.0, palette::RAISED), StrokeKind::Middle);
        }
        for (seat, &place) in ring.iter().enumerate() {
            gallery.paint_board(place, seat, None);
        }
        let reasons = if ring.is_empty() { 0.0 } else { REASON_HEIGHT };
        let large =
            arrange(middle.with_min_y(middle.top() + reasons), self.spotlight.featured.len());
        // A veil's words must not fall on theirs.
        if round.stage == Stage::Running {
            self.paint_featured(ui, context, &gallery, &large, &ring);
        }
        let places = if ring.is_empty() { large } else { ring };
        if places.len() == count {
            paint_flights(&gallery, &Vec::from_iter(places.into_iter().map(Some)));
        }
        paint_stage(ui.painter(), middle, round, None);
    }

    fn paint_featured(
        &mut self,
        ui: &Ui,
        context: &GameContext,
        gallery: &Gallery<'_>,
        places: &[Rect],
        ring: &[Rect],
    ) {
        let (seconds, mut cues) = (ui.input(|input| input.stable_dt).min(0.05), Vec::new());
        for (featured, &place) in self.spotlight.featured.iter_mut().zip(places) {
            let player = &gallery.round.boards[featured.seat];
            cues.extend(featured.effects.follow(seconds, &player.board, gallery.appearance));
            gallery.paint_board(place, featured.seat, Some(&featured.effects.effects));
            if let Some(&small) = ring.get(featured.seat) {
                gallery.paint_frame(small, palette::TEXT);
                let why = interest(gallery.round, player).1.to_uppercase();
                fitted_text(
                    ui.painter(),
                    place.center_top() - vec2(0.0, 6.0),
                    Align2::CENTER_BOTTOM,
                    &why,
                    (18.0, place.width()),
                    palette::GOLD,
                );
            }
        }
        cues.retain(|cue| matches!(cue, Cue::BrickBroken { .. }));
        context.play_cues(&cues);
    }
}

/// The mode, the clock, the leaders and the feed.
pub(super) fn paint_side(painter: &Painter, side: Rect, round: &RoundView, feed: &Feed) {
    let (header, rest) = side.split_top_bottom_at_y(side.top() + 56.0);
    fitted_text(
        painter,
        header.left_center(),
        Align2::LEFT_CENTER,
        round.mode.name(),
        (28.0, 150.0),
        palette::DIM,
    );
    fitted_text(
        painter,
        header.right_center(),
        Align2::RIGHT_CENTER,
        &words::clock(round.limit - round.clock),
        (42.0, 118.0),
        palette::TEXT,
    );

    let mut boards: Vec<_> = round.boards.iter().collect();
    boards.sort_by_key(|view| (view.place, view.own_place, Reverse(view.board.progress.cleared())));
    // A team has one row, with its best player's figure.
    let mut teams = BTreeSet::new();
    boards.retain(|view| view.team.is_none_or(|team| teams.insert(team)));
    boards.truncate(LEADERS_SHOWN);
    let (leaders, rest) = rest.split_top_bottom_at_y(rest.top() + ROW * boards.len() as f32 + 10.0);
    for (row, view) in boards.into_iter().enumerate() {
        let mut at = leaders.left_top() + vec2(0.0, ROW * (row as f32 + 0.5));
        let figure = round.format_standing_figure(view);
        let taken = fitted_text(
            painter,
            at + vec2(side.width(), 0.0),
            Align2::RIGHT_CENTER,
            &figure,
            (19.0, 110.0),
            palette::TEXT,
        );
        if round.goal.is_none() {
            fitted_text(
                painter,
                at + vec2(24.0, 0.0),
                Align2::RIGHT_CENTER,
                &view.place.to_string(),
                (19.0, 30.0),
                palette::DIM,
            );
            at.x += 34.0;
        }
        let name = view.team.map_or(view.format_label(), |team| format!("Team {}", team.name()));
        fitted_text(
            painter,
            at,
            Align2::LEFT_CENTER,
            &name,
            (24.0, taken.left() - at.x - 6.0),
            palette::player(view.colour),
        );
    }
    feed.paint(painter, rest, 18.0);
}
