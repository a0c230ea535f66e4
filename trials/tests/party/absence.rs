//! Absence neither pays nor costs extra, and only the admin's clock decides.

use arcade::{HostCommand, Progress, StartRule};
use board::Loss;

use super::*;

/// A round that has just left its countdown, with P1 on a phone.
fn start_round_with_phone(settings: RoomSettings, player_count: usize) -> Party {
    let settings = RoomSettings { start: StartRule::At(player_count as u8), ..settings };
    let mut party = lobby(settings, 0);
    party.net.timer_grain = ms(20);
    party.browsers = vec![1];
    for number in 1..=player_count {
        party.join_bot(number, Skill::Expert);
        party.net.run_for(ms(100));
    }
    assert!(party.wait(ms(5000), |party| stage(party, HOST) == Some(Stage::Running)));
    party
}

fn get_lives(party: &Party, id: NodeId) -> i8 {
    party.net.node(id).table.world().unwrap().lives
}

#[test]
fn a_pause_costs_a_sleeping_or_offline_player_no_life() {
    for is_asleep in [true, false] {
        let mut party = playing(settings(Mode::HotToken, 170), 4);
        party.net.timer_grain = ms(20);
        party.net.run_for(ms(4000));
        let lives_before = get_lives(&party, NodeId(2));
        if is_asleep {
            party.net.stall(NodeId(2), ms(25_000));
        } else {
            party.net.black_out(NodeId(2), ms(25_000));
        }
        party.net.run_for(ms(1000));
        party.order(HostCommand::Pause);
        party.net.run_for(ms(28_000));
        party.order(HostCommand::Resume);
        party.net.run_for(ms(5000));
        assert_eq!(get_lives(&party, NodeId(2)), lives_before, "asleep: {is_asleep}");
    }
}

#[test]
fn a_clock_step_costs_no_life() {
    for mode in [Mode::HotToken, Mode::Versus] {
        let mut party = start_round_with_phone(settings(mode, 170), 4);
        party.net.run_for(ms(4000));
        let lives_before = get_lives(&party, NodeId(1));
        party.net.node_mut(NodeId(1)).clock.lead += ms(3_600_000);
        party.net.run_for(ms(2000));
        assert_eq!(get_lives(&party, NodeId(1)), lives_before);
        assert!(party.net.node(NodeId(1)).table.server().unwrap().is_running());
    }
}

#[test]
fn a_sleep_counts_in_a_race_even_if_the_devices_clock_stood_still() {
    let finish_times = [ms(0), ms(10_000)].map(|sleep| {
        let mut party = start_round_with_phone(settings(Mode::Race, 600), 1);
        party.net.run_for(ms(1000));
        party.net.stall(NodeId(1), sleep);
        party.net.node_mut(NodeId(1)).clock.lag += sleep;
        let result = wait_for_result(&mut party, 1, ms(600_000));
        let Progress::Won { at_millis } = result.standings[0].progress else {
            panic!("{result:?}")
        };
        at_millis
    });
    assert!(finish_times[1].abs_diff(finish_times[0] + 10_000) < 100, "{finish_times:?}");
}

#[test]
fn attacks_wait_for_an_offline_player() {
    let mut party = playing(settings(Mode::Versus, 200), 3);
    party.net.timer_grain = ms(20);
    party.net.black_out(NodeId(2), ms(9000));
    party.net.run_for(ms(3000));
    assert_eq!(party.view(NodeId(1)).round.unwrap().target, Some(1));
    party.net.run_for(ms(6500));

    party.net.black_out(NodeId(2), ms(25_000));
    let received_before = deeds_received(&party, NodeId(2), DeedKind::Attack).len();
    party.net.run_for(ms(27_000));
    let received = deeds_received(&party, NodeId(2), DeedKind::Attack).len() - received_before;
    assert!(received >= 2, "{received} attacks arrived");
}

#[test]
fn a_phone_that_misses_a_fuse_is_told_why_it_lost_a_life() {
    let mut party = start_round_with_phone(settings(Mode::HotToken, 170), 3);
    party.net.stall(NodeId(1), ms(19_000));
    party.net.run_for(ms(20_000));
    let world = party.net.node(NodeId(1)).table.world().unwrap();
    assert_eq!(world.last_loss, Some(Loss::MissedFuse));
    assert_eq!(world.lives, get_lives(&party, NodeId(2)) - 1);
}

#[test]
fn a_restart_is_named_as_the_cause_of_the_life_that_it_costs() {
    for mode in [Mode::HotToken, Mode::Versus] {
        let mut party = start_round_with_phone(settings(mode, 170), 3);
        party.net.run_for(ms(2000));
        let new_tab = party.join_bot(1, Skill::Expert);
        party.net.run_for(ms(1000));
        assert_eq!(party.net.node(new_tab).table.world().unwrap().last_loss, Some(Loss::Restart));
    }
}

#[test]
fn a_sleeping_phone_leaves_the_result_final_and_the_evening_running() {
    let mut party =
        lobby(RoomSettings { time_limit: Some(ms(10_000)), ..settings(Mode::Race, 10).mixed() }, 0);
    party.net.timer_grain = ms(20);
    party.browsers = vec![1];
    party.join_bot(1, Skill::Expert);
    party.add_hosted_bot(2);
    party.net.run_for(ms(1000));
    party.order(HostCommand::Start);
    party.net.run_for(ms(6000));
    party.net.kill(NodeId(1));
    assert!(!wait_for_result(&mut party, 1, ms(12_000)).is_provisional);
    assert!(!wait_for_result(&mut party, 2, ms(25_000)).is_provisional);
}

#[test]
fn a_results_statistics_are_those_of_the_final_boards() {
    for mode in Mode::ALL {
        let mut party = playing(settings(mode, 45), 4);
        party.net.timer_grain = ms(20);
        let result = common_result(&mut party, 50);
        for player in 1..=4 {
            let final_feats = party.net.node(NodeId(player)).table.feats();
            assert_eq!(get_standing(&result, player).feats, final_feats, "{mode:?}");
        }
    }
}
