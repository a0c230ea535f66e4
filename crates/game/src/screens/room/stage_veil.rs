use arcade::{RoundView, Stage};
use egui::{Align2, Painter, Rect, vec2};
use view::{fitted_text, palette, wrapped_text};

/// The countdown, the pause, and the wait for the result. A conductor is told `how_to_go_on`.
pub(super) fn paint_stage(
    painter: &Painter,
    area: Rect,
    round: &RoundView,
    how_to_go_on: Option<&str>,
) {
    let (title, size, line) = match round.stage {
        Stage::Countdown { millis_left } => {
            (millis_left.div_ceil(1000).to_string(), 120.0, round.mode.rules().summary())
        }
        Stage::Paused => {
            ("Paused".into(), 56.0, how_to_go_on.unwrap_or("The host has paused the match.").into())
        }
        Stage::Finishing | Stage::Lobby => {
            ("Round over".into(), 56.0, "Agreeing on the result…".into())
        }
        Stage::Running => return,
    };
    painter.rect_filled(area, 0, palette::NIGHT.gamma_multiply(0.55));
    let (scale, width) = ((area.width() / 560.0).clamp(0.7, 1.0), area.width() - 16.0);
    let foot = area.lerp_inside([0.5, if area.width() < 400.0 { 0.9 } else { 0.78 }]);
    let words = wrapped_text(
        painter,
        foot,
        Align2::CENTER_BOTTOM,
        &line,
        ((19.0 * scale).max(15.0), width),
        palette::TEXT,
    );
    fitted_text(
        painter,
        words.center_top() - vec2(0.0, 8.0),
        Align2::CENTER_BOTTOM,
        &title,
        (size * scale, width),
        palette::TEXT,
    );
}
