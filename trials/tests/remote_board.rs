//! The remote board in virtual time.

use std::cell::Cell;
use std::rc::Rc;

use board::{BoardCommand, BoardState, Input, Order, Steer, Tick};
use netsim::{Datagram, Faults};
use remote::frame::{ClientAction, ClientInputs, FrameBody};
use remote::{LinkStatus, MAX_WATCHERS};
use trials::link::*;
use trials::ms;
use wire::{Closed, Envelope};

#[test]
fn on_a_poor_link_the_paddle_answers_in_the_next_frame_and_the_server_agrees() {
    let (mut link, player) = Link::playing(1, POOR, None);
    link.send(player, BoardCommand::Input(Input::Steer(Steer::to(100.0))));
    link.net.run_for(ms(16));
    assert!(link.seen(player).paddle.slide.x < 200.0 && link.truth().world.paddle.slide.x == 280.0);
    for _ in 0..50 {
        let before = link.seen(player).paddle.slide.x;
        link.net.run_for(ms(16));
        assert!(link.seen(player).paddle.slide.x < before + 0.01, "a correction pulled it back");
    }
    assert!((link.truth().world.paddle.slide.x - 100.0).abs() < 0.1);
}

#[test]
fn on_a_poor_link_a_bot_keeps_95_percent_of_its_score_within_6_kb_a_second() {
    let (mut local, mut remote) = (0, 0);
    for seed in 0..20 {
        let Comparison { link, player, local_score, bytes_per_second } = compare(seed);
        local += local_score;
        let (client, orders) = link.client(player);
        assert_eq!(client.outcome(), Some(board::Outcome::of(&link.truth().world)));
        let count = |order| orders.iter().filter(|&&seen| seen == order).count();
        assert_eq!(
            (count(Order::Next), count(Order::Win) + count(Order::Lose)),
            (link.truth().world.level.into(), 1)
        );
        assert!(bytes_per_second < 6000.0);
        remote += link.truth().world.score;
    }
    assert!(remote * 100 >= local * 95, "{remote} of {local}");
}

#[test]
fn once_the_link_is_quiet_player_and_watcher_have_the_servers_bricks() {
    let rough = Faults { loss: 0.3, duplication: 0.1, corruption: 0.05, ..POOR };
    let (mut link, player) = Link::playing(1, Faults::WIRED, None);
    let watcher = link.connect(None, None, None);
    link.net.faults = rough;
    for _ in 0..1500 {
        let x = link.seen(player).balls.first().map_or(0.0, |ball| ball.flight.position.x + 10.0);
        for input in [Input::Launch, Input::Steer(Steer::to(x))] {
            link.send(player, BoardCommand::Input(input));
        }
        link.net.run_for(ms(16));
    }
    link.send(player, BoardCommand::Order(Order::Pause));
    link.net.run_for(ms(2000));
    let truth = link.truth();
    assert!(truth.world.cleared > 5 && truth.state == BoardState::Paused);
    assert_eq!([player, watcher].map(|id| link.seen(id)), [truth.world.clone(), truth.world]);
}

#[test]
fn input_out_of_range_or_from_a_watcher_changes_nothing() {
    let (mut link, player) = Link::playing(1, Faults::WIRED, None);
    let watcher = link.connect(None, None, None);
    link.net.run_for(ms(200));
    let attack = Input::Attack { from: 0, rows: 9 };
    let soon = Tick(0);
    let forbidden = [
        (
            watcher,
            vec![
                ClientAction::Order(Order::Continue),
                ClientAction::Input(1, soon, Input::Launch),
                ClientAction::Order(Order::Exit),
            ],
        ),
        (
            player,
            [Input::Steer(Steer::To(60_000)), Input::Steer(Steer::Push(127)), attack]
                .map(|input| ClientAction::Input(1, soon, input))
                .to_vec(),
        ),
        (
            player,
            vec![
                ClientAction::Order(Order::Continue),
                ClientAction::Order(Order::None),
                ClientAction::Order(Order::Next),
                ClientAction::Order(Order::Win),
                ClientAction::Input(1, Tick(u32::MAX), Input::Launch),
            ],
        ),
    ];
    for (sender, actions) in forbidden {
        let (from, seen) = (link.net.addr(sender), Rc::new(Cell::new(None)));
        let (header, key) = (seen.clone(), link.key.clone());
        link.net.set_filter(move |_, datagram| {
            // The real frames are held back, and the forgery takes the last one's place.
            if datagram.from == from {
                let envelope = Envelope::open(&datagram.bytes).unwrap();
                header.set(Some(FrameBody::decode(&envelope, &key).unwrap().0));
            }
            datagram.from != from
        });
        link.net.run_for(ms(60));
        let bytes = FrameBody::Input(ClientInputs { snapshot: 0, orders: 0, first: 0, actions })
            .encode(seen.get().unwrap(), &link.key);
        link.net.inject(Datagram { from, to: addr(0), bytes });
        link.net.run_for(ms(60));
        let (truth, fresh) = (link.truth(), board::Board::new(setup(1)));
        assert_eq!(
            (truth.state, truth.world.paddle.steer, truth.world.incoming.len()),
            (BoardState::Playing, fresh.world().paddle.steer, 0)
        );
        assert!(truth.world.balls[0].hold.is_some());
    }
}

