//! Moderation and chat outlast the host's death and its return.

use arcade::{HostCommand, MAX_UNSENT_CHAT_LINES, PeerCommand};
use ring::{Closed, Name};

use super::*;

/// Kills the host of three players, runs `act` under the heir P1, and returns the resumed host.
fn act_under_heir(act: impl FnOnce(&mut Party)) -> (Party, NodeId) {
    let mut party = lobby(settings(Mode::Race, 10), 3);
    let stored = party.store_room(HOST);
    party.net.kill(HOST);
    party.net.run_for(ms(2000));
    act(&mut party);
    party.net.run_for(ms(1000));
    let host = party.resume_room(stored);
    party.net.run_for(ms(4000));
    assert_eq!(party.admin(), Some(host));
    (party, host)
}

fn get_chat(party: &Party, id: NodeId) -> Vec<String> {
    party.view(id).chat.into_iter().map(|line| line.text).collect()
}

#[test]
fn an_heirs_ban_and_lock_hold_when_the_host_resumes() {
    let (mut party, host) = act_under_heir(|party| {
        for command in [HostCommand::Ban(Party::identity(3)), HostCommand::Lock(true)] {
            party.command(NodeId(1), PeerCommand::Host(command));
        }
    });
    assert_eq!(party.view(host).players.len(), 2);
    let joiners = [3, 4].map(|number| party.join_bot(number, Skill::Expert));
    party.net.run_for(ms(1000));
    assert_eq!(
        joiners.map(|id| party.net.node(id).closed()),
        [Some(Closed::Banned), Some(Closed::Locked)]
    );
}

#[test]
fn an_heirs_lock_lets_in_whoever_joined_before_it() {
    let (party, host) = act_under_heir(|party| {
        party.join_bot(4, Skill::Expert);
        party.net.run_for(ms(500));
        party.command(NodeId(1), PeerCommand::Host(HostCommand::Lock(true)));
        party.net.stall(NodeId(4), ms(2500));
    });
    assert!(party.view(host).is_locked && party.is_whole());
    assert_eq!(party.view(host).players.len(), 4);
}

#[test]
fn a_rename_under_an_heir_holds_when_the_host_resumes() {
    let (party, host) =
        act_under_heir(|party| party.command(NodeId(2), PeerCommand::Rename(Name::new("Zoe"))));
    assert_eq!(party.view(host).player(Party::identity(2)).unwrap().name.as_str(), "Zoe");
}

#[test]
fn chat_under_an_heir_is_kept_and_announced_once() {
    let (party, host) =
        act_under_heir(|party| party.command(NodeId(2), PeerCommand::Say("still here".into())));
    assert_eq!(get_chat(&party, host), ["still here"]);
    let news = party.net.node(NodeId(3)).news.iter();
    assert_eq!(news.filter(|news| matches!(news, News::Chat(_))).count(), 1);
}

#[test]
fn a_line_sent_while_the_host_is_down_shows_as_unsent_until_it_arrives() {
    let mut party = lobby(settings(Mode::Race, 10), 3);
    party.net.kill(HOST);
    party.command(NodeId(3), PeerCommand::Say("anyone?".into()));
    party.net.run_for(ms(200));
    assert_eq!(party.view(NodeId(3)).unsent_chat, ["anyone?"]);
    party.net.run_for(ms(3000));
    assert_eq!(get_chat(&party, NodeId(2)), ["anyone?"]);
    assert!(party.view(NodeId(3)).unsent_chat.is_empty());
}

#[test]
fn quick_lines_arrive_in_order_and_those_past_the_limit_are_refused() {
    let mut party = lobby(settings(Mode::Race, 10), 2);
    let lines: Vec<_> = (0..=MAX_UNSENT_CHAT_LINES).map(|index| index.to_string()).collect();
    for line in &lines {
        party.command(NodeId(1), PeerCommand::Say(line.clone()));
    }
    party.net.run_for(ms(20_000));
    assert_eq!(get_chat(&party, NodeId(2)), lines[..MAX_UNSENT_CHAT_LINES]);
    let refusal = News::ChatRefused(MAX_UNSENT_CHAT_LINES.to_string());
    assert!(party.net.node(NodeId(1)).news.contains(&refusal));
}
