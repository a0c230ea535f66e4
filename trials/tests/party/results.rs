//! One true result, and nothing lost.

use std::collections::BTreeMap;

use arcade::{HostCommand, News, PeerCommand};
use ring::{Closed, RingStatus};

use super::*;

fn series(mode: Mode, seconds: u64, rounds: u16) -> RoomSettings {
    RoomSettings { rounds, closes_after_series: true, ..settings(mode, seconds) }
}

fn flags(party: &Party, id: NodeId) -> Vec<bool> {
    party.net.node(id).results().map(|result| result.is_provisional).collect()
}

fn own_score(party: &Party, id: usize) -> u32 {
    party.net.node(NodeId(id)).table.world().unwrap().score
}

fn score_in(result: &RoundResult, player: usize) -> u32 {
    result.standings.iter().find(|one| one.identity == Party::identity(player)).unwrap().score
}

/// Waits for the room to close everywhere, and gives the last words on which all the living agree.
#[track_caller]
fn last_words_at_the_close(party: &mut Party, seconds: u64) -> BTreeMap<u32, RoundResult> {
    assert!(party.wait(Duration::from_secs(seconds), |party| party.open_guests().count() == 0));
    let (_, first) = party.net.living().next().unwrap();
    for (id, guest) in party.net.living() {
        assert_eq!(guest.closed(), Some(Closed::RoomClosed), "{id:?}");
        assert_eq!(guest.last_words(), first.last_words(), "{id:?}");
    }
    first.last_words().into_iter().map(|(number, result)| (number, result.clone())).collect()
}

#[test]
fn a_host_that_was_offline_ends_with_its_players_scores() {
    for outage in [35_000, 110_000] {
        let mut party = playing(series(Mode::Race, 50, 1), 3);
        party.net.timer_grain = ms(20);
        party.net.run_for(ms(4000));
        party.net.partition(&[HOST]);
        party.net.run_for(ms(outage));
        party.net.heal_paths();
        let result = &last_words_at_the_close(&mut party, 20)[&1];
        assert!((1..=3).all(|id| score_in(result, id) == own_score(&party, id)));
        assert_eq!(
            flags(&party, HOST),
            if outage < 46_000 { vec![false] } else { vec![true, false] }
        );
        assert_eq!(flags(&party, NodeId(1)), [false]);
    }
}

#[test]
fn two_who_are_out_across_the_end_get_the_same_result_with_their_own_scores_in_it() {
    let mut party = playing(series(Mode::Race, 12, 1), 5);
    party.net.run_for(ms(9000));
    party.net.partition(&[NodeId(4), NodeId(5)]);
    party.net.run_for(ms(6000));
    party.net.heal_paths();
    let result = common_result(&mut party, 5);
    assert!((1..=5).all(|id| score_in(&result, id) == own_score(&party, id)));
    last_words_at_the_close(&mut party, 5);
}

#[test]
fn a_minority_ends_provisionally_and_the_room_waits_to_put_it_right() {
    let mut party = playing(series(Mode::Race, 5, 1), 5);
    party.net.run_for(ms(1000));
    party.net.partition(&[HOST, NodeId(5)]);
    party.net.run_for(ms(15_000));
    assert_eq!([0, 5, 1].map(|id| flags(&party, NodeId(id))), [vec![], vec![], vec![false]]);
    party.net.run_for(ms(100_000));
    assert_eq!(flags(&party, NodeId(5)), [true]);
    let wait = party.view(NodeId(1)).wait.unwrap().to_string();
    assert_eq!(wait, "Waiting up to two minutes for the results to reach P0, P5.");
    party.net.heal_paths();
    last_words_at_the_close(&mut party, 5);
    assert_eq!(flags(&party, NodeId(5)), [true, false]);
}

#[test]
fn when_everyone_was_alone_the_result_is_made_of_their_own_scores() {
    let mut party = playing(series(Mode::Race, 10, 1), 3);
    for id in 1..=3 {
        party.net.partition(&[NodeId(id)]);
    }
    party.net.run_for(ms(60_000));
    assert!((0..=3).all(|id| flags(&party, NodeId(id)) == [true]));
    party.net.heal_paths();
    let result = &last_words_at_the_close(&mut party, 15)[&1];
    assert!(
        !result.is_provisional && (1..=3).all(|id| score_in(result, id) == own_score(&party, id))
    );
}

#[test]
fn the_only_guest_of_a_dead_host_gets_a_result_in_any_mode_and_is_not_thrown_out() {
    for mode in Mode::ALL {
        let mut party = lobby(settings(mode, 100), 1);
        let bot = party.add_hosted_bot(2);
        party.net.timer_grain = ms(20);
        party.net.run_for(ms(500));
        party.order(HostCommand::Start);
        party.net.run_for(ms(6000));
        party.net.kill(HOST);
        party.net.kill(bot);
        let result = common_result(&mut party, 110);
        assert!(result.is_provisional && result.standings[0].name.as_str() == "P1", "{result:?}");
        party.net.run_for(ms(300_000));
        assert_eq!(party.view(NodeId(1)).status, RingStatus::Seeking);
    }
}

