//! Where the parts of a match go, on a screen of any shape.

use arcade::RoundView;
use egui::{Rect, pos2, vec2};
use view::theme::TOUCH_TARGET;
use view::{BOARD_ASPECT, Canvas, ScreenShape};

use super::arrangement::{arrange, capacity};
use super::reactions::REACTIONS_SIZE;

/// The corner that the menu button has.
const MENU: f32 = 52.0;
/// Below an upright board, so that the thumb covers nothing.
const LEAST_THUMB_ROOM: f32 = 104.0;
const LEAST_RIVALS_HEIGHT: f32 = 68.0;

pub(super) struct ArenaLayout {
    pub scoreboard: Rect,
    /// Above the board. It has no height in a round with nothing to show there.
    pub room_gauge: Rect,
    pub board: Rect,
    /// Below the board.
    pub own_gauge: Rect,
    pub feed: Rect,
    pub reactions: Rect,
    /// In seating order, the large board's too. A small screen has no place for some.
    pub places: Vec<Option<Rect>>,
    pub thumb_room: Option<Rect>,
}

/// The heights of the bars above and below the board.
#[derive(Clone, Copy)]
struct Bars {
    above: f32,
    below: f32,
}

impl ArenaLayout {
    /// With `is_touch`, no board is too small to tap.
    pub fn of(screen: Rect, shape: ScreenShape, is_touch: bool, round: &RoundView) -> Self {
        let others = round.boards.len() - usize::from(round.mine.is_some());
        let below = if shape == ScreenShape::Low { 22.0 } else { 28.0 };
        let bars = Bars {
            above: if round.goal.is_some() || round.fuse.is_some() { below } else { 0.0 },
            below,
        };
        let (mut layout, slots) = match shape {
            ScreenShape::Upright => Self::upright(screen, bars, others),
            _ => Self::sideways(screen, shape, is_touch, bars, others),
        };
        layout.places = vec![None; round.boards.len()];
        if let Some(mine) = round.mine {
            layout.places[mine] = Some(layout.board);
        }
        for (seat, slot) in rivals_to_show(round, slots.len()).into_iter().zip(slots) {
            layout.places[seat] = Some(slot);
        }
        layout
    }

    pub fn hidden_count(&self) -> usize {
        self.places.iter().filter(|place| place.is_none()).count()
    }

    fn around(board: Rect, bars: Bars, scoreboard: Rect, feed: Rect, reactions: Rect) -> Self {
        let strip = |top: f32, height: f32| {
            Rect::from_x_y_ranges(board.x_range(), top..=top + (height - 5.0).max(0.0))
        };
        Self {
            scoreboard,
            room_gauge: strip(board.top() - bars.above, bars.above),
            board,
            own_gauge: strip(board.bottom() + 5.0, bars.below),
            feed,
            reactions,
            places: Vec::new(),
            thumb_room: None,
        }
    }

    /// From the top: the figures, the rivals, the board, and room for a thumb.
    fn upright(screen: Rect, bars: Bars, others: usize) -> (Self, Vec<Rect>) {
        let (top, rest) = screen.shrink2(vec2(4.0, 0.0)).split_top_bottom_at_y(screen.top() + MENU);
        let height = rest.height() - bars.above - bars.below;
        let tallest = height - LEAST_RIVALS_HEIGHT - LEAST_THUMB_ROOM;
        let size = vec2(BOARD_ASPECT, 1.0) * (rest.width() / BOARD_ASPECT).min(tallest).max(1.0);
        let spare = height - size.y;
        let space = rest.with_max_y(rest.top() + (spare - LEAST_THUMB_ROOM).min(spare * 0.6));
        let slots = arrange(space, capacity(space, others, TOUCH_TARGET));
        let board = Rect::from_min_size(
            pos2(rest.center().x - size.x / 2.0, space.bottom() + bars.above),
            size,
        );

        let foot = Rect::from_x_y_ranges(
            rest.x_range(),
            board.bottom() + bars.below + 4.0..=rest.bottom() - 4.0,
        );
        let (pad, last_row) = foot.split_top_bottom_at_y(foot.bottom() - TOUCH_TARGET - 4.0);
        let (feed, reactions) =
            last_row.split_left_right_at_x(last_row.right() - REACTIONS_SIZE.x - 4.0);
        let layout =
            Self::around(board, bars, top.with_max_x(screen.right() - MENU), feed, reactions);
        (Self { thumb_room: Some(pad), ..layout }, slots)
    }

