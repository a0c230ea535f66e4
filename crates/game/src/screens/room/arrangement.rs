//! Places for many boards, each with a caption below it.

use egui::{Rect, Vec2, vec2};
use view::BOARD_ASPECT;

pub(super) const GAP: f32 = 7.0;
/// Of the boards round the projector's edge.
const EDGE_WIDTHS: std::ops::RangeInclusive<u8> = 16..=104;

pub(super) fn caption_height(width: f32) -> f32 {
    (width * 0.07 + 15.0).min(40.0)
}

/// Places for `count` boards, as large as fit, in rows that run to and fro so that each is beside the next.
pub(super) fn arrange(space: Rect, count: usize) -> Vec<Rect> {
    let width_with = |columns: usize| {
        let tall = space.height() / count.div_ceil(columns) as f32 - GAP;
        (space.width() / columns as f32 - GAP)
            .min((tall - caption_height(tall)) * BOARD_ASPECT)
            .max(8.0)
    };
    let Some(columns) = (1..=count).rev().max_by(|&a, &b| width_with(a).total_cmp(&width_with(b)))
    else {
        return Vec::new();
    };
    let width = width_with(columns);
    let step = vec2(width, width / BOARD_ASPECT + caption_height(width)) + vec2(GAP, GAP);
    let origin = space.center()
        - (step * vec2(columns as f32, count.div_ceil(columns) as f32) - vec2(GAP, GAP)) / 2.0;
    let place = |index: usize| {
        let (row, column) = (index / columns, index % columns);
        Rect::from_min_size(
            origin
                + step
                    * vec2(
                        if row % 2 == 0 { column } else { columns - 1 - column } as f32,
                        row as f32,
                    ),
            vec2(width, width / BOARD_ASPECT),
        )
    };
    (0..count).map(place).collect()
}

/// How many of `wanted` boards fit, if none is to be narrower than `least_width`.
pub(super) fn capacity(space: Rect, wanted: usize, least_width: f32) -> usize {
    if least_width == 0.0 {
        return wanted;
    }
    let step = vec2(least_width, least_width / BOARD_ASPECT + caption_height(least_width + 20.0))
        + vec2(GAP, GAP);
    let grid = (space.size() / step).floor();
    wanted.min((grid.x * grid.y).max(1.0) as usize)
}

/// A board's place together with its caption.
pub(super) fn with_caption(place: Rect) -> Rect {
    place.with_max_y(place.bottom() + caption_height(place.width()))
}

/// Places for `count` boards clockwise round the edge of `space`, and what they leave in the middle.
pub(super) fn round_the_edge(space: Rect, count: usize) -> (Vec<Rect>, Rect) {
    let cell = |width: f32| vec2(width, width / BOARD_ASPECT + caption_height(width));
    let grid = |width: f32| {
        (space.size() / (cell(width) + Vec2::splat(GAP))).floor().max(Vec2::splat(2.0))
    };
    let slots = |width: f32| 2 * (grid(width).x + grid(width).y) as usize - 4;
    let mut widths = EDGE_WIDTHS.rev().map(f32::from);
    let width =
        widths.find(|&width| slots(width) >= count).unwrap_or((*EDGE_WIDTHS.start()).into());

    let last = grid(width) - Vec2::splat(1.0);
    let place = |index: usize| {
        let along = (index * slots(width) / count) as f32;
        let clamped = |from: f32, most: f32| (along - from).clamp(0.0, most);
        let column = clamped(0.0, last.x) - clamped(last.x + last.y, last.x);
        let row = clamped(last.x, last.y) - clamped(2.0 * last.x + last.y, last.y);
        let corner = space.min + (space.size() - cell(width)) * vec2(column, row) / last;
        Rect::from_min_size(corner, vec2(width, width / BOARD_ASPECT))
    };
    ((0..count).map(place).collect(), space.shrink2(cell(width) + Vec2::splat(GAP)))
}
