//! Who is to be on the ring, who is to have a loop of its own, and when they may return.

use std::collections::BTreeMap;
use std::time::Duration;

use wire::Instant;

use crate::{CutCause, Member, Role, Seat, timers};

/// No cable takes this long there and back, and all Wi-Fi does.
pub(super) const SLOW_HOP: Duration = Duration::from_millis(1);
/// One knock that takes longer is reason enough to keep a newcomer off the ring at first.
const SLOW_KNOCK: Duration = Duration::from_micros(2500);
/// With this many on slow links the room is on Wi-Fi, where even a short ring would fill the air.
const CROWD: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Cut {
    pub cause: CutCause,
    /// Where the hop began, if a hop is at fault.
    pub predecessor: Option<Seat>,
}

impl From<CutCause> for Cut {
    fn from(cause: CutCause) -> Self {
        Self { cause, predecessor: None }
    }
}

/// The shape that the admin wants. The ring takes it on at its next rebuild, and whoever is then
/// linked but not on the ring gets a loop. It sends nothing itself.
#[derive(Default)]
pub(super) struct Shape {
    cuts: BTreeMap<Seat, Cut>,
    spells: BTreeMap<Seat, QuietSpell>,
    /// For all faults of hops together: they mostly share a cause, such as client isolation.
    hop_spell: QuietSpell,
    try_hop_at: Instant,
}

/// How long a link must be sound. It grows while returns fail, so that the shape does not flutter.
#[derive(Default)]
struct QuietSpell {
    length: Duration,
    returned_at: Option<Instant>,
}

impl QuietSpell {
    fn begin(&mut self, now: Instant) {
        self.length = match self.returned_at.take() {
            Some(at) if now - at < timers::RELAPSE => {
                (self.length * 6).min(timers::LONGEST_QUIET_SPELL)
            }
            Some(_) => Duration::ZERO,
            None => self.length,
        };
        self.length = self.length.max(timers::QUIET_SPELL);
    }
}

impl Shape {
    pub fn cut_of(&self, seat: Seat) -> Option<Cut> {
        self.cuts.get(&seat).copied()
    }

    pub fn is_cut(&self, seat: Seat) -> bool {
        self.cuts.contains_key(&seat)
    }

    pub fn is_crowded(&self) -> bool {
        self.cuts.values().filter(|cut| cut.cause == CutCause::Slow).count() >= CROWD
    }

    /// Decides where a process starts that this admin has not dealt with.
    pub fn place(&mut self, seat: Seat, member: &Member, knock: Duration, is_held_as_one: bool) {
        self.forget(seat);
        let slow = if self.is_crowded() { SLOW_HOP } else { SLOW_KNOCK };
        let is_local = member.role == Role::HostedBot || member.contact.addr.ip().is_loopback();
        if member.role == Role::Spectator {
            self.cuts.insert(seat, CutCause::Watcher.into());
        } else if member.is_in_browser {
            self.cuts.insert(seat, CutCause::Browser.into());
        } else if knock > slow && !is_local && !is_held_as_one {
            self.cuts.insert(seat, CutCause::Slow.into());
            self.spells.entry(seat).or_default().length = timers::FIRST_QUIET_SPELL;
        }
    }

    pub fn cut(&mut self, now: Instant, seat: Seat, cut: Cut) {
        self.cuts.insert(seat, cut);
        self.spells.entry(seat).or_default().begin(now);
        if cut.cause.is_of_a_hop() {
            self.hop_spell.begin(now);
            self.try_hop_at = now + self.hop_spell.length;
        }
    }

    pub fn rejoin(&mut self, now: Instant, seat: Seat) {
        let Some(cut) = self.cuts.remove(&seat) else { return };
        self.spells.entry(seat).or_default().returned_at = Some(now);
        if cut.cause.is_of_a_hop() {
            self.hop_spell.returned_at = Some(now);
            self.try_hop_at = now + timers::TRY_NEXT_HOP;
        }
    }

    pub fn forget(&mut self, seat: Seat) {
        self.cuts.remove(&seat);
        self.spells.remove(&seat);
    }

    pub fn seats_cut(&self) -> Vec<Seat> {
        self.cuts.keys().copied().collect()
    }

    /// `sound_since` is for how long the station's own loop has been fit for the ring.
    pub fn may_rejoin(
        &self,
        now: Instant,
        seat: Seat,
        sound_since: Option<Instant>,
        is_held_as_one: bool,
    ) -> bool {
        let Some(Cut { cause, .. }) = self.cut_of(seat) else { return false };
        if cause.is_deliberate() {
            return false;
        }
        // A ring with a blocked hop is no ring, however it is held.
        if is_held_as_one {
            return cause != CutCause::Unreachable || now >= self.try_hop_at;
        }
        let spell = self.spells.get(&seat).map_or(timers::QUIET_SPELL, |spell| spell.length);
        let is_sound = sound_since.is_some_and(|since| now - since >= spell);
        is_sound && (!cause.is_of_a_hop() || now >= self.try_hop_at)
    }
}
