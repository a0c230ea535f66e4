//! Sends deeds: it finds each one's target, and keeps it while that is out of reach.

use std::collections::BTreeMap;
use std::time::Duration;

use board::tuning::{GIFTS, PRANKS};
use ring::Identity;
use wire::Instant;

use super::Aim;
use super::aim::Sights;
use super::post::Post;
use crate::acts::Showing;
use crate::knowledge::RoomKnowledge;
use crate::message::ForPlayer;
use crate::record::Record;
use crate::timers::{DEED_OVERDUE, DEED_REDIRECT};
use crate::{Act, Deed, DeedKind, DeedNews, News};

/// For each target. So many are fatal in any mode.
const MAX_WAITING_DEEDS: usize = 32;

struct WaitingDeed {
    deed: Deed,
    earned_at_millis: u32,
    /// The sender was with the room, so any wait is the target's own.
    can_be_overdue: bool,
}

/// Sends one player's deeds in one round, and shows the room its acts.
pub(super) struct DeedSender {
    /// The player's own number. None for a latecomer.
    me: Option<u8>,
    pub aim: Aim,
    pub last_hit_by: Option<u8>,
    last_id: u64,
    sent: usize,
    waiting: BTreeMap<Identity, Vec<WaitingDeed>>,
    acts: Showing<Act>,
}

impl DeedSender {
    pub fn new(me: Option<u8>) -> Self {
        Self {
            me,
            aim: Aim::default(),
            last_hit_by: None,
            last_id: 0,
            sent: 0,
            waiting: BTreeMap::new(),
            acts: Showing::default(),
        }
    }

    pub fn record(&self, now: Instant) -> Option<Record> {
        self.acts.fresh(now).map(|(count, act)| Record::Act { count, act })
    }

    /// Whom the next deed of this kind would go to.
    pub fn target(&self, post: &dyn Post, known: &RoomKnowledge, kind: DeedKind) -> Option<u8> {
        let find = |max_silence| self.find_target(post, known, kind, max_silence);
        find(DEED_REDIRECT).or_else(|| find(Duration::MAX))
    }

    fn find_target(
        &self,
        post: &dyn Post,
        known: &RoomKnowledge,
        kind: DeedKind,
        max_silence: Duration,
    ) -> Option<u8> {
        // A gift is of use only at once.
        let max_silence = if kind == DeedKind::Gift { Duration::ZERO } else { max_silence };
        let sights = Sights { post, known, round: known.round()?, me: self.me, max_silence };
        match kind {
            DeedKind::Attack | DeedKind::Prank => sights.rival(self.aim, self.last_hit_by),
            DeedKind::Gift => sights.straggler(self.turn()),
            DeedKind::Token => sights.next_token_holder(),
        }
    }

    /// Differs from deed to deed, and from ghost to ghost.
    fn turn(&self) -> usize {
        self.sent + usize::from(self.me.unwrap_or(0))
    }

    pub fn send_as_ghost(&mut self, now: Instant, post: &mut dyn Post, known: &mut RoomKnowledge) {
        let is_gift =
            known.round().is_some_and(|round| round.mode.rules().ghost_deed() == DeedKind::Gift);
        let choices = if is_gift { &GIFTS[..] } else { &PRANKS };
        self.send(now, post, known, Deed::Drop(choices[self.turn() % choices.len()]));
    }

    /// Returns whom it has gone to, or is waiting for.
    pub fn send(
        &mut self,
        now: Instant,
        post: &mut dyn Post,
        known: &mut RoomKnowledge,
        deed: Deed,
    ) -> Option<u8> {
        let to = self.target(post, known, deed.kind())?;
        // One who has been away for long is still owed its share, but must not shield the next player.
        let owed =
            self.find_target(post, known, deed.kind(), Duration::MAX).filter(|&owed| owed != to);
        let round = known.round()?;
        let earned_at_millis = known.clock.get_confirmed_millis(round.id);
        let is_cut_off = known.room.as_ref()?.is_cut_off(|who| post.can_reach(who));
        let can_be_overdue = post.is_in_touch(now) && !is_cut_off;
        for target in owed.into_iter().chain([to]).filter_map(|number| round.player(number)) {
            let waiting = self.waiting.entry(target.identity).or_default();
            if waiting.len() < MAX_WAITING_DEEDS {
                waiting.push(WaitingDeed { deed, earned_at_millis, can_be_overdue });
            }
        }
        self.sent += 1;
        self.show(now, post, known, Act::Sent { to, deed });
        self.flush(now, post, known);
        Some(to)
    }

    /// Posts the deeds whose targets are in reach. They wait here and not in the ring's mail, which a
    /// target could void by restarting.
    pub fn flush(&mut self, now: Instant, post: &mut dyn Post, known: &mut RoomKnowledge) {
        let Some(round) = known.round().filter(|_| !self.waiting.is_empty()) else { return };
        let (round_id, clock_millis) = (round.id, known.clock.at(now).clock_millis);
        let confirmed_millis = known.clock.get_confirmed_millis(round_id);
        // Made from the clock, so that a restarted player does not use an id again.
        let min_id = u64::from(round.number) * 10_000_000 + u64::from(clock_millis);
        let due: Vec<_> =
            self.waiting.extract_if(.., |&target, _| post.can_reach(target)).collect();
        for (target, deeds) in due {
            let Some((from, to)) = post.name_of(post.identity()).zip(post.name_of(target)) else {
                continue;
            };
            for WaitingDeed { deed, earned_at_millis, can_be_overdue } in deeds {
                let waited =
                    Duration::from_millis(confirmed_millis.saturating_sub(earned_at_millis).into());
                let overdue_since =
                    (can_be_overdue && waited >= DEED_OVERDUE).then_some(earned_at_millis);
                let id = min_id.max(self.last_id + 1);
                if let Err(error) = post.send_to_player(
                    target,
                    round_id,
                    ForPlayer::Deed { id, deed, overdue_since },
                ) {
                    tracing::debug!(%to, "a deed was not sent: {error}");
                    continue;
                }
                self.last_id = id;
                known.news.push_back(News::DeedSent(DeedNews {
                    from: from.clone(),
                    to: to.clone(),
                    id,
                    deed,
                }));
            }
        }
    }

    pub fn show(&mut self, now: Instant, post: &dyn Post, known: &mut RoomKnowledge, act: Act) {
        let count = self.acts.show(now, act);
        known.acts.note(now, post.identity(), count, act);
    }
}
