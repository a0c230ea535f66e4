//! A series that runs itself, and who may steer it.

use std::collections::BTreeSet;

use arcade::{Conduct, HostCommand, HostPass, PeerCommand, Reaction};
use board::Table;
use ring::{Name, Role};

use super::*;

/// Two bots, and then a person who never says that they are ready.
fn evening(seconds: u64) -> (Party, NodeId) {
    let mut party = lobby(settings(Mode::Race, seconds).mixed(), 2);
    party.net.timer_grain = ms(20);
    let person = party.join(3, Role::Player, Table::default());
    party.net.run_for(ms(1000));
    (party, person)
}

fn round_number(party: &Party) -> u32 {
    party.view(HOST).round.map_or(0, |round| round.number)
}

#[test]
fn one_start_plays_every_mode_with_a_briefing_and_no_level_twice_and_ends_in_a_finale() {
    let (mut party, person) = evening(8);
    party.order(HostCommand::Start);
    let (mut modes, mut names) = (Vec::new(), Vec::new());
    for number in 1..=7 {
        assert!(party.wait(ms(40_000), |party| round_number(party) == number));
        party.net.run_for(ms(5000));
        assert!(stage(&party, person).is_some_and(Stage::is_briefing));
        modes.push(party.view(person).mode);
        names.extend(
            party
                .net
                .node(person)
                .table
                .snapshot()
                .unwrap()
                .setup
                .levels
                .iter()
                .map(|level| level.name.to_string()),
        );
    }
    assert!(Mode::ALL.iter().all(|mode| modes[..Mode::ALL.len()].contains(mode)));
    assert_eq!(BTreeSet::from_iter(&names).len(), names.len());

    party.net.run_for(ms(90_000));
    let Some(News::SeriesEnded(finale)) = party.net.node(person).news.last() else {
        panic!("no finale")
    };
    assert_eq!((round_number(&party), finale), (7, &*party.view(HOST).series));
    assert_eq!(finale.awards.len(), 3);
    assert!(finale.awards[0].reason.ends_with("the most"), "{finale:?}");
}

#[test]
fn only_the_first_to_show_the_hosts_pass_can_start_and_call_a_break() {
    let (mut party, person) = evening(2);
    let conduct = |party: &mut Party, id, conduct| {
        party.command(id, PeerCommand::Conduct(conduct));
        party.net.run_for(ms(1000));
    };
    party.order(HostCommand::IssuePass(HostPass([1; 16])));
    for (id, pass) in [(NodeId(1), 9), (person, 1), (NodeId(2), 1)] {
        party.command(id, PeerCommand::ShowPass(HostPass([pass; 16])));
        party.net.run_for(ms(1000));
    }
    for id in [NodeId(1), NodeId(2)] {
        conduct(&mut party, id, Conduct::Start);
    }
    assert_eq!(round_number(&party), 0);

    conduct(&mut party, person, Conduct::Start);
    common_result(&mut party, 20);
    conduct(&mut party, person, Conduct::Pause);
    party.net.run_for(ms(60_000));
    assert_eq!(round_number(&party), 1);
    conduct(&mut party, person, Conduct::Resume);
    assert_eq!(round_number(&party), 2);
}

#[test]
fn a_new_name_is_unique_and_a_flood_of_reactions_is_seen_as_one() {
    let (mut party, person) = evening(2);
    party.command(person, PeerCommand::Rename(Name::new("P1")));
    for _ in 0..50 {
        party.command(person, PeerCommand::React(Reaction::Applause));
    }
    party.net.run_for(ms(5000));
    let view = party.view(NodeId(2));
    assert_eq!(view.players[2].name.as_str(), "P1 2");
    assert_eq!(
        Vec::from_iter(view.reactions.iter().map(|seen| (seen.by, seen.what))),
        [(Party::identity(3), Reaction::Applause)]
    );
}

#[test]
fn a_shuffle_keeps_everyone_and_moves_most() {
    let mut party = lobby(settings(Mode::Race, 5), 12);
    let seating = |party: &Party| {
        Vec::from_iter(party.view(NodeId(1)).players.iter().map(|player| player.identity))
    };
    let before = seating(&party);
    party.order(HostCommand::ShuffleSeating);
    party.net.run_for(ms(500));
    let after = seating(&party);
    assert_eq!(BTreeSet::from_iter(&before), BTreeSet::from_iter(&after));
    assert!(before.iter().zip(&after).filter(|(a, b)| a != b).count() > 6);
}