#[test]
fn a_pause_ends_after_a_countdown_once_its_host_has_gone_but_an_heirs_own_does_not() {
    for players in [1, 3] {
        let mut party = playing(settings(Mode::Race, 8), players);
        party.order(HostCommand::Pause);
        party.net.run_for(ms(1000));
        party.net.kill(HOST);
        let is_counting =
            |party: &Party| matches!(stage(party, NodeId(1)), Some(Stage::Countdown { .. }));
        assert!(party.wait(ms(if players == 1 { 21_000 } else { 5000 }), is_counting));
        party.command(NodeId(1), PeerCommand::Host(HostCommand::Pause));
        party.net.run_for(ms(60_000));
        assert_eq!(stage(&party, NodeId(1)), Some(Stage::Paused));
        party.command(NodeId(1), PeerCommand::Host(HostCommand::Resume));
        common_result(&mut party, 12);
    }
}

#[test]
fn a_player_who_is_cut_off_in_a_pause_gains_no_playing_time() {
    let mut party = playing(settings(Mode::Race, 60), 3);
    party.order(HostCommand::Pause);
    party.net.run_for(ms(100));
    party.net.partition(&[NodeId(3)]);
    party.net.run_for(ms(28_000));
    party.net.heal_paths();
    party.net.run_for(ms(2000));
    assert_eq!(stage(&party, NodeId(3)), Some(Stage::Paused));
    party.order(HostCommand::Resume);
    party.net.run_for(ms(13_000));
    let [stayed, strayed] = [1, 3].map(|id| party.net.node(NodeId(id)).table.world().unwrap().tick);
    assert!(strayed - stayed <= board::Ticks::millis(1100), "{stayed:?} {strayed:?}");
}

#[test]
fn a_host_that_slept_is_told_every_round_that_it_missed() {
    for sleep in [25_000, 115_000] {
        let mut party = playing(series(Mode::Race, 3, 5), 3);
        common_result(&mut party, 5);
        party.net.stall(HOST, ms(sleep));
        let rounds = last_words_at_the_close(&mut party, 130);
        assert!(
            rounds.keys().copied().eq(1..=5) && rounds.values().all(|round| !round.is_provisional)
        );
    }
}

#[test]
fn a_restarted_host_has_its_players_and_points_back_with_or_without_an_heir() {
    for downtime in [100, 5000, 50_000] {
        let mut party = playing(RoomSettings { rounds: 9, ..settings(Mode::Versus, 4) }, 3);
        party.order(HostCommand::Seat { player: Party::identity(3), place: 1 });
        common_result(&mut party, 6);
        let stored = party.store_room(HOST);
        party.net.kill(HOST);
        party.net.run_for(ms(downtime));
        let host = party.resume_room(stored);
        let late = party.join_bot(4, Skill::Expert);
        assert!(party.wait(ms(3000), Party::is_whole) && party.view(host).is_admin);
        party.net.run_for(ms(500));
        let table = |id| {
            Vec::from_iter(party.view(id).players.into_iter().map(|one| (one.name, one.points)))
        };
        let names: Vec<_> = table(host).iter().map(|(name, _)| name.to_string()).collect();
        assert_eq!(names, ["P1", "P3", "P2", "P4"]);
        assert!(
            table(host)[0].1 > 0 && table(host) == table(NodeId(1)) && table(host) == table(late)
        );
        assert_eq!(party.net.node(host).last_words(), party.net.node(NodeId(1)).last_words());
    }
}

#[test]
fn a_player_who_is_offline_for_minutes_comes_back_to_their_points() {
    let mut party = playing(RoomSettings { rounds: 99, ..settings(Mode::Race, 2) }, 3);
    party.net.timer_grain = ms(50);
    let points = common_result(&mut party, 4)
        .standings
        .iter()
        .find(|one| one.name.as_str() == "P3")
        .unwrap()
        .points;
    party.net.partition(&[NodeId(3)]);
    party.net.run_for(ms(400_000));
    assert!(!party.net.node(NodeId(3)).news.iter().any(|news| matches!(news, News::Admin { .. })));
    party.net.heal_paths();
    assert!(party.wait(ms(2000), Party::is_whole));
    party.net.run_for(ms(300));
    assert_eq!(party.view(NodeId(3)).my_player().unwrap().points, u32::from(points));
}

#[test]
fn the_points_of_a_series_longer_than_the_log_add_up() {
    let mut party = playing(series(Mode::Race, 1, 105), 2);
    party.net.timer_grain = ms(50);
    let rounds = last_words_at_the_close(&mut party, 1200);
    assert_eq!(rounds.len(), 105);
    for player in party.view(NodeId(2)).players {
        let standings = rounds.values().flat_map(|round| &round.standings);
        let own = standings.filter(|standing| standing.identity == player.identity);
        assert_eq!(player.points, own.map(|standing| u32::from(standing.points)).sum());
    }
}

#[test]
fn after_a_long_split_the_larger_sides_match_goes_on() {
    let mut party = playing(settings(Mode::Race, 200), 4);
    party.order(HostCommand::Pause);
    party.net.run_for(ms(100));
    party.net.partition(&[HOST]);
    party.net.run_for(ms(40_000));
    party.net.heal_paths();
    party.net.run_for(ms(2000));
    let round = party.view(HOST).running_round().cloned().unwrap();
    assert!(party.is_whole() && round.boards.iter().all(|board| !board.has_left));
    assert!(round.stage == Stage::Running && round.clock > ms(30_000), "{:?}", round.clock);
}
