//! Whoever is seated is in the round, and stays in their team.

use arcade::{HostCommand, PeerCommand, Team};
use board::Table;
use ring::Role;

use super::*;

/// Two desktops, and P3 on a phone.
fn create_lobby_with_phone(settings: RoomSettings) -> Party {
    let mut party = lobby(settings, 2);
    party.net.timer_grain = ms(20);
    party.browsers = vec![3];
    party.join_bot(3, Skill::Expert);
    party.net.run_for(ms(1000));
    party
}

#[test]
fn a_player_who_stalls_as_a_round_starts_plays_it() {
    for mode in Mode::ALL {
        let mut party = lobby(settings(mode, 6), 3);
        party.net.timer_grain = ms(20);
        party.net.stall(NodeId(1), ms(2500));
        party.net.run_for(ms(1500));
        party.order(HostCommand::Start);
        let result = common_result(&mut party, 12);
        assert!(get_standing(&result, 1).played_to_the_end(), "{result:?}");
        assert!(get_standing(&result, 1).score > 0, "{result:?}");
    }
}

#[test]
fn a_guest_who_joins_during_the_briefing_plays_the_round() {
    for mode in Mode::ALL {
        let mut party =
            lobby(RoomSettings { runs_by_itself: true, teams: 2, ..settings(mode, 6) }, 2);
        party.net.timer_grain = ms(20);
        party.join(3, Role::Player, Table::default());
        party.net.run_for(ms(500));
        party.order(HostCommand::Start);
        party.net.run_for(ms(6000));
        assert!(stage(&party, HOST).unwrap().is_briefing());
        party.join_bot(4, Skill::Expert);
        let result = common_result(&mut party, 14);
        let newcomer = get_standing(&result, 4);
        assert!(newcomer.played_to_the_end() && newcomer.score > 0, "{result:?}");
        assert_eq!(newcomer.team, get_standing(&result, 2).team);
    }
}

#[test]
fn a_phone_that_wakes_in_mid_round_after_a_long_sleep_enters_it() {
    let mut party = create_lobby_with_phone(settings(Mode::Race, 20));
    party.net.stall(NodeId(3), ms(70_000));
    party.net.run_for(ms(60_000));
    party.order(HostCommand::Start);
    let result = common_result(&mut party, 30);
    assert!(get_standing(&result, 3).played_to_the_end() && get_standing(&result, 3).score > 0);
}

#[test]
fn a_phone_that_has_gone_home_is_in_no_result() {
    let mut party = create_lobby_with_phone(settings(Mode::Coop, 5));
    party.net.kill(NodeId(3));
    party.net.run_for(ms(60_000));
    party.order(HostCommand::Start);
    assert_eq!(common_result(&mut party, 9).standings.len(), 2);
}

#[test]
fn a_player_who_quits_and_returns_in_mid_round_gets_the_board_back() {
    for mode in Mode::ALL {
        let mut party = playing(settings(mode, 20), 4);
        party.net.timer_grain = ms(20);
        party.net.run_for(ms(4000));
        let score_before = party.net.node(NodeId(1)).table.world().unwrap().score;
        party.command(NodeId(1), PeerCommand::Leave);
        party.net.run_for(ms(2000));
        party.join_bot(1, Skill::Expert);
        let result = common_result(&mut party, 20);
        let standing = get_standing(&result, 1);
        assert!(
            standing.played_to_the_end() && standing.score >= score_before.max(1),
            "{result:?}"
        );
    }
}

#[test]
fn teams_hold_when_players_leave_and_come() {
    let mut party = playing(RoomSettings { teams: 2, ..settings(Mode::Race, 2) }, 4);
    party.net.timer_grain = ms(20);
    wait_for_result(&mut party, 1, ms(5000));
    party.command(NodeId(1), PeerCommand::Leave);
    party.join_bot(5, Skill::Expert);
    party.net.run_for(ms(1000));
    let preview = party.view(HOST).preview_teams();
    let result = wait_for_result(&mut party, 2, ms(15_000));
    let teams = [2, 3, 4, 5].map(|player| get_standing(&result, player).team.unwrap());
    assert_eq!(teams, [Team::Blue, Team::Red, Team::Blue, Team::Red]);
    assert_eq!(preview, teams.map(Some));
}

#[test]
fn a_team_race_shows_places_among_the_teams_and_the_figure_behind_them() {
    let mut party = playing(RoomSettings { teams: 2, ..settings(Mode::Race, 60) }, 5);
    party.net.timer_grain = ms(20);
    party.net.run_for(ms(15_000));
    let round = party.view(HOST).round.unwrap();
    let mut boards: Vec<_> = round.boards.iter().collect();
    boards.sort_by_key(|board| board.place);
    let (first, last) = (boards[0], boards[4]);
    let [place, _] = round.mode.rules().scoreboard(&round.boards, last, round.levels);
    assert_eq!((place.label, place.value.as_str()), ("PLACE", "2nd/2"));
    assert!(round.format_standing_figure(first) < round.format_standing_figure(last));
}

#[test]
fn a_seat_that_a_bot_has_played_is_marked() {
    let mut party = lobby(settings(Mode::Race, 5), 0);
    party.browsers = vec![1, 2];
    for number in [1, 2] {
        party.join(number, Role::Player, Table::default());
    }
    party.net.run_for(ms(500));
    party.order(HostCommand::Start);
    party.net.run_for(ms(4000));
    party.join_bot(2, Skill::Expert);
    let result = wait_for_result(&mut party, 1, ms(8000));
    assert_eq!(
        [1, 2].map(|player| get_standing(&result, player).format_label()),
        ["P1", "[bot] P2"]
    );
    assert!(party.view(HOST).series.table.row(Party::identity(2)).unwrap().is_bot);
}
