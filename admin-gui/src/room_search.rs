//! Waits for the next room at the address of one that has ended.

use std::time::Duration;

use arcade::News;
use node::StationHandle;
use wire::{Closed, Instant, RoomCode, Target};

use crate::watch::{Join, JoinCause};

const RETRY_INTERVAL: Duration = Duration::from_secs(1);

pub(crate) struct RoomSearch {
    target: Target,
    code: Option<RoomCode>,
    candidate: Option<StationHandle>,
    next_attempt_at: Instant,
}

pub(crate) enum SearchOutcome {
    /// With the station's first event, which has been taken from it.
    Joined(Box<StationHandle>, News),
    Refused(Closed),
}

impl RoomSearch {
    pub fn new(target: Target, code: Option<RoomCode>) -> Self {
        Self { target, code, candidate: None, next_attempt_at: node::now() + RETRY_INTERVAL }
    }

    pub fn get_target(&self) -> &Target {
        &self.target
    }

    pub fn poll_outcome(&mut self, join: &Join) -> Option<SearchOutcome> {
        if self.candidate.is_none() && self.next_attempt_at <= node::now() {
            self.next_attempt_at = node::now() + RETRY_INTERVAL;
            self.candidate = join(&self.target, self.code.clone(), JoinCause::Search).ok();
        }
        match self.candidate.as_ref()?.next_news(Duration::ZERO)? {
            news @ News::Joined { .. } => {
                Some(SearchOutcome::Joined(Box::new(self.candidate.take()?), news))
            }
            News::Closed(Closed::Unreachable | Closed::RoomClosed | Closed::Full) => {
                self.candidate = None;
                None
            }
            // Repeating a wrong code would use up this address's guesses.
            News::Closed(reason) => Some(SearchOutcome::Refused(reason)),
            _ => None,
        }
    }
}
