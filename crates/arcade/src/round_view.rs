//! A round as a window draws it.

use std::time::Duration;

use board::BoardRules;
use ring::Ring;
use wire::Instant;

use crate::knowledge::RoomKnowledge;
use crate::modes::TeamRanking;
use crate::player::Player;
use crate::room::Round;
use crate::standings::{as_things_stand, compute_own_places};
use crate::{Act, Aim, BoardView, DeedKind, Fuse, Mode, RoundResult, Stage, TeamGoal};

#[derive(Clone, Debug)]
pub struct RoundView {
    pub number: u32,
    pub mode: Mode,
    pub stage: Stage,
    pub clock: Duration,
    pub limit: Duration,
    pub rules: BoardRules,
    /// Where all win or lose together.
    pub goal: Option<TeamGoal>,
    /// Where there are tokens.
    pub fuse: Option<Fuse>,
    /// How many levels it has.
    pub levels: usize,
    /// In seating order: a board's right-hand neighbour is the next.
    pub boards: Vec<BoardView>,
    /// Which of `boards` is this node's.
    pub mine: Option<usize>,
    /// This node plays as a ghost, on a board that is not among them.
    pub is_latecomer: bool,
    /// What this node's bricks earn next, and which board would get it.
    pub next_deed: Option<DeedKind>,
    pub target: Option<usize>,
    pub aim: Aim,
    /// Newest first.
    pub acts: Vec<ActView>,
    pub result: Option<RoundResult>,
}

#[derive(Clone, Copy, Debug)]
pub struct ActView {
    /// Rises with each of the round's acts.
    pub serial: u64,
    /// Which board's it is.
    pub by: usize,
    pub act: Act,
    pub age: Duration,
}

impl RoundView {
    pub(crate) fn of(
        now: Instant,
        ring: &Ring,
        known: &RoomKnowledge,
        player: &Player,
        round: &Round,
    ) -> Self {
        let scene = known.scene(now).unwrap_or_default();
        let clock = scene.clock().min(round.limit);
        let standings = match round.result.as_ref().or(round.proposal.as_ref()) {
            Some(result) => result.standings.clone(),
            None => as_things_stand(round, &known.boards),
        };
        let own_places = compute_own_places(round, &known.boards, |_| false);
        let boards = round.players.iter().zip(&known.boards).zip(own_places).map(
            |((entrant, board), own_place)| {
                let standing =
                    standings.iter().find(|standing| standing.identity == entrant.identity);
                BoardView {
                    identity: entrant.identity,
                    name: entrant.name.clone(),
                    is_bot: entrant.is_bot,
                    colour: entrant.colour,
                    team: entrant.team,
                    place: standing.map_or(0, |standing| standing.place),
                    own_place,
                    knockouts: standing.map_or(0, |standing| standing.knockouts),
                    is_away: !ring.roster().is_linked(entrant.identity),
                    has_left: entrant.has_left,
                    board: board.to_show(known.board_setup()),
                }
            },
        );
        let acts = known.acts.newest_first().filter_map(|seen| {
            Some(ActView {
                serial: seen.serial,
                by: known.number_of(seen.by)?.into(),
                act: seen.what,
                age: now - seen.at,
            })
        });
        let (next_deed, target) = player.next_deed(ring, known).unzip();
        Self {
            number: round.number,
            mode: round.mode,
            stage: scene.stage,
            clock,
            limit: round.limit,
            rules: round.rules,
            goal: TeamGoal::of(round, &known.boards),
            fuse: round.rules.token.map(|_| Fuse::at(clock, round.limit)),
            levels: round.level_count.into(),
            boards: boards.collect(),
            mine: player.number(round).map(usize::from),
            is_latecomer: player.is_latecomer(round),
            next_deed,
            target: target.flatten().map(usize::from),
            aim: player.aim,
            acts: acts.collect(),
            result: round.result.clone(),
        }
    }

    /// What `player`'s row in the standings is ranked by. A team has one row, its best player's.
    pub fn format_standing_figure(&self, player: &BoardView) -> String {
        let rules = self.mode.rules();
        let (Some(team), Some(TeamRanking::Average)) = (player.team, rules.team_ranking()) else {
            return rules.standing_figure(player);
        };
        let members = self.boards.iter().filter(|board| board.team == Some(team));
        let places: Vec<_> = members.map(|board| f32::from(board.own_place)).collect();
        format!("avg. {:.1}", places.iter().sum::<f32>() / places.len() as f32)
    }

    /// By a number from the network, which may be nobody's.
    pub fn board(&self, number: u8) -> Option<&BoardView> {
        self.boards.get(usize::from(number))
    }
}
