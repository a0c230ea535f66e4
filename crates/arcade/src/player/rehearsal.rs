//! Rounds played with the players' real rules, but with no ring. That is tens of times faster, and
//! lets a tournament have thousands of them.

use std::sync::Arc;
use std::time::Duration;

use board::{BoardRules, Table};
use ring::{Identity, MailboxFull, Name};
use wire::{Instant, RunId};

use super::game::{Arrival, RoundPlay};
use super::inbox::{Inbox, ReceivedDeed};
use super::post::Post;
use super::shared_balls;
use crate::knowledge::RoomKnowledge;
use crate::message::ForPlayer;
use crate::packs::PackId;
use crate::room::{Entrant, Room, RoundId};
use crate::round_plan::RoundPlan;
use crate::scene::Scene;
use crate::standings::{contestants, judge};
use crate::{CompressedPack, RoomSettings, RoundResult, Stage, TeamGoal};

/// All learn of each other's boards this often, and whatever is sent arrives this much later.
const STEP: Duration = Duration::from_millis(100);
const PACK: PackId = PackId([0; 16]);

/// Plays the rounds of one series: [`begin_round`](Self::begin_round), and then
/// [`step`](Self::step) until that gives the result.
pub struct Rehearsal {
    /// Shared by all.
    known: RoomKnowledge,
    tables: Vec<Table>,
    games: Vec<RoundPlay>,
    inboxes: Vec<Inbox>,
    letters: Vec<Letter>,
    now: Instant,
}

struct Letter {
    from: Identity,
    to: Identity,
    message: ForPlayer,
}

struct PerfectPost<'a> {
    seat: usize,
    letters: &'a mut Vec<Letter>,
}

impl Post for PerfectPost<'_> {
    fn identity(&self) -> Identity {
        Rehearsal::identity(self.seat)
    }

    fn run(&self) -> RunId {
        RunId([self.seat as u8; 6])
    }

    fn is_in_touch(&self, _: Instant) -> bool {
        true
    }

    fn can_reach(&self, _: Identity) -> bool {
        true
    }

    fn name_of(&self, _: Identity) -> Option<Name> {
        Some(Name::new(""))
    }

    fn send_to_player(
        &mut self,
        to: Identity,
        _: RoundId,
        message: ForPlayer,
    ) -> Result<(), MailboxFull> {
        self.letters.push(Letter { from: self.identity(), to, message });
        Ok(())
    }
}

impl Rehearsal {
    /// `tables` are in seating order.
    pub fn new(settings: RoomSettings, pack: Arc<CompressedPack>, tables: Vec<Table>) -> Self {
        let mut known = RoomKnowledge::default();
        known.packs.add(PACK, pack);
        known.set_room(Room::new(RunId([0; 6]), settings, PACK));
        let inboxes = tables.iter().map(|_| Inbox::default()).collect();
        Self { known, tables, inboxes, games: Vec::new(), letters: Vec::new(), now: Instant::START }
    }

    pub fn identity(seat: usize) -> Identity {
        Identity([seat as u8; 8])
    }

    /// Returns the rules of its boards. None if the pack has no levels.
    pub fn begin_round(&mut self) -> Option<BoardRules> {
        let mut room = self.known.room.clone()?;
        let entrant =
            |seat: usize| Entrant::new(Self::identity(seat), RunId([seat as u8; 6]), Name::new(""));
        let (number, pack) =
            (room.last_ended() + 1, (PACK, self.known.packs.get(PACK)?.level_count()));
        let plan = RoundPlan {
            settings: &room.settings,
            number,
            mode: room.mode(),
            pack,
            last: room.round.as_ref(),
        };
        let mut round =
            plan.for_players((0..self.tables.len()).map(entrant).collect(), &mut room.teams);
        round.id = RoundId(number.to_le_bytes());
        let rules = round.rules;
        self.known
            .clock
            .set(self.now, Scene { round: round.id, stage: Stage::Running, clock_millis: 0 });
        room.round = Some(round);
        self.known.set_room(room);

        self.letters.clear();
        let seats = self.tables.iter_mut().zip(0..);
        let games = seats.map(|(table, number)| {
            RoundPlay::begin(self.now, &self.known, table, number, Arrival::FromTheStart)
        });
        self.games = games.collect::<Option<_>>()?;
        self.play_boards();
        Some(rules)
    }

    pub fn clock(&self) -> Duration {
        self.known.clock.at(self.now).clock()
    }

    pub fn step(&mut self) -> Option<RoundResult> {
        self.now += STEP;
        self.play_boards();
        let (round, boards) = (self.known.round()?, &self.known.boards);
        let is_goal_reached = TeamGoal::of(round, boards).is_some_and(TeamGoal::is_reached);
        if self.clock() < round.limit
            && !is_goal_reached
            && !round.mode.rules().is_decided(&contestants(round, boards))
        {
            return None;
        }

        self.known.clock.set_stage(self.now, Stage::Finishing);
        self.play_boards();
        let result = judge(self.known.round()?, &self.known.boards, false);
        self.known.room.as_mut()?.round.as_mut()?.result = Some(result.clone());
        Some(result)
    }

    /// Whether the seat's board is running and matters: its own game, or a ghost's with somebody to send to.
    pub fn is_live(&self, seat: usize) -> bool {
        let Some(server) = self.tables[seat].server().filter(|server| server.is_running()) else {
            return false;
        };
        let post = PerfectPost { seat, letters: &mut Vec::new() };
        !server.board().world().is_ghost()
            || self.games[seat]
                .next_deed(&post, &self.known)
                .is_some_and(|(_, target)| target.is_some())
    }

    fn play_boards(&mut self) {
        self.known.clock.confirm(self.now);
        for Letter { from, to, message } in std::mem::take(&mut self.letters) {
            let seat = usize::from(to.0[0]);
            let (post, table) =
                (PerfectPost { seat, letters: &mut self.letters }, &mut self.tables[seat]);
            match message {
                ForPlayer::Deed { id, deed, overdue_since } => {
                    let received = ReceivedDeed {
                        round: self.games[seat].round,
                        sender: from,
                        id,
                        deed,
                        overdue_since,
                    };
                    self.inboxes[seat].push(&post, &mut self.known, received);
                }
                ForPlayer::Ball(crossing) => shared_balls::receive(&self.known, table, crossing),
                ForPlayer::Board(_) => {}
            }
        }
        for (seat, (game, table)) in self.games.iter_mut().zip(&mut self.tables).enumerate() {
            table.advance(self.now.since_start());
            game.play(
                self.now,
                &mut PerfectPost { seat, letters: &mut self.letters },
                &mut self.known,
                table,
                &mut self.inboxes[seat],
            );
        }
        self.known.news.clear();
        self.known.sighted.clear();
    }
}
