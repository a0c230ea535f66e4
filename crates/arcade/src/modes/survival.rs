//! What the modes share in which the last board standing wins.

use std::collections::BTreeSet;

use ring::timers::SEAT_KEPT;

use super::{Contestant, Figure, Merit};
use crate::{BoardView, Miniature, Progress};

const MOST_HEARTS_SHOWN: i8 = 4;

pub(super) const RANKING: &str =
    "Ranked by who lasted longest, then by lives left. The score only breaks ties.";

/// One who began alone plays until out. A sleeping phone is waited for as long as a desktop's seat is kept.
pub(super) fn is_decided(players: &[Contestant<'_>]) -> bool {
    let (mut teams, mut loners) = (BTreeSet::new(), 0);
    for player in players {
        if player.has_left || player.board.progress.is_out() || player.missing_for >= SEAT_KEPT {
            continue;
        }
        match player.team {
            Some(team) => _ = teams.insert(team),
            None => loners += 1,
        }
    }
    teams.len() + loners < players.len().min(2)
}

pub(super) fn merit(board: &Miniature) -> Merit {
    let (tier, measure) = match board.progress {
        Progress::Won { at_millis } => (2, -i64::from(at_millis)),
        Progress::Stopped { lives, .. } => (1, lives.into()),
        Progress::Playing { .. } => (1, board.lives().into()),
        Progress::Out { at_millis, .. } => (0, at_millis.into()),
    };
    Merit { tier, measure, score: board.score }
}

pub(super) fn describe_unfinished(progress: Progress) -> String {
    match progress {
        Progress::Stopped { lives: 1, .. } => "still in, 1 life".into(),
        Progress::Stopped { lives, .. } => format!("still in, {lives} lives"),
        _ => "away at the end".into(),
    }
}

pub(super) fn scoreboard(boards: &[BoardView], player: &BoardView) -> [Figure; 2] {
    let standing = boards.iter().filter(|other| !other.has_left && !other.board.progress.is_out());
    [
        Figure { label: "STILL IN", value: format!("{} of {}", standing.count(), boards.len()) },
        Figure { label: "LIVES", value: player.board.lives().max(0).to_string() },
    ]
}

pub(super) fn caption(player: &BoardView, has_room: bool) -> String {
    match player.board.lives().max(0) {
        _ if player.board.progress.is_out() => String::new(),
        lives if has_room && lives <= MOST_HEARTS_SHOWN => "♥".repeat(lives as usize),
        lives => format!("♥{lives}"),
    }
}

pub(super) fn standing_figure(player: &BoardView) -> String {
    if player.board.progress.is_out() {
        "out".into()
    } else {
        format!("♥ {}", player.board.lives().max(0))
    }
}
