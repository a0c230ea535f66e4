//! This player's part in one round: its board follows the match clock, and has a fate.

mod landing;
mod restoring;

use std::time::Duration;

use board::{BoardCommand, BoardRules, Cue, Fate, Input, Setup, Table, World};
use ring::Identity;
use wire::Instant;

use super::board_clock::BoardClock;
use super::deeds::DeedSender;
use super::fuse_keeper::FuseKeeper;
use super::inbox::Inbox;
use super::post::Post;
use super::shared_balls::{self, SharedBalls};
use crate::knowledge::RoomKnowledge;
use crate::message::SeenBoard;
use crate::room::{Entrant, Round, RoundId};
use crate::standings::knockouts;
use crate::timers::LONGEST_LEAD;
use crate::{Act, Deed, DeedKind, Progress, Stage, TeamGoal};
use board::tuning::LAST_MOMENT;

/// Starts, holds and ends the player's board as the scene says, passes on what it sends to others,
/// and keeps its [`Miniature`](crate::Miniature) up to date.
pub(super) struct RoundPlay {
    pub round: RoundId,
    pub number: u8,
    identity: Identity,
    pub is_finished: bool,
    pub deeds: DeedSender,
    /// Where the round has tokens.
    pub fuse: Option<FuseKeeper>,
    pub balls: SharedBalls,
    rules: BoardRules,
    is_running: bool,
    clock: BoardClock,
    /// Won or out, and when by the match clock.
    fate: Option<Progress>,
    fate_origin: FateOrigin,
}

/// Whether the time in a player's fate may yet be corrected.
#[derive(Clone, Copy, PartialEq)]
enum FateOrigin {
    /// No scene has been confirmed since.
    Unconfirmed,
    /// The player played on out of reach until then, so the attacks that waited came too late to land.
    Offline,
    Confirmed,
}

/// How a player comes to a round.
pub(super) enum Arrival {
    FromTheStart,
    /// After a restart, with what the others saw last of its board.
    Again(Option<Box<SeenBoard>>),
}

impl RoundPlay {
    /// Sets `table` up for player `number`. None if the round's levels are not here.
    pub fn begin(
        now: Instant,
        known: &RoomKnowledge,
        table: &mut Table,
        number: u8,
        entry: Arrival,
    ) -> Option<Self> {
        let (round, scene) = (known.round()?, known.scene(now)?);
        let setup =
            Setup { handicap: round.player(number)?.handicap, ..known.board_setup()?.clone() };
        let mut game = Self {
            round: round.id,
            number,
            identity: round.player(number)?.identity,
            is_finished: false,
            deeds: DeedSender::new(Some(number)),
            fuse: None,
            balls: SharedBalls::default(),
            rules: round.rules,
            is_running: false,
            clock: BoardClock::new(round.limit),
            fate: None,
            fate_origin: FateOrigin::Confirmed,
        };
        match entry {
            Arrival::FromTheStart => table.start(setup),
            Arrival::Again(seen) => game.take_up_again(table, setup, scene, seen),
        }
        if round.rules.token.is_some() {
            let world = table.world()?;
            game.fuse =
                Some(FuseKeeper::new(number, world.tick.since_start(), round.limit, world.lives));
        }
        Some(game)
    }

    pub fn is_listed_in(&self, round: &Round) -> bool {
        let is_me = |entrant: &Entrant| entrant.identity == self.identity && !entrant.has_left;
        round.id == self.round && round.player(self.number).is_some_and(is_me)
    }

