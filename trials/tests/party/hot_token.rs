use arcade::{Fuse, Progress};

use super::*;

fn holders(party: &Party) -> usize {
    party.open_guests().filter_map(|(_, guest)| guest.table.world()?.party.token).count()
}

#[test]
fn tokens_go_round_the_seating_and_each_fuse_takes_a_life_from_each_holder() {
    let mut party = playing(settings(Mode::HotToken, 170), 9);
    party.net.timer_grain = ms(10);
    let fuse = Fuse::at(Duration::ZERO, Duration::from_secs(170));
    party.net.run_for(fuse.lit_at + ms(200));
    assert_eq!(holders(&party), 3);

    party.net.run_for(fuse.length() + ms(300));
    assert_eq!(holders(&party), 0);
    let lives: i8 =
        party.view(HOST).round.unwrap().boards.iter().map(|view| view.board.lives()).sum();
    assert!((24..=25).contains(&lives), "{lives}");
    let from_the_left = (2..=9)
        .flat_map(|id| deeds_received(&party, NodeId(id), DeedKind::Token))
        .filter(|news| news.from < news.to);
    assert!(from_the_left.count() > 12);
}

#[test]
fn the_last_one_in_wins_and_all_others_went_out_as_a_fuse_ended() {
    let mut party = playing(settings(Mode::HotToken, 400), 4);
    party.net.timer_grain = ms(20);
    for standing in &common_result(&mut party, 400).standings[1..] {
        let Progress::Out { at_millis, .. } = standing.progress else { panic!("{standing:?}") };
        let out_at = ms(at_millis.into());
        assert!(
            Fuse::at(out_at - ms(5), Duration::from_secs(400)).ends_at.abs_diff(out_at) < ms(2)
        );
    }
}

#[test]
fn a_token_waits_for_a_player_who_is_out_of_reach_and_burns_them() {
    let mut party = playing(settings(Mode::HotToken, 170), 4);
    party.net.timer_grain = ms(20);
    party.net.partition(&[NodeId(2)]);
    party.net.run_for(ms(19_000));
    party.net.heal_paths();
    party.net.run_for(ms(2000));
    assert_eq!(party.net.node(NodeId(2)).table.world().unwrap().lives, 2);
}
