use std::time::Duration;

use board::{BoardRules, Difficulty};

use crate::{BoardView, DeedKind, Miniature, Progress, Team};

/// Every question that the referee, a player or a window has about a mode. The answers hold no state.
///
/// How a board plays is not asked here but set by [`board_rules`](Self::board_rules): attacks,
/// shared balls and what a window shows of them all follow from that.
pub trait ModeRules {
    fn name(&self) -> &'static str;

    /// The rule, in a sentence or two.
    fn summary(&self) -> String;

    /// What the places go by, in a sentence.
    fn ranking(&self) -> &'static str;

    /// Unless the host sets another.
    fn time_limit(&self) -> Duration;

    /// How many of the pack's levels a round takes.
    fn level_count(&self) -> usize;

    fn board_rules(&self, time_limit: Duration, players: usize) -> BoardRules;

    /// What a ghost's bricks earn: a gift or a prank.
    fn ghost_deed(&self) -> DeedKind;

    /// Whether a board plays the time for which its player was asleep or dead, with nobody at the
    /// paddle. It must where lasting wins.
    fn plays_out_time_away(&self) -> bool;

    /// Whether the round is over before its time limit.
    fn is_decided(&self, players: &[Contestant<'_>]) -> bool;

    /// What players are ranked by.
    fn merit(&self, board: &Miniature) -> Merit;

    /// Whether one who is out of reach at the end is ranked as last seen, and not below all the rest.
    fn ranks_the_absent_as_seen(&self) -> bool;

    /// Where all play as one team: the bricks that each player adds to its goal.
    fn goal_per_player(&self, _time_limit: Duration, _: Difficulty) -> Option<u16> {
        None
    }

    /// None if it cannot be played in teams.
    fn team_ranking(&self) -> Option<TeamRanking> {
        None
    }

    /// How the round went for one who neither finished nor went out. `progress` is still `Playing`
    /// if the player was out of reach.
    fn describe_unfinished(&self, progress: Progress) -> String;

    /// The two figures between the score and the clock, above the board of `player`.
    fn scoreboard(
        &self,
        boards: &[BoardView],
        player: &BoardView,
        level_count: usize,
    ) -> [Figure; 2];

    /// Beside the name under a small board. Without room, it is a few characters.
    fn caption(&self, player: &BoardView, has_room: bool) -> String;

    /// Beside the name in the projector's standings.
    fn standing_figure(&self, player: &BoardView) -> String {
        plain::grouped(player.board.score)
    }
}

/// Which of its players' places is a team's.
#[derive(Clone, Copy)]
pub enum TeamRanking {
    Best,
    Average,
}

/// One of a round's players, as the referee sees it.
#[derive(Clone, Copy)]
pub struct Contestant<'a> {
    pub board: &'a Miniature,
    pub team: Option<Team>,
    pub has_left: bool,
    /// Zero for one who is in reach.
    pub missing_for: Duration,
}

/// The greater is the better. The fields are compared in this order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Merit {
    /// How the round ended for the player, such as out, playing or finished.
    pub tier: u8,
    /// What decides within that tier.
    pub measure: i64,
    pub score: u32,
}

/// A value under a small label.
pub struct Figure {
    pub label: &'static str,
    pub value: String,
}
