//! The client's own copy of the board. It runs ahead of the server, by the time that input takes
//! to get there; each snapshot rewinds it, and the inputs since are played again.

use std::collections::VecDeque;
use std::time::Duration;

use board::{Board, Bot, Cue, Input, Setup, TICK, Tick, Ticks, Vec2, World, vec2};

/// Further than this from the server, a guess is worse than a still picture.
const MAX_LEAD: Ticks = Ticks::seconds(1);
/// What is left of a correction after each tick.
const SMOOTHING: f32 = 0.94;
/// A greater difference is no error to hide, but another ball or another level.
const MAX_SMOOTHED: f32 = 90.0;

pub(crate) struct Prediction {
    board: Board,
    confirmed: Tick,
    /// Each with its number in the stream of actions.
    inputs: VecDeque<(u32, Tick, Input)>,
    /// How far the picture still is from the board: the paddle first, then each ball.
    errors: Vec<Vec2>,
    /// Real time not yet turned into ticks.
    credit: Duration,
}

fn places(world: &World) -> impl Iterator<Item = Vec2> {
    std::iter::once(vec2(world.paddle.slide.x, 0.0))
        .chain(world.balls.iter().map(|ball| ball.flight.position))
}

impl Prediction {
    pub fn new(setup: Setup, world: World) -> Self {
        let mut board = Board::new(setup);
        let confirmed = world.tick;
        board.set_world(world);
        board.take_cues().for_each(drop);
        Self {
            board,
            confirmed,
            inputs: VecDeque::new(),
            errors: Vec::new(),
            credit: Duration::ZERO,
        }
    }

    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The world to draw.
    pub fn smoothed(&self) -> World {
        let mut world = self.board.world().clone();
        let mut errors = self.errors.iter();
        world.paddle.slide.x += errors.next().map_or(0.0, |error| error.x);
        for (ball, error) in world.balls.iter_mut().zip(errors) {
            ball.flight.position += *error;
        }
        world
    }

    pub fn apply(&mut self, number: u32, input: Input) {
        self.inputs.push_back((number, self.board.world().tick, input));
        self.board.apply(input);
    }

    /// Goes on from the server's `world`, which has the first `taken` actions. `setup` is given if it has changed.
    pub fn correct(&mut self, setup: Option<Setup>, world: World, taken: u32, is_running: bool) {
        let (shown, ahead) = (self.smoothed(), self.board.world().tick);
        self.confirmed = world.tick;
        self.inputs.retain(|&(number, at, _)| is_running && (number >= taken || at >= world.tick));
        if let Some(setup) = setup {
            self.board = Board::new(setup);
        }
        self.board.set_world(world);
        let mut inputs = self.inputs.iter().peekable();
        loop {
            let now = self.board.world().tick;
            let is_done = !is_running
                || now >= ahead.min(self.confirmed + MAX_LEAD)
                || self.board.world().won.is_some();
            while let Some(&(.., input)) = inputs.next_if(|(_, at, _)| *at <= now || is_done) {
                self.board.apply(input);
            }
            if is_done {
                break;
            }
            self.board.tick();
        }
        // These have been shown once already.
        self.board.take_cues().for_each(drop);
        let errors =
            places(&shown).zip(places(self.board.world())).map(|(shown, real)| shown - real);
        self.errors = errors
            .map(
                |error| {
                    if is_running && error.length() < MAX_SMOOTHED { error } else { Vec2::ZERO }
                },
            )
            .collect();
    }

    /// How many ticks to play for `elapsed`: a few more or fewer, until the board is `lead` past the server's.
    pub fn ticks_due(&mut self, elapsed: Duration, lead: Duration) -> u32 {
        let have = TICK * (self.board.world().tick - self.confirmed).0;
        let rate = 1.0 + (lead.as_secs_f32() - have.as_secs_f32() - elapsed.as_secs_f32()) * 6.0;
        self.credit += elapsed.min(Duration::from_millis(250)).mul_f32(rate.clamp(0.7, 2.0));
        let due = (self.credit.as_nanos() / TICK.as_nanos()) as u32;
        self.credit -= TICK * due;
        due.min((self.confirmed + MAX_LEAD - self.board.world().tick).0)
    }

    pub fn ask(&self, bot: &mut Bot) -> Option<Input> {
        bot.play(self.board.world())
    }

    /// The server's orders arrive by themselves, so a guess at them is left out.
    pub fn tick(&mut self, cues: &mut Vec<Cue>) {
        self.board.tick();
        cues.extend(self.board.take_cues().filter(|cue| !matches!(cue, Cue::Order(_))));
        for error in self.errors.iter_mut() {
            *error = if error.length() < 0.01 { Vec2::ZERO } else { *error * SMOOTHING }
        }
    }
}
