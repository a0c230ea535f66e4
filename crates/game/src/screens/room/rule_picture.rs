//! A mode's rule as a short film of three boards. What it shows follows from the mode's [`BoardRules`].

use arcade::{Colour, Miniature};
use board::tuning::{HEIGHT, PADDLE_TOP, WIDTH};
use board::{BoardRules, Brick, Cell, Grid, Spot, vec2};
use egui::{Align2, Color32, Painter, Pos2, Rect, Ui};
use view::{Appearance, Canvas, RemotePlayfield, fitted_text, paint_token, palette};

use super::arrangement::arrange;
use super::gauges::Gauge;

/// In seconds: the film's length, and when in it the outcome is shown.
const LENGTH: f32 = 6.5;
const CLIMAX: f32 = 4.5;
const YOU: usize = 1;
const RIGHT: usize = 2;
const GAUGE_HEIGHT: f32 = 24.0;
const WALL: [Brick; 3] = [Brick::Red, Brick::Yellow, Brick::Blue];
const WALL_WIDTH: usize = 8;
/// When rows reach the right-hand board.
const LANDINGS: [f32; 3] = [1.5, 3.0, CLIMAX];

struct Film<'a> {
    painter: &'a Painter,
    rules: &'a BoardRules,
    time: f32,
    places: Vec<Rect>,
    appearance: Appearance,
}

pub(crate) fn paint_rule(ui: &Ui, space: Rect, rules: &BoardRules, appearance: Appearance) {
    let time = if appearance.reduced_motion {
        CLIMAX + 0.5
    } else {
        ui.ctx().request_repaint();
        (ui.input(|input| input.time) % f64::from(LENGTH)) as f32
    };
    let row = Rect::from_center_size(
        space.center(),
        space.size().min(egui::vec2(f32::INFINITY, space.width() / 3.0 + 60.0)),
    );
    let places = arrange(row.with_max_y(row.bottom() - GAUGE_HEIGHT), 3);
    let gauge = Rect::from_x_y_ranges(
        places[0].left()..=places[RIGHT].right(),
        row.bottom() - GAUGE_HEIGHT..=row.bottom(),
    );
    let film = Film { painter: ui.painter(), rules, time, places, appearance };
    for seat in 0..3 {
        film.paint_board(seat);
    }
    film.paint_what_travels();
    film.gauge().paint(ui.painter(), gauge);
}

fn colour_of(seat: usize) -> Color32 {
    palette::player(Colour([2, 0, 1][seat]))
}

/// From 0 up to 1 and down again, once in each unit of `phase`.
fn to_and_fro(phase: f32) -> f32 {
    1.0 - (phase.rem_euclid(1.0) * 2.0 - 1.0).abs()
}

