//! Boards drawn small: one mesh of flat rectangles each, so that 64 cost little.

use arcade::Miniature;
use board::physics::Rect as Area;
use board::tuning::BRICK;
use board::{Cell, Grid, Level, Paddle, Placement, Scenery, Spot};
use egui::{Color32, Mesh, Rect, Vec2};

use crate::canvas::{add_gradient, mesh_for};
use crate::{Appearance, Canvas, palette};

pub fn paint_miniature(
    canvas: &Canvas,
    board: &Miniature,
    colour: Color32,
    appearance: Appearance,
) {
    let mut mesh = flat_board(canvas, &board.cells, &board.placement(), board.scenery, appearance);
    let paddle = canvas.area(paddle_area(board));
    mesh.add_colored_rect(
        Rect::from_center_size(paddle.center(), paddle.size().max(Vec2::splat(2.5))),
        colour,
    );
    canvas.painter.add(mesh);
    for ball in
        board.balls.iter().map(|&ball| canvas.at(ball)).filter(|&ball| canvas.rect.contains(ball))
    {
        canvas.painter.circle_filled(ball, (8.0 * canvas.scale).max(1.8), Color32::WHITE);
    }
}

pub(crate) fn paddle_area(board: &Miniature) -> Area {
    Paddle::rect_at(board.paddle.x, board.paddle.y)
}

pub fn paint_thumbnail(canvas: &Canvas, level: &Level, scenery: Scenery, appearance: Appearance) {
    // With one hit each, so that hidden bricks show too.
    let shown = |spot| Cell { hits: 1, ..Cell::new(level.bricks[spot], None) }.code();
    canvas.painter.add(flat_board(
        canvas,
        &Grid::from_fn(shown),
        &Placement::default(),
        scenery,
        appearance,
    ));
    let clipped = canvas.clipped();
    for force in &level.forces {
        match force.kind.wind() {
            Some(_) => clipped.painter.rect_filled(
                canvas.area(force.band()),
                0.0,
                palette::light(palette::ACCENT, 0.14),
            ),
            None => clipped.painter.circle_filled(
                canvas.at(force.centre()),
                force.reach() * canvas.scale,
                palette::light(palette::VIOLET, 0.18),
            ),
        };
    }
}

fn flat_board(
    canvas: &Canvas,
    codes: &Grid<u8>,
    placement: &Placement,
    scenery: Scenery,
    appearance: Appearance,
) -> Mesh {
    let bricks = codes.0.as_flattened().iter().filter(|&&code| code != 0).count();
    // The sky and a paddle too.
    let mut mesh = mesh_for(bricks + 2);
    let [_, top, bottom] = palette::sky(scenery);
    add_gradient(&mut mesh, canvas.snap(canvas.rect), top, bottom);
    // With no pixel to spare for a gap, a run of equal bricks may as well be one rectangle.
    let has_gaps = BRICK.y * canvas.scale >= 4.0 * canvas.pixel();
    let gap = Vec2::splat(if has_gaps { canvas.pixel() } else { 0.0 });
    let joins_runs = !has_gaps && *placement == Placement::default();
    for (row, codes) in codes.0.iter().enumerate() {
        let mut column = 0;
        for run in codes.chunk_by(|a, b| a == b && (joins_runs || *a == 0)) {
            let cell = Cell::from_code(run[0]);
            if !cell.is_unseen()
                && let (Some(brick), Some(spot)) = (cell.brick, Spot::new(column, row))
            {
                let mut area = placement.rect(spot);
                area.max.x += BRICK.x * (run.len() - 1) as f32;
                let rect = canvas.snap(canvas.area(area));
                mesh.add_colored_rect(
                    Rect::from_min_max(rect.min, rect.max - gap),
                    palette::brick(brick, cell.hits, scenery, appearance),
                );
            }
            column += run.len();
        }
    }
    mesh
}
