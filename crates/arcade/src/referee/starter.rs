//! Between rounds: when the next one starts, and with whom.

use ring::timers::SEAT_KEPT;
use ring::{Member, Name, Ring, RingStatus, Role};
use wire::Instant;

use super::attendance::Attendance;
use super::entrants::{can_play, create_entrant};
use super::judge::Judge;
use crate::knowledge::RoomKnowledge;
use crate::room::{Attendee, Chair, Entrant, Room, Round, RoundId};
use crate::round_plan::RoundPlan;
use crate::scene::{BRIEFING_AND_COUNTDOWN, COUNTDOWN};
use crate::timers::{FINALE, INTERMISSION, PATIENCE, SLIDE};
use crate::{Awaited, Mode, Stage, StartRule, Wait};

#[derive(Default)]
pub(super) struct Starter {
    called: Option<StartCall>,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum StartCall {
    WithAll,
    WithThoseWhoHaveThePack,
}

pub(super) enum StartOutcome {
    /// With those who hold it up, if any do.
    NotYet(Option<Wait>),
    /// The room with its new round, and the stage that it begins in.
    Started(Box<Room>, Stage),
}

impl Starter {
    pub fn call(&mut self, call: StartCall) {
        self.called = Some(call);
    }

    pub fn call_off(&mut self) {
        self.called = None;
    }

    pub fn is_starting(&self) -> bool {
        self.called.is_some()
    }

    pub fn try_start(
        &mut self,
        now: Instant,
        ring: &Ring,
        known: &RoomKnowledge,
        attendance: &Attendance,
        judge: &Judge,
    ) -> StartOutcome {
        let Some(room) = &known.room else { return StartOutcome::NotYet(None) };
        if self.called.is_none() && is_time_to_start(now, ring, room, known, attendance, judge) {
            // They may be playing this very round elsewhere, and only one of the two can count.
            let awaited = who_is_awaited(room, attendance);
            if !attendance.has_quorum() && !awaited.is_empty() {
                return StartOutcome::NotYet(Wait::for_any(Awaited::Return, awaited));
            }
            self.call(StartCall::WithAll);
        }
        let Some(call) = self.called else { return StartOutcome::NotYet(None) };

        let (mut players, mut lacking, mut can_any_play) = (Vec::new(), Vec::new(), false);
        for (chair, member) in seated(ring, room) {
            let can_play = can_play(member, known, room.pack);
            can_any_play |= can_play;
            if member.linked && !can_play {
                lacking.push(member.name.clone());
            } else if attendance.get_unlinked_time(member.identity) < SEAT_KEPT {
                // A phone that has slept for longer may have gone home. It enters the round if it wakes.
                players.push(create_entrant(chair, member, known));
            }
        }
        if !can_any_play || (call == StartCall::WithAll && !lacking.is_empty()) {
            return StartOutcome::NotYet(Wait::for_any(Awaited::Pack, lacking));
        }
        if judge.may_yet_settle(now, room, attendance) {
            return StartOutcome::NotYet(None);
        }

        self.called = None;
        let mut room = room.clone();
        let (number, mode) = (room.last_ended().saturating_add(1), room.mode());
        let series = room.turn_to_round(number, &known.results);
        let pack_levels = known.packs.get(room.pack).map_or(0, |pack| pack.level_count());
        room.round =
            Some(next_round(ring, &mut room, (number, series, mode), players, pack_levels));
        room.is_on_hold = false;
        let stage = if is_a_show(ring, &room, known) { BRIEFING_AND_COUNTDOWN } else { COUNTDOWN };
        StartOutcome::Started(Box::new(room), stage)
    }
}

/// Whether time is to be left for reading. Bots need none.
fn is_a_show(ring: &Ring, room: &Room, known: &RoomKnowledge) -> bool {
    let is_person = |member: &Member| match member.role {
        Role::Player => known.lobby.get(&member.identity).is_some_and(|state| !state.is_bot),
        Role::Spectator => true,
        Role::Host | Role::HostedBot => false,
    };
    room.settings.runs_by_itself && ring.roster().linked().any(is_person)
}

/// The missing voters who may still come back.
fn who_is_awaited(room: &Room, attendance: &Attendance) -> Vec<Name> {
    let is_awaited = |attendee: &&Attendee| {
        attendee.has_vote
            && !attendance.is_present(attendee.identity)
            && attendance.missing_for(attendee.identity) < PATIENCE
    };
    room.attendees.iter().filter(is_awaited).map(|attendee| attendee.name.clone()).collect()
}

fn is_time_to_start(
    now: Instant,
    ring: &Ring,
    room: &Room,
    known: &RoomKnowledge,
    attendance: &Attendance,
    judge: &Judge,
) -> bool {
    let (mut count, mut linked, mut ready) = (0, 0, 0);
    for (_, member) in seated(ring, room) {
        // A phone keeps its seat for long, but nobody waits for it to wake.
        count += usize::from(member.linked || !member.is_in_browser);
        linked += usize::from(member.linked);
        ready += usize::from(known.lobby.get(&member.identity).is_some_and(|state| state.ready));
    }
    let is_in_mid_series = room.round.is_some() && !room.is_series_over();
    let are_enough_ready = match room.settings.start {
        _ if room.settings.runs_by_itself && is_in_mid_series => linked > 0,
        StartRule::ByHost => false,
        // A fixed series must come to its end, also if some of its players do not.
        StartRule::At(_)
            if room.settings.closes_after_series && room.round.is_some() && ready == count =>
        {
            ready > 0
        }
        StartRule::At(wanted) => ready >= wanted.max(1).into(),
        StartRule::AllReady => ready >= 2 && ready == linked,
    };
    let rest = match is_a_show(ring, room, known) {
        true if is_in_mid_series => SLIDE * 2,
        true => FINALE,
        false => INTERMISSION,
    };
    let is_rested = room.round.is_none() || now - judge.idle_since() >= rest;
    are_enough_ready
        && !room.is_on_hold
        && is_rested
        && ring.status(now) == RingStatus::Linked
        && !attendance.is_reuniting(now)
}

fn seated<'a>(ring: &'a Ring, room: &'a Room) -> impl Iterator<Item = (&'a Chair, &'a Member)> {
    room.chairs.iter().filter_map(|chair| Some((chair, ring.roster().member(chair.player)?)))
}

fn next_round(
    ring: &Ring,
    room: &mut Room,
    (number, series, mode): (u32, u32, Mode),
    players: Vec<Entrant>,
    pack_levels: usize,
) -> Round {
    let mut id = RoundId(wire::digest(&wire::encode(&(ring.run(), &room.revisions))));
    if room.round.as_ref().is_some_and(|last| last.id.tag() == id.tag()) {
        id.0[0] ^= 1;
    }
    let voters = room.voters().collect();
    let plan = RoundPlan {
        settings: &room.settings,
        number,
        mode,
        pack: (room.pack, pack_levels),
        last: room.round.as_ref(),
    };
    Round { id, series, voters, ..plan.for_players(players, &mut room.teams) }
}
