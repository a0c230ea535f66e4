//! What a deed that has arrived does to this player's board.

use std::cmp::Ordering;

use board::{BoardCommand, Input, Table};
use wire::Instant;

use super::{FateOrigin, RoundPlay};
use crate::knowledge::RoomKnowledge;
use crate::player::inbox::ReceivedDeed;
use crate::{Deed, Progress};

/// What a board is told of a sender who has no number in the round.
const LATECOMER: u8 = u8::MAX;

impl RoundPlay {
    /// Returns false for a token whose fuse this board has not come to yet.
    pub(super) fn try_land(
        &mut self,
        now: Instant,
        ReceivedDeed { sender, deed, overdue_since, .. }: ReceivedDeed,
        is_stopped: bool,
        known: &RoomKnowledge,
        table: &mut Table,
    ) -> bool {
        let from = known.number_of(sender).unwrap_or(LATECOMER);
        let is_ghost = self.fate.is_some();
        let input = match (deed, overdue_since, &mut self.fuse) {
            (Deed::Rows(rows), Some(earned_at_millis), _) => {
                self.land_overdue_rows(now, (from, rows), earned_at_millis, table);
                return true;
            }
            (Deed::Rows(rows), None, _) => Input::Attack { from, rows },
            (Deed::Drop(bonus), ..) => Input::Drop { from, bonus },
            (Deed::Token { fuse }, _, Some(keeper)) => match fuse.cmp(&keeper.fuse().number) {
                Ordering::Less => {
                    keeper.receive_late_token(fuse, from, table);
                    return true;
                }
                Ordering::Equal if !(is_ghost && is_stopped) => Input::Token { from },
                _ => return is_ghost,
            },
            (Deed::Token { .. }, _, None) => return true,
        };
        table.send(BoardCommand::Input(input));
        true
    }

    /// Rows that put the player out do so as of when they were sent.
    fn land_overdue_rows(
        &mut self,
        now: Instant,
        (from, rows): (u8, u8),
        earned_at_millis: u32,
        table: &mut Table,
    ) {
        table.send(BoardCommand::Input(Input::OverdueAttack { from, rows }));
        let is_fatal = match self.fate {
            None => table.world().is_some_and(|world| world.lives <= 0),
            Some(Progress::Out { at_millis, .. }) => {
                self.fate_origin == FateOrigin::Offline
                    && self.clock.is_returning(now, None)
                    && earned_at_millis < at_millis
            }
            Some(_) => false,
        };
        if is_fatal {
            self.fate = Some(Progress::Out { at_millis: earned_at_millis, by: from });
        }
    }
}
