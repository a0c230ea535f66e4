//! The client's side of one connection: the actions on their way, and the board rebuilt from snapshots.

use std::collections::{BTreeMap, VecDeque};

use board::{BoardState, Cue, Input, Outcome};
use wire::Instant;

use crate::dropped::Dropped;
use crate::frame::{ClientAction, SnapshotPart};
use crate::picture::{LevelSetup, SnapshotBase, SnapshotUpdate, game_tag};
use crate::prediction::Prediction;

const BASES_KEPT: usize = 64;

/// All that counts from the start of one connection.
#[derive(Default)]
pub(crate) struct ClientStream {
    pub unconfirmed: VecDeque<ClientAction>,
    pub confirmed: u32,
    pub orders: u32,
    pub parts: Vec<SnapshotPart>,
    bases: BTreeMap<u32, SnapshotBase>,
    /// The server's clock at arrival less ours at sending, in milliseconds, for recent frames.
    pub delays: VecDeque<i64>,
    pub game: Option<PredictedGame>,
}

pub(crate) struct PredictedGame {
    pub prediction: Prediction,
    pub state: BoardState,
    pub is_held: bool,
    pub outcome: Outcome,
    /// The newest snapshot's time: by the server's clock, and by ours at its arrival.
    pub stamp: (u32, Instant),
}

impl ClientStream {
    /// For the next connection: only the picture stays.
    pub fn restart(&mut self) {
        *self = Self { game: self.game.take(), ..Self::default() };
    }

    pub fn newest(&self) -> u32 {
        self.bases.last_key_value().map_or(0, |(&number, _)| number)
    }

    /// As it will be once the server has the orders on their way.
    pub fn state(&self) -> Option<BoardState> {
        let game = self.game.as_ref()?;
        if game.prediction.board().setup().rules.is_in_match {
            return Some(game.state);
        }
        let orders = self.unconfirmed.iter().filter_map(|action| {
            if let ClientAction::Order(order) = action { Some(*order) } else { None }
        });
        Some(orders.fold(game.state, BoardState::after))
    }

    pub fn is_running(&self) -> bool {
        self.newest() > 0
            && self.state() == Some(BoardState::Playing)
            && self
                .game
                .as_ref()
                .is_some_and(|game| game.state == BoardState::Playing && !game.is_held)
    }

    pub fn act(&mut self, input: Input) {
        let Some(PredictedGame { prediction, .. }) = &mut self.game else { return };
        let board = prediction.board();
        if input != Input::Steer(board.world().paddle.steer) {
            let number = self.confirmed.saturating_add(self.unconfirmed.len() as u32);
            self.unconfirmed.push_back(ClientAction::Input(
                game_tag(board.setup()),
                board.world().tick,
                input,
            ));
            prediction.apply(number, input);
        }
    }

    pub fn take_update(
        &mut self,
        now: Instant,
        number: u32,
        update: SnapshotUpdate,
        cues: &mut Vec<Cue>,
    ) -> Result<(), Dropped> {
        let before = self.bases.last_key_value().and_then(|(_, base)| base.stage.clone());
        let base = if update.base == 0 {
            SnapshotBase::default()
        } else {
            self.bases.get(&update.base).ok_or(Dropped::Stale)?.clone()
        }
        .after(update.board.as_ref());
        let confirmed =
            (update.actions.saturating_sub(self.confirmed) as usize).min(self.unconfirmed.len());
        self.unconfirmed.drain(..confirmed);
        self.confirmed += confirmed as u32;
        let (first, orders) = update.orders;
        for order in orders
            .into_iter()
            .skip(self.orders.checked_sub(first).ok_or(Dropped::Unsound)? as usize)
        {
            self.orders += 1;
            cues.push(Cue::Order(order));
        }

        if let Some(board) = update.board {
            let mut world = board.world;
            if !world.is_sound() {
                return Err(Dropped::Unsound);
            }
            world.cells = base.cells;
            let setup = if base.stage == before && self.game.is_some() {
                None
            } else {
                Some(base.stage.as_ref().and_then(LevelSetup::setup).ok_or(Dropped::Unsound)?)
            };
            let (outcome, is_running) =
                (Outcome::of(&world), board.state == BoardState::Playing && !board.is_held);
            let is_same_game = |game: &PredictedGame| {
                setup.as_ref().is_none_or(|setup| {
                    before.is_some() && setup.seed == game.prediction.board().setup().seed
                })
            };
            let prediction = match self.game.take().filter(is_same_game) {
                Some(PredictedGame { mut prediction, .. }) => {
                    prediction.correct(setup, world, self.confirmed, is_running);
                    prediction
                }
                None => Prediction::new(setup.ok_or(Dropped::Unsound)?, world),
            };
            self.game = Some(PredictedGame {
                prediction,
                state: board.state,
                is_held: board.is_held,
                outcome,
                stamp: (update.clock, now),
            });
        }
        self.bases.retain(|&kept, _| kept >= update.base && number - kept < BASES_KEPT as u32);
        self.bases.insert(number, base);
        Ok(())
    }
}
