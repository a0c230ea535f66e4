//! When every other machine goes quiet together, the fault is the admin's own link.

use std::collections::{BTreeSet, VecDeque};
use std::net::SocketAddr;
use std::ops::Range;
use std::time::Duration;

use wire::Instant;

use crate::bounded::push_bounded;
use crate::{Member, Role, Roster, timers};

const MAX_LULLS: usize = 32;

/// The lulls in which nothing came from any other machine. With only one of those, its link and
/// the admin's cannot be told apart, and no lull counts.
#[derive(Default)]
pub(super) struct OwnLink {
    distant: BTreeSet<SocketAddr>,
    heard_at: Instant,
    /// Oldest first.
    lulls: VecDeque<Range<Instant>>,
    blamed_at: Option<Instant>,
    logged_at: Option<Instant>,
}

impl OwnLink {
    pub fn follow_roster(&mut self, now: Instant, roster: &Roster) {
        let is_loopback = |member: &&Member| member.contact.addr.ip().is_loopback();
        let guests = || roster.linked().skip(1).filter(|member| member.role != Role::HostedBot);
        // A room on one machine has no link to blame but the admin's process.
        let is_all_local = guests().all(|member| is_loopback(&member));
        if !self.can_tell() {
            self.heard_at = now;
        }
        let distant = guests().filter(|member| is_all_local || !is_loopback(member));
        self.distant = distant.map(|member| member.contact.addr).collect();
    }

    fn can_tell(&self) -> bool {
        self.distant.len() >= 2
    }

    pub fn is_distant(&self, addr: SocketAddr) -> bool {
        self.distant.contains(&addr)
    }

    pub fn hear(&mut self, now: Instant, from: SocketAddr) {
        if !self.is_distant(from) {
            return;
        }
        if self.can_tell() && now - self.heard_at >= timers::FIRST_ANSWER {
            push_bounded(&mut self.lulls, self.heard_at..now, MAX_LULLS);
        }
        self.heard_at = now;
    }

    /// The lull that is going on is among them.
    fn lulls(&self, now: Instant) -> impl Iterator<Item = Range<Instant>> {
        let present = self.can_tell().then_some(self.heard_at..now);
        self.lulls.iter().cloned().chain(present)
    }

    pub fn was_quiet_throughout(&self, now: Instant, span: Range<Instant>) -> bool {
        self.lulls(now).any(|lull| lull.start <= span.start && span.end <= lull.end)
    }

    /// How much of `span` fell in lulls of at least `least`.
    pub fn quiet_within(&self, now: Instant, span: Range<Instant>, least: Duration) -> Duration {
        let long = self.lulls(now).filter(|lull| lull.end - lull.start >= least);
        long.map(|lull| lull.end.min(span.end) - lull.start.max(span.start)).sum()
    }

    /// Since when nothing at all has come, if that says anything.
    pub fn quiet_since(&self) -> Option<Instant> {
        self.can_tell().then_some(self.heard_at)
    }

    /// Says whether it is time to write that in the journal again.
    pub fn take_blame(&mut self, now: Instant) -> bool {
        self.blamed_at = Some(now);
        let is_due = self.logged_at.is_none_or(|at| now - at >= timers::TROUBLE_MEMORY / 2);
        if is_due {
            self.logged_at = Some(now);
        }
        is_due
    }

    pub fn was_blamed_lately(&self, now: Instant) -> bool {
        self.blamed_at.is_some_and(|at| now - at < timers::TROUBLE_MEMORY)
    }
}
