//! Lit tokens go round the seating, and cost a life wherever they are when the fuse ends.

use std::time::Duration;

use board::BoardRules;
use board::tuning::{
    SMALL_ROOM, TOKEN_BOARD, TOKEN_LEVELS, TOKEN_SMALL_ROOM_LIVES, TOKEN_TIME_LIMIT,
};

use super::{Contestant, Figure, Merit, ModeRules, survival};
use crate::{BoardView, DeedKind, Miniature, Progress};

pub(super) struct HotToken;

impl ModeRules for HotToken {
    fn name(&self) -> &'static str {
        "Hot token"
    }

    fn summary(&self) -> String {
        "Hit the token, or break bricks, to pass it on. Hold it when the fuse ends, and you lose a life.".into()
    }

    fn time_limit(&self) -> Duration {
        TOKEN_TIME_LIMIT
    }

    fn level_count(&self) -> usize {
        TOKEN_LEVELS
    }

    fn board_rules(&self, _: Duration, players: usize) -> BoardRules {
        let lives = if players <= SMALL_ROOM { TOKEN_SMALL_ROOM_LIVES } else { TOKEN_BOARD.lives };
        BoardRules { lives, ..TOKEN_BOARD }
    }

    /// A token waits for the player instead, and blows up with its fuse.
    fn plays_out_time_away(&self) -> bool {
        false
    }

    fn ranking(&self) -> &'static str {
        survival::RANKING
    }

    fn ghost_deed(&self) -> DeedKind {
        DeedKind::Prank
    }

    fn is_decided(&self, players: &[Contestant<'_>]) -> bool {
        survival::is_decided(players)
    }

    fn merit(&self, board: &Miniature) -> Merit {
        survival::merit(board)
    }

    /// Lasting takes being there.
    fn ranks_the_absent_as_seen(&self) -> bool {
        false
    }

    fn describe_unfinished(&self, progress: Progress) -> String {
        survival::describe_unfinished(progress)
    }

    fn scoreboard(&self, boards: &[BoardView], player: &BoardView, _: usize) -> [Figure; 2] {
        survival::scoreboard(boards, player)
    }

    fn caption(&self, player: &BoardView, has_room: bool) -> String {
        survival::caption(player, has_room)
    }

    fn standing_figure(&self, player: &BoardView) -> String {
        survival::standing_figure(player)
    }
}
