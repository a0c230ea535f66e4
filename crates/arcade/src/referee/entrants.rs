//! Who is in a round: everyone who is seated before its clock runs, however late they start it.

use std::time::Duration;

use ring::{MAX_PLAYERS, Member, Role, Roster};

use crate::knowledge::RoomKnowledge;
use crate::packs::PackId;
use crate::room::{Chair, Entrant, Room, SharedBall};

pub(super) fn create_entrant(chair: &Chair, member: &Member, known: &RoomKnowledge) -> Entrant {
    Entrant {
        colour: chair.colour,
        handicap: chair.handicap,
        is_bot: is_bot(member, known),
        ..Entrant::new(member.identity, member.contact.run, member.name.clone())
    }
}

/// Whether `member` is linked, and holds this admin's room and `pack`.
pub(super) fn can_play(member: &Member, known: &RoomKnowledge, pack: PackId) -> bool {
    let state = known.lobby.get(&member.identity);
    member.linked && state.is_some_and(|state| state.is_in_step && state.pack == Some(pack.short()))
}

fn is_bot(member: &Member, known: &RoomKnowledge) -> bool {
    member.role == Role::HostedBot
        || known.lobby.get(&member.identity).is_some_and(|state| state.is_bot)
}

/// Lets late starters and returning leavers into the running round, whose match clock is `clock`.
pub(super) fn update_entrants(
    room: &mut Room,
    roster: &Roster,
    known: &RoomKnowledge,
    clock: Duration,
) {
    let Some(round) = room.round.as_mut().filter(|round| !round.is_over()) else { return };
    for chair in &room.chairs {
        let Some(member) = roster.member(chair.player) else { continue };
        let can_play = can_play(member, known, round.pack);
        if let Some(number) = round.number_of(chair.player) {
            let player = &mut round.players[usize::from(number)];
            player.is_bot |= !player.has_left && is_bot(member, known);
            if player.may_return && can_play {
                (player.has_left, player.may_return, player.targetable_from) =
                    (false, false, clock);
                if round.rules.shares_balls
                    && round.balls.iter().all(|ball| ball.tag.number != number)
                {
                    round.balls.push(SharedBall::first_of(number, member.contact.run));
                }
            }
            continue;
        }
        if clock.is_zero() && !round.reserved.contains(&chair.player) {
            round.reserved.push(chair.player);
        }
        let index = round.players.len();
        if !can_play || !round.reserved.contains(&chair.player) || index >= MAX_PLAYERS.into() {
            continue;
        }
        let entrant = create_entrant(chair, member, known);
        round.players.push(Entrant { entered_at: clock, targetable_from: clock, ..entrant });
        if round.rules.shares_balls {
            round.balls.push(SharedBall::first_of(index as u8, member.contact.run));
        }
        if round.mode.rules().team_ranking().is_none() {
            continue;
        }
        if round.players[0].team.is_some() {
            room.teams.assign_one(&mut round.players, index, room.settings.teams.into());
        } else if clock.is_zero() {
            room.teams.assign_all(&mut round.players, room.settings.teams);
        }
    }
    // The list stays as small as the room, however many come and go.
    round.reserved.retain(|&identity| roster.member(identity).is_some());
}
