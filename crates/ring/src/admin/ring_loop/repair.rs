//! The three phases that bring a lost vector back: collect, rebuild, restart. Every other change
//! of the ring uses the last two.

use std::collections::{BTreeMap, BTreeSet};

use wire::{Instant, RunId};

use crate::health::{RepairCause, RepairPhase, RepairRecord};
use crate::{Seat, timers};

/// Whom the ring's repair is waiting for, and how long it has taken. It sends nothing itself.
pub(super) struct Repair {
    wait: Option<RepairWait>,
    /// Only a repair is timed: a newcomer's relink is none.
    stopwatch: Option<Stopwatch>,
}

enum RepairWait {
    /// A new admin waits for the old ring's stations.
    Gathering {
        expected: Vec<RunId>,
        until: Instant,
    },
    Collecting(Collection),
    Rebuilding {
        unacked: BTreeSet<Seat>,
    },
}

#[derive(Default)]
struct Collection {
    began: Instant,
    unheard: BTreeSet<Seat>,
    /// Their probes went unanswered.
    missing: BTreeSet<Seat>,
    /// Stations whose predecessor found them silent, and that predecessor.
    accused: BTreeMap<Seat, Seat>,
    /// Only the classic ring has a timer: otherwise each station's probe decides.
    until: Option<Instant>,
}

/// What collecting has shown.
pub(super) struct Findings {
    /// When the probes left.
    pub began: Instant,
    pub missing: BTreeSet<Seat>,
    /// From and to: both ends answer the admin, but the first cannot reach the second.
    pub broken_hops: Vec<(Seat, Seat)>,
}

struct Stopwatch {
    cause: RepairCause,
    /// When the admin last knew of the vector.
    lost: Instant,
    began: Instant,
    collected: Option<Instant>,
    rebuilt: Option<Instant>,
}

impl Stopwatch {
    fn start(now: Instant, lost: Instant, cause: RepairCause) -> Self {
        Self { cause, lost, began: now, collected: None, rebuilt: None }
    }
}

impl Repair {
    pub fn gathering(now: Instant, expected: Vec<RunId>) -> Self {
        Self {
            wait: Some(RepairWait::Gathering { expected, until: now + timers::GATHER }),
            stopwatch: None,
        }
    }

    pub fn is_waiting(&self) -> bool {
        self.wait.is_some()
    }

    pub fn is_gathering(&self) -> bool {
        matches!(self.wait, Some(RepairWait::Gathering { .. }))
    }

    pub fn is_collecting(&self) -> bool {
        matches!(self.wait, Some(RepairWait::Collecting(_)))
    }

    pub fn is_rebuilding(&self) -> bool {
        matches!(self.wait, Some(RepairWait::Rebuilding { .. }))
    }

    pub fn phase(&self) -> Option<RepairPhase> {
        let stopwatch = self.stopwatch.as_ref()?;
        Some(match (stopwatch.collected, stopwatch.rebuilt) {
            (None, _) => RepairPhase::Collect,
            (_, None) => RepairPhase::Rebuild,
            _ => RepairPhase::Restart,
        })
    }

    pub fn next_deadline(&self) -> Option<Instant> {
        match self.wait.as_ref()? {
            RepairWait::Gathering { until, .. } => Some(*until),
            RepairWait::Collecting(collection) => collection.until,
            RepairWait::Rebuilding { .. } => None,
        }
    }

    pub fn has_gathered(&self, now: Instant, is_here: impl Fn(RunId) -> bool) -> bool {
        let Some(RepairWait::Gathering { expected, until }) = &self.wait else { return false };
        *until <= now || expected.iter().all(|&run| is_here(run))
    }

    /// A repair that fails goes back to this, and is timed from its first beginning.
    pub fn begin_collecting(
        &mut self,
        now: Instant,
        (cause, lost): (RepairCause, Instant),
        seats: &[Seat],
        until: Option<Instant>,
    ) {
        let stopwatch = self.stopwatch.get_or_insert(Stopwatch::start(now, lost, cause));
        stopwatch.collected = None;
        stopwatch.rebuilt = None;
        let unheard = seats.iter().copied().collect();
        self.wait = Some(RepairWait::Collecting(Collection {
            began: now,
            unheard,
            until,
            ..Collection::default()
        }));
    }

