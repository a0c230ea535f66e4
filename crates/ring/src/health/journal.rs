//! The admin's record of joins, leaves and repairs, which it shares with every dashboard.

use std::collections::VecDeque;
use std::fmt;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use wire::{Instant, Micros};

use crate::bounded::push_bounded;
use crate::vector::LabStyle;
use crate::{CutReason, Name, Seat};

const MAX_LINES: usize = 128;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Incident {
    Joined(Name),
    Left(Name),
    Away(Name),
    Back(Name),
    TimedOut(Name),
    Kicked(Name),
    Banned(Name),
    Cut(Name, CutReason),
    Rejoined(Name),
    AdminsLinkQuiet,
    BecameAdmin(Name),
    Repaired(RepairRecord),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RepairRecord {
    pub cause: RepairCause,
    /// From when the admin last knew of the vector until it began to collect.
    pub notice: Micros,
    pub collect: Micros,
    pub rebuild: Micros,
    /// Until the new vector had been all the way round.
    pub restart: Micros,
}

impl RepairRecord {
    pub fn total(&self) -> Duration {
        self.notice.get() + self.collect.get() + self.rebuild.get() + self.restart.get()
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum RepairCause {
    VectorLost,
    Silent(Name),
    Requested,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum RepairPhase {
    Collect,
    Rebuild,
    Restart,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Journal {
    /// The admin's clock when it published this.
    pub stamp: Duration,
    pub style: LabStyle,
    pub is_held_as_one: bool,
    /// Who has the vector, known only while the lab slows it.
    pub holder: Option<Seat>,
    /// Of a repair under way.
    pub phase: Option<RepairPhase>,
    /// By the admin's clock.
    pub lines: VecDeque<(Duration, Incident)>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct LogLine {
    pub age: Duration,
    pub incident: Incident,
}

impl Journal {
    pub fn add(&mut self, now: Instant, incident: Incident) {
        push_bounded(&mut self.lines, (now.since_start(), incident), MAX_LINES);
    }

    pub fn stamped(&self, now: Instant) -> Self {
        Self { stamp: now.since_start(), ..self.clone() }
    }
}

impl fmt::Display for RepairPhase {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Collect => "1 of 3: collecting vector requests",
            Self::Rebuild => "2 of 3: rebuilding the links",
            Self::Restart => "3 of 3: a new vector is on its first lap",
        })
    }
}

impl fmt::Display for RepairCause {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::VectorLost => write!(f, "the vector was lost"),
            Self::Silent(name) => write!(f, "{name} fell silent"),
            Self::Requested => write!(f, "the host asked for it"),
        }
    }
}

impl fmt::Display for Incident {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Joined(name) => write!(f, "{name} joined"),
            Self::Left(name) => write!(f, "{name} left"),
            Self::Away(name) => write!(f, "{name} is away"),
            Self::Back(name) => write!(f, "{name} is back"),
            Self::TimedOut(name) => write!(f, "{name} stayed away and lost the seat"),
            Self::Kicked(name) => write!(f, "{name} was kicked"),
            Self::Banned(name) => write!(f, "{name} was banned"),
            Self::Cut(name, reason) => write!(f, "{name} got a loop of its own: {reason}"),
            Self::Rejoined(name) => write!(f, "{name} returned to the ring"),
            Self::AdminsLinkQuiet => write!(f, "The host's own link went quiet"),
            Self::BecameAdmin(name) => write!(f, "{name} became the admin"),
            Self::Repaired(record) => {
                write!(
                    f,
                    "Ring repaired in {:.1} ms: {}",
                    record.total().as_secs_f64() * 1e3,
                    record.cause
                )
            }
        }
    }
}
