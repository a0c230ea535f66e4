//! The figures around a board.

use board::tuning::CAPSULE;
use board::{Snapshot, World};
use egui::{Align2, Color32, Painter, Pos2, Rect, Shape, Ui, pos2, vec2};
use view::{
    Appearance, BOARD_ASPECT, Canvas, ScreenShape, fitted_text, palette, words, wrapped_text,
};

/// The width that it takes in the screen's top right corner.
const MENU_BUTTON: f32 = 50.0;

/// The board's place, and the space to its left and right.
pub(crate) fn split(space: Rect, least_side: f32) -> (Rect, [Rect; 2]) {
    let board = Canvas::fit(space.shrink2(vec2(least_side, 0.0)));
    (board, [space.with_max_x(board.left() - 16.0), space.with_min_x(board.right() + 16.0)])
}

/// A small label over a large value. Returns its height.
pub(crate) fn figure(
    painter: &Painter,
    at: Pos2,
    anchor: Align2,
    (label, value): (&str, &str),
    width: f32,
    colour: Color32,
) -> f32 {
    fitted_text(painter, at, anchor, label, (14.0, width), palette::DIM);
    fitted_text(
        painter,
        at + vec2(0.0, 18.0),
        anchor,
        value,
        (if value.len() as f32 * 19.0 > width.min(180.0) { 22.0 } else { 34.0 }, width),
        colour,
    );
    78.0
}

/// For a screen that is all one board. When it is upright, the two spaces are above and below that.
pub(crate) fn lay_out(ui: &Ui) -> (Rect, [Rect; 2]) {
    let screen = ui.max_rect();
    match ScreenShape::of(ui) {
        ScreenShape::Wide => split(screen.shrink(18.0), 150.0),
        ScreenShape::Low => split(screen.shrink(6.0), 130.0),
        ScreenShape::Upright => {
            let space = screen.shrink(6.0);
            let (above, rest) = space.split_top_bottom_at_y(space.top() + 122.0);
            let board = Canvas::fit(
                rest.with_max_y(rest.bottom().min(rest.top() + rest.width() / BOARD_ASPECT)),
            );
            (board, [above, rest.with_min_y(board.bottom() + 8.0)])
        }
    }
}

/// What is shown beside a board that is played alone.
pub(crate) struct Figures<'a> {
    pub snapshot: &'a Snapshot,
    pub level_count: Option<usize>,
    /// Against the player's best run.
    pub standing: Option<(String, Color32)>,
    pub appearance: Appearance,
}

type Figure = (String, String, Color32);

