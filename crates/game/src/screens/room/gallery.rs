//! The other players' boards, each with its name and its state.

use std::time::Duration;

use arcade::{BoardView, Progress, RoomView, RoundView};
use egui::{Align2, Color32, Painter, Rect, Stroke, StrokeKind, Ui, vec2};
use view::{Appearance, Canvas, Effects, RemotePlayfield, fitted_text, palette, words};

use super::arrangement::{GAP, caption_height};

/// Boards narrower than this have a short figure beside the name.
const ROOMY: f32 = 105.0;
const LEAST_WITH_FIGURE: f32 = 62.0;
const REACTION_SHOWN: Duration = Duration::from_millis(2500);

pub(super) struct Gallery<'a> {
    pub painter: &'a Painter,
    pub view: &'a RoomView,
    pub round: &'a RoundView,
    pub appearance: Appearance,
    /// In seconds. It stands still for those who want no motion.
    pub time: f32,
    /// Of each seat.
    pub colours: Vec<Color32>,
}

impl<'a> Gallery<'a> {
    pub fn new(
        ui: &'a Ui,
        view: &'a RoomView,
        round: &'a RoundView,
        appearance: Appearance,
    ) -> Self {
        let time =
            if appearance.reduced_motion { 0.0 } else { ui.input(|input| input.time) as f32 };
        let colours = round.boards.iter().map(|board| palette::player(board.colour)).collect();
        Self { painter: ui.painter(), view, round, appearance, time, colours }
    }

    /// The board in `rect`, and its caption below.
    pub fn paint_board(&self, rect: Rect, seat: usize, effects: Option<&Effects>) {
        let (player, colour) = (&self.round.boards[seat], self.colours[seat]);
        RemotePlayfield {
            rules: &self.round.rules,
            board: &player.board,
            colour,
            owners: &self.colours,
            effects,
            time: self.time,
            appearance: self.appearance,
        }
        .paint(&Canvas::new(self.painter, rect));
        if player.board.incoming() > 0 {
            let share = (f32::from(player.board.incoming()) / 4.0).min(1.0);
            self.painter.rect_filled(
                Rect::from_min_size(rect.min, vec2(rect.width() * share, 3.0)),
                0,
                palette::DANGER,
            );
        }
        if let Some((word, colour)) = self.word_for(player) {
            let fit = ((rect.width() * 0.24).min(30.0), rect.width());
            fitted_text(
                self.painter,
                rect.lerp_inside([0.5, 0.68]),
                Align2::CENTER_CENTER,
                &word,
                fit,
                colour,
            );
        } else if player.board.is_helped() {
            let fit = ((rect.width() * 0.1).clamp(9.0, 16.0), rect.width());
            fitted_text(
                self.painter,
                rect.lerp_inside([0.03, 0.9]),
                Align2::LEFT_BOTTOM,
                "helped",
                fit,
                palette::GOOD,
            );
        }
        self.paint_caption(rect, player);
    }

    pub fn paint_frame(&self, rect: Rect, colour: Color32) {
        self.painter.rect_stroke(rect, 0, Stroke::new(2.0, colour), StrokeKind::Outside);
    }

    fn word_for(&self, player: &BoardView) -> Option<(String, Color32)> {
        let mut recent =
            self.view.reactions.iter().take_while(|seen| self.view.now - seen.at < REACTION_SHOWN);
        if let Some(seen) = recent.find(|seen| seen.by == player.identity) {
            return Some((seen.what.emoji().into(), Color32::WHITE));
        }
        Some(match player.board.progress {
            _ if player.has_left => ("left".into(), palette::DIM),
            Progress::Out { .. } => ("out".into(), palette::DANGER),
            _ if player.is_away => ("away".into(), palette::GOLD),
            Progress::Won { .. } if player.team.is_some() => ("done".into(), palette::GOOD),
            Progress::Won { .. } => (words::ordinal(player.place), palette::GOOD),

            _ => return None,
        })
    }

    fn paint_caption(&self, rect: Rect, player: &BoardView) {
        let size = caption_height(rect.width()) * 0.72;
        let (at, mut room) = (rect.left_bottom() + vec2(0.0, 2.0), rect.width() * 0.94);
        // On the smallest, a name is worth more than a figure.
        let mut fit = (size.min(11.0), rect.width() + GAP - 2.0);
        if room >= LEAST_WITH_FIGURE {
            let figure = self.round.mode.rules().caption(player, room >= ROOMY);
            let corner = at + vec2(room, size * 0.1);
            room -= fitted_text(
                self.painter,
                corner,
                Align2::RIGHT_TOP,
                &figure,
                (size * 0.85, room),
                palette::DIM,
            )
            .width()
                + 4.0;
            fit = (size, room);
        }
        fitted_text(
            self.painter,
            at,
            Align2::LEFT_TOP,
            &player.format_label(),
            fit,
            palette::player(player.colour),
        );
    }
}
