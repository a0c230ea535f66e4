//! Everything that a dashboard shows, worked out in one place.

use std::time::Duration;

use wire::Instant;

use super::{HealthSample, Incident, LogLine, Monitor, RepairPhase, StationHealth, Verdict};
use crate::port::Port;
use crate::vector::LabStyle;
use crate::{CutReason, Epoch, Identity, Member, RingStatus, Roster};

/// How far back the figures of the moment look, in samples.
const RECENT_SAMPLES: usize = 4;

#[derive(Clone, Debug, PartialEq)]
pub struct HealthSurvey {
    pub now: Instant,
    pub verdict: Verdict,
    /// The ring in its order, the admin first; then those with loops of their own; then those away.
    pub stations: Vec<StationHealth>,
    pub epoch: Option<Epoch>,
    /// How often the vector has been here; at a watcher, how often it has been at the admin.
    pub laps: u64,
    pub lap_time: Option<Duration>,
    pub laps_per_second: f64,
    pub style: LabStyle,
    /// The host or the lab wants no cuts.
    pub is_held_as_one: bool,
    /// Who has the vector, known only while the lab slows it.
    pub holder: Option<Identity>,
    pub repair_phase: Option<RepairPhase>,
    pub samples: Vec<HealthSample>,
    /// Oldest first.
    pub log: Vec<LogLine>,
}

impl HealthSurvey {
    /// The players that each loop visits, the ring first. Neither the admin nor a watcher is among them.
    pub fn loops(&self) -> Vec<Vec<&StationHealth>> {
        let players =
            || self.stations.iter().filter(|station| station.role.plays() && !station.is_admin);
        let ring: Vec<_> = players().filter(|station| station.is_on_the_ring()).collect();
        let own = players().filter(|station| station.has_own_loop).map(|station| vec![station]);
        std::iter::once(ring).chain(own).filter(|stations| !stations.is_empty()).collect()
    }

    /// Those that are linked.
    pub fn watchers(&self) -> impl Iterator<Item = &StationHealth> {
        self.stations.iter().filter(|station| station.linked && station.is_watcher())
    }

    /// From the start of one lap to the start of the next.
    pub fn lap_period(&self) -> Option<Duration> {
        Duration::try_from_secs_f64(1.0 / self.laps_per_second).ok()
    }

    pub(crate) fn take(
        now: Instant,
        status: RingStatus,
        roster: &Roster,
        monitor: &Monitor,
        port: &Port,
    ) -> Self {
        let journal = &monitor.journal;
        let linked: Vec<&Member> = roster.linked().collect();
        let ring: Vec<&Member> = roster.on_the_ring().collect();
        let away = roster.members().into_iter().filter(|member| !linked.contains(member));
        let describe = |(place, member): (usize, &Member)| {
            let is_me = member.contact.run == port.run;
            let is_linked = place < linked.len();
            let successor = match ring.iter().position(|other| *other == member) {
                Some(place) if ring.len() > 1 => Some(ring[(place + 1) % ring.len()]),
                None if is_linked => roster.admin(),
                _ => None,
            };
            let mut figures = monitor.figures_of(member);
            if successor.is_none() {
                figures.clear_link_figures();
            }
            if !is_linked {
                (figures.bytes_per_second, figures.frames_per_second) = (0, 0);
            }
            let name_at = |seat| roster.members.get(&seat).map(|other| other.name.clone());
            let cut = figures
                .cut
                .map(|(cause, from)| CutReason { cause, predecessor: from.and_then(name_at) });
            if is_me {
                figures.drops =
                    port.traffic.drops.map(|count| count.try_into().unwrap_or(u32::MAX));
            }
            let unlinked_since =
                monitor.unlinked_since.get(&member.contact.run).filter(|_| !is_linked);
            StationHealth {
                identity: member.identity,
                name: member.name.clone(),
                role: member.role,
                addr: member.contact.addr,
                is_admin: place == 0,
                is_in_browser: member.is_in_browser,
                is_me,
                linked: is_linked,
                unlinked_duration: unlinked_since.map_or(Duration::ZERO, |&since| now - since),
                has_own_loop: is_linked && member.has_own_loop,
                cut,
                successor: successor.map(|next| next.name.clone()),
                figures,
            }
        };
        let stations: Vec<_> =
            linked.iter().copied().chain(away).enumerate().map(describe).collect();

        let recent = || monitor.samples.iter().rev().take(RECENT_SAMPLES);
        let laps_per_second = recent().map(|sample| sample.laps_per_second).sum::<f64>()
            / recent().count().max(1) as f64;
        let lap_times = || recent().filter_map(|sample| sample.lap_time).map(|(mean, _)| mean);
        let lap_time = lap_times().sum::<Duration>().checked_div(lap_times().count() as u32);
        let slow_lap_time =
            monitor.samples.iter().rev().find_map(|sample| sample.lap_time).map(|(mean, _)| mean);
        let admin_clock = journal.stamp.saturating_add(now - monitor.journal_taken_at);
        let line = |(at, incident): &(Duration, Incident)| LogLine {
            age: admin_clock.saturating_sub(*at),
            incident: incident.clone(),
        };
        let (mut holder, mut lap_time) = (None, lap_time);
        if journal.style.is_tracked() {
            holder = journal.holder.and_then(|seat| roster.members.get(&seat));
            lap_time = lap_time.or(slow_lap_time);
        }
        let log: Vec<_> = journal.lines.iter().map(line).collect();
        Self {
            now,
            verdict: Verdict::of(status, journal, &stations, &log),
            stations,
            epoch: monitor.epoch,
            laps: monitor.laps,
            lap_time,
            laps_per_second,
            style: journal.style,
            is_held_as_one: journal.is_held_as_one,
            holder: holder.map(|member| member.identity),
            repair_phase: journal.phase.filter(|_| status == RingStatus::Linked),
            samples: monitor.samples.iter().copied().collect(),
            log,
        }
    }
}
