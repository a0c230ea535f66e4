use arcade::{Aim, Deed, DeedNews, News, PeerCommand, Progress};

use super::*;

fn attacks(party: &Party, sent: bool) -> Vec<(String, String, u64, u8)> {
    let news = party.net.ids().flat_map(|id| &party.net.node(id).news);
    let mut attacks: Vec<_> = news
        .filter_map(|news| match (news, sent) {
            (News::DeedSent(DeedNews { from, to, id, deed: Deed::Rows(rows) }), true)
            | (News::DeedReceived(DeedNews { from, to, id, deed: Deed::Rows(rows) }), false) => {
                Some((from.to_string(), to.to_string(), *id, *rows))
            }
            _ => None,
        })
        .collect();
    attacks.sort();
    attacks
}

#[test]
fn under_20_percent_loss_the_match_ends_and_attacks_pair_up() {
    let mut party = playing(
        RoomSettings { rounds: 1, closes_after_series: true, ..settings(Mode::Versus, 40) },
        16,
    );
    party.net.faults.loss = 0.2;
    let result = common_result(&mut party, 45);
    assert!(result.standings.iter().all(|standing| !standing.has_left));
    assert!(party.wait(ms(3000), |party| party.open_guests().count() == 0));
    assert!(attacks(&party, true).len() > 30);
    assert_eq!(attacks(&party, true), attacks(&party, false));
}

#[test]
fn the_last_board_standing_wins_in_time_and_knockouts_are_credited() {
    let mut party = playing(RoomSettings { time_limit: None, ..settings(Mode::Versus, 0) }, 4);
    party.net.timer_grain = ms(20);
    let standings = common_result(&mut party, 240).standings;
    assert!(
        standings[1..].iter().all(|standing| matches!(standing.progress, Progress::Out { .. }))
    );
    assert_eq!(standings.iter().map(|standing| standing.knockouts).sum::<u8>(), 3);
}

#[test]
fn attacks_go_where_they_are_aimed_and_everyone_sees_them() {
    let mut party = playing(settings(Mode::Versus, 60), 4);
    party.command(NodeId(2), PeerCommand::Aim(Aim::Left));
    party.command(NodeId(3), PeerCommand::Aim(Aim::Leader));
    party.command(NodeId(1), PeerCommand::Aim(Aim::Attacker));
    party.net.run_for(ms(30_000));
    let sent = attacks(&party, true);
    assert!(
        sent.iter().filter(|(from, ..)| from == "P2" || from == "P4").all(|(_, to, ..)| to == "P1")
    );
    // Two attacks within one lap are drawn as one.
    assert!(party.view(HOST).round.unwrap().acts.len() * 10 >= sent.len() * 9);

    let round = |id| party.view(NodeId(id)).round.unwrap();
    assert_eq!(
        round(1).target,
        party.net.node(NodeId(1)).table.world().unwrap().last_attacker.map(usize::from)
    );
    let best_other = [0, 1, 3].into_iter().min_by_key(|&seat| round(3).boards[seat].place);
    assert_eq!(round(3).target, best_other);
}

#[test]
fn a_silent_player_stays_the_target_for_ten_seconds() {
    let mut party = playing(settings(Mode::Versus, 60), 4);
    party.net.timer_grain = ms(20);
    party.command(NodeId(2), PeerCommand::Aim(Aim::Left));
    let get_targets = |party: &Party| [2, 4].map(|id| party.view(NodeId(id)).round.unwrap().target);
    party.net.kill(NodeId(1));
    party.net.run_for(ms(9000));
    assert_eq!(get_targets(&party), [Some(0), Some(0)]);
    party.net.run_for(ms(1500));
    assert_eq!(get_targets(&party), [Some(3), Some(1)]);
}
