//! Who is with this admin, and for how long each of the others has been missing.
//!
//! An admin cannot tell the dead from the distant, who may be playing on under another. So all that
//! must happen only once in a room is done only while a quorum of its voters is present.

use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use ring::{Identity, Ring, timers};
use wire::Instant;

use crate::knowledge::RoomKnowledge;
use crate::quorum::is_quorum;
use crate::room::{Room, Round, Voter};
use crate::timers::{CUT_OFF_WAIT, FULL_REUNION, LONG_ABSENCE, REUNION, SETTLE};

pub(super) struct Attendance {
    /// Linked, and in step with this admin's room.
    present: BTreeSet<Identity>,
    /// Counts only the time for which this admin has been awake to miss them.
    missing_for: BTreeMap<Identity, Duration>,
    /// The same for every member that is not linked, whether or not it is waited for.
    unlinked_for: BTreeMap<Identity, Duration>,
    taken_at: Instant,
    reunited_at: Option<Instant>,
    last_arrival: Instant,
    /// Whether a quorum of the room's voters is present.
    has_quorum: bool,
    /// Since when a quorum of the round's voters has been.
    round_quorum_since: Option<Instant>,
}

impl Attendance {
    pub fn new(now: Instant) -> Self {
        Self {
            present: BTreeSet::new(),
            missing_for: BTreeMap::new(),
            unlinked_for: BTreeMap::new(),
            taken_at: now,
            reunited_at: None,
            last_arrival: now,
            has_quorum: false,
            round_quorum_since: None,
        }
    }

    /// Says whether anybody has come or gone.
    pub fn take(&mut self, now: Instant, ring: &Ring, known: &mut RoomKnowledge) -> bool {
        let mut elapsed = now - std::mem::replace(&mut self.taken_at, now);
        if elapsed > timers::SLEEP {
            // Those who were here before this machine slept may have another admin by now.
            known.keep_stations(|_| false);
            self.note_reunion(now);
            elapsed = Duration::ZERO;
        }
        let is_in_step =
            |member: &Identity| known.lobby.get(member).is_some_and(|state| state.is_in_step);
        let linked = ring.roster().linked().map(|member| member.identity);
        let present: BTreeSet<_> = linked.filter(is_in_step).collect();

        let mut missing_for = BTreeMap::new();
        for who in expected(known) {
            let absence = self.missing_for(who);
            if !present.contains(&who) {
                missing_for.insert(who, absence + elapsed);
            } else if absence >= LONG_ABSENCE {
                self.note_reunion(now);
            }
        }
        self.missing_for = missing_for;
        let unlinked = ring.roster().unlinked().map(|member| member.identity);
        self.unlinked_for =
            unlinked.map(|who| (who, self.get_unlinked_time(who) + elapsed)).collect();
        if !present.is_subset(&self.present) {
            self.last_arrival = now;
        }
        std::mem::replace(&mut self.present, present) != self.present
    }

    /// Says whether the room has gained or lost its quorum.
    pub fn count_quorum(&mut self, now: Instant, room: &Room) -> bool {
        let round_voters = room.round.iter().flat_map(|round| round.voters.iter().copied());
        if self.has_quorum_of(round_voters) {
            self.round_quorum_since.get_or_insert(now);
        } else {
            self.round_quorum_since = None;
        }
        let had_quorum = self.has_quorum;
        self.has_quorum = self.has_quorum_of(room.voters());
        self.has_quorum != had_quorum
    }

    pub fn has_quorum(&self) -> bool {
        self.has_quorum
    }

    /// Whether any station is present but the admin itself.
    pub fn has_company(&self) -> bool {
        self.present.len() > 1
    }

    pub fn round_quorum_since(&self) -> Option<Instant> {
        self.round_quorum_since
    }

    /// Another round has other voters.
    pub fn begin_round(&mut self) {
        self.round_quorum_since = None;
    }

    /// A quorum of the round's voters has been here for long enough to have said all that they know.
    pub fn may_judge(&self, now: Instant) -> bool {
        self.round_quorum_since.is_some_and(|since| now - since >= SETTLE)
            && !self.is_reuniting(now)
    }

    /// Whether the round's missing voters have been waited for long enough to end it without them.
    pub fn has_given_up_on(&self, round: &Round) -> bool {
        self.has_waited_for(round.voters.iter().map(|voter| voter.identity), CUT_OFF_WAIT)
    }

    pub fn note_reunion(&mut self, now: Instant) {
        self.reunited_at = Some(now);
    }

    /// Some have just come back, and more may be about to.
    pub fn is_reuniting(&self, now: Instant) -> bool {
        let wait = if self.missing_for.is_empty() { FULL_REUNION } else { REUNION };
        self.reunited_at.is_some_and(|at| now - at < wait)
    }

    /// The others may have events for it, and have not yet been able to say so.
    pub fn has_fresh_arrival(&self, now: Instant) -> bool {
        now - self.last_arrival < FULL_REUNION
    }

    pub fn is_present(&self, who: Identity) -> bool {
        self.present.contains(&who)
    }

    /// Zero for one who is present.
    pub fn missing_for(&self, who: Identity) -> Duration {
        self.missing_for.get(&who).copied().unwrap_or_default()
    }

    /// Zero for one who is linked.
    pub fn get_unlinked_time(&self, who: Identity) -> Duration {
        self.unlinked_for.get(&who).copied().unwrap_or_default()
    }

    pub fn has_quorum_of(&self, voters: impl Iterator<Item = Voter>) -> bool {
        is_quorum(voters, |voter| self.is_present(voter.identity))
    }

    /// Whether each of `people` is present, or else has been missing for `wait`.
    pub fn has_waited_for(
        &self,
        mut people: impl Iterator<Item = Identity>,
        wait: Duration,
    ) -> bool {
        people.all(|who| self.is_present(who) || self.missing_for(who) >= wait)
    }
}

/// Some come more than once.
fn expected(known: &RoomKnowledge) -> impl Iterator<Item = Identity> {
    let attendees = known.room.iter().flat_map(|room| &room.attendees);
    let open_round = known.round().filter(|round| !round.is_settled());
    let voters = open_round.into_iter().flat_map(|round| &round.voters);
    let players = open_round.into_iter().flat_map(|round| round.staying());
    (attendees.map(|attendee| attendee.identity))
        .chain(voters.map(|voter| voter.identity))
        .chain(players.map(|player| player.identity))
}
