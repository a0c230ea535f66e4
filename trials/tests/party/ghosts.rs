//! Nobody is idle.

use arcade::{HostCommand, Team};

use super::*;

#[test]
fn a_latecomer_plays_at_once_and_helps_or_hinders_but_is_in_no_result() {
    for (mode, kind) in [
        (Mode::Race, DeedKind::Gift),
        (Mode::Coop, DeedKind::Gift),
        (Mode::HotToken, DeedKind::Prank),
    ] {
        let mut party = playing(settings(mode, 25), 3);
        party.net.timer_grain = ms(20);
        let late = party.join_bot(4, Skill::Expert);
        party.net.run_for(ms(1500));
        assert!(
            party.net.node(late).table.server().is_some_and(|server| server.is_running()),
            "{mode:?}"
        );
        assert_eq!(common_result(&mut party, 30).standings.len(), 3);
        let mut received = (1..=3).flat_map(|id| deeds_received(&party, NodeId(id), kind));
        assert!(received.any(|news| news.from.as_str() == "P4"), "{mode:?}");
    }
}

#[test]
fn who_has_finished_sends_gifts_to_a_straggler_who_is_helped_in_the_open_unless_the_host_says_no() {
    for helps_beginners in [true, false] {
        let mut party = lobby(RoomSettings { helps_beginners, ..settings(Mode::Race, 200) }, 1);
        party.net.timer_grain = ms(20);
        let beginner = party.join_bot(2, Skill::Beginner);
        party.net.run_for(ms(1000));
        party.order(HostCommand::Start);
        let is_helped = |party: &Party| {
            party.view(NodeId(1)).round.is_some_and(|round| round.boards[1].board.is_helped())
        };
        assert_eq!(party.wait(ms(40_000), is_helped), helps_beginners);
        assert!(party.wait(ms(160_000), |party| {
            !deeds_received(party, beginner, DeedKind::Gift).is_empty()
        }));
    }
}

#[test]
fn teammates_never_attack_each_other_and_share_a_place() {
    let mut party = playing(RoomSettings { teams: 2, ..settings(Mode::Versus, 120) }, 6);
    party.net.timer_grain = ms(20);
    let result = common_result(&mut party, 125);
    let team_of =
        |name: &ring::Name| result.standings.iter().find(|one| one.name == *name).unwrap().team;
    let harm: Vec<_> = (1..=6)
        .flat_map(|id| {
            [DeedKind::Attack, DeedKind::Prank].map(|kind| deeds_received(&party, NodeId(id), kind))
        })
        .flatten()
        .collect();
    assert!(harm.len() > 20 && harm.iter().all(|news| team_of(&news.from) != team_of(&news.to)));
    let sides: Vec<_> = result
        .standings
        .iter()
        .map(|one| (one.place, one.points, one.team == Some(Team::Red)))
        .collect();
    let is_red = sides[0].2;
    assert_eq!(sides, [[(1, 4, is_red); 3], [(2, 1, !is_red); 3]].concat());
}
