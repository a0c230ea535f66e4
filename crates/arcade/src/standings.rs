//! Who is ahead, by each mode's rule.

use std::cmp::{Ordering, Reverse};
use std::collections::BTreeMap;
use std::time::Duration;

use crate::modes::{Contestant, TeamRanking};
use crate::room::Round;
use crate::{Miniature, Progress, RoundResult, Standing, Team, TeamGoal};

/// The places of a round that is still being played. `boards` are in the order of its players.
pub(crate) fn as_things_stand(round: &Round, boards: &[Miniature]) -> Vec<Standing> {
    rank(round, boards, |_| false)
}

/// The result of a round whose boards have stopped. One that has not said so is out of reach.
pub(crate) fn judge(round: &Round, boards: &[Miniature], is_provisional: bool) -> RoundResult {
    let mut standings = rank(round, boards, |board| !board.progress.is_final());
    let team_won = TeamGoal::of(round, boards).map(TeamGoal::is_reached);
    if let Some(team_won) = team_won {
        for standing in &mut standings {
            standing.points = if standing.played_to_the_end() { 1 + u8::from(team_won) } else { 0 };
        }
    }
    let Round { number, series, mode, .. } = *round;
    RoundResult { number, series, mode, team_won, is_provisional, standings }
}

/// With nobody missing.
pub(crate) fn contestants<'a>(round: &Round, boards: &'a [Miniature]) -> Vec<Contestant<'a>> {
    let players = round.players.iter().zip(boards);
    players
        .map(|(player, board)| Contestant {
            board,
            team: player.team,
            has_left: player.has_left,
            missing_for: Duration::ZERO,
        })
        .collect()
}

/// Each player's place by their own board alone, as if every leaver had stayed and stopped. A team's
/// place follows from these.
pub(crate) fn compute_own_places(
    round: &Round,
    boards: &[Miniature],
    is_absent: fn(&Miniature) -> bool,
) -> Vec<u8> {
    let rules = round.mode.rules();
    let mut merits = Vec::new();
    for (player, board) in round.players.iter().zip(boards) {
        let is_gone = is_absent(board) || (player.has_left && !board.progress.is_final());
        merits.push((rules.ranks_the_absent_as_seen() || !is_gone, rules.merit(board)));
    }
    merits.iter().map(|own| 1 + merits.iter().filter(|&other| other > own).count() as u8).collect()
}

/// Best first, with one point for playing to the end and one for each player beaten.
fn rank(round: &Round, boards: &[Miniature], is_absent: fn(&Miniature) -> bool) -> Vec<Standing> {
    let rules = round.mode.rules();
    let own_places = compute_own_places(round, boards, is_absent);
    let merits: Vec<_> = round
        .players
        .iter()
        .zip(&own_places)
        .map(|(player, &place)| (!player.has_left, Reverse(place)))
        .collect();
    let mut standings = Vec::new();
    let mut team_places: BTreeMap<Team, Vec<u32>> = BTreeMap::new();
    for (number, (player, board)) in round.players.iter().zip(boards).enumerate() {
        let count = |order| {
            merits.iter().filter(|other| (*other).cmp(&merits[number]) == order).count() as u8
        };
        let for_playing = u8::from(!is_absent(board));
        standings.push(Standing {
            identity: player.identity,
            name: player.name.clone(),
            is_bot: player.is_bot,
            colour: player.colour,
            place: 1 + count(Ordering::Greater),
            score: board.score,
            progress: board.progress,
            knockouts: knockouts(boards, number as u8),
            feats: board.feats,
            team: player.team,
            has_left: player.has_left,
            points: if player.has_left { 0 } else { for_playing + count(Ordering::Less) },
        });
        if let Some(team) = player.team {
            team_places.entry(team).or_default().push(own_places[number].into());
        }
    }
    standings.sort_by_key(|standing| standing.place);
    if let Some(ranking) = rules.team_ranking().filter(|_| !team_places.is_empty()) {
        rank_as_teams(&mut standings, &team_places, ranking);
    }
    standings
}

/// Each who stayed gets the team's place, and one point for each player of the teams beaten. Within
/// a team, the players keep their order.
fn rank_as_teams(
    standings: &mut [Standing],
    team_places: &BTreeMap<Team, Vec<u32>>,
    ranking: TeamRanking,
) {
    // The lower, the better. A team that all have left is last.
    let mut demerits = BTreeMap::new();
    for (&team, places) in team_places {
        let has_stayer = standings.iter().any(|one| one.team == Some(team) && !one.has_left);
        let demerit = match ranking {
            _ if !has_stayer => u32::MAX,
            TeamRanking::Best => places.iter().copied().min().unwrap_or(0),
            TeamRanking::Average => places.iter().sum::<u32>() * 1000 / places.len() as u32,
        };
        demerits.insert(team, (demerit, places.len()));
    }
    for standing in standings.iter_mut() {
        let own = match standing.team.and_then(|team| demerits.get(&team)) {
            Some(&(demerit, _)) if !standing.has_left => demerit,
            _ => u32::MAX,
        };
        let beaten: usize =
            demerits.values().filter(|(other, _)| *other > own).map(|(_, size)| size).sum();
        standing.place = 1 + demerits.values().filter(|(other, _)| *other < own).count() as u8;
        // One who had no point, for being away, does not get the team's.
        standing.points = if standing.points > 0 { 1 + beaten as u8 } else { 0 };
    }
    standings.sort_by_key(|standing| (standing.place, standing.team));
}

