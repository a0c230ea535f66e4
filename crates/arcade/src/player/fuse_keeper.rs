//! One player's side of a round with tokens. Each board lights its own, and blows up its own.

use std::time::Duration;

use board::tuning::PLAYERS_PER_TOKEN;
use board::{BoardCommand, Input, Table};

use crate::Fuse;
use crate::knowledge::RoomKnowledge;
use crate::timers::MIN_ABSENCE;

/// Every time in it is by the confirmed match clock.
pub(super) struct FuseKeeper {
    me: u8,
    fuse: Fuse,
    is_lit: bool,
    followed_to: Duration,
    /// Those that ended while the player was out of reach. A token may still be waiting for each.
    missed_fuses: Vec<Fuse>,
    initial_lives: i8,
    /// When each fuse ended that cost a life, in ascending order.
    burn_times: Vec<Duration>,
}

impl FuseKeeper {
    /// For a board that has been played up to `clock`, and has `lives` left.
    pub fn new(me: u8, clock: Duration, round_limit: Duration, lives: i8) -> Self {
        let fuse = Fuse::at(clock, round_limit);
        Self {
            me,
            fuse,
            is_lit: clock > fuse.lit_at,
            followed_to: clock,
            missed_fuses: Vec::new(),
            initial_lives: lives,
            burn_times: Vec::new(),
        }
    }

    pub fn fuse(&self) -> Fuse {
        self.fuse
    }

    /// When the fuse ended that took the last life. A token that has waited may make that earlier.
    pub fn get_out_time(&self) -> Option<Duration> {
        self.burn_times.get(usize::try_from(self.initial_lives).ok()?.checked_sub(1)?).copied()
    }

    /// Ends and lights the fuses up to `clock`, while the player is still in.
    pub fn follow(&mut self, clock: Duration, known: &RoomKnowledge, table: &mut Table) {
        let was_absent = clock >= std::mem::replace(&mut self.followed_to, clock) + MIN_ABSENCE;
        let me = known.round().and_then(|round| round.player(self.me));
        let targetable_from = me.map_or(Duration::ZERO, |me| me.targetable_from);
        while clock >= self.fuse.ends_at && self.get_out_time().is_none() {
            let ended = self.fuse;
            if table.world().is_some_and(|world| world.party.token.is_some()) {
                table.send(BoardCommand::Input(Input::FuseOut));
                self.record_burn(ended);
            } else if ended.ends_at <= targetable_from || self.is_first_holder(known) {
                self.blow_missed_token(ended, self.me, table);
            } else if was_absent {
                self.missed_fuses.push(ended);
            }
            (self.fuse, self.is_lit) = (ended.next(), false);
        }
        if clock >= self.fuse.lit_at && self.get_out_time().is_none() {
            if self.is_first_holder(known) {
                self.light(table);
            }
            self.is_lit = true;
        }
    }

    /// A token of a fuse that has ended is cold, unless it has waited for this player.
    pub fn receive_late_token(&mut self, fuse_number: u16, from: u8, table: &mut Table) {
        if let Some(index) = self.missed_fuses.iter().position(|fuse| fuse.number == fuse_number) {
            let fuse = self.missed_fuses.swap_remove(index);
            self.blow_missed_token(fuse, from, table);
        }
    }

    fn blow_missed_token(&mut self, fuse: Fuse, from: u8, table: &mut Table) {
        table.send(BoardCommand::Input(Input::MissedFuse { from }));
        self.record_burn(fuse);
    }

    fn record_burn(&mut self, fuse: Fuse) {
        self.burn_times.push(fuse.ends_at);
        self.burn_times.sort();
    }

    pub fn light(&self, table: &mut Table) {
        table.send(BoardCommand::Input(Input::Token { from: self.me }));
    }

    /// Whether the present fuse has yet to light a token here. The first tokens are spread evenly
    /// round those who are still in, from an index that the seed picks.
    fn is_first_holder(&self, known: &RoomKnowledge) -> bool {
        let Some(round) = known.round().filter(|_| !self.is_lit) else { return false };
        let mut still_in = Vec::new();
        for ((player, board), number) in round.players.iter().zip(&known.boards).zip(0..) {
            if !player.has_left && !board.progress.is_out() {
                still_in.push(number);
            }
        }
        let (count, tokens) = (still_in.len(), still_in.len().div_ceil(PLAYERS_PER_TOKEN));
        let first = usize::from(u16::from_be_bytes(wire::digest(&wire::encode(&(
            round.seed,
            self.fuse.number,
        )))));
        (0..tokens).any(|token| still_in[(first + token * count / tokens) % count] == self.me)
    }
}
