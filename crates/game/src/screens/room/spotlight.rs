//! Picks the boards that matter now, for the projector to show large.

use std::time::Duration;

use arcade::{BoardView, RoundView};
use view::RemoteEffects;

/// A board stays this long at least, so that the room can follow it.
const LEAST_STAY: Duration = Duration::from_secs(4);

pub(super) struct Featured {
    pub seat: usize,
    pub effects: RemoteEffects,
    since: Duration,
}

#[derive(Default)]
pub(super) struct Spotlight {
    pub featured: Vec<Featured>,
}

impl Spotlight {
    /// Keeps `count` boards, and swaps at most one in a frame.
    pub fn follow(&mut self, round: &RoundView, count: usize) {
        let interest = |seat: usize| interest(round, &round.boards[seat]).0;
        let feature =
            |seat| Featured { seat, effects: RemoteEffects::default(), since: round.clock };
        self.featured.retain(|held| held.seat < round.boards.len());
        if round.boards.len() <= count {
            self.featured.extend((self.featured.len()..round.boards.len()).map(feature));
            return;
        }
        let unseen = (0..round.boards.len())
            .rev()
            .filter(|&seat| self.featured.iter().all(|held| held.seat != seat));
        let Some(best) = unseen.max_by_key(|&seat| interest(seat)) else { return };
        if self.featured.len() < count {
            return self.featured.push(feature(best));
        }
        let stayed = self.featured.iter_mut().filter(|held| round.clock >= held.since + LEAST_STAY);
        if let Some(dullest) = stayed.min_by_key(|held| interest(held.seat))
            && interest(dullest.seat) < interest(best)
        {
            *dullest = feature(best);
        }
    }
}

/// How much a board matters now, and why.
pub(super) fn interest(round: &RoundView, player: &BoardView) -> (u16, &'static str) {
    let board = &player.board;
    let can_go_out = round.rules.attacks.is_some() || round.rules.token.is_some();
    let is_on_last_life = can_go_out && board.lives() == 1;
    let is_playing = !player.has_left && !player.is_away && !board.progress.is_decided();
    let reasons = [
        (!is_playing, 0, ""),
        (board.has_token() && is_on_last_life, 7, "the token, on the last life"),
        (board.has_token(), 6, "has the token"),
        (is_on_last_life, 5, "last life"),
        (board.incoming() > 1, 4, "under attack"),
        (round.rules.shares_balls && board.balls.len() > 1, 4, "juggling the team's balls"),
        (player.place == 1 && round.goal.is_none() && board.score > 0, 3, "in the lead"),
    ];
    let (_, tier, why) = reasons.into_iter().find(|&(holds, ..)| holds).unwrap_or((true, 1, ""));
    (tier * 256 + 255 - u16::from(player.place), why)
}