    fn collection(&mut self) -> Option<&mut Collection> {
        match &mut self.wait {
            Some(RepairWait::Collecting(collection)) => Some(collection),
            _ => None,
        }
    }

    pub fn postpone_collecting(&mut self, to: Instant) {
        if let Some(Collection { until: Some(until), .. }) = self.collection() {
            *until = to;
        }
    }

    /// Says whether the accusation is news.
    pub fn accuse(&mut self, accuser: Seat, accused: Seat, cause: RepairCause) -> bool {
        let Some(collection) = self.collection() else { return false };
        if collection.missing.contains(&accused) {
            return false;
        }
        let earlier_accuser = collection.accused.insert(accused, accuser);
        if earlier_accuser.is_some() {
            return false;
        }
        collection.unheard.insert(accused);
        if let Some(stopwatch) = &mut self.stopwatch {
            stopwatch.cause = cause;
        }
        true
    }

    /// A request shows that a station can send. One that was found silent must show that it hears, too.
    pub fn hear_request(&mut self, seat: Seat) {
        if let Some(collection) = self.collection()
            && !collection.accused.contains_key(&seat)
        {
            collection.unheard.remove(&seat);
            collection.missing.remove(&seat);
        }
    }

    pub fn probe_answered(&mut self, seat: Seat, follows_us: bool) {
        let Some(collection) = self.collection() else { return };
        let was_unheard = collection.unheard.remove(&seat);
        if was_unheard && !follows_us {
            collection.missing.insert(seat);
        }
    }

    /// Once everyone has been heard or given up.
    pub fn findings(&self, now: Instant) -> Option<Findings> {
        let Some(RepairWait::Collecting(collection)) = &self.wait else { return None };
        if !collection.unheard.is_empty() && collection.until.is_none_or(|until| until > now) {
            return None;
        }
        let missing = &collection.missing | &collection.unheard;
        let answering = collection.accused.iter().filter(|(accused, _)| !missing.contains(accused));
        let broken_hops = answering.map(|(&accused, &accuser)| (accuser, accused)).collect();
        Some(Findings { began: collection.began, missing, broken_hops })
    }

    /// For a repair with nothing to collect.
    pub fn start_timing(&mut self, now: Instant, cause: RepairCause) {
        self.stopwatch = Some(Stopwatch::start(now, now, cause));
    }

    pub fn begin_rebuilding(&mut self, now: Instant, unacked: BTreeSet<Seat>) {
        if let Some(stopwatch) = &mut self.stopwatch {
            stopwatch.collected.get_or_insert(now);
        }
        self.wait = Some(RepairWait::Rebuilding { unacked });
    }

    pub fn links_acked(&mut self, seat: Seat) {
        if let Some(RepairWait::Rebuilding { unacked }) = &mut self.wait {
            unacked.remove(&seat);
        }
    }

    pub fn are_all_links_acked(&self) -> bool {
        matches!(&self.wait, Some(RepairWait::Rebuilding { unacked }) if unacked.is_empty())
    }

    pub fn begin_restart(&mut self, now: Instant) {
        self.wait = None;
        if let Some(stopwatch) = &mut self.stopwatch {
            stopwatch.rebuilt = Some(now);
        }
    }

    /// The vector is back. Returns the repair's record, unless none was needed after all.
    pub fn finish(&mut self, now: Instant) -> Option<RepairRecord> {
        self.wait = None;
        let Stopwatch { cause, lost, began, collected, rebuilt } = self.stopwatch.take()?;
        let (collected, rebuilt) = (collected?, rebuilt?);
        Some(RepairRecord {
            cause,
            notice: (began - lost).into(),
            collect: (collected - began).into(),
            rebuild: (rebuilt - collected).into(),
            restart: (now - rebuilt).into(),
        })
    }
}
