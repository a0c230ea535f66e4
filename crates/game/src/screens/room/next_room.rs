//! Finds the next room at the same address for a projector whose room is gone.

use std::time::Duration;

use arcade::News;
use wire::{Closed, Target};

use crate::context::GameContext;
use crate::surroundings::{Guest, RoomLink};

const RETRY_INTERVAL: Duration = Duration::from_secs(1);

#[derive(Default)]
pub(super) struct NextRoomSearch {
    attempt: Option<Box<dyn RoomLink>>,
    /// The attempt's news so far, which is reported only if it succeeds.
    news: Vec<News>,
    /// By the window's clock.
    next_attempt_at: Duration,
}

pub(super) enum SearchOutcome {
    Joined(Box<dyn RoomLink>, Vec<News>),
    Refused(Closed),
}

impl NextRoomSearch {
    pub fn poll(
        &mut self,
        now: Duration,
        context: &GameContext,
        guest: &Guest,
        target: &Target,
    ) -> Option<SearchOutcome> {
        if self.attempt.is_none() && self.next_attempt_at <= now {
            self.next_attempt_at = now + RETRY_INTERVAL;
            self.news.clear();
            // It fails while the last station still holds the port of `--listen`.
            self.attempt = context.connector.join_room(guest, target).ok();
        }
        while let Some(news) = self.attempt.as_mut()?.next_news() {
            self.news.push(news.clone());
            match news {
                News::Joined { .. } => {
                    let news = std::mem::take(&mut self.news);
                    return Some(SearchOutcome::Joined(self.attempt.take()?, news));
                }
                News::Closed(Closed::Unreachable | Closed::RoomClosed) => self.attempt = None,
                News::Closed(why) => return Some(SearchOutcome::Refused(why)),
                _ => {}
            }
        }
        None
    }
}
