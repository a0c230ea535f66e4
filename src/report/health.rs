//! The ring's health: the `health` event, or a table.

use std::io::{self, IsTerminal};
use std::time::Duration;

use ring::CutCause;
use ring::health::{HealthSurvey, StationHealth};
use serde_json::{Map, Value, json};

use super::Reporter;

/// Moves the cursor home and clears the screen.
const CLEAR: &str = "\x1b[H\x1b[J";
const COLUMNS: &str =
    "Station              State    Hop ms Loss %  Resends   kB/s Dropped  Address";
const LOG_LINES: usize = 5;

impl Reporter {
    /// In words it is a table, redrawn in place on a terminal, and only if `as_table`.
    pub fn health(self, survey: &HealthSurvey, as_table: bool) {
        let linked = survey.stations.iter().filter(|station| station.successor.is_some());
        let names = |stations: Vec<&StationHealth>| {
            Vec::from_iter(stations.iter().map(|station| station.name.clone()))
        };
        let event = json!({
            "event": "health",
            "lap_ms": millis(survey.lap_time.unwrap_or_default()),
            "verdict": survey.verdict.text,
            "hops": Vec::from_iter(linked.map(hop)),
            "laps_per_second": survey.laps_per_second,
            "loops": Vec::from_iter(survey.loops().into_iter().map(names)),
        });
        self.emit(event, || if as_table { table(survey) } else { String::new() });
    }
}

fn millis(span: Duration) -> f64 {
    span.as_micros() as f64 / 1e3
}

fn hop(station: &StationHealth) -> Value {
    let figures = &station.figures;
    let dropped = station.drops().map(|(cause, count)| (cause.label().to_string(), count.into()));
    json!({
        "from": station.name,
        "to": station.successor,
        "round_trip_ms": figures.round_trip.map(millis),
        "loss": figures.loss,
        "resends": figures.resends,
        "relayed": station.cut_cause() == Some(CutCause::Unreachable),
    "own_loop": station.cut.as_ref().map(ToString::to_string),
        "bytes_per_second": figures.bytes_per_second,
        "dropped": Map::from_iter(dropped),
    })
}

fn table(survey: &HealthSurvey) -> String {
    let clear = if io::stdout().is_terminal() { CLEAR } else { "" };
    let (verdict, pace) = (&survey.verdict.text, survey.laps_per_second);
    let lap = millis(survey.lap_time.unwrap_or_default());
    let rows: String = survey.stations.iter().map(row).collect();
    let newest = survey.log.iter().rev().take(LOG_LINES);
    let log: String = newest
        .map(|line| format!("\n{:>4} s ago  {}", line.age.as_secs(), line.incident))
        .collect();
    format!(
        "{clear}{verdict}\nLap {lap:.2} ms, {pace:.0} laps a second\n\n{COLUMNS}{rows}\n{log}\n"
    )
}

fn row(station: &StationHealth) -> String {
    let StationHealth { name, addr, figures, .. } = station;
    let state = match station {
        StationHealth { linked: false, .. } => "away",
        StationHealth { has_own_loop: true, .. } => "own loop",
        StationHealth { is_admin: true, .. } => "admin",
        _ => "linked",
    };
    let hop = figures.round_trip.map_or("-".into(), |hop| format!("{:.2}", millis(hop)));
    let (loss, resends) = (figures.loss * 100.0, figures.resends);
    let rate = f64::from(figures.bytes_per_second) / 1e3;
    let dropped: u64 = station.drops().map(|(_, count)| u64::from(count)).sum();
    format!(
        "\n{name:20} {state:8} {hop:>6} {loss:>6.1} {resends:>8} {rate:>6.1} {dropped:>7}  {addr}"
    )
}
