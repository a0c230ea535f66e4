use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::{Instant, RunId};

/// Numbers every control frame that a run sends, resends included, so that an ack
/// names one transmission and gives an exact round trip.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Counter(pub u64);

/// Binds a frame to one sender, one recipient and one moment.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Header {
    pub from: RunId,
    pub to: RunId,
    pub counter: Counter,
}

#[derive(Clone, Copy, Debug)]
pub struct Retry {
    pub interval: Duration,
    /// The interval doubles with each try, up to this. No more than `interval` means no backoff.
    pub longest: Duration,
    pub tries: u8,
}

pub enum Due<'a, T> {
    Send(Counter, &'a T),
    /// Every try went unanswered.
    Failed(T),
}

/// Requests that are resent until acked or out of tries.
///
/// It counts tries, not time: a sender that stalls never blames its peer for that.
pub struct Outbox<T> {
    pending: Vec<Pending<T>>,
    counter: Counter,
}

struct Pending<T> {
    request: T,
    interval: Duration,
    longest: Duration,
    tries_left: u8,
    due: Instant,
    sent: Vec<(Counter, Instant)>,
}

impl<T> Default for Outbox<T> {
    fn default() -> Self {
        Self { pending: Vec::new(), counter: Counter::default() }
    }
}

impl<T> Outbox<T> {
    pub fn push(&mut self, now: Instant, request: T, retry: Retry) {
        let Retry { interval, longest, tries } = retry;
        self.pending.push(Pending {
            request,
            interval,
            longest: longest.max(interval),
            tries_left: tries,
            due: now,
            sent: Vec::new(),
        });
    }

    /// Calls `each` for everything to send or to give up on by `now`.
    pub fn flush(&mut self, now: Instant, mut each: impl FnMut(Due<'_, T>)) {
        let spent = |pending: &mut Pending<T>| pending.due <= now && pending.tries_left == 0;
        for failed in self.pending.extract_if(.., spent) {
            each(Due::Failed(failed.request));
        }
        for pending in self.pending.iter_mut().filter(|pending| pending.due <= now) {
            self.counter.0 += 1;
            pending.tries_left -= 1;
            pending.due = now + pending.interval;
            pending.interval = (pending.interval * 2).min(pending.longest);
            pending.sent.push((self.counter, now));
            each(Due::Send(self.counter, &pending.request));
        }
    }

    /// Ends the request that was sent under `counter`, if `asked` agrees that the ack is its
    /// recipient's. Gives the request and its round trip.
    pub fn ack(
        &mut self,
        now: Instant,
        counter: Counter,
        asked: impl Fn(&T) -> bool,
    ) -> Option<(T, Duration)> {
        let (index, sent_at) = self.pending.iter().enumerate().find_map(|(index, pending)| {
            let &(_, sent_at) = pending.sent.iter().find(|(sent, _)| *sent == counter)?;
            asked(&pending.request).then_some((index, sent_at))
        })?;
        Some((self.pending.remove(index).request, now - sent_at))
    }

    pub fn cancel(&mut self, which: impl Fn(&T) -> bool) {
        self.pending.retain(|pending| !which(&pending.request));
    }

    /// Leaves some requests at most `tries` more tries.
    pub fn hurry(&mut self, tries: u8, which: impl Fn(&T) -> bool) {
        for pending in self.pending.iter_mut().filter(|pending| which(&pending.request)) {
            pending.tries_left = pending.tries_left.min(tries);
        }
    }

    pub fn iter(&self) -> impl Iterator<Item = &T> {
        self.pending.iter().map(|pending| &pending.request)
    }

    pub fn next_deadline(&self) -> Option<Instant> {
        self.pending.iter().map(|pending| pending.due).min()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const RETRY: Retry =
        Retry { interval: Duration::from_millis(10), longest: Duration::ZERO, tries: 3 };

    fn at(millis: u64) -> Instant {
        Instant::START + Duration::from_millis(millis)
    }

    fn flush(outbox: &mut Outbox<char>, millis: u64) -> Vec<Option<u64>> {
        let mut seen = Vec::new();
        outbox.flush(at(millis), |due| {
            seen.push(match due {
                Due::Send(counter, _) => Some(counter.0),
                Due::Failed(_) => None,
            })
        });
        seen
    }

    #[test]
    fn a_request_fails_after_its_tries_however_late_they_are() {
        let mut outbox = Outbox::default();
        outbox.push(at(0), 'a', RETRY);
        let steps = [0, 5, 10, 5000, 5010, 6000].map(|millis| flush(&mut outbox, millis));
        assert_eq!(
            steps,
            [vec![Some(1)], vec![], vec![Some(2)], vec![Some(3)], vec![None], vec![]]
        );
    }

    #[test]
    fn a_late_ack_is_timed_from_its_own_try() {
        let mut outbox = Outbox::default();
        outbox.push(at(0), 'a', RETRY);
        flush(&mut outbox, 0);
        flush(&mut outbox, 10);
        assert_eq!(outbox.ack(at(14), Counter(1), |_| false), None);
        assert_eq!(
            outbox.ack(at(14), Counter(1), |_| true),
            Some(('a', Duration::from_millis(14)))
        );
        assert_eq!(outbox.next_deadline(), None);
    }
}
