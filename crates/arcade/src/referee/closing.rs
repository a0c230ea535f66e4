//! A room that closes by itself does so only once nobody could be left without its results.

use ring::{Name, Ring, RingStatus};
use wire::Instant;

use super::attendance::Attendance;
use super::judge::Judge;
use crate::knowledge::RoomKnowledge;
use crate::room::Room;
use crate::timers::{PATIENCE, ROUND_OVERHEAD};

/// Those who may still be waited for.
pub(super) fn who_lacks_the_results(
    now: Instant,
    ring: &Ring,
    room: &Room,
    known: &RoomKnowledge,
    attendance: &Attendance,
    judge: &Judge,
) -> Vec<Name> {
    let mut names = Vec::new();
    // A station that answers but never confirms must not keep the room open for ever.
    if now - judge.idle_since() < PATIENCE {
        for member in ring.roster().linked() {
            let has_log = known.logs_held.get(&member.identity) == Some(&known.results.digest());
            if !has_log
                || !attendance.is_present(member.identity)
                || judge.awaits_vote_of(room, member.identity)
            {
                names.push(member.name.clone());
            }
        }
    }
    for attendee in &room.attendees {
        let is_given_up = attendance.missing_for(attendee.identity) >= PATIENCE;
        if !ring.roster().is_linked(attendee.identity) && !is_given_up {
            names.push(attendee.name.clone());
        }
    }
    // A phone that fell asleep before the last round is no attendee, but is in that round's result.
    for player in room.round.iter().flat_map(|round| round.staying()) {
        let is_asleep = ring
            .roster()
            .member(player.identity)
            .is_some_and(|member| member.is_in_browser && !member.linked);
        let is_attendee =
            room.attendees.iter().any(|attendee| attendee.identity == player.identity);
        if is_asleep && !is_attendee && attendance.get_unlinked_time(player.identity) < PATIENCE {
            names.push(player.name.clone());
        }
    }
    names
}

/// Nobody has just come, who might have more to say.
pub(super) fn is_calm(now: Instant, room: &Room, attendance: &Attendance, judge: &Judge) -> bool {
    !attendance.is_reuniting(now)
        && !attendance.has_fresh_arrival(now)
        && !judge.may_yet_settle(now, room, attendance)
}

/// One who is left alone plays no more rounds, and waits until the others must have finished.
pub(super) fn has_waited_alone(
    now: Instant,
    ring: &Ring,
    room: &Room,
    attendance: &Attendance,
) -> bool {
    let rounds_left = room.settings.rounds.saturating_sub(room.rounds_played());
    let rest =
        room.settings.limits_after(room.rounds_played()) + ROUND_OVERHEAD * rounds_left.into();
    let everyone = room.attendees.iter().map(|attendee| attendee.identity);
    ring.status(now) == RingStatus::Seeking
        && room.round.is_some()
        && attendance.has_waited_for(everyone, PATIENCE + rest)
}