impl Figures<'_> {
    /// The game's figures in the first space; the level's, and the running effects, in the second.
    pub fn paint(&self, ui: &Ui, [first, second]: [Rect; 2]) {
        let (painter, shape) = (ui.painter(), ScreenShape::of(ui));
        let effects_from = if shape == ScreenShape::Upright {
            self.paint_name(
                painter,
                first.left_top() + vec2(4.0, 0.0),
                first.width() - MENU_BUTTON,
            );
            let [score, lives, _, time, _] = self.of_the_game();
            paint_row(painter, first.with_min_y(first.top() + 54.0), &[score, lives, time]);
            paint_row(painter, second, &self.of_the_level());
            second.left_top() + vec2(4.0, 62.0)
        } else {
            let (step, margin) =
                ((first.height() / 5.0).min(78.0), if shape.is_small() { 0.0 } else { 12.0 });
            let mut at = first.right_top() + vec2(-margin, margin);
            for (label, value, colour) in self.of_the_game() {
                figure(
                    painter,
                    at,
                    Align2::RIGHT_TOP,
                    (&label, &value),
                    first.width() - margin,
                    colour,
                );
                at.y += step;
            }
            let (mut at, width) =
                (second.left_top() + vec2(margin, margin), second.width() - margin);
            self.paint_name(
                painter,
                at,
                if shape.is_small() { width - MENU_BUTTON } else { width },
            );
            for (label, value, colour) in self.of_the_level() {
                at.y += step;
                figure(painter, at, Align2::LEFT_TOP, (&label, &value), width, colour);
            }
            at + vec2(0.0, step)
        };
        let (world, size) =
            (&self.snapshot.world, vec2((second.right() - effects_from.x).min(220.0), 27.0));
        for (row, effect) in world.effects.iter().enumerate() {
            let place = Rect::from_min_size(effects_from + vec2(0.0, 38.0 * row as f32), size);
            paint_effect(painter, place, world, effect, self.appearance);
        }
    }

    fn of_the_game(&self) -> [Figure; 5] {
        let world = &self.snapshot.world;
        let level_count = self.level_count.map(|count| format!(" / {count}")).unwrap_or_default();
        let time = match world.attempt {
            Some(attempt) => (
                format!("TIME, PAR {}", words::clock(attempt.par.duration())),
                words::clock(attempt.time.duration()),
                if attempt.time > attempt.par { palette::DIM } else { palette::TEXT },
            ),
            None => ("TIME".into(), words::clock(world.tick.since_start()), palette::TEXT),
        };
        [
            ("SCORE".into(), words::grouped(world.score), palette::TEXT),
            (
                "LIVES".into(),
                world.lives.max(0).to_string(),
                if world.lives <= 1 { palette::DANGER } else { palette::TEXT },
            ),
            ("LEVEL".into(), format!("{}{level_count}", u32::from(world.level) + 1), palette::TEXT),
            time,
            (
                "COMBO".into(),
                format!("×{}", world.multiplier()),
                if world.multiplier() > 1 { palette::GOLD } else { palette::EDGE },
            ),
        ]
    }

    fn of_the_level(&self) -> Vec<Figure> {
        let world = &self.snapshot.world;
        let label = if world.guardian.is_some() { "HITS TO GO" } else { "BRICKS" };
        let mut figures = vec![(label.into(), world.work_left().to_string(), palette::TEXT)];
        if let Some((words, colour)) = self.standing.clone().filter(|_| world.tally().is_none()) {
            figures.push(("AGAINST YOUR BEST".into(), words, colour));
        }
        figures
    }

    fn paint_name(&self, painter: &Painter, at: Pos2, width: f32) {
        let Snapshot { setup, world, .. } = self.snapshot;
        let Some(level) = setup.level(world.level) else { return };
        let (series, name) = level
            .name
            .as_str()
            .rsplit_once(": ")
            .unwrap_or((level.author.as_str(), level.name.as_str()));
        let colour = palette::accent(setup.scenery(world.level));
        fitted_text(painter, at, Align2::LEFT_TOP, &series.to_uppercase(), (14.0, width), colour);
        fitted_text(
            painter,
            at + vec2(0.0, 20.0),
            Align2::LEFT_TOP,
            name,
            (if width < 150.0 { 18.0 } else { 24.0 }, width),
            palette::TEXT,
        );
    }
}

fn paint_row(painter: &Painter, space: Rect, figures: &[Figure]) {
    let width = space.width() / figures.len().max(2) as f32;
    for (column, (label, value, colour)) in figures.iter().enumerate() {
        let at = space.left_top() + vec2(4.0 + width * column as f32, 0.0);
        figure(painter, at, Align2::LEFT_TOP, (label, value), width - 4.0, *colour);
    }
}

/// Its icon, its name if there is room, and a bar and a count of the seconds left.
pub(crate) fn paint_effect(
    painter: &Painter,
    rect: Rect,
    world: &World,
    effect: &board::Effect,
    appearance: Appearance,
) {
    let (rule, left) = (effect.bonus.rule(), (effect.until - world.tick).as_seconds());
    let icon = Rect::from_min_size(rect.min, vec2(CAPSULE.x / CAPSULE.y, 1.0) * rect.height());
    view::paint_bonus(painter, icon, effect.bonus, appearance);
    let bar = Rect::from_min_max(pos2(icon.right() + 8.0, rect.bottom() - 4.0), rect.max);
    painter.rect_filled(bar, 2, palette::RAISED);
    painter.rect_filled(
        bar.with_max_x(bar.left() + bar.width() * (left / rule.seconds.max(1) as f32).min(1.0)),
        2,
        palette::bonus_kind(rule.kind, appearance),
    );
    fitted_text(
        painter,
        bar.right_top(),
        Align2::RIGHT_BOTTOM,
        &format!("{}", left.ceil()),
        (15.0, 40.0),
        palette::TEXT,
    );
    if bar.width() > 70.0 {
        fitted_text(
            painter,
            bar.left_top(),
            Align2::LEFT_BOTTOM,
            rule.name,
            (15.0, bar.width() - 28.0),
            palette::TEXT,
        );
    }
}

/// A strip of words across the board, which plays on under it.
pub(crate) fn paint_banner(painter: &Painter, board: Rect, text: &str, colour: Color32) {
    let (at, fit) =
        (board.center() + vec2(0.0, board.height() * 0.12), (22.0, board.width() - 20.0));
    let ground = painter.add(Shape::Noop);
    let words = wrapped_text(painter, at, Align2::CENTER_CENTER, text, fit, colour);
    let strip = Rect::from_x_y_ranges(board.x_range(), words.y_range().expand(10.0));
    painter.set(ground, Shape::rect_filled(strip, 0, palette::NIGHT.gamma_multiply(0.7)));
}
