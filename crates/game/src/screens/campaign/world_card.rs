//! One world of the map: its levels along a path, over its backdrop.

use board::{Brick, Scenery};
use egui::{
    Align2, Pos2, Rect, Response, Role, Sense, Shape, Stroke, StrokeKind, Ui, Vec2, WidgetInfo,
    vec2,
};
use view::{Appearance, BOARD_ASPECT, Canvas, fitted_text, paint_star, paint_stars, palette};

use super::CampaignProgress;

const HEADING: f32 = 42.0;
const NODE_RADIUS: f32 = 22.0;
/// A level's button, with the stars under it.
const NODE_HEIGHT: f32 = 64.0;

/// Paints the backdrop, the name and the count of stars. Returns the space that is left.
pub(crate) fn paint_world(ui: &Ui, rect: Rect, progress: &CampaignProgress, world: usize) -> Rect {
    let (scenery, levels) = progress.worlds[world].clone();
    let painter = ui.painter().with_clip_rect(rect);
    // The backdrop covers the card, and keeps its foot in sight.
    let size = vec2(1.0, 1.0 / BOARD_ASPECT) * rect.width().max(rect.height() * BOARD_ASPECT);
    let anchor = rect.center_bottom() - vec2((size.x - rect.width()).min(size.x * 0.2) / 2.0, 0.0);
    view::paint_backdrop(
        &Canvas::new(&painter, Align2::CENTER_BOTTOM.anchor_size(anchor, size)),
        scenery,
        0.0,
    );
    painter.rect_stroke(
        rect,
        0,
        (1.5, palette::accent(scenery).gamma_multiply(0.45)),
        StrokeKind::Inside,
    );

    let (heading, rest) = rect.shrink2(vec2(10.0, 0.0)).split_top_bottom_at_y(rect.top() + HEADING);
    let count = fitted_text(
        &painter,
        heading.right_center(),
        Align2::RIGHT_CENTER,
        &progress.star_count(levels),
        (14.0, 70.0),
        palette::TEXT,
    );
    paint_star(&painter, count.left_center() - vec2(10.0, 0.0), 7.0, true);
    let fit = (20.0, count.left() - heading.left() - 20.0);
    fitted_text(
        &painter,
        heading.left_center(),
        Align2::LEFT_CENTER,
        scenery.name(),
        fit,
        palette::accent(scenery),
    );
    rest
}

/// Returns each level's button.
pub(super) fn show_levels(
    ui: &Ui,
    space: Rect,
    progress: &CampaignProgress,
    world: usize,
    chosen: usize,
    appearance: Appearance,
) -> Vec<(usize, Response)> {
    let (scenery, levels) = progress.worlds[world].clone();
    let places = path_through(space, levels.len());
    for (level, &[from, to]) in levels.clone().zip(places.array_windows()) {
        let colour = if progress.stars(level).cleared {
            palette::accent(scenery)
        } else {
            palette::DIM.gamma_multiply(0.6)
        };
        ui.painter().extend(Shape::dotted_line(&[from, to], colour, 8.0, 1.7));
    }
    let show = |(level, place)| {
        (level, show_level(ui, place, progress, (level, scenery), level == chosen, appearance))
    };
    levels.zip(places).map(show).collect()
}

/// From the bottom up, in rows that run to and fro.
fn path_through(space: Rect, count: usize) -> Vec<Pos2> {
    const COLUMNS: usize = 3;
    let space = Rect::from_center_size(space.center(), space.size().min(vec2(420.0, 460.0)));
    let step = space.size() / vec2(COLUMNS as f32, count.div_ceil(COLUMNS) as f32);
    let climb = ((step.y - NODE_HEIGHT) / COLUMNS as f32).clamp(0.0, 30.0);
    let place = |index: usize| {
        let (row, along) = (index / COLUMNS, index % COLUMNS);
        let column = if row % 2 == 0 { along } else { COLUMNS - 1 - along };
        let rise = (row as f32 + 0.5) * step.y + (along as f32 - 1.0) * climb + 8.0;
        space.left_bottom() + vec2((column as f32 + 0.5) * step.x, -rise)
    };
    (0..count).map(place).collect()
}

fn show_level(
    ui: &Ui,
    centre: Pos2,
    progress: &CampaignProgress,
    (index, scenery): (usize, Scenery),
    is_chosen: bool,
    appearance: Appearance,
) -> Response {
    let (level, stars, painter) =
        (&progress.pack.levels[index], progress.stars(index), ui.painter());
    let rect = Rect::from_center_size(centre, Vec2::splat(2.0 * NODE_RADIUS));
    let response = ui.interact(rect, ui.layer_id().id.with(("level", index)), Sense::click());
    response.widget_info(|| {
        WidgetInfo::selected(Role::Button, ui.is_enabled(), is_chosen, level.name.as_str())
    });

    let accent = palette::accent(scenery);
    let (fill, ink) =
        if stars.cleared { (accent, palette::NIGHT) } else { (palette::NIGHT, palette::TEXT) };
    painter.circle(centre, NODE_RADIUS - 2.0, fill, Stroke::new(1.5, accent));
    if is_chosen || response.hovered() {
        painter.circle_stroke(
            centre,
            NODE_RADIUS + 2.0,
            Stroke::new(if is_chosen { 3.0 } else { 1.0 }, palette::TEXT),
        );
    }
    if level.is_guardian() {
        let eye = Rect::from_center_size(centre + vec2(0.0, 1.0), vec2(28.0, 13.0));
        view::paint_brick_in(painter, eye, Brick::Eye, scenery, appearance);
    } else {
        fitted_text(
            painter,
            centre,
            Align2::CENTER_CENTER,
            &(index + 1).to_string(),
            (18.0, 36.0),
            ink,
        );
    }
    if stars.cleared {
        paint_stars(painter, centre + vec2(0.0, NODE_RADIUS + 12.0), 7.0, stars);
    }
    response
}
