//! What the dashboard is told, against faults of known size; and the lab.

use netsim::{Faults, NodeId};
use ring::frame::{Ack, Frame};
use ring::health::{DropCause, Grade, HealthSurvey, Incident, RepairCause};
use ring::vector::LabStyle;
use ring::{LabAction, Role, timers};

use crate::room::*;

/// Six players, and a spectator whose view must be as good as the host's.
fn watched_room() -> (Room, [NodeId; 2]) {
    let mut room = Room::of(6);
    let spectator = room.join_with(addr(7), profile(7, Role::Spectator), room.access());
    room.settle(ms(100));
    (room, [HOST, spectator])
}

fn survey(room: &Room, id: NodeId) -> HealthSurvey {
    room.ring(id).survey(room.now())
}

fn set_style(room: &mut Room, style: LabStyle) {
    room.tell(HOST, |ring, now| ring.experiment(now, LabAction::SetStyle(style)));
}

#[test]
fn a_quiet_ring_is_healthy_and_its_figures_are_the_networks() {
    let (mut room, viewers) = watched_room();
    room.net.run_for(ms(3000));
    for survey in viewers.map(|id| survey(&room, id)) {
        assert_eq!(survey.verdict.text, "Ring healthy");
        assert!((275.0..=281.0).contains(&survey.laps_per_second));
        assert!((650..750).contains(&survey.lap_time.unwrap().as_micros()));
        let frames =
            survey.stations.iter().map(|station| (station.figures.frames_per_second + 5) / 10 * 10);
        // The watcher's loop goes round at half the ring's pace.
        assert_eq!(Vec::from_iter(frames), [700, 560, 560, 560, 560, 560, 560, 140]);
        assert_eq!(survey.log.len(), 6);
    }
}

#[test]
fn known_loss_and_delay_are_reported_on_their_hop_within_a_fifth() {
    for (loss, delay) in [(0.05, 2), (0.1, 10), (0.3, 1)] {
        let (mut room, viewers) = watched_room();
        room.hold_as_one();
        let hop = Faults::delaying(ms(delay), ms(0)).losing(loss);
        room.net.set_path(NodeId(3), NodeId(4), hop);
        room.net.set_path(NodeId(4), NodeId(3), hop);
        room.net.run_for(ms(15_000));
        for survey in viewers.map(|id| survey(&room, id)) {
            let figures = survey.stations[3].figures;
            assert!((figures.loss / loss - 1.0).abs() < 0.2, "{loss} read as {}", figures.loss);
            assert!(
                (figures.round_trip.unwrap().div_duration_f64(ms(2 * delay)) - 1.0).abs() < 0.2
            );
            assert_eq!(
                survey.stations.iter().filter(|station| station.grade() != Grade::Good).count(),
                1
            );
            assert!(
                survey.verdict.text.starts_with("The hop from S3 to S4"),
                "{}",
                survey.verdict.text
            );
        }
    }
}

#[test]
fn a_bad_connection_an_absentee_and_a_blocked_hop_are_named() {
    let verdict = |fault: fn(&mut Room)| {
        let (mut room, [_, spectator]) = watched_room();
        fault(&mut room);
        room.net.run_for(ms(5000));
        survey(&room, spectator).verdict.text
    };
    let lossy = verdict(|room| {
        room.spoil_link(NodeId(3), Faults::WIRED.losing(0.1));
    });
    assert!(lossy.starts_with("S3's connection loses"), "{lossy}");
    let hop = verdict(|room| room.net.set_path(NodeId(2), NodeId(3), Faults::WIRED.losing(0.2)));
    assert!(hop.starts_with("The hop from S2 to S3 lost frames"), "{hop}");
    assert!(verdict(|room| room.net.faults.loss = 0.1).starts_with("The whole network"));
    assert!(verdict(|room| room.net.kill(NodeId(3))).starts_with("S3 is away"));
    assert!(
        verdict(|room| room.net.set_path(NodeId(2), NodeId(3), Faults::BLOCKED))
            .starts_with("S2 cannot reach S3")
    );
}

#[test]
fn a_repair_is_logged_with_its_cause_and_phases_and_drops_reach_the_watcher() {
    let (mut room, [_, spectator]) = watched_room();
    room.net.inject(netsim::Datagram { from: addr(99), to: addr(2), bytes: vec![0; 3] });
    room.net.kill(NodeId(3));
    let gap = room.longest_gap(ms(4000));
    let survey = survey(&room, spectator);
    let mut repairs = survey.log.iter().filter_map(|line| match &line.incident {
        Incident::Repaired(record) => Some(record),
        _ => None,
    });
    let record = repairs.next().unwrap();
    assert_eq!(record.cause, RepairCause::Silent(profile(3, Role::Player).name));
    assert!([record.collect, record.rebuild, record.restart].iter().all(|phase| phase.0 > 0));
    assert!(record.notice > record.rebuild && record.notice > record.restart);
    assert!(record.total().abs_diff(gap) < ms(5), "{record:?} for a gap of {gap:?}");
    assert!(survey.stations[2].drops().any(|drop| drop == (DropCause::Truncated, 1)));
}

