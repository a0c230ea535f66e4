//! Not playing never pays.

use arcade::{HostCommand, Progress};
use board::Table;
use ring::Role;
use trials::shirkers::{self, Shirker};

use super::*;

/// A round that has just left its countdown: the best bots first, and then players who never move.
fn with_idlers(mode: Mode, bots: usize, idlers: usize) -> Party {
    let mut party = lobby(RoomSettings { helps_beginners: false, ..settings(mode, 60) }, bots);
    for number in bots + 1..=bots + idlers {
        party.join(number, Role::Player, Table::default());
    }
    party.net.run_for(ms(500));
    party.order(HostCommand::Start);
    assert!(party.wait(ms(4000), |party| stage(party, HOST) == Some(Stage::Running)));
    party
}

fn place_of(result: &RoundResult, player: usize) -> u8 {
    result.standings.iter().find(|one| one.identity == Party::identity(player)).unwrap().place
}

#[test]
fn a_dead_player_has_outlasted_nobody() {
    let mut party = with_idlers(Mode::Versus, 1, 2);
    party.net.run_for(ms(1000));
    party.net.kill(NodeId(1));
    assert_eq!(place_of(&common_result(&mut party, 65), 1), 3);
}

#[test]
fn who_restarts_or_sleeps_in_versus_lasts_no_longer_than_who_stands_still() {
    for is_sleeper in [false, true] {
        let (mut party, mut cheat) = (with_idlers(Mode::Versus, 1, 3), NodeId(3));
        while party.view(HOST).running_round().is_some() {
            if is_sleeper {
                party.net.stall(cheat, ms(25_000));
                party.net.run_for(ms(25_500));
            } else {
                party.net.run_for(ms(2000));
                party.net.kill(cheat);
                cheat = party.join(3, Role::Player, Table::default());
            }
        }
        let result = party.view(HOST).round.unwrap().result.unwrap();
        let out_at = |player: usize| {
            let standing =
                result.standings.iter().find(|one| one.identity == Party::identity(player));
            let Progress::Out { at_millis, .. } = standing.unwrap().progress else {
                panic!("{result:?}")
            };
            at_millis
        };
        // The two boards are the same, but for the rows that only the one in the ring is sent.
        assert!(out_at(3) <= out_at(2) + 100, "{result:?}");
    }
}

#[test]
fn a_restart_keeps_the_rows_that_were_on_their_way() {
    let mut party = playing(settings(Mode::Versus, 200), 3);
    let incoming =
        |party: &Party, id| party.net.node(id).table.world().map(|world| world.incoming.len());
    assert!(party.wait(ms(60_000), |party| incoming(party, NodeId(2)) > Some(0)));
    party.order(HostCommand::Pause);
    party.net.run_for(ms(500));
    party.net.kill(NodeId(2));
    let restarted = party.join_bot(2, Skill::Expert);
    party.net.run_for(ms(2000));
    let before = incoming(&party, NodeId(2)).unwrap();
    assert!(before > 0);
    assert_eq!(
        incoming(&party, restarted),
        Some(before + usize::from(board::tuning::VERSUS_ATTACKS.rows_for_a_restart))
    );
}

#[test]
fn in_coop_an_idler_shares_the_teams_place_and_points() {
    let result = common_result(&mut with_idlers(Mode::Coop, 7, 1), 65);
    let first = &result.standings[0];
    assert!(result.standings.iter().all(|one| (one.place, one.points) == (1, first.points)));
}

#[test]
fn who_is_out_before_any_row_has_landed_is_nobodys_knockout() {
    let mut party = with_idlers(Mode::Versus, 0, 2);
    let send = |party: &mut Party, input| {
        party.net.node_mut(NodeId(2)).table.send(board::BoardCommand::Input(input))
    };
    send(&mut party, board::Input::Steer(board::Steer::to(0.0)));
    assert!(party.wait(ms(60_000), |party| {
        let world = party.net.node(NodeId(2)).table.world().unwrap();
        world.lives == 1 && world.balls.iter().all(|ball| ball.flight.position.y > 490.0)
    }));
    send(&mut party, board::Input::Attack { from: 0, rows: 1 });
    let result = common_result(&mut party, 60);
    let world = party.net.node(NodeId(2)).table.world().unwrap();
    assert!(world.is_ghost() && world.last_attacker == Some(0) && world.last_harmed_by.is_none());
    assert!(result.standings.iter().all(|standing| standing.knockouts == 0), "{result:?}");
}

#[test]
fn no_shirker_earns_more_than_the_novices_in_a_short_tournament() {
    for mode in Mode::ALL {
        // The one who restarts only to save a ball loses too little for three matches to show.
        for shirker in [
            Shirker::Idle,
            Shirker::Dying,
            Shirker::Restarting,
            Shirker::Sleeping,
            Shirker::OfflineBriefly,
            Shirker::OfflineForLong,
        ] {
            let lead: f64 = (0..3).map(|seed| shirkers::play(seed, mode, shirker).lead()).sum();
            assert!(lead <= 0.0, "{mode:?}, {shirker:?}: {lead}");
        }
    }
}

#[test]
fn no_team_gains_when_its_worst_player_quits() {
    for mode in [Mode::Race, Mode::Coop] {
        for seed in 0..3 {
            assert!(
                shirkers::play_team_quit(seed, mode).unwrap().lead() <= 0.0,
                "{mode:?}, seed {seed}"
            );
        }
    }
}
