//! The round as it stands, or as it ended.

use arcade::{BoardView, RoomView, RoundResult, RoundView};
use egui::{Align2, Grid, Label, RichText, Sense, Ui, vec2};
use view::{Appearance, BOARD_ASPECT, Canvas, fitted_text, palette, words};

use view::theme::legible;

pub(super) fn show(ui: &mut Ui, view: &RoomView) {
    let Some(round) = &view.round else { return };
    ui.add_space(6.0);
    ui.separator();
    match &round.result {
        Some(result) => show_result(ui, result),
        None => show_boards(ui, round),
    }
}

fn show_result(ui: &mut Ui, result: &RoundResult) {
    let team =
        result.team_won.map_or("", |won| if won { ": won together" } else { ": lost together" });
    ui.heading(format!("Last round{team}"));
    ui.weak(result.mode.rules().ranking());
    if result.is_provisional {
        ui.colored_label(legible(ui, palette::GOLD), words::PROVISIONAL);
    }
    Grid::new("result").striped(true).min_col_width(20.0).max_col_width(150.0).show(ui, |ui| {
        for standing in &result.standings {
            ui.weak(words::ordinal(standing.place));
            ui.add(
                Label::new(
                    RichText::new(plain::line(&standing.format_label(), 12))
                        .color(legible(ui, palette::player(standing.colour))),
                )
                .extend(),
            );
            ui.label(words::grouped(standing.score));
            ui.add(Label::new(RichText::new(standing.describe(result.mode)).weak()).extend());
            ui.end_row();
        }
    });
}

fn show_boards(ui: &mut Ui, round: &RoundView) {
    let columns = if round.boards.len() <= 6 { 2 } else { 4 };
    let width = (ui.available_width() + 8.0) / columns as f32 - 8.0;
    let mut boards: Vec<&BoardView> = round.boards.iter().collect();
    boards.sort_by_key(|board| (board.place, board.team, board.own_place));
    for row in boards.chunks(columns) {
        ui.horizontal(|ui| {
            for board in row {
                let (rect, _) = ui
                    .allocate_exact_size(vec2(width, width / BOARD_ASPECT + 20.0), Sense::hover());
                if ui.is_rect_visible(rect) {
                    let (picture, caption) = rect.split_top_bottom_at_y(rect.bottom() - 20.0);
                    let colour = palette::player(board.colour);
                    view::paint_miniature(
                        &Canvas::new(ui.painter(), picture),
                        &board.board,
                        colour,
                        Appearance::default(),
                    );
                    let text = format!(
                        "{}. {}  {}",
                        board.place,
                        board.format_label(),
                        round.mode.rules().standing_figure(board)
                    );
                    fitted_text(
                        ui.painter(),
                        caption.left_center(),
                        Align2::LEFT_CENTER,
                        &text,
                        (13.0, width),
                        legible(ui, colour),
                    );
                }
            }
        });
    }
}
