//! One team, with open walls and shared balls, breaks its goal of bricks against the clock.

use std::time::Duration;

use board::tuning::{COOP_BOARD, COOP_BRICKS_A_MINUTE, COOP_LEVELS, COOP_TIME_LIMIT};
use board::{BoardRules, Difficulty};

use super::{Contestant, Figure, Merit, ModeRules};
use crate::timers::AWAY_GRACE;
use crate::{BoardView, DeedKind, Miniature, Progress};

pub(super) struct Coop;

impl ModeRules for Coop {
    fn name(&self) -> &'static str {
        "Co-op"
    }

    fn summary(&self) -> String {
        "One team: break the goal of bricks in time. The walls are open, so keep each other's balls up.".into()
    }

    fn ranking(&self) -> &'static str {
        "The whole team shares its place and its points."
    }

    fn time_limit(&self) -> Duration {
        COOP_TIME_LIMIT
    }

    fn level_count(&self) -> usize {
        COOP_LEVELS
    }

    fn board_rules(&self, _: Duration, _: usize) -> BoardRules {
        COOP_BOARD
    }

    fn ghost_deed(&self) -> DeedKind {
        DeedKind::Gift
    }

    fn plays_out_time_away(&self) -> bool {
        false
    }

    /// Reaching the goal ends it too.
    fn is_decided(&self, players: &[Contestant<'_>]) -> bool {
        players.iter().all(|player| player.has_left || player.missing_for >= AWAY_GRACE)
    }

    /// A team shares one place.
    fn merit(&self, _: &Miniature) -> Merit {
        Merit::default()
    }

    fn ranks_the_absent_as_seen(&self) -> bool {
        false
    }

    fn goal_per_player(&self, time_limit: Duration, difficulty: Difficulty) -> Option<u16> {
        let bricks =
            u64::from(COOP_BRICKS_A_MINUTE[difficulty as usize]) * time_limit.as_secs() / 60;
        Some(bricks.clamp(1, u16::MAX.into()) as u16)
    }

    fn describe_unfinished(&self, progress: Progress) -> String {
        if progress.is_final() {
            plain::count(progress.cleared().into(), "brick")
        } else {
            "away at the end".into()
        }
    }

    fn scoreboard(&self, boards: &[BoardView], player: &BoardView, _: usize) -> [Figure; 2] {
        let bricks = |view: &BoardView| u32::from(view.board.progress.cleared());
        let team: u32 = boards.iter().map(bricks).sum();
        [
            Figure { label: "YOUR BRICKS", value: bricks(player).to_string() },
            Figure { label: "TEAM BRICKS", value: plain::grouped(team) },
        ]
    }

    fn caption(&self, player: &BoardView, _: bool) -> String {
        player.board.progress.cleared().to_string()
    }

    fn standing_figure(&self, player: &BoardView) -> String {
        plain::count(player.board.progress.cleared().into(), "brick")
    }
}