#[test]
fn a_dropped_player_finds_the_game_paused_and_the_paddle_kept() {
    let (mut link, player) = Link::playing(1, Faults::WIRED, None);
    link.net.stall(player, ms(20_000));
    link.net.run_for(ms(1000));
    assert_eq!(link.truth().state, BoardState::Paused);
    let intruder = link.connect(Some(2), None, None);
    link.net.run_for(ms(20_000));
    assert_eq!(
        (link.status(intruder), link.status(player)),
        (LinkStatus::Closed(Closed::Full), LinkStatus::Connected)
    );

    link.net.readdress(player, addr(77));
    link.net.run_for(ms(1000));
    assert_eq!(link.status(player), LinkStatus::Connected);

    link.net.kill(player);
    let restarted = link.connect(Some(1), None, None);
    link.net.run_for(ms(200));
    link.send(restarted, BoardCommand::Order(Order::Continue));
    link.net.run_for(ms(200));
    assert_eq!(link.truth().state, BoardState::Playing);
}

#[test]
fn a_dead_server_is_reported_within_two_seconds_and_an_orderly_one_at_once() {
    let (mut link, player) = Link::playing(1, POOR, None);
    link.net.kill(SERVER);
    link.net.run_for(ms(2000));
    assert_eq!(link.status(player), LinkStatus::Closed(Closed::Unreachable));

    let (mut link, player) = Link::playing(1, POOR, None);
    let LinkEnd::Server(end) = link.net.node_mut(SERVER) else { panic!("not the server") };
    end.0.close();
    link.net.run_for(ms(100));
    assert_eq!(link.status(player), LinkStatus::Closed(Closed::RoomClosed));
}

#[test]
fn the_code_and_the_limit_of_watchers_hold() {
    let mut link = Link::new(1, Faults::WIRED, Some("7KQ2MX"));
    let [right, wrong, none] =
        [Some("7kq-2mx"), Some("7KQ2MY"), None].map(|code| link.connect(Some(1), None, code));
    link.net.run_for(ms(200));
    assert_eq!(
        [right, wrong, none].map(|id| link.status(id)),
        [
            LinkStatus::Connected,
            LinkStatus::Closed(Closed::WrongCode),
            LinkStatus::Closed(Closed::NeedsCode)
        ]
    );

    let mut link = Link::new(1, Faults::WIRED, None);
    let watchers: Vec<_> = (0..=MAX_WATCHERS).map(|_| link.connect(None, None, None)).collect();
    link.net.run_for(ms(200));
    assert_eq!(
        watchers.iter().filter(|&&id| link.status(id) == LinkStatus::Connected).count(),
        MAX_WATCHERS
    );
}

#[test]
fn the_paddles_token_cannot_be_read_on_the_wire() {
    let mut link = Link::new(1, Faults::WIRED, Some("7KQ2MX"));
    link.net.set_filter(|_, datagram| {
        assert!(!datagram.bytes.windows(16).any(|bytes| bytes == [0x77; 16]));
        true
    });
    let player = link.connect(Some(0x77), None, Some("7KQ2MX"));
    link.net.run_for(ms(200));
    assert_eq!(link.status(player), LinkStatus::Connected);
}

#[test]
fn the_send_rate_backs_off_while_a_queue_builds_and_then_recovers() {
    let (mut link, player) = Link::playing(1, Faults::WIRED, None);
    let bytes = link.count_bytes_to(player);
    let [calm, congested, recovered] = [0, 300, 0].map(|queue| {
        link.net.set_path(SERVER, player, Faults::delaying(ms(queue), ms(0)));
        link.net.run_for(ms(2500));
        bytes.set(0);
        link.net.run_for(ms(2000));
        bytes.get()
    });
    assert!(congested * 3 < calm && recovered * 10 > calm * 9, "{calm} {congested} {recovered}");
}
