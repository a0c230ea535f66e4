//! The authority over one board: it keeps the pace, follows the state table, and records.

use std::collections::VecDeque;
use std::time::Duration;

use crate::{
    Board, BoardState, Bot, Cue, Difficulty, Input, Order, Outcome, Replay, Setup, Steer, TICK,
    Tick, Ticks, World,
};

/// After a longer stall the game goes on from where it was, and does not race to catch up.
pub const MAX_CATCH_UP: Duration = Duration::from_millis(250);
const MAX_LEAD: Ticks = Ticks::seconds(2);
const MAX_SCHEDULED: usize = 1024;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum BoardCommand {
    Input(Input),
    /// From a client that runs ahead: to be applied when the board reaches this tick.
    InputAt(Tick, Input),
    /// From the player.
    Order(Order),
    /// From the match: its countdown, its pause and its end stop the board.
    Hold(bool),
}

/// What a client draws.
#[derive(Clone, Debug)]
pub struct Snapshot {
    pub state: BoardState,
    pub is_held: bool,
    pub setup: Setup,
    pub world: World,
}

/// A game that has ended or been left.
#[derive(Clone, Debug)]
pub struct EndedGame {
    pub outcome: Outcome,
    pub difficulty: Difficulty,
    pub seed: u64,
    /// None for a game longer than [`Replay::LONGEST`], or one that was not recorded.
    pub replay: Option<Replay>,
}

/// Runs one [`Board`] in time. Its owner passes it commands with [`handle`](Self::handle), and calls
/// [`advance`](Self::advance) by the deadline that the last call returned.
pub struct BoardServer {
    board: Board,
    state: BoardState,
    is_held: bool,
    bot: Option<Bot>,
    /// None if no replay is wanted, or the game has grown too long for one.
    inputs: Option<Vec<(Tick, Input)>>,
    scheduled: VecDeque<(Tick, Input)>,
    finished: Option<EndedGame>,
    next_tick: Option<Duration>,
}

impl BoardServer {
    /// A board of a match starts held, and needs no order to play once it is let go.
    pub fn new(setup: Setup, bot: Option<Bot>) -> Self {
        let is_held = setup.rules.is_in_match;
        let state = if is_held || bot.is_some() { BoardState::Playing } else { BoardState::Init };
        Self {
            board: Board::new(setup),
            state,
            is_held,
            bot,
            inputs: Some(Vec::new()),
            scheduled: VecDeque::new(),
            finished: None,
            next_tick: None,
        }
    }

    pub fn state(&self) -> BoardState {
        self.state
    }

    pub fn board(&self) -> &Board {
        &self.board
    }

    pub fn is_running(&self) -> bool {
        self.state == BoardState::Playing && !self.is_held
    }

    pub fn snapshot(&self) -> Snapshot {
        Snapshot {
            state: self.state,
            is_held: self.is_held,
            setup: self.board.setup().clone(),
            world: self.board.world().clone(),
        }
    }

    pub fn take_cues(&mut self) -> impl Iterator<Item = Cue> {
        self.board.take_cues()
    }

    pub fn take_ended_game(&mut self) -> Option<EndedGame> {
        self.finished.take()
    }

    /// A recording takes memory for as long as the game lasts.
    pub fn stop_recording(&mut self) {
        self.inputs = None;
    }

    pub fn handle(&mut self, command: BoardCommand) {
        let was_running = self.is_running();
        match command {
            BoardCommand::Input(input)
                if self.state.is_over() || (input.is_the_players() && !was_running) => {}
            BoardCommand::Input(input) => self.apply(input),
            BoardCommand::InputAt(tick, input) => {
                if was_running
                    && tick - self.board.world().tick <= MAX_LEAD
                    && self.scheduled.len() < MAX_SCHEDULED
                {
                    self.scheduled.push_back((tick, input));
                }
            }
            // In a match, only the host pauses, and there is no second try.
            BoardCommand::Order(order)
                if order == Order::Exit
                    || (order.is_the_clients() && !self.board.setup().rules.is_in_match) =>
            {
                self.obey(order)
            }
            BoardCommand::Order(_) => {}
            BoardCommand::Hold(is_held) => self.is_held = is_held,
        }
        if was_running && !self.is_running() && !self.state.is_over() {
            self.scheduled.clear();
            // Or the paddle would leap, on resuming, to where the pointer was heading.
            self.apply(Input::Steer(Steer::to(self.board.world().paddle.slide.x)));
        }
    }

    /// Plays the ticks that are due at `now`, and returns when the next one is.
    pub fn advance(&mut self, now: Duration) -> Option<Duration> {
        let mut due = self.next_tick.unwrap_or(now).max(now.saturating_sub(MAX_CATCH_UP));
        while self.is_running() && due <= now {
            self.tick();
            due += TICK;
        }
        self.next_tick = self.is_running().then_some(due);
        self.next_tick
    }

    /// Plays one tick at once, if the board is running.
    pub fn tick(&mut self) {
        if !self.is_running() {
            return;
        }
        while let Some((_, input)) =
            self.scheduled.pop_front_if(|(at, _)| *at <= self.board.world().tick)
        {
            self.apply(input);
        }
        if let Some(input) = self.bot.as_mut().and_then(|bot| bot.play(self.board.world())) {
            self.apply(input);
        }
        let order = self.board.tick();
        self.obey(order);
    }

    /// Plays `span` at once with nobody at the paddle, held or not, unless its fate is decided first.
    pub fn play_unattended(&mut self, span: Ticks) {
        let end = self.board.world().tick + span;
        while self.state == BoardState::Playing
            && self.board.world().tick < end
            && !self.board.world().is_ghost()
        {
            let order = self.board.tick();
            self.obey(order);
        }
    }

    fn apply(&mut self, input: Input) {
        let now = self.board.world().tick;
        if input == Input::Steer(self.board.world().paddle.steer) {
            return;
        }
        if now - self.board.setup().start() > Replay::LONGEST {
            self.stop_recording();
        }
        if let Some(inputs) = &mut self.inputs {
            inputs.push((now, input));
        }
        self.board.apply(input);
    }

    fn end_game(&mut self) -> EndedGame {
        let (mut setup, world) = (self.board.setup().clone(), self.board.world());
        let (outcome, difficulty, seed) = (Outcome::of(world), setup.difficulty, setup.seed);
        // The levels never reached would only make the file larger. One more keeps a win in its place.
        let level = usize::from(world.level);
        let unreached = setup.levels.iter().skip(level + 1).position(crate::Level::is_playable);
        let kept = unreached.map_or(setup.levels.len(), |skipped| level + skipped + 2);
        setup.levels = setup.levels[..kept].into();
        let replay = self.inputs.take().map(|inputs| Replay { setup, inputs, outcome });
        EndedGame { outcome, difficulty, seed, replay: replay.filter(Replay::is_valid) }
    }

    fn obey(&mut self, order: Order) {
        let before = self.state;
        self.state = before.after(order);
        let has_been_played = self.board.world().tick > self.board.setup().start();
        if self.state.is_over() && !before.is_over() && has_been_played {
            self.finished = Some(self.end_game());
        }
        if self.state == BoardState::Init && before != BoardState::Init {
            // A loser tries the same level again; a winner, the whole pack. Both start from no score.
            let setup = self.board.setup();
            let first_level =
                if before == BoardState::Loser { self.board.world().level } else { 0 };
            let seed = setup.seed.wrapping_add(1);
            let fresh = Self::new(
                Setup { first_level, seed, resume: None, ..setup.clone() },
                self.bot.take(),
            );
            *self = Self { finished: self.finished.take(), ..fresh };
        }
    }
}
