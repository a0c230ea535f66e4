use std::collections::VecDeque;
use std::time::Duration;

use crate::{
    BoardCommand, BoardServer, Bot, Cue, EndedGame, Feats, Setup, Skill, Snapshot, Ticks, World,
};

/// A window that stops drawing loses its oldest effects, not memory.
const MAX_SCREEN_CUES: usize = 512;
const MAX_ENDED_GAMES: usize = 4;

/// One player's place, which outlasts each game: the [`BoardServer`] of the moment, if any, and what it has
/// to tell the window and the match. Whoever owns the clock calls [`advance`](Self::advance).
#[derive(Default)]
pub struct Table {
    server: Option<BoardServer>,
    /// Plays each board in a person's stead.
    bot: Option<(Skill, u64)>,
    screen_cues: VecDeque<Cue>,
    match_cues: Vec<Cue>,
    ended_games: VecDeque<EndedGame>,
    is_unrecorded: bool,
    feats: Feats,
}

impl Table {
    pub fn for_bot(skill: Skill, seed: u64) -> Self {
        Self { bot: Some((skill, seed)), ..Self::default() }
    }

    /// For a table whose replays nobody will want.
    pub fn unrecorded(self) -> Self {
        Self { is_unrecorded: true, ..self }
    }

    pub fn has_bot(&self) -> bool {
        self.bot.is_some()
    }

    pub fn start(&mut self, setup: Setup) {
        self.finish();
        let bot = self.bot.map(|(skill, seed)| Bot::new(skill, seed ^ setup.seed.rotate_left(17)));
        let server = self.server.insert(BoardServer::new(setup, bot));
        if self.is_unrecorded {
            server.stop_recording();
        }
        self.screen_cues.clear();
        self.match_cues.clear();
        self.feats = Feats::default();
    }

    /// Of the present game only.
    pub fn stop_recording(&mut self) {
        self.run(BoardServer::stop_recording);
    }

    /// Ends the game, if it has not ended by itself. The board stays to be looked at.
    pub fn finish(&mut self) {
        self.send(BoardCommand::Order(crate::Order::Exit));
    }

    pub fn send(&mut self, command: BoardCommand) {
        self.run(|server| server.handle(command));
    }

    /// Plays the ticks that are due, and returns when the next one is.
    pub fn advance(&mut self, now: Duration) -> Option<Duration> {
        self.run(|server| server.advance(now))?
    }

    /// See [`BoardServer::play_unattended`].
    pub fn play_unattended(&mut self, span: Ticks) {
        self.run(|server| server.play_unattended(span));
    }

    pub fn server(&self) -> Option<&BoardServer> {
        self.server.as_ref()
    }

    pub fn world(&self) -> Option<&World> {
        self.server.as_ref().map(|server| server.board().world())
    }

    pub fn snapshot(&self) -> Option<Snapshot> {
        self.server.as_ref().map(BoardServer::snapshot)
    }

    pub fn take_screen_cues(&mut self) -> Vec<Cue> {
        self.screen_cues.drain(..).collect()
    }

    /// Of the present game.
    pub fn feats(&self) -> Feats {
        self.feats
    }

    /// For a game that goes on from where another process left it.
    pub fn restore_feats(&mut self, feats: Feats) {
        self.feats = feats;
    }

    /// What a match needs to know, of which nothing may be lost.
    pub fn take_match_cues(&mut self) -> Vec<Cue> {
        std::mem::take(&mut self.match_cues)
    }

    pub fn take_ended_game(&mut self) -> Option<EndedGame> {
        self.ended_games.pop_front()
    }

    fn run<T>(&mut self, action: impl FnOnce(&mut BoardServer) -> T) -> Option<T> {
        let server = self.server.as_mut()?;
        let result = action(server);
        let is_in_match = server.board().setup().rules.is_in_match;
        for cue in server.take_cues() {
            self.feats.note(cue);
            if is_in_match && cue.concerns_the_match() {
                self.match_cues.push(cue);
            }
            self.screen_cues.push_back(cue);
        }
        self.ended_games.extend(server.take_ended_game());
        self.screen_cues.drain(..self.screen_cues.len().saturating_sub(MAX_SCREEN_CUES));
        self.ended_games.drain(..self.ended_games.len().saturating_sub(MAX_ENDED_GAMES));
        Some(result)
    }
}
