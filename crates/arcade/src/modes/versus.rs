//! Players send each other rows, and the last board standing wins.

use std::time::Duration;

use board::tuning::{
    SMALL_ROOM, VERSUS_BOARD, VERSUS_LEVELS, VERSUS_SMALL_ROOM_LIVES, VERSUS_SUDDEN_DEATH_AT,
    VERSUS_TIME_LIMIT,
};
use board::{BoardRules, Tick, Ticks};

use super::{Contestant, Figure, Merit, ModeRules, TeamRanking, survival};
use crate::{BoardView, DeedKind, Miniature, Progress};

pub(super) struct Versus;

impl ModeRules for Versus {
    fn name(&self) -> &'static str {
        "Versus"
    }

    fn summary(&self) -> String {
        "Break bricks to send rows to a rival. The last board standing wins.".into()
    }

    fn time_limit(&self) -> Duration {
        VERSUS_TIME_LIMIT
    }

    fn level_count(&self) -> usize {
        VERSUS_LEVELS
    }

    fn board_rules(&self, time_limit: Duration, players: usize) -> BoardRules {
        let lives =
            if players <= SMALL_ROOM { VERSUS_SMALL_ROOM_LIVES } else { VERSUS_BOARD.lives };
        let before_sudden_death = Ticks::of(time_limit.mul_f32(VERSUS_SUDDEN_DEATH_AT));
        BoardRules { lives, ..VERSUS_BOARD }.with_sudden_death_at(Tick(0) + before_sudden_death)
    }

    fn plays_out_time_away(&self) -> bool {
        true
    }

    fn team_ranking(&self) -> Option<TeamRanking> {
        Some(TeamRanking::Best)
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
