use arcade::{Colour, CompressedPack, HostCommand, News, PeerCommand};
use board::{Handicap, Pack, Table};
use ring::{Closed, Role};

use super::*;

fn names(party: &Party, id: NodeId) -> Vec<String> {
    party.view(id).players.iter().map(|player| player.name.to_string()).collect()
}

#[test]
fn a_round_starts_by_itself_only_when_enough_are_ready_but_the_host_need_not_wait() {
    for is_forced in [false, true] {
        let mut party =
            lobby(RoomSettings { start: StartRule::AllReady, ..settings(Mode::Race, 5) }, 1);
        let person = party.join(2, Role::Player, Table::default());
        party.net.run_for(ms(2000));
        assert_eq!(stage(&party, HOST), None);
        if is_forced {
            party.order(HostCommand::Start)
        } else {
            party.command(person, PeerCommand::Ready(true))
        }
        party.net.run_for(ms(300));
        assert_eq!(party.view(person).round.unwrap().mine, Some(1));
        assert!(!party.view(HOST).players[1].ready);
    }
}

#[test]
fn a_late_joiner_plays_the_next_round_and_a_series_adds_up_and_closes() {
    let mut party = playing(
        RoomSettings { rounds: 2, closes_after_series: true, ..settings(Mode::Race, 4) },
        2,
    );
    let late = party.join_bot(3, Skill::Expert);
    party.net.run_for(ms(1000));
    assert_eq!(
        party.view(late).round.map(|round| (round.mine, round.boards.len())),
        Some((None, 2))
    );
    assert!(party.wait(ms(20_000), |party| party.open_guests().count() == 0));

    let news = &party.net.node(late).news;
    let sizes: Vec<_> =
        party.net.node(late).results().map(|result| result.standings.len()).collect();
    assert_eq!((sizes, news.last()), (vec![2, 3], Some(&News::Closed(Closed::RoomClosed))));
    for player in party.view(late).players {
        let standings = party.net.node(HOST).results().flat_map(|result| &result.standings);
        assert_eq!(
            player.points,
            standings
                .filter(|standing| standing.identity == player.identity)
                .map(|standing| u32::from(standing.points))
                .sum()
        );
    }
}

#[test]
fn seating_colours_and_handicaps_reach_everyone_and_shape_the_round() {
    let mut party = lobby(settings(Mode::Versus, 5), 3);
    party.order(HostCommand::Seat { player: Party::identity(3), place: 1 });
    party.order(HostCommand::SetHandicap(Party::identity(1), Handicap(2)));
    party.command(NodeId(2), PeerCommand::Wear(Colour(9)));
    party.net.run_for(ms(300));
    party.order(HostCommand::Start);
    party.net.run_for(ms(300));
    assert_eq!(names(&party, NodeId(1)), ["P1", "P3", "P2"]);
    let round = party.view(NodeId(1)).round.unwrap();
    assert_eq!(round.boards.iter().map(|board| board.colour.0).collect::<Vec<_>>(), [0, 2, 9]);
    assert_eq!(round.boards[round.target.unwrap()].name.as_str(), "P3");
    assert!(round.boards[0].board.paddle.y > round.boards[1].board.paddle.y + 30.0);
}

#[test]
fn chat_is_plain_bounded_and_rate_limited() {
    let mut party = lobby(settings(Mode::Race, 5), 2);
    party
        .command(NodeId(1), PeerCommand::Say(format!("\u{1b}[2J こんにちは\n{}", "x".repeat(500))));
    for _ in 0..20 {
        party.command(NodeId(2), PeerCommand::Say("spam".into()));
    }
    party.net.run_for(ms(500));
    let chat = party.view(NodeId(2)).chat;
    let first = chat.iter().find(|line| line.from.as_str() == "P1").unwrap();
    assert!(
        first.text.starts_with("[2J こんにちは x")
            && first.text.chars().count() == arcade::MAX_CHAT_CHARS
    );
    assert_eq!(chat.len(), 6);
}

