//! Who is in the room, and ready.

use arcade::{PlayerView, RoomView};
use egui::{Align2, Painter, Rect, RichText, ScrollArea, Sense, Stroke, Ui, vec2};
use view::{fitted_text, palette};

use super::room_words::waiting_for;

/// For a screen that cannot show a full room at once. This player comes first.
pub(super) fn scroll_players(ui: &mut Ui, view: &RoomView, summary: &str) {
    const SIZE: f32 = 16.0;
    ui.spacing_mut().item_spacing.y = 4.0;
    ui.label(RichText::new(waiting_for(view)).size(15.0).color(palette::ACCENT));
    ScrollArea::vertical().id_salt("players").auto_shrink(false).show(ui, |ui| {
        ui.label(RichText::new(summary).size(14.0).color(palette::DIM));
        let columns = if view.players.len() > 5 {
            (ui.available_width() / 150.0).max(1.0) as usize
        } else {
            1
        };
        let cell = vec2(ui.available_width() / columns as f32, SIZE * 2.0);
        let rows = view.players.len().div_ceil(columns);
        let (list, _) =
            ui.allocate_exact_size(cell * vec2(columns as f32, rows as f32), Sense::hover());
        let mut players: Vec<_> = view.players.iter().collect();
        players.sort_by_key(|player| Some(player.identity) != view.me);
        for (place, player) in players.into_iter().enumerate() {
            let corner = list.min + cell * vec2((place % columns) as f32, (place / columns) as f32);
            let (rect, is_me) =
                (Rect::from_min_size(corner, cell).shrink(2.0), Some(player.identity) == view.me);
            paint_player(ui.painter(), rect, player, is_me, SIZE, view.rounds_played > 0);
        }
    });
}

/// In seating order, down the columns, as large as fits up to `largest`.
pub(super) fn paint_players(painter: &Painter, space: Rect, view: &RoomView, largest: f32) {
    let count = view.players.len().max(1);
    let size = |columns: usize| {
        (space.height() / count.div_ceil(columns) as f32 / 1.7)
            .min(space.width() / columns as f32 / 12.0)
            .min(largest)
    };
    let columns = (1..=5).rev().max_by(|&a, &b| size(a).total_cmp(&size(b))).unwrap_or(1);
    let (rows, size) = (count.div_ceil(columns), size(columns));
    let cell = vec2(space.width() / columns as f32, (space.height() / rows as f32).min(size * 2.1));
    for (place, player) in view.players.iter().enumerate() {
        let rect = Rect::from_min_size(
            space.min + vec2((place / rows) as f32, (place % rows) as f32) * cell,
            cell,
        )
        .shrink(size * 0.12);
        paint_player(
            painter,
            rect,
            player,
            Some(player.identity) == view.me,
            size,
            view.rounds_played > 0,
        );
    }
}

fn paint_player(
    painter: &Painter,
    rect: Rect,
    player: &PlayerView,
    is_me: bool,
    size: f32,
    with_points: bool,
) {
    let (colour, is_wide) = (palette::player(player.colour), rect.width() > size * 16.0);
    painter.rect(
        rect,
        size * 0.35,
        palette::PANEL,
        Stroke::new(if is_me { 1.5 } else { 0.0 }, colour),
        egui::StrokeKind::Inside,
    );
    painter.circle_filled(rect.left_center() + vec2(size * 0.85, 0.0), size * 0.36, colour);
    let (state, state_colour) = match player.pack_percent {
        _ if !player.linked && player.is_in_browser => ("asleep".into(), palette::DIM),
        _ if !player.linked => ("away".into(), palette::DANGER),
        Some(percent) => {
            (format!("{}{percent}%", if is_wide { "pack " } else { "" }), palette::GOLD)
        }
        None if player.ready => (if is_wide { "✓ ready" } else { "✓" }.into(), palette::GOOD),
        None => (if is_wide { "not ready" } else { "…" }.to_string(), palette::DIM),
    };
    let state =
        if with_points && is_wide { format!("{} pts    {state}", player.points) } else { state };
    let taken = fitted_text(
        painter,
        rect.right_center() - vec2(size * 0.6, 0.0),
        Align2::RIGHT_CENTER,
        &state,
        (size * 0.8, rect.width()),
        state_colour,
    );
    let (at, name) = (
        rect.left_center() + vec2(size * 1.6, 0.0),
        format!("{}{}", player.format_label(), if is_me && is_wide { " (you)" } else { "" }),
    );
    fitted_text(
        painter,
        at,
        Align2::LEFT_CENTER,
        &name,
        (size, taken.left() - at.x - 4.0),
        palette::TEXT,
    );
}
