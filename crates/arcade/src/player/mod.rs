//! This node's own side of the match: it runs its board as the scene says, and speaks for it.

mod aim;
mod board_clock;
mod deeds;
mod fuse_keeper;
mod game;
mod inbox;
mod late_play;
mod outbox;
mod post;
mod rehearsal;
mod shared_balls;
mod state_writer;
mod voting;

use board::Table;
use ring::{Identity, Ring};
use wire::{Instant, RunId};

pub use self::aim::Aim;
pub use self::rehearsal::Rehearsal;

use self::game::{Arrival, RoundPlay};
use self::inbox::{Inbox, ReceivedDeed};
use self::late_play::LatePlay;
use self::outbox::Outbox;
use self::state_writer::StateWriter;
use self::voting::Voting;
use crate::acts::Showing;
use crate::digest::Digest;
use crate::knowledge::RoomKnowledge;
use crate::message::{ForAdmin, ForPlayer, SeenBoard, tell_admin};
use crate::offer::OfferSender;
use crate::record::{LobbyState, Record};
use crate::room::{self, Round, RoundId};
use crate::timers::REACTION_INTERVAL;
use crate::{DeedKind, HostPass, Reaction};

/// What every station does in the game, with a board or without: it says how it stands, votes, and
/// offers its admin what that lacks. [`Peer`](crate::Peer) calls [`play`](Self::play) at each advance.
#[derive(Default)]
pub(crate) struct Player {
    pub is_ready: bool,
    pub aim: Aim,
    /// Until the admin has been shown it.
    pub pass: Option<HostPass>,
    pub outbox: Outbox,
    reaction: Showing<Reaction>,
    lobby: LobbyState,
    /// The results that this station tells the others it has.
    log_held: Digest,
    game: Option<RoundPlay>,
    late_game: Option<LatePlay>,
    inbox: Inbox,
    /// The admin that all below is about.
    admin: Option<RunId>,
    /// After a restart: the round whose board has been asked for, and the answer.
    wants_board: Option<RoundId>,
    restored: Option<(RoundId, Option<Box<SeenBoard>>)>,
    voting: Voting,
    offer_sender: OfferSender,
    state_writer: StateWriter,
}

impl Player {
    /// Whatever the last admin was told, this one must be told again.
    pub fn meet_admin(&mut self) {
        (self.wants_board, self.offer_sender) = (None, OfferSender::default());
        self.voting.meet_admin();
    }

    /// This player's number in the round, if it has a board in it.
    pub fn number(&self, round: &Round) -> Option<u8> {
        let game = self.game.as_ref()?;
        game.is_listed_in(round).then_some(game.number)
    }

    pub fn is_latecomer(&self, round: &Round) -> bool {
        self.late_game.as_ref().is_some_and(|game| game.round == round.id)
    }

    /// What this player's bricks earn next, and for whom.
    pub fn next_deed(&self, ring: &Ring, known: &RoomKnowledge) -> Option<(DeedKind, Option<u8>)> {
        let round = known.round()?;
        let game = match (&self.late_game, &self.game) {
            (Some(game), _) => {
                let kind = round.mode.rules().ghost_deed();
                return Some((kind, game.deeds.target(ring, known, kind)));
            }
            (None, game) => game.as_ref().filter(|game| game.round == round.id)?,
        };
        game.next_deed(ring, known)
    }

    pub fn react(
        &mut self,
        now: Instant,
        me: Identity,
        known: &mut RoomKnowledge,
        reaction: Reaction,
    ) {
        if self.reaction.shown_at().is_none_or(|at| now - at >= REACTION_INTERVAL) {
            let count = self.reaction.show(now, reaction);
            known.reactions.note(now, me, count, reaction);
        }
    }

    pub fn play(
        &mut self,
        now: Instant,
        ring: &mut Ring,
        known: &mut RoomKnowledge,
        table: &mut Table,
    ) {
        let Some(me) = ring.me().map(|me| me.identity) else { return };
        let admin = ring.roster().admin().map(|admin| admin.contact.run);
        if self.admin != admin {
            self.admin = admin;
            self.meet_admin();
        }
        self.describe_self(ring, known, table.has_bot(), me);
        self.voting.tend(ring, known);
        self.outbox.flush(now, ring, known);
        self.offer_sender.tend(now, ring, known, self.voting.vote());
        if known.is_current
            && let Some(pass) = self.pass
            && tell_admin(ring, ForAdmin::ShowPass(pass)).is_ok()
        {
            self.pass = None;
        }
        self.play_as_latecomer(now, ring, known, table);
        self.begin_round(now, ring, known, table, me);
        let Some(game) = self.game.as_mut().filter(|game| !game.is_finished) else { return };
        game.deeds.aim = self.aim;
        let is_still_in = game.play(now, ring, known, table, &mut self.inbox);
        if !is_still_in {
            // The round has been replaced, or went on without this player.
            game.is_finished = true;
            table.finish();
        }
    }