#[test]
fn the_hosts_pack_reaches_16_stations_under_loss_before_anyone_starts() {
    let mut party = lobby(settings(Mode::Race, 5), 16);
    party.net.faults.loss = 0.05;
    let levels = BuiltIn::CAMPAIGN.pack().levels.into_iter().rev().cycle().take(278).collect();
    let pack = Pack { name: board::Title::new("../../etc/passwd"), levels };
    party.order(HostCommand::UsePack(CompressedPack::of(&pack, 0)));
    party.order(HostCommand::Start);
    assert!(party.wait(ms(2000), |party| {
        party.open_guests().skip(1).all(|(_, guest)| guest.table.world().is_some())
    }));
    assert!(
        party
            .open_guests()
            .skip(1)
            .all(|(_, guest)| *guest.table.snapshot().unwrap().setup.levels == pack.levels[..4])
    );
}

#[test]
fn an_heirs_new_admin_window_gets_full_control_and_the_results() {
    let mut party = playing(settings(Mode::Race, 2), 3);
    party.order(HostCommand::Configure(settings(Mode::Race, 2)));
    common_result(&mut party, 4);
    party.net.kill(HOST);
    party.net.run_for(ms(1000));
    let window = party.join(50, Role::Host, Table::default());
    party.command(NodeId(1), PeerCommand::Host(HostCommand::HandOver(Party::identity(50))));
    party.net.run_for(ms(1000));
    party.command(window, PeerCommand::Host(HostCommand::Kick(Party::identity(2))));
    party.command(window, PeerCommand::Host(HostCommand::Start));
    party.net.run_for(ms(1000));
    assert_eq!(
        (party.net.node(window).peer.results().count(), names(&party, NodeId(3))),
        (1, vec!["P1".into(), "P3".into()])
    );
    assert_eq!(
        party.view(NodeId(1)).round.map(|round| (round.number, round.mine)),
        Some((2, Some(0)))
    );
}

#[test]
fn no_name_chat_or_token_can_be_read_on_the_wire() {
    let mut party = Party::open(settings(Mode::Versus, 2), BuiltIn::PARTY.pack().into());
    let secrets: [&[u8]; 3] = [b"\x04P119", b"the cake", &[119; 16]];
    party.net.set_filter(move |_, datagram| {
        for secret in secrets {
            assert!(!datagram.bytes.windows(secret.len()).any(|bytes| bytes == secret));
        }
        true
    });
    let [speaker, listener] = [119, 2].map(|number| party.join_bot(number, Skill::Expert));
    party.net.run_for(ms(500));
    party.command(speaker, PeerCommand::Say("the cake is in the fridge".into()));
    party.order(HostCommand::Start);
    common_result(&mut party, 8);
    let line = party.view(listener).chat.remove(0);
    assert_eq!((line.from.as_str(), &*line.text), ("P119", "the cake is in the fridge"));
}

#[test]
fn a_start_waits_for_a_slow_pack_and_says_for_whom_unless_told_to_go_without() {
    for is_impatient in [false, true] {
        let mut party = lobby(settings(Mode::Race, 5), 2);
        // Only the pack's pieces are this large.
        let until = party.net.now() + ms(13_000);
        party.net.set_filter(move |now, datagram| {
            now > until || datagram.to != Party::addr(2) || datagram.bytes.len() < 1100
        });
        let mut levels = BuiltIn::CAMPAIGN.pack().levels;
        let mut dice = netsim::Dice::new(1);
        levels[0].surprises =
            (0..20_000).map(|_| board::Bonus::RULES[dice.below(20)].bonus).collect();
        party.order(HostCommand::UsePack(CompressedPack::of(
            &Pack { levels, ..Pack::default() },
            0,
        )));
        party.order(HostCommand::Start);
        party.net.run_for(ms(12_000));
        let wait = party.view(HOST).wait.unwrap();
        assert_eq!(wait.to_string(), "Waiting for the pack to reach P2.");
        assert!(party.net.node(HOST).news.contains(&News::Waiting(wait)));
        if is_impatient {
            party.order(HostCommand::StartAnyway);
        }
        assert!(party.wait(ms(30_000), |party| stage(party, HOST).is_some()));
        assert_eq!(party.view(HOST).round.unwrap().boards.len(), if is_impatient { 1 } else { 2 });
    }
}
