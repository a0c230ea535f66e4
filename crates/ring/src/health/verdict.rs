//! The ring's health in a sentence: who is the trouble, and what to try.

use std::time::Duration;

use super::journal::Journal;
use super::{Grade, Incident, LogLine, StationHealth};
use crate::{CutCause, Name, RingStatus, Role};

/// How far back dropouts and repairs count.
const MEMORY: Duration = Duration::from_secs(10);
const TOO_OFTEN: usize = 3;
/// A newcomer that answers is linked well within this.
const LINK_TIMEOUT: Duration = Duration::from_secs(3);

#[derive(Clone, Debug, PartialEq)]
pub struct Verdict {
    pub grade: Grade,
    pub text: String,
}

impl Verdict {
    pub(super) fn of(
        status: RingStatus,
        journal: &Journal,
        stations: &[StationHealth],
        log: &[LogLine],
    ) -> Self {
        let recent = || log.iter().filter(|line| line.age < MEMORY).map(|line| &line.incident);
        let (grade, text) = if status != RingStatus::Linked {
            describe_unlinked_viewer(status, stations)
        } else if let Some(phase) = journal.phase {
            (Grade::Poor, format!("Repairing the ring, phase {phase}."))
        } else if journal.style.frozen {
            (Grade::Fair, "Ring frozen by the lab. Step moves the vector on by one hop.".into())
        } else {
            all_away(stations, log)
                .or_else(|| admins_link(recent()))
                .or_else(|| absentees(stations, log))
                .or_else(|| flapper(stations, recent))
                .or_else(|| find_unacknowledged_hop(stations))
                .or_else(|| bad_hop(stations))
                .or_else(|| bad_loop(stations))
                .or_else(|| cut_hop(stations))
                .or_else(|| find_stalled_newcomer(stations))
                .or_else(|| many_repairs(recent()))
                .unwrap_or_else(|| healthy(stations))
        };
        Self { grade, text }
    }
}

type Finding = Option<(Grade, String)>;

/// From one station, a stopped admin and a broken network look the same, so both are named.
fn describe_unlinked_viewer(status: RingStatus, stations: &[StationHealth]) -> (Grade, String) {
    if status != RingStatus::Seeking {
        return (Grade::Fair, "This station has left the room.".into());
    }
    if !stations.iter().any(|station| station.is_me && station.linked) {
        return (Grade::Fair, "Joining the ring…".into());
    }
    let admin = stations.iter().find(|station| station.is_admin);
    let subject = match admin {
        Some(admin) if admin.role != Role::Host && !admin.is_me => admin.name.as_str(),
        _ => "the host",
    };
    let text = format!(
        "No answer from {subject}. It has stopped, or the network between it and this machine is down."
    );
    (Grade::Poor, text)
}

fn find_unacknowledged_hop(stations: &[StationHealth]) -> Finding {
    let station = stations.iter().find(|station| station.figures.is_unacknowledged())?;
    let (sender, receiver) = (&station.name, station.successor.as_ref()?);
    let text = format!(
        "{receiver} does not ack the vectors from {sender}. Check {receiver}'s program, or look for a firewall between them."
    );
    Some((Grade::Poor, text))
}

/// A browser is left out, because it may be asleep.
fn find_stalled_newcomer(stations: &[StationHealth]) -> Finding {
    let station = stations.iter().find(|station| {
        station.unlinked_duration >= LINK_TIMEOUT && !station.is_in_browser && !station.is_watcher()
    })?;
    let text = format!(
        "{} has a seat but does not ack the admin's requests, so it is not linked. Check its program and its firewall.",
        station.name
    );
    Some((Grade::Poor, text))
}

fn healthy(stations: &[StationHealth]) -> (Grade, String) {
    let text = match own_loops(stations).len() {
        0 => "Ring healthy".into(),
        1 => "Ring healthy. One player has a loop of its own.".into(),
        count => format!("Ring healthy. {count} players have loops of their own."),
    };
    (Grade::Good, text)
}

/// The players', since a watcher's troubles nobody else.
fn own_loops(stations: &[StationHealth]) -> Vec<&StationHealth> {
    stations.iter().filter(|station| station.has_own_loop && station.role.plays()).collect()
}

fn all_away(stations: &[StationHealth], log: &[LogLine]) -> Finding {
    let is_guest = |station: &&StationHealth| {
        !station.is_admin && station.role != Role::HostedBot && !station.is_watcher()
    };
    let is_anyone_left = stations.iter().filter(is_guest).any(|station| station.linked);
    let text = "Nobody answers the host, so the fault is most likely its own. Check the host's cable or Wi-Fi.";
    (!is_anyone_left && those_away(stations, log).len() > 1).then(|| (Grade::Poor, text.into()))
}

fn admins_link<'a>(mut recent: impl Iterator<Item = &'a Incident>) -> Finding {
    let text = "The host's own link keeps going quiet. Put the host on a cable, or move it closer to the access point.";
    recent
        .any(|incident| *incident == Incident::AdminsLinkQuiet)
        .then(|| (Grade::Poor, text.into()))
}

/// A phone that sleeps is no fault of the network.
fn those_away<'a>(stations: &'a [StationHealth], log: &[LogLine]) -> Vec<&'a StationHealth> {
    // A newcomer is not linked yet either, and that is no fault.
    let has_been_in = |name: &Name| {
        log.iter().any(|line| {
            matches!(&line.incident, Incident::Away(who) if who == name)
                || matches!(line.incident, Incident::BecameAdmin(_))
        })
    };
    stations
        .iter()
        .filter(|station| {
            !station.linked
                && !station.is_in_browser
                && !station.is_watcher()
                && has_been_in(&station.name)
        })
        .collect()
}