    /// Says whether the player is still in the round that the room is playing.
    pub fn play(
        &mut self,
        now: Instant,
        post: &mut dyn Post,
        known: &mut RoomKnowledge,
        table: &mut Table,
        inbox: &mut Inbox,
    ) -> bool {
        let Some(round) = known.round().filter(|round| self.is_listed_in(round)) else {
            return false;
        };
        let Some(scene) = known.scene(now) else { return true };
        let is_settled = round.is_settled();
        if !is_settled {
            self.note_fate(table, FateOrigin::Unconfirmed);
            self.catch_up(now, round, known, table);
        }
        let board_time = self.clock.get_board_time(table);
        let is_stopped = round.is_over()
            || board_time >= round.limit
            || matches!(scene.stage, Stage::Finishing | Stage::Lobby);
        let is_ahead = board_time > scene.clock() + LONGEST_LEAD;
        let is_running = scene.stage == Stage::Running && !is_stopped && !is_ahead;
        if self.is_running != is_running {
            self.is_running = is_running;
            table.send(BoardCommand::Hold(!is_running));
        }

        if !is_settled {
            inbox.land(self.round, |received| {
                self.try_land(now, received, is_stopped, known, table)
            });
            self.follow_fuses(known, table);
        }
        if !is_stopped {
            self.follow_room(known, table);
        }
        for cue in table.take_match_cues() {
            match cue {
                Cue::Crossed(crossing) => {
                    shared_balls::pass(now, post, known, table, self.number, crossing)
                }
                _ if is_stopped => {}
                Cue::TokenPassed => self.pass_token(now, post, known, table),
                _ => self.tell_room(now, post, known, cue),
            }
        }
        self.deeds.flush(now, post, known);
        if self.rules.shares_balls {
            self.balls.follow_room(post, known, table);
        }

        if let Some(played) = table.server().map(board::BoardServer::board)
            && let Some(board) = known.boards.get_mut(usize::from(self.number))
        {
            board.copy_from(
                played.world(),
                played.setup(),
                self.progress(is_stopped, played.world()),
            );
            (board.feats, board.has_final_feats) = (table.feats(), is_stopped);
            board.heard_at_millis = scene.clock_millis;
        }
        if is_settled {
            self.is_finished = true;
            table.finish();
        }
        true
    }

    /// A last tally is withheld while the admin's clock, or a deed that has waited, may still change it.
    pub fn is_tally_due(&self, now: Instant, known: &RoomKnowledge) -> bool {
        let newest = known.clock.get_confirmed(self.round).map(|(scene, _)| scene);
        match known.boards.get(usize::from(self.number)).map(|board| board.progress) {
            Some(Progress::Playing { .. }) => true,
            Some(Progress::Out { .. })
                if self.fate_origin == FateOrigin::Confirmed && self.fuse.is_none() =>
            {
                true
            }
            Some(Progress::Stopped { .. }) if !self.clock.is_stop_confirmed() => false,
            _ => !self.clock.is_returning(now, newest),
        }
    }

    /// Where lasting wins, time away must not be time survived. Where speed wins, it counts in the time.
    fn catch_up(&mut self, now: Instant, round: &Round, known: &RoomKnowledge, table: &mut Table) {
        let Some(confirmed) = known.clock.get_confirmed(self.round) else { return };
        let plays_out = round.mode.rules().plays_out_time_away() && self.fate.is_none();
        let Some(confirmation) = self.clock.catch_up(now, confirmed, plays_out, table) else {
            return;
        };
        if self.fate_origin == FateOrigin::Unconfirmed {
            self.fate_origin =
                if confirmation.ends_absence { FateOrigin::Offline } else { FateOrigin::Confirmed };
            if let Some(Progress::Won { at_millis }) = &mut self.fate {
                *at_millis = (*at_millis + confirmation.skipped.as_millis() as u32)
                    .min(round.limit.as_millis() as u32);
            }
        }
        self.note_fate(table, FateOrigin::Confirmed);
    }

    fn follow_fuses(&mut self, known: &RoomKnowledge, table: &mut Table) {
        let Some(keeper) = &mut self.fuse else { return };
        if self.fate.is_none() {
            keeper.follow(self.clock.get_confirmed_time(), known, table);
        }
        if let Some((out_at, world)) = keeper.get_out_time().zip(table.world()) {
            self.fate = Some(self.out(out_at, world));
        }
    }

