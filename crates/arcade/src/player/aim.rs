use std::time::Duration;

use super::post::Post;
use crate::knowledge::RoomKnowledge;
use crate::room::Round;
use crate::standings::as_things_stand;
use crate::{Miniature, Team};

/// How a player's target is chosen.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Aim {
    #[default]
    Right,
    Left,
    Attacker,
    Leader,
    /// The one with this number in the round.
    Player(u8),
}

impl Aim {
    /// Those that a key steps through.
    pub const ALL: [Self; 4] = [Self::Right, Self::Left, Self::Attacker, Self::Leader];

    pub fn name(self) -> &'static str {
        match self {
            Self::Right => "Right",
            Self::Left => "Left",
            Self::Attacker => "Attacker",
            Self::Leader => "Leader",
            Self::Player(_) => "Chosen",
        }
    }

    pub fn next(self) -> Self {
        let place = Self::ALL.iter().position(|&aim| aim == self);
        Self::ALL[place.map_or(0, |place| (place + 1) % Self::ALL.len())]
    }
}

/// Finds the board that one player's deed goes to.
pub(super) struct Sights<'a> {
    pub post: &'a dyn Post,
    pub known: &'a RoomKnowledge,
    pub round: &'a Round,
    /// None for a latecomer.
    pub me: Option<u8>,
    /// A player who is out of reach is a target only if silent for less than this.
    pub max_silence: Duration,
}

impl Sights<'_> {
    /// With no such rival in play, it is the nearest to the right. A latecomer has no neighbours, and goes for the leader.
    pub fn rival(&self, aim: Aim, attacker: Option<u8>) -> Option<u8> {
        let is_rival = |&number: &u8| self.is_in_play(number) && !self.is_teammate(number);
        let leader = || self.best_first().into_iter().find(is_rival);
        let nearest = |rightwards| match self.me {
            Some(me) => {
                self.round.neighbours(me, rightwards).map(|(number, _)| number).find(is_rival)
            }
            None => leader(),
        };
        let chosen = match aim {
            Aim::Right => None,
            Aim::Left => nearest(false),
            Aim::Player(number) => Some(number).filter(is_rival),
            Aim::Attacker => attacker.filter(is_rival),
            Aim::Leader => leader(),
        };
        chosen.or_else(|| nearest(true))
    }

    /// Round the seating, past those who hold one already unless all do.
    pub fn next_token_holder(&self) -> Option<u8> {
        let neighbours = self.round.neighbours(self.me?, true).map(|(number, _)| number);
        neighbours.filter(|&number| self.is_in_play(number)).min_by_key(|&number| {
            self.is_reachable(number) && self.board(number).is_some_and(Miniature::has_token)
        })
    }

    /// One of the slower half of those still playing, in the giver's own team. `turn` goes round them.
    pub fn straggler(&self, turn: usize) -> Option<u8> {
        let mut playing = self.best_first();
        playing.retain(|&number| {
            self.is_in_play(number) && (self.team().is_none() || self.is_teammate(number))
        });
        let slower = &playing[playing.len() / 2..];
        slower.get(turn.checked_rem(slower.len())?).copied()
    }

    fn best_first(&self) -> Vec<u8> {
        let standings = as_things_stand(self.round, &self.known.boards);
        standings.iter().filter_map(|standing| self.known.number_of(standing.identity)).collect()
    }

    fn board(&self, number: u8) -> Option<&Miniature> {
        self.known.boards.get(usize::from(number))
    }

    fn is_reachable(&self, number: u8) -> bool {
        self.round.player(number).is_some_and(|player| self.post.can_reach(player.identity))
    }

    fn is_in_play(&self, number: u8) -> bool {
        let (Some(player), Some(board)) = (self.round.player(number), self.board(number)) else {
            return false;
        };
        let clock_millis = self.known.clock.get_confirmed_millis(self.round.id);
        let silence =
            Duration::from_millis(clock_millis.saturating_sub(board.heard_at_millis).into());
        Some(number) != self.me
            && !player.has_left
            && !board.progress.is_decided()
            && (self.is_reachable(number) || silence < self.max_silence)
    }

    fn team(&self) -> Option<Team> {
        self.round.player(self.me?)?.team
    }

    fn is_teammate(&self, number: u8) -> bool {
        self.team().is_some()
            && self.round.player(number).is_some_and(|player| player.team == self.team())
    }
}
