//! Shared balls. The room lists one generation of each; any other is a leftover and goes.

use board::{BallTag, BoardCommand, Crossing, Input, Side, Table};
use ring::MailboxFull;
use wire::Instant;

use super::post::Post;
use crate::knowledge::RoomKnowledge;
use crate::message::ForPlayer;

/// The shared balls that this player has served, and those on its board now.
#[derive(Default)]
pub(super) struct SharedBalls {
    served: Vec<BallTag>,
    held: Vec<BallTag>,
}

impl SharedBalls {
    pub fn held(&self) -> &[BallTag] {
        &self.held
    }

    /// Serves the balls that the room wants served here, and withdraws the leftovers.
    pub fn follow_room(&mut self, post: &dyn Post, known: &mut RoomKnowledge, table: &mut Table) {
        let Some(round) = known.round() else { return };
        for ball in round.balls.iter().filter(|ball| ball.served_by == post.run()) {
            if !self.served.contains(&ball.tag) {
                self.served.push(ball.tag);
                table.send(BoardCommand::Input(Input::Serve(ball.tag)));
            }
        }
        self.held.clear();
        if let Some(world) = table.world() {
            self.held.extend(world.balls.iter().filter_map(|ball| ball.tag));
        }
        for leftover in
            self.held.extract_if(.., |tag| !round.balls.iter().any(|ball| ball.tag == *tag))
        {
            table.send(BoardCommand::Input(Input::Withdraw(leftover)));
        }
        known.sighted.extend(&self.held);
    }
}

/// Sends a ball from player `me` to its neighbour. With none in reach, it comes back in on the other side.
pub(super) fn pass(
    now: Instant,
    post: &mut dyn Post,
    known: &RoomKnowledge,
    table: &mut Table,
    me: u8,
    crossing: Crossing,
) {
    let Some(round) = known.round() else { return };
    let is_here = |identity| post.is_in_touch(now) && post.can_reach(identity);
    let mut neighbours = round.neighbours(me, crossing.side == Side::Right);
    let sent = match neighbours.find(|(_, player)| !player.has_left && is_here(player.identity)) {
        Some((_, to)) => post.send_to_player(to.identity, round.id, ForPlayer::Ball(crossing)),
        None => Err(MailboxFull),
    };
    if sent.is_err() {
        receive(known, table, crossing);
    }
}

pub(super) fn receive(known: &RoomKnowledge, table: &mut Table, crossing: Crossing) {
    let is_listed =
        known.round().is_some_and(|round| round.balls.iter().any(|ball| ball.tag == crossing.tag));
    if is_listed
        && table
            .world()
            .is_some_and(|world| world.balls.iter().all(|ball| ball.tag != Some(crossing.tag)))
    {
        table.send(BoardCommand::Input(Input::Arrive(crossing)));
    }
}