    /// Right-hand neighbours run down the right side, and the ring comes back up the left. A lone rival
    /// gets the room of both sides.
    fn sideways(
        screen: Rect,
        shape: ScreenShape,
        is_touch: bool,
        bars: Bars,
        others: usize,
    ) -> (Self, Vec<Rect>) {
        let (margins, figures, feed_height) = if shape.is_small() {
            (vec2(4.0, 3.0), 42.0, 50.0)
        } else {
            (vec2(10.0, 8.0), 52.0, 84.0)
        };
        let all = screen.shrink2(margins);
        let middle = Rect::from_x_y_ranges(
            all.x_range(),
            all.top() + figures + bars.above..=all.bottom() - bars.below,
        );
        let (least_left, least_right) =
            (all.width() * 0.19, (all.width() * 0.19).max(REACTIONS_SIZE.x + 16.0));
        let board = Canvas::fit(Rect::from_x_y_ranges(
            all.left() + least_left..=all.right() - least_right,
            middle.y_range(),
        ));
        let is_duel = others == 1 && !shape.is_small();
        let board = if is_duel {
            board.translate(vec2(all.left() + 4.0 - board.left(), 0.0))
        } else {
            board
        };
        let right = all.with_min_x(board.right() + 16.0);
        let left = if is_duel {
            right.with_max_x(right.right() - REACTIONS_SIZE.x - 8.0)
        } else {
            all.with_max_x(board.left() - 16.0)
        };
        let top = if is_touch { screen.top() + MENU } else { all.top() };
        let [(left, feed), (right, reactions)] = [left, right].map(|side| {
            Rect::from_x_y_ranges(side.x_range(), top..=all.bottom())
                .split_top_bottom_at_y(all.bottom() - feed_height)
        });

        let least_width = if is_touch || shape.is_small() { TOUCH_TARGET } else { 0.0 };
        let on_right = capacity(right, others.div_ceil(2), least_width);
        let on_left = capacity(left, others.div_ceil(2), least_width);
        let mirrored =
            |place: Rect| place.translate(vec2(2.0 * (left.center().x - place.center().x), 0.0));
        let mut slots = arrange(right, on_right);
        slots
            .extend(arrange(left, on_left).into_iter().take(others - on_right).rev().map(mirrored));
        let scoreboard = Rect::from_x_y_ranges(
            board.x_range(),
            board.top() - bars.above - figures..=board.top() - bars.above,
        );
        (Self::around(board, bars, scoreboard, feed, reactions), slots)
    }
}

/// At most `count` seats, rightwards from the player's: the target, the leader, and the nearest neighbours.
fn rivals_to_show(round: &RoundView, count: usize) -> Vec<usize> {
    let seats = round.boards.len();
    let rightwards = |seat: usize| (seat + seats - round.mine.unwrap_or(0)) % seats;
    let leader = (0..seats).min_by_key(|&seat| round.boards[seat].place);
    let mut rivals: Vec<_> = (0..seats).filter(|&seat| Some(seat) != round.mine).collect();
    rivals.sort_by_key(|&seat| {
        let matters = Some(seat) == round.target || Some(seat) == leader;
        (!matters, rightwards(seat).min(seats - rightwards(seat)))
    });
    rivals.truncate(count);
    rivals.sort_by_key(|&seat| rightwards(seat));
    rivals
}
