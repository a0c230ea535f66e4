//! Guests in browsers, who sleep.

use arcade::{HostCommand, Mode, RoomSettings};
use board::Skill;
use board::formats::BuiltIn;
use netsim::NodeId;
use ring::Closed;
use trials::{HOST, Party, ms};

fn phones(count: usize, most: u8) -> Party {
    let settings = RoomSettings {
        playlist: vec![Mode::Race],
        time_limit: Some(ms(2000)),
        ..RoomSettings::new("", 1)
    };
    let mut party = Party::open_for(most, settings, BuiltIn::PARTY.pack().into(), |_| {});
    party.net.timer_grain = ms(20);
    party.browsers = (1..=9).collect();
    for number in 1..=count {
        party.join_bot(number, Skill::Expert);
    }
    assert!(party.wait(ms(2000), Party::is_whole));
    party
}

fn wait_for_final_result(party: &mut Party, round: u32) {
    let has_it = |party: &Party| {
        party
            .view(HOST)
            .last_result()
            .is_some_and(|result| result.number == round && !result.is_provisional)
    };
    assert!(party.wait(ms(9000), has_it));
}

#[test]
fn phones_that_sleep_in_the_lobby_keep_their_names_and_points_and_hold_nobody_up() {
    let mut party = phones(6, 64);
    party.order(HostCommand::Start);
    wait_for_final_result(&mut party, 1);
    let sleeper = |party: &Party| {
        party.view(HOST).players.into_iter().find(|player| player.name.as_str() == "P3").unwrap()
    };
    let before = sleeper(&party);

    for id in 3..=6 {
        party.net.stall(NodeId(id), ms(300_000));
    }
    party.net.run_for(ms(3000));
    party.order(HostCommand::Start);
    wait_for_final_result(&mut party, 2);
    party.net.run_for(ms(280_000));
    assert!(!sleeper(&party).linked && !party.view(HOST).is_cut_off);

    assert!(party.wait(ms(20_000), Party::is_whole));
    let after = sleeper(&party);
    assert!(before.points > 0 && (after.points, after.colour) == (before.points, before.colour));
}

#[test]
fn in_a_full_room_a_newcomer_gets_the_seat_of_a_phone_that_has_slept_for_long() {
    let mut party = phones(2, 2);
    party.net.kill(NodeId(1));
    party.net.run_for(ms(5000));
    let early = party.join_bot(3, Skill::Expert);
    party.net.run_for(ms(30_000));
    assert_eq!(party.net.node(early).closed(), Some(Closed::Full));
    party.join_bot(4, Skill::Expert);
    assert!(party.wait(ms(1000), Party::is_whole));
}

#[test]
fn nothing_is_sent_to_a_phone_but_by_the_admin_that_it_has_called() {
    let mut party = phones(2, 64);
    let heir = party.join_bot(10, Skill::Expert);
    assert!(party.wait(ms(2000), Party::is_whole));
    party.net.run_for(ms(500));
    party.net.kill(NodeId(2));
    party.net.kill(HOST);
    party.net.set_filter(|_, datagram| {
        assert_ne!(datagram.to, Party::addr(2));
        true
    });
    assert!(party.wait(ms(2000), Party::is_whole));
    assert_eq!(party.admin(), Some(heir));
    party.net.run_for(ms(60_000));
}

#[test]
fn heir_that_is_left_alone_reports_the_departed_phone() {
    let mut party = phones(1, 64);
    let heir = party.join_bot(10, Skill::Expert);
    assert!(party.wait(ms(2000), Party::is_whole));
    party.net.run_for(ms(500));
    party.net.kill(HOST);
    assert!(party.wait(ms(15_000), |party| party.admin() == Some(heir) && party.is_whole()));
    party.net.kill(NodeId(1));
    party.net.run_for(ms(5000));
    let last_players = party.net.node(heir).news.iter().rev().find_map(|news| match news {
        arcade::News::Ring { players } => Some(players.clone()),
        _ => None,
    });
    assert_eq!(last_players, Some(vec![ring::Name::new("P10")]));
}