#[test]
fn a_slowed_vector_is_followed_hop_by_hop_with_no_repair() {
    let (mut room, [_, spectator]) = watched_room();
    set_style(&mut room, LabStyle { dwell_ms: 500, ..LabStyle::default() });
    room.net.run_until(ms(600), |net| {
        net.node(HOST).ring.survey(Default::default()).holder == Some(identity(1))
    });
    room.net.run_for(ms(250));
    for hop in 1..20 {
        assert_eq!(survey(&room, spectator).holder, Some(identity(hop % 7)), "hop {hop}");
        room.net.run_for(ms(500));
    }
    set_style(&mut room, LabStyle::default());
    room.net.run_for(ms(4500));
    assert!(room.longest_gap(ms(100)) < ms(8));
    assert_eq!(room.log(HOST).len(), 6);
}

#[test]
fn a_frozen_vector_moves_only_when_stepped() {
    let (mut room, _) = watched_room();
    set_style(&mut room, LabStyle { frozen: true, ..LabStyle::default() });
    for hop in 0..11 {
        room.net.run_for(ms(4000));
        assert_eq!(survey(&room, HOST).holder, Some(identity(hop % 7)), "hop {hop}");
        room.tell(HOST, |ring, now| ring.experiment(now, LabAction::Step));
    }
    room.net.run_for(ms(100));
    set_style(&mut room, LabStyle::default());
    room.net.run_for(ms(20));
    assert!(room.longest_gap(ms(100)) < ms(8));
    assert_eq!(room.log(HOST).len(), 6);
}

#[test]
fn one_lost_frame_costs_the_classic_ring_a_repair_and_ours_a_resend() {
    for (classic, repairs) in [(true, 1), (false, 0)] {
        let (mut room, _) = watched_room();
        set_style(&mut room, LabStyle { classic, ..LabStyle::default() });
        room.net.run_for(ms(10));
        room.lose_once(|datagram, frame| {
            datagram.from == addr(2) && matches!(frame, Frame::Vector(_))
        });
        room.net.run_for(ms(200));
        assert_eq!(room.log(HOST).iter().filter(|line| line.contains("repaired")).count(), repairs);
    }
}

#[test]
fn watcher_of_a_dead_host_shows_no_laps_or_traffic() {
    let mut room = Room::of(0);
    let spectator = room.join_with(addr(1), profile(1, Role::Spectator), room.access());
    room.join_with(addr(2), profile(2, Role::HostedBot), room.access());
    room.net.run_for(ms(3000));
    assert!(survey(&room, spectator).laps_per_second > 270.0);
    room.net.kill(HOST);
    room.net.kill(NodeId(2));
    room.net.run_for(ms(3000));

    let survey = survey(&room, spectator);
    assert_eq!((survey.laps_per_second, survey.lap_time), (0.0, None));
    assert_eq!(survey.samples.last().unwrap().bytes_per_second, 0.0);
    assert!(survey.stations.iter().all(|station| station.figures.round_trip.is_none()));
    assert!(survey.verdict.text.starts_with("No answer from the host"), "{}", survey.verdict.text);
}

#[test]
fn station_that_never_acks_a_vector_is_named() {
    for pace in [timers::BUSY_PACE, timers::IDLE_PACE] {
        let (mut room, viewers) = watched_room();
        room.tell(HOST, |ring, _| ring.set_pace(pace));
        room.net.set_filter(|_, datagram| {
            datagram.from != addr(8) || !matches!(decode(datagram), Frame::Ack(Ack::Hop(_)))
        });
        room.join(8);
        room.net.run_for(ms(3000));
        for _ in 0..30 {
            room.net.run_for(ms(500));
            for verdict in viewers.map(|id| survey(&room, id).verdict) {
                assert!(verdict.text.contains("S8"), "at {pace:?}: {}", verdict.text);
                assert_ne!(verdict.grade, Grade::Good);
            }
        }
        room.net.set_filter(|_, _| true);
        room.net.run_for(ms(3000));
        assert_eq!(survey(&room, HOST).verdict.text, "Ring healthy");
    }
}

#[test]
fn newcomer_that_never_acks_a_request_is_named() {
    let (mut room, viewers) = watched_room();
    room.net.set_filter(|_, datagram| {
        datagram.from != addr(8) || !matches!(decode(datagram), Frame::Ack(_))
    });
    room.join(8);
    room.net.run_for(ms(4000));
    for verdict in viewers.map(|id| survey(&room, id).verdict) {
        assert!(verdict.text.starts_with("S8 has a seat but does not ack"), "{}", verdict.text);
    }
}

#[test]
fn classic_ring_is_healthy_without_acks() {
    let (mut room, viewers) = watched_room();
    for classic in [true, false] {
        set_style(&mut room, LabStyle { classic, ..LabStyle::default() });
        for _ in 0..60 {
            room.net.run_for(ms(250));
            assert_eq!(viewers.map(|id| survey(&room, id).verdict.grade), [Grade::Good; 2]);
        }
    }
}
