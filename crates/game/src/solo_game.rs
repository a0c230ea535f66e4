//! What a game on this machine leaves behind: its levels' bests, its save, its replay and its score.

use std::path::PathBuf;

use board::{
    Board, BoardCommand, BoardLink, BoardState, EndedGame, Order, Setup, Skill, Table, Title,
};
use records::{HighScores, Save, Score};

use crate::best_race::BestRace;
use crate::context::GameContext;
use crate::surroundings::GameEvent;

/// What is stored of a game.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Keeping {
    Everything,
    /// A bot's.
    Replay,
    /// The bests and the save: a browser has room for no more.
    Progress,
    /// A test from the editor.
    Nothing,
}

impl Keeping {
    fn includes_progress(self) -> bool {
        matches!(self, Self::Everything | Self::Progress)
    }
}

/// Runs one pack for one player, through any number of tries. Call [`tend`](Self::tend) in every
/// frame, and [`close`](Self::close) at the end.
pub(crate) struct SoloGame {
    pack: Title,
    board: Box<dyn BoardLink>,
    keeping: Keeping,
    race: Option<BestRace>,
    save: Option<PathBuf>,
    /// The level that the game was on when last looked at.
    level: u16,
    high_score_place: Option<u8>,
}

impl SoloGame {
    /// `save` is the one that it goes on from.
    pub fn start(
        context: &mut GameContext,
        keeping: Keeping,
        pack: Title,
        setup: Setup,
        bot: Option<Skill>,
        save: Option<PathBuf>,
    ) -> Self {
        let mut table = bot.map_or_else(Table::default, |skill| Table::for_bot(skill, setup.seed));
        table.start(setup);
        let level = table.world().map_or(0, |world| world.level);
        Self {
            race: keeping.includes_progress().then(|| BestRace::new(context, pack.clone())),
            pack,
            board: context.connector.run_board(table),
            keeping,
            save,
            level,
            high_score_place: None,
        }
    }

    pub fn board(&self) -> &dyn BoardLink {
        self.board.as_ref()
    }

    pub fn race(&self) -> Option<&BestRace> {
        self.race.as_ref()
    }

    /// Of the last game that was won or lost, if it is listed.
    pub fn high_score_place(&self) -> Option<u8> {
        self.high_score_place
    }

    pub fn tend(&mut self, context: &mut GameContext) {
        if let Some(game) = self.board.take_ended_game() {
            self.store_replay(context, &game);
            // The game is won or lost, so its save goes.
            if let Some(path) = self.save.take() {
                context.storage.discard_save(&path);
            }
            if self.keeping == Keeping::Everything {
                self.store_score(context, &game);
            }
        }
        let Some(snapshot) = self.board.snapshot() else { return };
        if let Some(race) = &mut self.race {
            race.follow(context, &snapshot);
        }
        // So that a crash or a flat battery costs one level at most.
        let level = snapshot.world.level;
        if level != self.level {
            self.level = level;
            self.store_save(context);
        }
    }

    pub fn suspend(&mut self, context: &mut GameContext) {
        // `Order::Pause` toggles.
        if self.board.snapshot().is_some_and(|snapshot| snapshot.state == BoardState::Playing) {
            self.board.send(BoardCommand::Order(Order::Pause));
        }
        self.tend(context);
        self.store_save(context);
    }

    pub fn close(&mut self, context: &mut GameContext) {
        self.board.send(BoardCommand::Hold(true));
        self.tend(context);
        self.store_save(context);
        self.board.send(BoardCommand::Order(Order::Exit));
        if let Some(game) = self.board.take_ended_game() {
            self.store_replay(context, &game);
        }
    }

    fn player(&self, context: &GameContext) -> Title {
        Title::new(if self.keeping == Keeping::Replay {
            "Bot"
        } else {
            context.guest.name.as_str()
        })
    }

    /// Only a person's game that is under way is worth one.
    fn store_save(&mut self, context: &mut GameContext) {
        let Some(snapshot) = self.board.snapshot() else { return };
        let is_under_way = matches!(snapshot.state, BoardState::Playing | BoardState::Paused)
            && snapshot.world.cleared > 0;
        if !self.keeping.includes_progress() || !is_under_way {
            return;
        }
        let mut save = Save::new(self.pack.clone(), &snapshot.setup, snapshot.world.checkpoint());
        if snapshot.world.tally().is_some() {
            // So that the menu names the level that it goes on with.
            save.setup.resume = Some(Board::new(save.setup.clone()).world().checkpoint().into());
        }
        if let Some(path) =
            context.store("saved game", |storage| storage.store_save(&save, self.save.as_deref()))
        {
            self.save = Some(path);
        }
    }

    fn store_replay(&self, context: &mut GameContext, game: &EndedGame) {
        let player = self.player(context);
        let mut path = None;
        if let Some(replay) = &game.replay
            && matches!(self.keeping, Keeping::Everything | Keeping::Replay)
        {
            path = context.store("replay", |storage| {
                storage.store_replay(replay, &self.pack, player.as_str())
            });
        }
        context.program.report(GameEvent::SoloGameEnded(&game.outcome, path.as_deref()));
    }

    fn store_score(&mut self, context: &mut GameContext, game: &EndedGame) {
        self.high_score_place = None;
        if game.outcome.score == 0 {
            return;
        }
        let score = Score {
            pack: self.pack.clone(),
            difficulty: game.difficulty,
            player: self.player(context),
            score: game.outcome.score,
            level: u32::from(game.outcome.level) + 1,
            won: game.outcome.won,
            played_at: context.program.now().timestamp(),
        };
        let earlier = context.storage.scores().items.into_iter().map(|(_, score)| score);
        let place = HighScores::new(earlier.collect()).place_of(&score);
        let stored = context.store("score", |storage| storage.add_score(&score));
        self.high_score_place = stored.and(place);
    }
}
