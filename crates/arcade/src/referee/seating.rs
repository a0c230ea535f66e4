//! Keeps the room's chairs, attendees and voters in line with who has come and gone.

use ring::{Dismissal, Identity, Ring, Role, Roster};
use wire::Instant;

use super::attendance::Attendance;
use crate::Miniature;
use crate::room::{Attendee, Chair, Room};
use crate::team_roster::TeamRoster;
use crate::timers::{PATIENCE, PHONE_ASLEEP};
use crate::{COLOURS, Colour};

pub(super) fn follow_members(
    now: Instant,
    ring: &Ring,
    room: &mut Room,
    boards: &[Miniature],
    attendance: &Attendance,
) {
    let roster = ring.roster();
    drop_those_who_said_goodbye(room, roster);
    list_attendees(room, roster, attendance);
    // Of two sides that lose each other for good, one at most may go on as the whole room.
    let is_host = ring.me().is_some_and(|me| me.role == Role::Host);
    let may_write_off = is_host || attendance.has_quorum_of(room.voters());
    room.attendees.retain(|attendee| {
        attendance.missing_for(attendee.identity) < PATIENCE
            || (attendee.has_vote && !may_write_off)
    });
    excuse_sleeping_phones(room, attendance);
    arrange_chairs(room, roster);

    if let Some(round) = room.round.as_mut().filter(|round| !round.is_over())
        && attendance.has_quorum_of(round.voters.iter().copied())
        && !attendance.is_reuniting(now)
    {
        for (player, board) in round.players.iter_mut().zip(boards) {
            // One who had finished keeps that, though the seat has run out.
            let is_unseated = roster.member(player.identity).is_none();
            player.has_left |= is_unseated && !board.progress.is_final();
        }
    }
}

/// The seating is how a host sets the teams, so they are dealt anew.
pub(super) fn move_chair(room: &mut Room, player: Identity, place: usize) {
    if let Some(old) = room.chairs.iter().position(|chair| chair.player == player) {
        let chair = room.chairs.remove(old);
        room.chairs.insert(place.min(room.chairs.len()), chair);
        room.teams = TeamRoster::default();
    }
}

pub(super) fn shuffle_chairs(room: &mut Room, now: Instant) {
    room.teams = TeamRoster::default();
    room.chairs.sort_by_cached_key(|chair| {
        wire::digest::<8>(&wire::encode(&(chair.player, now.since_start())))
    });
}

fn drop_those_who_said_goodbye(room: &mut Room, roster: &Roster) {
    let gone: Vec<_> =
        room.attendees.extract_if(.., |attendee| roster.has_dismissed(attendee.run)).collect();
    let find_gone = |identity| gone.iter().find(|attendee| attendee.identity == identity);
    let Some(round) = room.round.as_mut().filter(|round| !round.is_settled()) else { return };
    round.voters.retain(|voter| find_gone(voter.identity).is_none());
    if round.is_over() {
        return;
    }
    for player in round.players.iter_mut().filter(|player| !player.has_left) {
        let last_run = find_gone(player.identity).map_or(player.run, |attendee| attendee.run);
        // One who has returned since is listed under another run.
        let is_back = roster.member(player.identity).is_some()
            || room.attendees.iter().any(|attendee| attendee.identity == player.identity);
        if roster.has_dismissed(last_run) && !is_back {
            player.has_left = true;
            player.may_return = roster.get_dismissal(last_run) == Some(Dismissal::Left);
        }
    }
}

/// A phone in a pocket must hold nobody up. It cannot lead, so while every station that could is
/// here, it is not playing on under another admin either, and its vote can go at once.
fn excuse_sleeping_phones(room: &mut Room, attendance: &Attendance) {
    let mut could_lead = room.attendees.iter().filter(|attendee| !attendee.is_in_browser);
    let are_all_leaders_here = could_lead.all(|attendee| attendance.is_present(attendee.identity));
    let is_between_rounds = room.round.as_ref().is_none_or(|round| round.is_settled());
    if !is_between_rounds || !(are_all_leaders_here || attendance.has_quorum_of(room.voters())) {
        return;
    }
    // The last round's players are still owed its result.
    let is_owed_the_end =
        room.settings.closes_after_series && room.rounds_played() >= room.settings.rounds;
    let last_round = if is_owed_the_end { room.round.as_ref() } else { None };
    room.attendees.retain(|attendee| {
        let is_asleep =
            attendee.is_in_browser && attendance.missing_for(attendee.identity) >= PHONE_ASLEEP;
        !is_asleep || last_round.is_some_and(|round| round.number_of(attendee.identity).is_some())
    });
}

fn list_attendees(room: &mut Room, roster: &Roster, attendance: &Attendance) {
    // The host's bots share its fate, and so have no voice of their own.
    let has_own_machine = |role| matches!(role, Role::Host | Role::Player);
    for member in roster.members().into_iter().filter(|member| has_own_machine(member.role)) {
        let (identity, run, name) = (member.identity, member.contact.run, member.name.clone());
        match room.attendees.iter_mut().find(|attendee| attendee.identity == identity) {
            Some(attendee) => (attendee.run, attendee.name) = (run, name),
            None if member.linked => room.attendees.push(Attendee {
                identity,
                run,
                name,
                has_vote: false,
                is_in_browser: member.is_in_browser,
            }),
            None => {}
        }
    }
    if attendance.has_quorum_of(room.voters()) {
        for attendee in &mut room.attendees {
            attendee.has_vote |= attendance.is_present(attendee.identity);
        }
    }
}

/// Gives newcomers a chair and the least worn colour. One who is only missing keeps both.
fn arrange_chairs(room: &mut Room, roster: &Roster) {
    room.chairs.retain(|chair| {
        roster.member(chair.player).is_some()
            || room.attendees.iter().any(|attendee| attendee.identity == chair.player)
    });
    for member in roster.members().into_iter().filter(|member| member.role.plays()) {
        if room.chair(member.identity).is_none() {
            let wearers = |colour: &Colour| {
                room.chairs.iter().filter(|chair| chair.colour == *colour).count()
            };
            let colour = (0..COLOURS).map(Colour).min_by_key(wearers).unwrap_or_default();
            room.chairs.push(Chair {
                player: member.identity,
                colour,
                handicap: Default::default(),
            });
        }
    }
}
