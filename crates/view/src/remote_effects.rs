use arcade::Miniature;
use board::{COLUMNS, Cell, Cue, Grid, Spot};

use crate::{Appearance, CueSite, Effects};

/// Sparks and trails for somebody else's board. Its cues do not travel, so they are read off how it changes.
#[derive(Default)]
pub struct RemoteEffects {
    pub effects: Effects,
    last: Option<(Grid<u8>, i8, bool)>,
}

impl RemoteEffects {
    /// Call it in each frame. Returns what seems to have happened.
    pub fn follow(&mut self, seconds: f32, board: &Miniature, appearance: Appearance) -> Vec<Cue> {
        let mut cues = Vec::new();
        if let Some((cells, lives, had_token)) =
            self.last.replace((board.cells, board.lives(), board.has_token()))
        {
            cues = broken_bricks(&cells, &board.cells);
            if board.lives() < lives {
                cues.push(if had_token {
                    Cue::TokenBlew(crate::token::REMOTE_PLACE)
                } else {
                    Cue::BallLost(board.paddle.x)
                });
            }
        }
        let site = CueSite {
            paddle_x: board.paddle.x,
            placement: &board.placement(),
            scenery: board.scenery,
            appearance,
        };
        for &cue in &cues {
            self.effects.show(cue, &site);
        }
        self.effects.advance(seconds, board.balls.iter().copied());
        cues
    }
}

/// None if bricks have also appeared, or very many have gone: rows have moved, or the level has changed.
fn broken_bricks(before: &Grid<u8>, after: &Grid<u8>) -> Vec<Cue> {
    let mut cues = Vec::new();
    for spot in Spot::all() {
        match (Cell::from_code(before[spot]).brick, after[spot]) {
            (Some(brick), 0) => cues.push(Cue::BrickBroken { spot, brick, points: 0, combo: 0 }),
            (None, 1..) => return Vec::new(),
            _ => {}
        }
    }
    if cues.len() > COLUMNS { Vec::new() } else { cues }
}