pub(crate) fn knockouts(boards: &[Miniature], player: u8) -> u8 {
    let is_victim = |(number, board): &(usize, &Miniature)| {
        *number != usize::from(player)
            && matches!(board.progress, Progress::Out { by, .. } if by == player)
    };
    boards.iter().enumerate().filter(is_victim).count() as u8
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Mode;
    use crate::room::Entrant;

    /// Each player's place and points, in the players' order. The last player has left.
    fn places(mode: Mode, players: &[(Progress, u32)]) -> Vec<(u8, u8)> {
        places_in_teams(mode, 0, players)
    }

    fn places_in_teams(mode: Mode, teams: u8, players: &[(Progress, u32)]) -> Vec<(u8, u8)> {
        let entrant = |number: usize| Entrant {
            team: (teams > 0).then(|| Team::ALL[number % usize::from(teams)]),
            has_left: number + 1 == players.len(),
            ..Entrant::new(
                ring::Identity([number as u8; 8]),
                wire::RunId([0; 6]),
                ring::Name::new(""),
            )
        };
        let round = Round {
            id: Default::default(),
            number: 1,
            series: 1,
            mode,
            difficulty: Default::default(),
            seed: 0,
            pack: crate::packs::PackId([0; 16]),
            limit: mode.rules().time_limit(),
            goal_per_player: mode
                .rules()
                .goal_per_player(mode.rules().time_limit(), Default::default()),
            rules: board::tuning::MATCH_BOARD,
            first_level: 0,
            level_count: 1,
            players: (0..players.len()).map(entrant).collect(),
            reserved: Vec::new(),
            balls: Vec::new(),
            voters: Vec::new(),
            proposal: None,
            result: None,
        };
        let boards: Vec<_> = players
            .iter()
            .map(|&(progress, score)| Miniature { progress, score, ..Miniature::default() })
            .collect();
        let mut standings = judge(&round, &boards, false).standings;
        standings.sort_by_key(|standing| standing.identity);
        standings.iter().map(|standing| (standing.place, standing.points)).collect()
    }

    #[test]
    fn a_race_goes_by_time_then_bricks_then_score_and_who_left_is_last() {
        let (won, stopped) = (
            |at_millis| Progress::Won { at_millis },
            |cleared| Progress::Stopped { cleared, lives: 3 },
        );
        let players = [
            (stopped(9), 1),
            (won(50), 1),
            (stopped(8), 9),
            (won(40), 0),
            (stopped(9), 1),
            (stopped(9), 2),
            (won(1), 9),
        ];
        assert_eq!(
            places(Mode::Race, &players),
            [(4, 3), (2, 6), (6, 2), (1, 7), (4, 3), (3, 5), (7, 0)]
        );
    }

    #[test]
    fn versus_goes_by_lives_then_by_who_lasted_longest() {
        let (out, alive) = (
            |at_millis| Progress::Out { at_millis, by: 0 },
            |lives| Progress::Stopped { cleared: 0, lives },
        );
        let players = [(out(90), 9), (alive(1), 9), (out(99), 0), (alive(2), 0), (alive(3), 9)];
        assert_eq!(places(Mode::Versus, &players), [(4, 2), (2, 4), (3, 3), (1, 5), (5, 0)]);
    }

    #[test]
    fn who_is_absent_at_the_end_has_outlasted_nobody_but_keeps_a_races_bricks() {
        let (absent, out) =
            (Progress::Playing { cleared: 9 }, Progress::Out { at_millis: 5, by: 1 });
        assert_eq!(
            places(Mode::Versus, &[(absent, 9), (out, 0), (out, 0)]),
            [(2, 1), (1, 3), (3, 0)]
        );
        let slow = Progress::Stopped { cleared: 2, lives: 3 };
        assert_eq!(
            places(Mode::Race, &[(absent, 9), (slow, 0), (slow, 0)]),
            [(1, 2), (2, 2), (3, 0)]
        );
    }

    #[test]
    fn a_versus_team_goes_by_its_last_survivor_and_a_racing_team_by_its_average() {
        let (out, won) = (
            |at_millis| (Progress::Out { at_millis, by: 0 }, 0),
            |at_millis| (Progress::Won { at_millis }, 0),
        );
        assert_eq!(
            places_in_teams(Mode::Versus, 2, &[out(9), out(8), out(1), out(7), out(2)]),
            [(1, 3), (2, 1), (1, 3), (2, 1), (3, 0)]
        );
        assert_eq!(
            places_in_teams(
                Mode::Race,
                2,
                &[won(1), won(2), won(6), won(3), won(5), won(4), won(9)]
            ),
            [(2, 1), (1, 5), (2, 1), (1, 5), (2, 1), (1, 5), (3, 0)]
        );
    }

    #[test]
    fn a_racing_team_gains_nothing_when_its_worst_player_leaves() {
        let players =
            [20, 30, 25, 26, 19, 0].map(|cleared| (Progress::Stopped { cleared, lives: 3 }, 0));
        let with_leaver = places_in_teams(Mode::Race, 3, &players);
        // Red's places are 4 and 2, Blue's 1 and 5, and Green's 3 and the leaver's 6.
        assert_eq!(with_leaver[..3], [(1, 3), (1, 3), (3, 1)]);
    }

    #[test]
    fn a_team_shares_its_place_and_its_points_with_all_who_stayed() {
        let (stopped, absent) =
            (Progress::Stopped { cleared: 0, lives: 0 }, Progress::Playing { cleared: 9 });
        let players = [(stopped, 9000), (stopped, 1), (absent, 9999), (stopped, 9999)];
        assert_eq!(places(Mode::Coop, &players), [(1, 1), (1, 1), (3, 0), (4, 0)]);
    }
}
