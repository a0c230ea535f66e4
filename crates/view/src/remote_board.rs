use arcade::Miniature;
use board::tuning::TOKEN_RADIUS;
use board::{BoardRules, Cell, Grid};
use egui::Color32;

use crate::miniature::paddle_area;
use crate::playfield::{paint_ball, paint_crush_line, paint_ghost_veil, paint_paddle, paint_walls};
use crate::token::REMOTE_PLACE;
use crate::{Appearance, Bricks, Canvas, Effects, paint_backdrop, paint_miniature, paint_token};

/// A narrower board is drawn flat: the rest would not show, and 64 of them must cost little.
const LEAST_FOR_FULL_LOOK: f32 = 170.0;

/// Somebody else's board, from what the vector carries of it.
pub struct RemotePlayfield<'a> {
    pub rules: &'a BoardRules,
    pub board: &'a Miniature,
    pub colour: Color32,
    /// See [`Playfield::owners`](crate::Playfield::owners).
    pub owners: &'a [Color32],
    pub effects: Option<&'a Effects>,
    /// In seconds, for what flickers.
    pub time: f32,
    pub appearance: Appearance,
}

impl RemotePlayfield<'_> {
    pub fn paint(&self, outer: &Canvas) {
        let (canvas, has_token) = (&outer.clipped(), self.board.has_token());
        let is_small = outer.rect.width() < LEAST_FOR_FULL_LOOK;
        if is_small {
            paint_miniature(outer, self.board, self.colour, self.appearance);
        } else {
            self.paint_in_full(canvas);
        }
        if self.board.progress.is_decided() {
            paint_ghost_veil(outer);
        }
        if has_token {
            let radius = TOKEN_RADIUS * if is_small { 4.0 } else { 1.6 };
            paint_token(&canvas.painter, canvas.at(REMOTE_PLACE), radius * canvas.scale, self.time);
        }
        if !is_small {
            paint_walls(outer, self.rules, self.colour, has_token);
        }
    }

    fn paint_in_full(&self, canvas: &Canvas) {
        let (board, appearance) = (self.board, self.appearance);
        let cells = Grid::from_fn(|spot| Cell::from_code(board.cells[spot]));
        paint_backdrop(canvas, board.scenery, self.time);
        if let Some(attacks) = &self.rules.attacks
            && !board.progress.is_decided()
        {
            paint_crush_line(canvas, attacks, &cells);
        }
        let bricks = Bricks {
            cells: &cells,
            placement: &board.placement(),
            scenery: board.scenery,
            appearance,
        };
        bricks.paint_halos(canvas);
        bricks.paint(canvas, false, paddle_area(board).centre());
        paint_paddle(canvas, paddle_area(board), self.colour);
        let owners_colour =
            |ball: usize| self.owners.get(usize::from(*board.ball_owners.get(ball)?)).copied();
        if let Some(effects) = self.effects
            && !appearance.reduced_motion
        {
            effects.paint_trails(canvas, |ball| owners_colour(ball).unwrap_or(self.colour));
        }
        for (index, &ball) in board.balls.iter().enumerate() {
            let owner = owners_colour(index);
            paint_ball(canvas, ball, owner.unwrap_or(self.colour), owner.unwrap_or(Color32::WHITE));
        }
        if let Some(effects) = self.effects {
            effects.paint(canvas);
        }
    }
}