    /// Tells the board what the rest of the room means for it.
    fn follow_room(&mut self, known: &RoomKnowledge, table: &mut Table) {
        let Some(world) = table.world() else { return };
        self.deeds.last_hit_by = world.last_attacker.or(world.last_harmed_by);
        let (stage, credited) = (world.party.stage, world.knockouts);
        if self.rules.attacks.is_some() {
            let count = knockouts(&known.boards, self.number);
            if credited != count {
                table.send(BoardCommand::Input(Input::Knockouts(count)));
            }
        }
        if let Some(goal) = known.round().and_then(|round| TeamGoal::of(round, &known.boards))
            && goal.stage() > stage
        {
            table.send(BoardCommand::Input(Input::Stage(goal.stage())));
        }
    }

    fn tell_room(
        &mut self,
        now: Instant,
        post: &mut dyn Post,
        known: &mut RoomKnowledge,
        cue: Cue,
    ) {
        let is_on_last_life = self.rules.time_penalties.is_none()
            && known.boards.get(usize::from(self.number)).is_some_and(|board| board.lives() == 1);
        let act = match cue {
            Cue::Attack { rows } => {
                self.deeds.send(now, post, known, Deed::Rows(rows));
                return;
            }
            Cue::GhostCharged => return self.deeds.send_as_ghost(now, post, known),
            Cue::TokenBlew(_) => Act::Burned,
            Cue::Dropped(tag) => Act::Dropped { owner: tag.number },
            Cue::Returned { tag: Some(tag), .. } if tag.number != self.number => {
                Act::Saved { owner: tag.number }
            }
            Cue::Returned { is_close: true, .. } if is_on_last_life => Act::NarrowReturn,
            _ => return,
        };
        self.deeds.show(now, post, known, act);
    }

    /// With nobody to take it, or out of reach of the room, it comes back.
    fn pass_token(
        &mut self,
        now: Instant,
        post: &mut dyn Post,
        known: &mut RoomKnowledge,
        table: &mut Table,
    ) {
        let Some(keeper) = &self.fuse else { return };
        // One that left as the last fuse ended is cold.
        let Some(left) = keeper.fuse().left_at(self.clock.get_confirmed_time()) else { return };
        let deed = Deed::Token { fuse: keeper.fuse().number };
        match post.is_in_touch(now).then(|| self.deeds.send(now, post, known, deed)).flatten() {
            Some(to) if left < LAST_MOMENT => {
                self.deeds.show(now, post, known, Act::NarrowPass { to })
            }
            Some(_) => {}
            None if self.fate.is_none() => keeper.light(table),
            None => {}
        }
    }

    /// What the player's bricks earn next, and for whom.
    pub fn next_deed(
        &self,
        post: &dyn Post,
        known: &RoomKnowledge,
    ) -> Option<(DeedKind, Option<u8>)> {
        let kind = match self.rules {
            _ if self.fate.is_some() => known.round()?.mode.rules().ghost_deed(),
            rules if rules.token.is_some() => DeedKind::Token,
            rules if rules.attacks.is_some() => DeedKind::Attack,
            _ => return None,
        };
        Some((kind, self.deeds.target(post, known, kind)))
    }

    fn note_fate(&mut self, table: &Table, origin: FateOrigin) {
        let Some(world) = table.world().filter(|_| self.fate.is_none()) else { return };
        let Some(fate) = world.fate() else { return };
        let board_time = self.clock.get_board_time(table);
        self.fate_origin = origin;
        self.fate = Some(match fate {
            Fate::Out => self.out(board_time, world),
            Fate::Finished => Progress::Won { at_millis: board_time.as_millis() as u32 },
        });
    }

    fn out(&self, clock: Duration, world: &World) -> Progress {
        Progress::Out {
            at_millis: clock.as_millis() as u32,
            by: world.last_harmed_by.unwrap_or(self.number),
        }
    }

    fn progress(&self, is_stopped: bool, world: &World) -> Progress {
        let cleared = world.cleared.try_into().unwrap_or(u16::MAX);
        match self.fate {
            Some(fate) => fate,
            None if is_stopped => Progress::Stopped { cleared, lives: world.lives },
            None => Progress::Playing { cleared },
        }
    }
}