    fn play_as_latecomer(
        &mut self,
        now: Instant,
        ring: &mut Ring,
        known: &mut RoomKnowledge,
        table: &mut Table,
    ) {
        if let Some(game) = &mut self.late_game {
            game.deeds.aim = self.aim;
            if !game.play(now, ring, known, table) {
                self.late_game = None;
                table.finish();
            }
            return;
        }
        let (Some(round), Some(me)) =
            (known.room.as_ref().and_then(|room| room.running_round()), ring.me())
        else {
            return;
        };
        let is_listed = round.is_played_by(me.identity);
        let is_table_free = self.game.as_ref().is_none_or(|game| game.is_finished);
        // One who has come before the match clock runs is about to be listed.
        let is_under_way = known.scene(now).is_some_and(|scene| scene.clock_millis > 0);
        if me.role.plays() && !is_listed && is_table_free && is_under_way {
            self.late_game = LatePlay::begin(known, table);
        }
    }

    fn describe_self(
        &mut self,
        ring: &Ring,
        known: &mut RoomKnowledge,
        is_bot: bool,
        me: Identity,
    ) {
        let pack = known
            .room
            .as_ref()
            .map(|room| room.pack)
            .filter(|&pack| known.packs.get(pack).is_some());
        let pack_percent = ring.progress(room::PACK).map_or(0, |share| (share * 100.0) as u8);
        self.lobby = LobbyState {
            ready: self.is_ready || is_bot,
            is_bot,
            is_in_step: known.is_current,
            pack: pack.map(|pack| pack.short()),
            pack_percent,
        };
        known.lobby.insert(me, self.lobby);
        // The room may close on this word, so the last attacks must have landed first.
        let is_series_over = known.room.as_ref().is_some_and(|room| room.is_series_over());
        // And the log may overtake the room, without which its last result is not announced.
        let is_result_unannounced = known
            .round()
            .is_some_and(|round| !round.is_over() && known.results.get(round.number).is_some());
        let holds_back = (is_series_over && !ring.is_mail_delivered()) || is_result_unannounced;
        self.log_held = if holds_back { Digest::default() } else { known.results.digest() };
        known.logs_held.insert(me, self.log_held);
    }

    fn begin_round(
        &mut self,
        now: Instant,
        ring: &mut Ring,
        known: &RoomKnowledge,
        table: &mut Table,
        me: Identity,
    ) {
        let Some(round) = known.room.as_ref().and_then(|room| room.running_round()) else { return };
        let earlier_game = self.game.as_ref().filter(|game| game.round == round.id);
        if earlier_game.is_some_and(|game| !game.is_finished) {
            return;
        }
        let Some(number) = round.number_of(me) else { return };
        let Some(entrant) = round.player(number).filter(|me| !me.has_left) else { return };
        if known.scene(now).is_none() || known.packs.get(round.pack).is_none() {
            return;
        }
        let entry = if entrant.run == ring.run() && earlier_game.is_none() {
            Arrival::FromTheStart
        } else if let Some((_, seen)) = self.restored.take_if(|(id, _)| *id == round.id) {
            self.wants_board = None;
            Arrival::Again(seen)
        } else {
            if self.wants_board != Some(round.id) {
                let asked = tell_admin(ring, ForAdmin::WantBoard(round.id));
                self.wants_board = asked.is_ok().then_some(round.id);
            }
            return;
        };
        if let Some(game) = RoundPlay::begin(now, known, table, number, entry) {
            self.inbox.discard_other_rounds(round.id);
            (self.game, self.state_writer, self.is_ready) =
                (Some(game), StateWriter::default(), false);
        }
    }

    pub fn hear(
        &mut self,
        ring: &Ring,
        known: &mut RoomKnowledge,
        table: &mut Table,
        (from, round): (Identity, RoundId),
        message: ForPlayer,
    ) {
        let has_board =
            self.game.as_ref().is_some_and(|game| game.round == round && !game.is_finished);
        match message {
            ForPlayer::Board(before)
                if ring.roster().admin().is_some_and(|admin| admin.identity == from) =>
            {
                self.restored = Some((round, before.and_then(|board| board.inflate())))
            }
            ForPlayer::Deed { id, deed, overdue_since } => self.inbox.push(
                ring,
                known,
                ReceivedDeed { round, sender: from, id, deed, overdue_since },
            ),
            ForPlayer::Ball(crossing) if has_board => shared_balls::receive(known, table, crossing),
            _ => {}
        }
    }

    pub fn write_state(&mut self, now: Instant, known: &RoomKnowledge, room: usize) -> Vec<u8> {
        let game = self.game.as_ref().filter(|game| {
            !game.is_finished && known.round().is_some_and(|round| round.id == game.round)
        });
        let board = game.and_then(|game| Some((game, known.boards.get(usize::from(game.number))?)));
        let mut records = vec![Record::Lobby(self.lobby), Record::Results(self.log_held)];
        records.extend(
            self.reaction.fresh(now).map(|(count, reaction)| Record::Reaction { count, reaction }),
        );
        let is_tally_due = game.is_some_and(|game| game.is_tally_due(now, known));
        self.state_writer.write(now, room, records, board, is_tally_due)
    }

    pub fn resend_state(&mut self) {
        self.state_writer.resend();
    }
}
