//! What is said of a room between its rounds, on a player's screen and the projector alike.

use arcade::modes::TeamRanking;
use arcade::{RoomView, RoundResult, StartRule};
use view::words;

pub(super) fn heading(view: &RoomView) -> String {
    let Some(settings) = &view.settings else { return String::new() };
    let pack = view.pack.as_ref().map_or("…", |pack| pack.name.as_str());
    format!(
        "{}  ·  {pack}  ·  round {} of {}",
        view.mode.name(),
        view.round_number(),
        settings.rounds
    )
}

pub(super) fn waiting_for(view: &RoomView) -> String {
    let ready = format!("{} of {} ready.", view.ready_count(), view.players.len());
    match view.settings.as_ref().map(|settings| settings.start) {
        _ if matches!(view.status, ring::RingStatus::Closed(_)) => String::new(),
        _ if let Some(wait) = &view.wait => wait.to_string(),
        _ if view.is_on_hold => "The host has called a break.".into(),
        _ if view.goes_on_by_itself() => "The next round starts by itself.".into(),
        Some(StartRule::At(count)) => format!("{ready} The round starts when {count} are."),
        Some(StartRule::AllReady) => format!("{ready} The round starts when all are."),
        _ if view.is_admin => format!("{ready} You are the host now, and start the round."),
        _ if view.may_conduct => format!("{ready} You start the round."),
        _ => format!("{ready} The host starts the round."),
    }
}

pub(super) fn result_title(view: &RoomView, result: &RoundResult) -> String {
    let winners: Vec<_> = result.standings.iter().filter(|standing| standing.place == 1).collect();
    let team = winners.first().and_then(|first| {
        first.team.filter(|_| winners.iter().all(|other| other.team == first.team))
    });
    let title = match (result.team_won, team, &winners[..]) {
        (Some(true), ..) => "Goal reached, together!".into(),
        (Some(false), ..) => "Out of time: the bricks won".into(),
        (None, Some(team), _) => format!("Team {} wins", team.name()),
        (None, None, [winner]) if Some(winner.identity) == view.me => "You win!".into(),
        (None, None, [winner]) => format!("{} wins", winner.format_label()),
        (None, None, _) => "A tie at the top".into(),
    };
    if result.is_provisional { format!("{title} (provisional)") } else { title }
}

/// Why the places are as they are.
pub(super) fn ranking(view: &RoomView, result: &RoundResult) -> String {
    let rule = result.mode.rules().ranking();
    match view.round.as_ref().and_then(|round| round.goal) {
        _ if result.is_provisional => words::PROVISIONAL.into(),
        Some(goal) => format!(
            "{} of {} bricks. {rule}",
            words::grouped(goal.broken),
            words::grouped(goal.needed)
        ),
        None if result.standings.iter().any(|standing| standing.team.is_some()) => {
            match result.mode.rules().team_ranking() {
                Some(TeamRanking::Average) => format!("{rule} Teams go by their average."),
                _ => format!("{rule} Teams go by their best."),
            }
        }
        None => rule.into(),
    }
}

pub(super) const POINTS_RULE: &str =
    "A round gives one point for playing, and one for each player beaten.";

pub(super) fn table_title(view: &RoomView) -> String {
    match &view.settings {
        Some(settings) if !view.is_series_over() => {
            format!("After round {} of {}", view.rounds_played, settings.rounds)
        }
        _ => "Final standings".into(),
    }
}

pub(super) fn finale_title(view: &RoomView) -> String {
    let champions: Vec<_> = view.series.table.rows().iter().filter(|row| row.place == 1).collect();
    match champions[..] {
        [champion] if Some(champion.identity) == view.me => "You are the champion!".into(),
        [champion] => format!("{} is the champion!", champion.format_label()),
        [first, second] => {
            format!("{} and {} are champions!", first.format_label(), second.format_label())
        }
        _ => format!("{} champions!", champions.len()),
    }
}
