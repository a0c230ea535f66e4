//! The deeds that have arrived and have yet to land. One can overtake the round that it is for.

use std::collections::VecDeque;

use ring::Identity;

use super::post::Post;
use crate::knowledge::RoomKnowledge;
use crate::room::RoundId;
use crate::{Deed, DeedNews, News};

const MAX_DEED_COUNT: usize = 1024;

#[derive(Clone, Copy)]
pub(super) struct ReceivedDeed {
    pub round: RoundId,
    pub sender: Identity,
    pub id: u64,
    pub deed: Deed,
    /// See [`ForPlayer::Deed`](crate::message::ForPlayer::Deed).
    pub overdue_since: Option<u32>,
}

#[derive(Default)]
pub(super) struct Inbox(VecDeque<ReceivedDeed>);

impl Inbox {
    pub fn push(&mut self, post: &dyn Post, known: &mut RoomKnowledge, received: ReceivedDeed) {
        if self.0.len() == MAX_DEED_COUNT {
            self.0.pop_front();
        }
        self.0.push_back(received);
        if let Some((from, to)) = post.name_of(received.sender).zip(post.name_of(post.identity())) {
            let ReceivedDeed { id, deed, .. } = received;
            known.news.push_back(News::DeedReceived(DeedNews { from, to, id, deed }));
        }
    }

    /// Gives each deed of `round` to `try_land`, and keeps those for which it returns false.
    pub fn land(&mut self, round: RoundId, mut try_land: impl FnMut(ReceivedDeed) -> bool) {
        self.0.retain(|&received| received.round != round || !try_land(received));
    }

    pub fn discard_other_rounds(&mut self, round: RoundId) {
        self.0.retain(|received| received.round == round);
    }
}