fn absentees(stations: &[StationHealth], log: &[LogLine]) -> Finding {
    let away = those_away(stations, log);
    let text = match away[..] {
        [] => return None,
        [one] => format!(
            "{} is away. Check that machine's cable or Wi-Fi; the seat is kept for 30 s.",
            one.name
        ),
        [one, two] => format!(
            "{} and {} are away. Check their cables or Wi-Fi; seats are kept for 30 s.",
            one.name, two.name
        ),
        [one, ..] => format!(
            "{} and {} others are away. Check the switch or access point that they share.",
            one.name,
            away.len() - 1
        ),
    };
    Some((Grade::Poor, text))
}

fn flapper<'a, I: Iterator<Item = &'a Incident>>(
    stations: &[StationHealth],
    recent: impl Fn() -> I,
) -> Finding {
    let dropouts = |name: &Name| {
        recent().filter(|incident| matches!(incident, Incident::Away(who) if who == name)).count()
    };
    let station = stations.iter().find(|station| dropouts(&station.name) >= TOO_OFTEN)?;
    Some((
        Grade::Poor,
        format!(
            "{} keeps dropping out. Try a cable, or close other programs on that machine.",
            station.name
        ),
    ))
}

fn bad_hop(stations: &[StationHealth]) -> Finding {
    let ring: Vec<_> = stations
        .iter()
        .filter(|station| station.is_on_the_ring() && station.successor.is_some())
        .collect();
    let (place, worst) =
        ring.iter().enumerate().max_by(|(_, a), (_, b)| a.trouble().total_cmp(&b.trouble()))?;
    if worst.grade() == Grade::Good {
        return None;
    }
    let symptom = symptom(worst);
    let (before, after) =
        (ring[(place + ring.len() - 1) % ring.len()], ring[(place + 1) % ring.len()]);
    let is_bad_too = |station: &StationHealth| station.trouble() >= worst.trouble() / 2.0;
    let bad_hops = ring.iter().filter(|station| is_bad_too(station)).count();
    // A station with a poor connection spoils both the hop into it and the hop out of it.
    let culprit =
        [(before, *worst), (after, after)].into_iter().find(|(neighbour, _)| is_bad_too(neighbour));
    let text = match culprit {
        _ if bad_hops > 2 && bad_hops * 2 > ring.len() => {
            format!(
                "The whole network is poor: a hop {symptom}. Try cables, or a less busy access point."
            )
        }
        Some((_, station)) if ring.len() > 2 => {
            format!(
                "{}'s connection {symptom}. Try a cable, or move it closer to the access point.",
                station.name
            )
        }
        _ => format!(
            "The hop from {} to {} {symptom}. Try a cable on those two machines.",
            worst.name, after.name
        ),
    };
    Some((worst.grade(), text))
}

fn many_repairs<'a>(recent: impl Iterator<Item = &'a Incident>) -> Finding {
    let repairs = recent.filter(|incident| matches!(incident, Incident::Repaired(_))).count();
    let text =
        || format!("The ring needed {repairs} repairs in 10 s. Frames are being lost or held up.");
    (repairs >= TOO_OFTEN).then(|| (Grade::Fair, text()))
}

fn symptom(station: &StationHealth) -> String {
    if station.cut_cause() == Some(CutCause::Silent) {
        "keeps going quiet".into()
    } else if station.loss_trouble() >= station.delay_trouble() {
        format!("loses {:.0}% of its frames", station.figures.loss * 100.0)
    } else {
        format!(
            "takes {} ms there and back",
            station.figures.round_trip.unwrap_or_default().as_millis()
        )
    }
}

fn bad_loop(stations: &[StationHealth]) -> Finding {
    let loops = own_loops(stations);
    let bad: Vec<_> = loops.iter().filter(|station| station.grade() != Grade::Good).collect();
    let worst = bad.iter().max_by(|a, b| a.trouble().total_cmp(&b.trouble()))?;
    let guests = stations
        .iter()
        .filter(|station| station.linked && !station.is_admin && station.role == Role::Player);
    let text = if bad.len() > 2 && bad.len() * 2 > guests.count() {
        format!(
            "The whole network is poor: a link {}. Put the host on a cable, or try a less busy access point.",
            symptom(worst)
        )
    } else {
        format!(
            "{}'s connection {}. It has a loop of its own, and holds nobody up. Try a cable, or move it closer to the access point.",
            worst.name,
            symptom(worst)
        )
    };
    Some((worst.grade(), text))
}

fn cut_hop(stations: &[StationHealth]) -> Finding {
    let station =
        stations.iter().find(|station| station.cut_cause().is_some_and(CutCause::is_of_a_hop))?;
    let (cut, to) = (station.cut.as_ref()?, &station.name);
    let from = cut.predecessor.as_ref()?;
    let (fault, advice) = match cut.cause {
        CutCause::SlowHop => {
            (format!("The hop from {from} to {to} was slow"), "Try a cable on those two machines")
        }
        CutCause::LossyHop => (
            format!("The hop from {from} to {to} lost frames"),
            "Try a cable on those two machines",
        ),
        _ => (
            format!("{from} cannot reach {to}"),
            "Look for a firewall, or client isolation on the Wi-Fi",
        ),
    };
    Some((Grade::Fair, format!("{fault}, so {to} has a loop of its own. {advice}.")))
}
