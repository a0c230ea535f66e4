//! Attacks, gifts, pranks and tokens on their way from board to board.

use std::time::Duration;

use arcade::{Act, Deed};
use egui::{Color32, Pos2, Rect, Stroke, vec2};
use view::{paint_token, palette};

use super::gallery::Gallery;

const FLIGHT: Duration = Duration::from_millis(700);
/// A token is on the next board at once, and must not be seen in two places for long.
const TOKEN_FLIGHT: Duration = Duration::from_millis(300);
/// The board that it has reached is framed for this share of that time more.
const LANDING: f32 = 0.25;

/// `places` are the boards', in seating order.
pub(super) fn paint_flights(gallery: &Gallery<'_>, places: &[Option<Rect>]) {
    let smallest = places.iter().flatten().map(Rect::width).fold(f32::INFINITY, f32::min);
    let scale = (smallest / 110.0).clamp(0.5, 1.0);
    for seen in gallery.round.acts.iter().take_while(|seen| seen.age < FLIGHT * 2) {
        let (to, deed) = match seen.act {
            Act::Sent { to, deed } => (usize::from(to), deed),
            Act::NarrowPass { to } => (usize::from(to), Deed::Token { fuse: 0 }),
            _ => continue,
        };
        let share = seen.age.div_duration_f32(if matches!(deed, Deed::Token { .. }) {
            TOKEN_FLIGHT
        } else {
            FLIGHT
        });
        let Some(&Some(target)) = places.get(to).filter(|_| share < 1.0 + LANDING) else {
            continue;
        };
        let (stops, colour) = (stops(places, seen.by, to), gallery.colours[seen.by]);
        // Others' business must not fly across the player's own board.
        let own = gallery
            .round
            .mine
            .filter(|&mine| mine != seen.by && mine != to)
            .and_then(|mine| places[mine]);
        if own.is_some_and(|board| Rect::from_points(&stops).intersects(board)) {
            continue;
        }
        if gallery.appearance.reduced_motion {
            gallery.painter.line_segment([stops[0], target.center_top()], Stroke::new(2.0, colour));
        } else if share < 1.0 {
            paint_deed(gallery, deed, |lag| along(&stops, share - lag), scale, colour);
            continue;
        }
        gallery.paint_frame(target, colour);
    }
}

/// The shorter way round, over the top edges, where it cannot be taken for a ball. Boards that are
/// not shown are passed by.
fn stops(places: &[Option<Rect>], from: usize, to: usize) -> Vec<Pos2> {
    let count = places.len();
    let rightwards = (to + count - from) % count;
    let (hops, stride) =
        if rightwards * 2 <= count { (rightwards, 1) } else { (count - rightwards, count - 1) };
    (0..=hops)
        .filter_map(|hop| places[(from + hop * stride) % count])
        .map(|place| place.center_top())
        .collect()
}

fn along(stops: &[Pos2], share: f32) -> Pos2 {
    let hops = stops.len() - 1;
    let travelled = egui::emath::easing::quadratic_in_out(share.clamp(0.0, 1.0)) * hops as f32;
    let stop = |hop: usize| stops[hop.min(hops)];
    stop(travelled as usize).lerp(stop(travelled as usize + 1), travelled.fract())
}

/// `behind` gives the place that it had so much of its flight ago.
fn paint_deed(
    gallery: &Gallery<'_>,
    deed: Deed,
    behind: impl Fn(f32) -> Pos2,
    scale: f32,
    colour: Color32,
) {
    match deed {
        Deed::Rows(rows) => {
            let size = vec2(4.0, 2.0) * (4.5 + 1.5 * f32::from(rows.min(4))) * scale;
            for tail in (0..6u8).map(f32::from) {
                let brick =
                    Rect::from_center_size(behind(tail * 0.022), size * (1.0 - tail * 0.13));
                gallery.painter.rect_filled(brick, 2, palette::light(colour, 1.0 - tail * 0.17));
            }
        }
        Deed::Drop(bonus) => view::paint_bonus(
            gallery.painter,
            Rect::from_center_size(behind(0.0), vec2(32.0, 18.0) * scale),
            bonus,
            gallery.appearance,
        ),
        Deed::Token { .. } => paint_token(gallery.painter, behind(0.0), 12.0 * scale, gallery.time),
    }
}
