//! Tells a player when their link to the room is not what it should be, or the room has become theirs.

use arcade::RoomView;
use egui::{Align2, Rect, Shape, Ui, vec2};
use ring::RingStatus;
use view::{ScreenShape, palette, words, wrapped_text};

use crate::surroundings::Device;

/// A small screen's title is covered whole, and not by half.
const TITLE_ROW: f32 = 44.0;

fn warning(
    view: &RoomView,
    device: Device,
    is_new_host: bool,
    is_room_lost: bool,
) -> Option<String> {
    Some(match (view.status, view.link_trouble) {
        (RingStatus::Seeking, _) if view.is_admin => {
            "Nobody else is in reach. Still looking for the room…".into()
        }
        (RingStatus::Seeking, _) if is_room_lost => {
            "The room has closed, or its host is out of reach. You rejoin if it comes back.".into()
        }
        (RingStatus::Seeking, _) if device.is_browser() => {
            "Reconnecting… Stay on this page: your seat is kept.".into()
        }
        (RingStatus::Seeking, _) => {
            "Reconnecting… Your seat and your score are kept for 30 s.".into()
        }
        _ if is_new_host => {
            "The host has gone, so you host the room now. Keep this window open.".into()
        }
        _ if view.is_cut_off => words::CUT_OFF.into(),
        (_, trouble) => format!(
            "{}. Your own board is not affected; moving closer to the Wi-Fi may help.",
            trouble?
        ),
    })
}

pub(super) fn paint_warning(
    ui: &Ui,
    view: &RoomView,
    device: Device,
    is_new_host: bool,
    is_room_lost: bool,
) {
    if let Some(text) = warning(view, device, is_new_host, is_room_lost) {
        paint_strip(ui, view, &text);
    }
}

/// Along an edge, where it hides neither the ball nor a result.
pub(super) fn paint_strip(ui: &Ui, view: &RoomView, text: &str) {
    let (screen, shape, painter) = (ui.max_rect(), ScreenShape::of(ui), ui.painter());
    let (at, anchor) = if shape == ScreenShape::Upright && view.running_round().is_some() {
        (screen.center_bottom() - vec2(0.0, 2.0), Align2::CENTER_BOTTOM)
    } else {
        (screen.center_top() + vec2(0.0, 2.0), Align2::CENTER_TOP)
    };
    // It keeps clear of the menu button.
    let fit = (if shape.is_small() { 13.0 } else { 16.0 }, screen.width() - 104.0);
    let ground = painter.add(Shape::Noop);
    let words = wrapped_text(painter, at, anchor, text, fit, palette::NIGHT);
    let mut strip = Rect::from_x_y_ranges(screen.x_range(), words.y_range().expand(2.0));
    if shape.is_small() && view.running_round().is_none() {
        strip.max.y = strip.max.y.max(screen.top() + TITLE_ROW);
    }
    painter.set(ground, Shape::rect_filled(strip, 0, palette::GOLD));
}
