//! Each rule on a board arranged to show it.

mod bonuses;
mod bricks;
mod feel;
mod groups;
mod guardian;
mod level_end;
mod modes;
mod party;

use glam::{Vec2, vec2};

use crate::physics::Flight;
use crate::tuning::*;
use crate::*;

/// A level of these rows, with a spare brick in the top left corner so that it does not end.
fn level(rows: &[&str]) -> Level {
    let symbol = |spot: Spot| rows.get(spot.row())?.chars().nth(spot.column());
    let mut level = Level {
        bricks: Grid::from_fn(|spot| Brick::from_symbol(symbol(spot)?)),
        ..Level::default()
    };
    level.bricks.0[0][0].get_or_insert(Brick::White);
    level
}

fn board_of(rules: BoardRules, level: Level) -> Board {
    Board::new(Setup { rules, ..Setup::solo([level].into(), 1) })
}

fn solo(rows: &[&str]) -> Board {
    board_of(SOLO_BOARD, level(rows))
}

fn spot(column: usize, row: usize) -> Spot {
    Spot::new(column, row).unwrap()
}

impl Board {
    fn run(&mut self, span: Ticks) -> Vec<Cue> {
        for _ in 0..span.0 {
            self.tick();
        }
        self.take_cues().collect()
    }

    /// Adds a flying ball. The first stays on the paddle, so losing this one costs nothing.
    fn throw(&mut self, position: Vec2, velocity: Vec2) {
        let flight = Flight { position, velocity, spin: 0.0 };
        self.world.balls.push(Ball::new(flight, None, self.world.tick));
    }

    /// Hits a brick from below, and returns the ball as it is just after.
    fn hit(&mut self, spot: Spot) -> Flight {
        self.throw(spot.rect().centre() + vec2(0.0, 17.0), vec2(0.0, -350.0));
        self.run(Ticks(2));
        self.world.balls.pop().unwrap().flight
    }

    /// Drops a ball on the paddle, `offset` units right of its centre.
    fn drop_on_paddle(&mut self, offset: f32) -> Ball {
        self.throw(vec2(self.world.paddle.slide.x + offset, PADDLE_TOP - 7.0), vec2(0.0, 350.0));
        for _ in 0..2 {
            self.tick();
        }
        self.world.balls.pop().unwrap()
    }

    fn hits_at(&self, spot: Spot) -> u8 {
        self.world.cells[spot].hits
    }
}
