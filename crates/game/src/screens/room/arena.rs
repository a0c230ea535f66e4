//! A match as a player sees it: one board large, and the others round it in seating order.

use arcade::{Aim, DeedKind, PeerCommand, RoomView, RoundView, Stage};
use egui::{Align2, Painter, Pos2, Rect, Ui};
use records::Action;
use view::{ScreenShape, fitted_text, palette};

use super::arena_layout::ArenaLayout;
use super::arrangement::with_caption;
use super::feed::Feed;
use super::flights::paint_flights;
use super::focus::Focus;
use super::gallery::Gallery;
use super::gauges::{Gauge, paint_effects, paint_neighbours, paint_scoreboard};
use super::notices::Notices;
use super::reactions::show_reactions;
use super::stage_veil::paint_stage;
use crate::context::GameContext;
use crate::play::BoardPlay;
use crate::surroundings::RoomLink;

#[derive(Default)]
pub(super) struct Arena {
    round: u32,
    play: BoardPlay,
    notices: Notices,
    focus: Focus,
}

impl Arena {
    pub fn show(
        &mut self,
        ui: &Ui,
        context: &mut GameContext,
        link: &dyn RoomLink,
        (view, feed): (&RoomView, &Feed),
        has_paddle: bool,
    ) {
        let Some(round) = view.running_round() else { return };
        if self.round != round.number {
            *self = Self { round: round.number, ..Self::default() };
        }
        let shape = ScreenShape::of(ui);
        let layout = ArenaLayout::of(ui.max_rect(), shape, context.device.is_touch(), round);
        let shown = || {
            (0..round.boards.len())
                .filter(|&seat| Some(seat) != round.mine && layout.places[seat].is_some())
        };
        // Where all are shown, none comes first.
        self.focus.ask_for(
            link,
            round,
            shown().take(if layout.hidden_count() > 0 { usize::MAX } else { 0 }),
        );

        let gallery = Gallery::new(ui, view, round, context.appearance());
        for (seat, place) in shown().filter_map(|seat| Some((seat, layout.places[seat]?))) {
            gallery.paint_board(place, seat, None);
            if round.target == Some(seat) {
                gallery.paint_frame(
                    place,
                    if round.next_deed == Some(DeedKind::Gift) {
                        palette::GOOD
                    } else {
                        palette::DANGER
                    },
                );
            }
        }
        let painter = ui.painter();
        paint_scoreboard(painter, layout.scoreboard, round, round.mine);
        if let Some(gauge) = Gauge::of_the_room(round) {
            gauge.paint(painter, layout.room_gauge);
        }
        if round.mine.is_some() || round.is_latecomer {
            self.play.owners.clone_from(&gallery.colours);
            self.show_own_board(ui, context, link, view, &layout, has_paddle);
        } else if round.stage == Stage::Running {
            fitted_text(
                painter,
                layout.board.center(),
                Align2::CENTER_CENTER,
                "Your board is on its way…",
                (20.0, layout.board.width()),
                palette::DIM,
            );
        }
        if let Some(pad) = layout.thumb_room {
            paint_thumb_room(painter, pad, layout.hidden_count());
        }
        feed.paint(painter, layout.feed, if shape.is_small() { 11.5 } else { 15.0 });
        show_reactions(ui, context, link, layout.reactions);
        paint_flights(&gallery, &layout.places);
        paint_stage(
            painter,
            layout.board,
            round,
            view.may_conduct.then_some("Press Esc, and choose Go on."),
        );
    }

    fn show_own_board(
        &mut self,
        ui: &Ui,
        context: &mut GameContext,
        link: &dyn RoomLink,
        view: &RoomView,
        layout: &ArenaLayout,
        has_paddle: bool,
    ) {
        let Some(round) = view.running_round() else { return };
        let Some(snapshot) = self.play.drive(ui, context, link.board(), layout.board, has_paddle)
        else {
            return;
        };
        let (world, painter) = (&snapshot.world, ui.painter());
        let colour = round
            .mine
            .map(|seat| round.boards[seat].colour)
            .or(view.my_player().map(|me| me.colour));
        self.play.notice = self.notices.follow(self.play.cues(), round, world);
        self.play.paint(
            ui,
            context,
            &snapshot,
            layout.board,
            palette::player(colour.unwrap_or_default()),
        );
        paint_effects(painter, layout.board, world, context.appearance());

        if has_paddle && round.next_deed.is_some_and(DeedKind::is_aimed) {
            let tapped = self.play.taps().iter().find_map(|&tap| rival_at(layout, round, tap));
            if let Some(aim) = tapped
                .map(|seat| Aim::Player(seat as u8))
                .or_else(|| chosen_aim(context, round.aim))
            {
                link.send(PeerCommand::Aim(aim));
            }
        }
        let how_to_aim = match context.device.is_touch() {
            true => "tap a rival to aim".into(),
            false => format!(
                "aim: {} ({} changes it)",
                round.aim.name().to_lowercase(),
                context.key_name(Action::Target)
            ),
        };
        if let Some(gauge) = Gauge::of_next_deed(round, world, &how_to_aim) {
            gauge.paint(painter, layout.own_gauge);
        } else if let Some(mine) = round.mine
            && round.rules.shares_balls
            && round.boards.len() > 1
        {
            paint_neighbours(painter, layout.own_gauge, round, mine);
        }
    }
}

fn paint_thumb_room(painter: &Painter, pad: Rect, hidden: usize) {
    painter.rect_filled(pad, 14, palette::FIELD);
    let colour = palette::DIM.gamma_multiply(0.7);
    let anchor = if hidden > 0 { Align2::CENTER_BOTTOM } else { Align2::CENTER_CENTER };
    fitted_text(
        painter,
        pad.center(),
        anchor,
        "←  drag here to steer  →",
        (16.0, pad.width()),
        colour,
    );
    if hidden > 0 {
        fitted_text(
            painter,
            pad.center(),
            Align2::CENTER_TOP,
            &format!("{hidden} more are playing"),
            (12.0, pad.width()),
            colour,
        );
    }
}

/// By its number's key, or by the key that steps to the next.
fn chosen_aim(context: &GameContext, aim: Aim) -> Option<Aim> {
    if let Some(number) = context.controls.pressed_number(&context.settings)
        && (1..=Aim::ALL.len()).contains(&number)
    {
        return Some(Aim::ALL[number - 1]);
    }
    context.controls.is_pressed(Action::Target, &context.settings).then(|| aim.next())
}

fn rival_at(layout: &ArenaLayout, round: &RoundView, point: Pos2) -> Option<usize> {
    let is_hit =
        |seat: usize| layout.places[seat].is_some_and(|place| with_caption(place).contains(point));
    (0..layout.places.len()).find(|&seat| Some(seat) != round.mine && is_hit(seat))
}
