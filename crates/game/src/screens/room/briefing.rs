//! "Next up": the coming round's rule, in words and as a film.

use arcade::{Mode, RoomView, Stage};
use egui::{Align2, Rect, Ui, vec2};
use view::{Appearance, ScreenShape, palette, wrapped_text};

use super::room_words::waiting_for;
use super::rule_picture::paint_rule;

pub(super) fn paint_briefing(ui: &Ui, space: Rect, view: &RoomView, appearance: Appearance) {
    let (shape, mode) = (ScreenShape::of(ui), view.mode);
    let scale = match shape {
        ScreenShape::Wide => 1.0,
        ScreenShape::Upright => 0.68,
        ScreenShape::Low => 0.55,
    };
    let mut rest = space.shrink(12.0);
    if shape == ScreenShape::Upright {
        rest = Rect::from_center_size(
            rest.center(),
            rest.size().min(vec2(f32::INFINITY, rest.width() + 160.0)),
        );
    }
    let rounds = view.settings.as_ref().map_or(1, |settings| settings.rounds);
    let heading = format!("NEXT UP  ·  ROUND {} OF {rounds}", view.round_number());
    for (text, size, colour) in [
        (heading, 22.0, palette::DIM),
        (mode.name().into(), 60.0, palette::GOLD),
        (mode.rules().summary(), 27.0, palette::TEXT),
    ] {
        let fit = (size * scale, rest.width().min(900.0));
        rest.min.y =
            wrapped_text(ui.painter(), rest.center_top(), Align2::CENTER_TOP, &text, fit, colour)
                .bottom()
                + 6.0 * scale;
    }
    let fit = (24.0 * scale, rest.width());
    rest.max.y = wrapped_text(
        ui.painter(),
        rest.center_bottom(),
        Align2::CENTER_BOTTOM,
        &last_line(view),
        fit,
        palette::ACCENT,
    )
    .top();
    paint_rule_of(ui, rest.shrink2(vec2(0.0, 10.0 * scale)), mode, appearance);
}

pub(super) fn paint_rule_of(ui: &Ui, space: Rect, mode: Mode, appearance: Appearance) {
    paint_rule(ui, space, &mode.rules().board_rules(mode.rules().time_limit(), 3), appearance);
}

fn last_line(view: &RoomView) -> String {
    let Some(round) = view.running_round() else { return waiting_for(view) };
    let team = round.mine.and_then(|seat| round.boards[seat].team);
    let team = team.map(|team| format!("You are in team {}. ", team.name())).unwrap_or_default();
    match round.stage {
        Stage::Countdown { millis_left } => {
            format!("{team}Starts in {}", millis_left.div_ceil(1000))
        }
        _ => team,
    }
}
