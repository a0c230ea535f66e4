//! A room's news, as events and in words.

use arcade::{
    Awaited, BoardLine, Deed, DeedNews, MAX_UNSENT_CHAT_LINES, News, RoundResult, SeriesSummary,
    Standing, Wait,
};
use serde_json::{Value, json};

use super::Reporter;

const LEADERS_SHOWN: usize = 4;

impl Reporter {
    pub fn news(self, news: &News) {
        let (event, words) = match news {
            News::Joined { name } => {
                (json!({"event": "joined", "name": name}), format!("Joined as {name}."))
            }
            News::Ring { players } => {
                let names = Vec::from_iter(players.iter().map(ring::Name::as_str)).join(", ");
                (
                    json!({"event": "ring", "players": players}),
                    format!("In the ring ({}): {names}", players.len()),
                )
            }
            News::Admin { name } => {
                (json!({"event": "admin", "name": name}), format!("{name} is now the admin."))
            }
            News::MatchStarted { mode } => (
                json!({"event": "match_started", "mode": mode}),
                format!("{} has started.", mode.name()),
            ),
            News::Boards(lines) => boards(lines),
            News::DeedSent(news) => deed(news, "sent"),
            News::DeedReceived(news) => deed(news, "received"),
            News::SeriesEnded(series) => series_ended(series),
            News::MatchEnded(result) => match_ended(result),
            News::Waiting(wait) => waiting(wait),
            News::Chat(line) => (
                json!({"event": "chat", "from": line.from, "text": line.text}),
                format!("<{}> {}", line.from, line.text),
            ),
            News::ChatRefused(text) => (
                json!({"event": "chat_refused", "text": text}),
                format!("Not sent, since {MAX_UNSENT_CHAT_LINES} lines are waiting: {text}"),
            ),
            News::Closed(why) => return self.closed(*why),
            News::AdminAt(..) => return,
        };
        self.emit(event, || words);
    }
}

fn deed(DeedNews { from, to, id, deed }: &DeedNews, verb: &str) -> (Value, String) {
    let mut event =
        json!({"event": format!("{}_{verb}", deed.kind().id()), "from": from, "to": to, "id": id});
    let words = match deed {
        Deed::Rows(rows) => {
            event["rows"] = json!(rows);
            format!("{from} attacks {to}.")
        }
        Deed::Drop(bonus) => {
            event["bonus"] = json!(bonus.rule().name);
            format!("{from} sends {to} a {}.", deed.kind().id())
        }
        Deed::Token { .. } => format!("{from} passes the token to {to}."),
    };
    (event, words)
}

fn series_ended(series: &SeriesSummary) -> (Value, String) {
    let (mut standings, mut awards, mut words) =
        (Vec::new(), Vec::new(), String::from("The series:"));
    for row in series.table.rows() {
        standings.push(
            json!({"name": row.name, "place": row.place, "points": row.points, "bot": row.is_bot}),
        );
        words += &format!("\n{:>4}. {:20} {:>8}", row.place, row.format_label(), row.points);
    }
    for award in &series.awards {
        awards.push(json!({"name": award.name, "award": award.title, "reason": award.reason}));
        words += &format!("\n{}: {} ({})", award.title, award.format_label(), award.reason);
    }
    (json!({"event": "series_ended", "standings": standings, "awards": awards}), words)
}

fn waiting(wait: &Wait) -> (Value, String) {
    let what = match wait.what {
        Awaited::Pack => "pack",
        Awaited::Return => "return",
        Awaited::Results => "results",
    };
    (json!({"event": "waiting", "for": what, "players": wait.names}), String::new())
}

fn boards(lines: &[BoardLine]) -> (Value, String) {
    let boards = lines.iter().map(|BoardLine { name, score, lives, level, bricks, .. }| {
        json!({"name": name, "score": score, "lives": lives, "level": level, "bricks": bricks})
    });
    let mut ranked = Vec::from_iter(lines);
    ranked.sort_by_key(|line| line.place);
    let leaders = ranked.into_iter().take(LEADERS_SHOWN).map(|line| {
        let BoardLine { place, name, score, level, bricks, .. } = line;
        format!("{place}. {name} {score:>5} (level {level}, {bricks:>2} left)")
    });
    (
        json!({"event": "boards", "boards": Vec::from_iter(boards)}),
        Vec::from_iter(leaders).join("   "),
    )
}

fn match_ended(result: &RoundResult) -> (Value, String) {
    let RoundResult { number, team_won, is_provisional, standings, .. } = result;
    let told =
        standings.iter().map(|standing @ Standing { name, is_bot, place, score, team, .. }| {
            let row = format!("\n{place:>4}. {:20} {score:>8}", standing.format_label());
            let mut standing = json!({"name": name, "place": place, "score": score, "bot": is_bot});
            if let Some(team) = team {
                standing["team"] = json!(team);
            }
            (standing, row)
        });
    let (standings, rows): (Vec<_>, String) = told.unzip();
    let team = team_won.map_or("", |won| if won { ", won together" } else { ", lost together" });
    let event = json!({
        "event": "match_ended", "standings": standings, "round": number, "team_won": team_won,
        "provisional": is_provisional,
    });
    let doubt = if *is_provisional { " (provisional: too many were out of reach)" } else { "" };
    (event, format!("Standings of round {number}{team}{doubt}:{rows}"))
}
