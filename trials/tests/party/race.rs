use arcade::{HostCommand, News, PeerCommand, Progress};
use board::{Grid, Table};
use ring::Role;

use super::*;

fn world(party: &Party, id: usize) -> &board::World {
    party.net.node(NodeId(id)).table.world().unwrap()
}

#[test]
fn sixteen_bots_finish_four_levels_and_are_ranked_by_time() {
    let mut party = playing(settings(Mode::Race, 300), 16);
    party.net.timer_grain = ms(20);
    let result = common_result(&mut party, 300);
    let times: Vec<_> = result
        .standings
        .iter()
        .map(|standing| match standing.progress {
            Progress::Won { at_millis } => at_millis,
            other => panic!("{other:?}"),
        })
        .collect();
    assert!(times.len() == 16 && times.is_sorted());
    for (id, guest) in party.open_guests().skip(1) {
        let own = result
            .standings
            .iter()
            .find(|standing| standing.identity == Party::identity(guest.number))
            .unwrap();
        assert_eq!(own.score, world(&party, id.0).score);
        assert_eq!(party.view(id).round.unwrap().boards[id.0 - 1].board.level(), 3);
    }
}

#[test]
fn every_station_and_a_late_spectator_see_every_board_as_it_is() {
    for bots in [3, 64] {
        let mut party = playing(settings(Mode::Race, 60), bots);
        party.net.run_for(ms(3000));
        let spectator = party.join(99, Role::Spectator, Table::default());
        party.order(HostCommand::Pause);
        party.net.run_for(ms(if bots == 3 { 3000 } else { 7000 }));
        for viewer in [HOST, NodeId(2), spectator] {
            for (view, id) in party.view(viewer).round.unwrap().boards.iter().zip(1..) {
                let (seen, truth) = (&view.board, world(&party, id));
                assert_eq!(
                    (seen.score, seen.cells),
                    (truth.score, Grid::from_fn(|spot| truth.cells[spot].code()))
                );
                assert!(seen.balls[0].distance(truth.balls[0].flight.position) < 0.2);
            }
        }
    }
}

#[test]
fn the_hosts_pause_stops_every_board_and_the_clock_and_its_end_ranks_them_as_they_stand() {
    let mut party = playing(settings(Mode::Race, 60), 2);
    party.net.run_for(ms(4000));
    party.order(HostCommand::Pause);
    party.net.run_for(ms(50));
    let moment = |party: &Party| (world(party, 1).tick, party.view(NodeId(2)).round.unwrap().clock);
    let paused = moment(&party);
    party.net.run_for(ms(100_000));
    party.order(HostCommand::Resume);
    party.net.run_for(ms(2900));
    assert_eq!(moment(&party), paused);
    party.net.run_for(ms(1000));
    assert!(moment(&party) > paused);
    party.order(HostCommand::End);
    assert!(
        common_result(&mut party, 1)
            .standings
            .iter()
            .all(|standing| matches!(standing.progress, Progress::Stopped { cleared: 1.., .. }))
    );
}

#[test]
fn who_leaves_ranks_last_and_who_is_killed_holds_nobody_up() {
    let mut party = playing(settings(Mode::Race, 12), 5);
    party.net.run_for(ms(2000));
    party.net.kill(NodeId(3));
    party.net.run_for(ms(8000));
    party.command(NodeId(1), PeerCommand::Leave);
    party.net.run_for(ms(100));
    let last = common_result(&mut party, 3).standings.pop().unwrap();
    assert_eq!((last.name.as_str(), last.place, last.has_left), ("P1", 5, true));
}

#[test]
fn a_cut_off_board_plays_on_without_a_stutter_and_keeps_its_score() {
    let mut party = playing(settings(Mode::Race, 30), 3);
    party.net.run_for(ms(1000));
    party.net.partition(&[NodeId(2)]);
    let before = world(&party, 2).tick;
    party.net.run_for(ms(20_000));
    assert_eq!(party.view(NodeId(2)).status, ring::RingStatus::Seeking);
    assert!((world(&party, 2).tick - before).0.abs_diff(4800) <= 12);
    party.net.heal_paths();
    let result = common_result(&mut party, 12);
    assert!(
        result
            .standings
            .iter()
            .any(|standing| standing.name.as_str() == "P2"
                && standing.score == world(&party, 2).score)
    );
}

#[test]
fn a_restarted_player_gets_its_score_and_bricks_back() {
    let mut party = playing(settings(Mode::Race, 60), 2);
    party.net.run_for(ms(6000));
    party.order(HostCommand::Pause);
    party.net.run_for(ms(500));
    party.net.kill(NodeId(2));
    let NodeId(restarted) = party.join_bot(2, Skill::Expert);
    party.net.run_for(ms(2000));
    let (old, new) = (world(&party, 2), world(&party, restarted));
    assert!(old.score > 0);
    assert_eq!((new.score, new.cleared, new.cells), (old.score, old.cleared, old.cells));
}

#[test]
fn the_match_outlives_its_host_killed_or_leaving() {
    for is_killed in [true, false] {
        let mut party = playing(settings(Mode::Race, 5), 16);
        party.net.run_for(ms(2000));
        if is_killed {
            party.net.kill(HOST)
        } else {
            party.command(HOST, PeerCommand::Leave)
        }
        party.net.run_for(ms(1000));
        assert!(party.is_whole());
        assert_eq!(common_result(&mut party, 3).standings.len(), 16);
        let takeover = News::Admin { name: ring::Name::new("P1") };
        assert!(
            party.open_guests().all(|(_, guest)| guest
                .news
                .iter()
                .filter(|news| **news == takeover)
                .count()
                == 1)
        );
    }
}
