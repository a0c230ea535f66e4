//! `results`: the series that rooms have left in the stored files.

use records::Series;
use serde_json::json;

use super::Invocation;
use crate::cli::ResultsArgs;
use crate::{Fallible, report};

pub fn run(invocation: &Invocation, args: &ResultsArgs) -> Fallible {
    let listing = invocation.profile.series(usize::MAX);
    for error in &listing.errors {
        report::warn(format!("left out: {error}"));
    }
    let all: Vec<_> = listing.items.into_iter().map(|(_, series)| series).collect();
    let Some(number) = args.series else {
        if all.is_empty() {
            report::warn("no results are stored yet; a room stores them as its rounds end");
        }
        for (number, series) in (1..).zip(&all) {
            report_series(invocation, number, series);
        }
        return Ok(());
    };
    let Some(series) = all.get(usize::from(number) - 1) else {
        let count = all.len();
        return Err(format!("there is no series {number}; `ringout results` lists {count}").into());
    };
    report_series(invocation, number.into(), series);
    match &args.export {
        Some(path) => super::console::export(path, &series.rounds),
        None => {
            for round in &series.rounds {
                invocation.reporter.news(&arcade::News::MatchEnded(round.clone()));
            }
            Ok(())
        }
    }
}

fn report_series(invocation: &Invocation, number: usize, series: &Series) {
    let table = series.table();
    let totals = table.rows();
    let standings = totals
        .iter()
        .map(|total| json!({"name": total.name, "place": total.place, "points": total.points, "bot": total.is_bot}));
    let event = json!({
        "event": "series", "number": number, "room": series.room, "played_at": series.played_at,
        "rounds": series.rounds.len(), "provisional": series.is_provisional(),
        "standings": Vec::from_iter(standings),
    });
    invocation.reporter.emit(event, || {
        let time = series
            .played_at
            .to_zoned_datetime(jiff::tz::TimeZone::system())
            .strftime("%Y-%m-%d %H:%M");
        let rounds = plain::count(series.rounds.len(), "round");
        let players = plain::count(totals.len(), "player");
        let doubt = if series.is_provisional() { ", provisional" } else { "" };
        format!("{number:>3}. {time}  {}: {rounds}, {players}{doubt}", series.room)
    });
}
