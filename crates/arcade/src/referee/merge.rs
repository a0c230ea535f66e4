//! Takes in a room that a station brings from another admin, or from an earlier run of this one.

use std::mem::swap;

use ring::Identity;

use crate::knowledge::RoomKnowledge;
use crate::room::Room;
use crate::scene::{COUNTDOWN, Scene};
use crate::{Miniature, Stage};

/// Of two rooms that grew apart, the match that ranks higher stands. The settings stay `ours`.
/// Says whether it is their match that `ours` has now.
pub(super) fn absorb(ours: &mut Room, mut theirs: Room) -> bool {
    ours.absorb_revisions(&theirs);
    let is_theirs_better = theirs.outranks(ours);
    if is_theirs_better {
        swap(&mut ours.chairs, &mut theirs.chairs);
        swap(&mut ours.attendees, &mut theirs.attendees);
        ours.teams = theirs.teams;
        ours.authority = theirs.authority;
        ours.last_settled = theirs.last_settled;
        ours.carried_points = theirs.carried_points;
        ours.round = theirs.round;
    }
    // A latecomer to the other side is owed the results too.
    for attendee in theirs.attendees.into_iter().filter(|attendee| !attendee.has_vote) {
        if ours.attendees.iter().all(|known| known.identity != attendee.identity) {
            ours.attendees.push(attendee);
        }
    }
    is_theirs_better
}

/// Where to go on from in `room`'s round, given the last scene seen.
pub(super) fn scene_to_go_on_from(room: &Room, seen: Scene) -> Option<Scene> {
    let round = room.round.as_ref()?;
    let mut scene = seen;
    // A station may have the round's document and not yet its scene.
    if scene.round != round.id {
        scene = Scene { round: round.id, stage: COUNTDOWN, clock_millis: 0 };
    }
    if round.is_over() {
        scene.stage = Stage::Lobby;
    }
    Some(scene)
}

pub(super) fn take_newer_boards(known: &mut RoomKnowledge, theirs: Vec<(Identity, Miniature)>) {
    for (player, board) in theirs {
        if let Some(held) =
            known.number_of(player).and_then(|number| known.boards.get_mut(usize::from(number)))
            && board.is_newer_than(held)
        {
            *held = board;
        }
    }
}