impl Film<'_> {
    fn progress(&self) -> f32 {
        (self.time / CLIMAX).min(1.0)
    }

    fn paint_board(&self, seat: usize) {
        let (place, board) = (self.places[seat], self.board(seat));
        RemotePlayfield {
            rules: self.rules,
            board: &board,
            colour: colour_of(seat),
            owners: &[colour_of(YOU)],
            effects: None,
            time: self.time,
            appearance: self.appearance,
        }
        .paint(&Canvas::new(self.painter, place));
        let size = (place.width() * 0.11).clamp(12.0, 24.0);
        let name = if seat == YOU {
            "You"
        } else if self.rules.shares_balls {
            "Teammate"
        } else {
            "Rival"
        };
        fitted_text(
            self.painter,
            place.center_bottom() + egui::vec2(0.0, 3.0),
            Align2::CENTER_TOP,
            name,
            (size, place.width()),
            colour_of(seat),
        );
        if self.time >= CLIMAX
            && let Some((text, colour)) = self.outcome(seat)
        {
            fitted_text(
                self.painter,
                place.lerp_inside([0.5, 0.72]),
                Align2::CENTER_CENTER,
                text,
                (size * 1.6, place.width()),
                colour,
            );
        }
    }

    fn outcome(&self, seat: usize) -> Option<(&'static str, Color32)> {
        if self.rules.attacks.is_some() || self.rules.token.is_some() {
            (seat == RIGHT).then_some(("−1 ♥", palette::DANGER))
        } else if self.rules.shares_balls {
            Some(("Won!", palette::GOOD))
        } else {
            (seat == YOU).then_some(("1st!", palette::GOLD))
        }
    }

    fn board(&self, seat: usize) -> Miniature {
        let broken =
            (self.progress() * [0.6, 1.0, 0.35][seat] * (WALL.len() * WALL_WIDTH) as f32) as usize;
        let landed = LANDINGS.iter().filter(|&&at| at <= self.time).count();
        let rubble = match self.rules.attacks {
            Some(attacks) if seat == RIGHT => {
                landed * (attacks.safe_rows() - WALL.len()) / LANDINGS.len()
            }
            _ => 0,
        };
        let brick_at = |spot: Spot| {
            let Some(row) = spot.row().checked_sub(rubble) else {
                return (!(spot.column() + spot.row() * 3).is_multiple_of(5))
                    .then_some(Brick::Rubble);
            };
            let (row, column) = (row.checked_sub(2)?, spot.column().checked_sub(3)?);
            let brick = *WALL.get(row)?;
            // They go from the bottom row up, in a scattered order.
            let turn = (WALL.len() - 1 - row) * WALL_WIDTH + column * 3 % WALL_WIDTH;
            (column < WALL_WIDTH && turn >= broken).then_some(brick)
        };

        let mut board = Miniature::default();
        board.cells = Grid::from_fn(|spot| Cell::new(brick_at(spot), None).code());
        let (phase, ceiling) = (self.time + seat as f32 * 0.37, 130.0 + rubble as f32 * 20.0);
        let mut ball = vec2(
            90.0 + to_and_fro(phase / 3.25) * (WIDTH - 180.0),
            PADDLE_TOP - 8.0 - to_and_fro(phase / 1.3) * (PADDLE_TOP - ceiling),
        );
        if self.rules.shares_balls {
            // One ball goes through all three boards and back.
            ball = vec2(
                to_and_fro(self.time / LENGTH) * WIDTH * 3.0 - seat as f32 * WIDTH,
                PADDLE_TOP - 8.0 - to_and_fro(self.time * 6.0 / LENGTH + 0.5) * 340.0,
            );
            board.ball_owners = vec![0];
        }
        board.paddle.x = ball.x.clamp(board.paddle.y / 2.0, WIDTH - board.paddle.y / 2.0);
        board.balls = vec![ball];
        board
    }

    /// Between the middles of two boards, or above them.
    fn between(&self, from: usize, to: usize, share: f32, height: f32) -> Pos2 {
        let inside = [0.5, height / HEIGHT];
        self.places[from]
            .lerp_inside(inside)
            .lerp(self.places[to].lerp_inside(inside), share.clamp(0.0, 1.0))
    }

    fn paint_what_travels(&self) {
        let unit = self.places[0].width() / WIDTH;
        if self.rules.token.is_some() && self.time < CLIMAX + 0.3 {
            let (from, leaves_at) = if self.time < 2.0 { (0, 1.0) } else { (YOU, 2.8) };
            let swelling = 1.0 + (self.time - CLIMAX).max(0.0) * 10.0;
            paint_token(
                self.painter,
                self.between(from, from + 1, (self.time - leaves_at) / 0.4, 260.0),
                36.0 * unit * swelling,
                self.time,
            );
        }
        if self.rules.attacks.is_some()
            && let Some(left) =
                LANDINGS.iter().map(|at| at - self.time).find(|left| (0.0..0.6).contains(left))
        {
            let row = Rect::from_center_size(
                self.between(YOU, RIGHT, 1.0 - left / 0.6, 30.0),
                egui::vec2(200.0, 30.0) * unit,
            );
            self.painter.rect_filled(row, 3, colour_of(YOU));
        }
    }

    fn gauge(&self) -> Gauge {
        let (label, share, colour) = if self.rules.token.is_some() {
            ("FUSE", 1.0 - self.progress(), palette::FLAME)
        } else if self.rules.attacks.is_some() {
            ("ATTACK", (self.time + 0.6) % LANDINGS[0] / LANDINGS[0], palette::GOLD)
        } else if self.rules.shares_balls {
            ("TEAM GOAL", self.progress(), palette::GOOD)
        } else {
            ("YOUR BRICKS", self.progress(), palette::GOLD)
        };
        Gauge { share, colour, label: label.into(), note: Default::default() }
    }
}
