//! The same levels for all, against the clock.

use std::collections::BTreeSet;
use std::time::Duration;

use board::BoardRules;
use board::tuning::{RACE_BOARD, RACE_LEVELS, RACE_PENALTIES, RACE_TIME_LIMIT};
use plain::{count, ordinal};

use super::{Contestant, Figure, Merit, ModeRules, TeamRanking};
use crate::timers::AWAY_GRACE;
use crate::{BoardView, DeedKind, Miniature, Progress};

pub(super) struct Race;

impl ModeRules for Race {
    fn name(&self) -> &'static str {
        "Race"
    }

    fn summary(&self) -> String {
        let penalty = RACE_PENALTIES.lost_ball.as_seconds();
        format!(
            "The same levels for all. First to clear them wins; a lost ball costs {penalty:.0} seconds."
        )
    }

    fn time_limit(&self) -> Duration {
        RACE_TIME_LIMIT
    }

    fn level_count(&self) -> usize {
        RACE_LEVELS
    }

    fn ranking(&self) -> &'static str {
        "Ranked by finishing time, then by bricks broken. The score only breaks ties."
    }

    fn ghost_deed(&self) -> DeedKind {
        DeedKind::Gift
    }

    fn team_ranking(&self) -> Option<TeamRanking> {
        Some(TeamRanking::Average)
    }

    fn board_rules(&self, _: Duration, _: usize) -> BoardRules {
        RACE_BOARD
    }

    fn plays_out_time_away(&self) -> bool {
        false
    }

    fn is_decided(&self, players: &[Contestant<'_>]) -> bool {
        players.iter().all(|player| {
            player.has_left
                || player.missing_for >= AWAY_GRACE
                || matches!(player.board.progress, Progress::Won { .. })
        })
    }

    fn merit(&self, board: &Miniature) -> Merit {
        let (tier, measure) = match board.progress {
            Progress::Won { at_millis } => (2, -i64::from(at_millis)),
            Progress::Playing { cleared } | Progress::Stopped { cleared, .. } => {
                (1, cleared.into())
            }
            Progress::Out { at_millis, .. } => (0, at_millis.into()),
        };
        Merit { tier, measure, score: board.score }
    }

    /// A racer's bricks count, whatever became of the racer.
    fn ranks_the_absent_as_seen(&self) -> bool {
        true
    }

    fn describe_unfinished(&self, progress: Progress) -> String {
        let bricks = count(progress.cleared().into(), "brick");
        if progress.is_final() { bricks } else { format!("away, {bricks}") }
    }

    fn scoreboard(
        &self,
        boards: &[BoardView],
        player: &BoardView,
        level_count: usize,
    ) -> [Figure; 2] {
        let level = u32::from(player.board.level()) + 1;
        let team_count = BTreeSet::from_iter(boards.iter().map(|board| board.team)).len();
        let count = if player.team.is_some() { team_count } else { boards.len() };
        [
            Figure {
                label: "PLACE",
                value: format!("{}/{count}", ordinal(player.place.min(count as u8))),
            },
            Figure { label: "LEVEL", value: format!("{level} of {level_count}") },
        ]
    }

    fn standing_figure(&self, player: &BoardView) -> String {
        match player.board.progress {
            Progress::Won { .. } => "done".into(),
            unfinished => count(unfinished.cleared().into(), "brick"),
        }
    }

    fn caption(&self, player: &BoardView, has_room: bool) -> String {
        if has_room {
            format!("{} · L{}", ordinal(player.place), u32::from(player.board.level()) + 1)
        } else {
            player.place.to_string()
        }
    }
}
