use arcade::Act;
use std::collections::BTreeSet;

use board::Table;
use ring::Role;

use super::*;

/// The shared balls on these boards, as (board, number), once none is between two boards.
fn balls(party: &mut Party, boards: &[usize], expected: usize) -> Vec<(usize, u8)> {
    let find = |party: &Party| -> Vec<_> {
        let on = |&id: &usize| {
            party
                .net
                .node(NodeId(id))
                .table
                .world()
                .unwrap()
                .balls
                .iter()
                .filter_map(move |ball| Some((id, ball.tag?.number)))
        };
        boards.iter().flat_map(on).collect()
    };
    party.wait(ms(400), |party| find(party).len() >= expected);
    find(party)
}

#[track_caller]
fn assert_one_of_each(party: &mut Party, boards: &[usize], count: u8) {
    let mut numbers: Vec<_> =
        balls(party, boards, count.into()).into_iter().map(|(_, number)| number).collect();
    numbers.sort();
    assert_eq!(numbers, Vec::from_iter(0..count));
}

#[test]
fn balls_wander_under_loss_and_none_is_lost_doubled_or_replaced() {
    let mut party = playing(settings(Mode::Coop, 60), 4);
    party.net.faults.loss = 0.2;
    let mut visits = BTreeSet::new();
    for _ in 0..150 {
        party.net.run_for(ms(100));
        assert_one_of_each(&mut party, &[1, 2, 3, 4], 4);
        visits.extend(balls(&mut party, &[1, 2, 3, 4], 4));
    }
    assert!(visits.len() > 6, "{visits:?}");
    let worlds = party.open_guests().filter_map(|(_, guest)| guest.table.world());
    assert!(
        worlds
            .flat_map(|world| &world.balls)
            .filter_map(|ball| ball.tag)
            .all(|tag| tag.generation == 0)
    );
}

#[test]
fn a_ball_on_its_way_to_a_neighbour_who_goes_away_is_served_anew_and_not_doubled_on_return() {
    let mut party = playing(settings(Mode::Coop, 120), 3);
    party
        .net
        .run_until(ms(20_000), |net| !net.node(NodeId(1)).peer.ring().is_mail_delivered())
        .expect("a crossing");
    // Either neighbour may be the one that the ball is for.
    party.net.partition(&[NodeId(2)]);
    party.net.partition(&[NodeId(3)]);
    party.net.run_for(ms(2500));
    assert_one_of_each(&mut party, &[1], 3);
    party.net.heal_paths();
    party.net.run_for(ms(1000));
    assert_one_of_each(&mut party, &[1, 2, 3], 3);
}

#[test]
fn the_team_goes_through_its_stages_to_its_goal_and_all_see_who_saved_whose_ball() {
    let mut party = playing(settings(Mode::Coop, 160), 4);
    party.net.timer_grain = ms(20);
    assert_eq!(common_result(&mut party, 160).team_won, Some(true));
    assert!(
        party
            .open_guests()
            .filter_map(|(_, guest)| guest.table.world())
            .all(|world| world.party.stage == 2)
    );
    let round = party.view(HOST).round.unwrap();
    assert!(
        round
            .acts
            .iter()
            .any(|seen| matches!(seen.act, Act::Saved { owner } if usize::from(owner) != seen.by))
    );
}

#[test]
fn and_loses_only_when_its_time_is_up() {
    let mut party = lobby(settings(Mode::Coop, 100), 0);
    party.net.timer_grain = ms(20);
    for number in 1..=2 {
        party.join(number, Role::Player, Table::default());
    }
    party.net.run_for(ms(1000));
    party.order(arcade::HostCommand::Start);
    assert_eq!(common_result(&mut party, 110).team_won, Some(false));
    assert_eq!(party.view(HOST).round.unwrap().clock, ms(100_000));
}

#[test]
fn the_last_stage_is_a_guardian_and_the_others_see_it_where_it_is() {
    let mut party = playing(settings(Mode::Coop, 90), 3);
    let meets_it =
        |party: &Party| party.net.node(NodeId(1)).table.world().unwrap().guardian.is_some();
    assert!(party.wait(Duration::from_secs(90), meets_it));
    party.net.run_for(ms(2500));

    let round = party.view(NodeId(2)).round.unwrap();
    let seen = &round.boards.iter().find(|view| view.identity == Party::identity(1)).unwrap().board;
    let board = party.net.node(NodeId(1)).table.server().unwrap().board();
    let (world, eye) = (board.world(), board.world().cells.eyes().next().unwrap());
    assert_eq!(seen.scenery, board.setup().scenery(world.level));
    let place = world.placement.rect(eye).min;
    assert!(place.distance(eye.rect().min) > 10.0, "it has not moved");
    assert!(place.distance(seen.placement().rect(eye).min) < 4.0);
}
