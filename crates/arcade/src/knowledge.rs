use std::cell::OnceCell;
use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;

use board::formats::BuiltIn;
use board::{BallTag, Level, Scenery, Setup};
use ring::Identity;
use wire::Instant;

use crate::acts::SeenLog;
use crate::chat_log::ChatLog;
use crate::digest::Digest;
use crate::message::SeenBoard;
use crate::miniature::Miniature;
use crate::packs::RecentPacks;
use crate::record::{self, LobbyState, Record};
use crate::results::ResultLog;
use crate::room::{Room, Round};
use crate::scene::{Scene, SceneClock};
use crate::{Act, News, Reaction, RoundResult, SeriesSummary};

/// What this node knows of the game: from the admin's documents, and from the vector.
#[derive(Default)]
pub(crate) struct RoomKnowledge {
    pub room: Option<Room>,
    pub clock: SceneClock,
    pub packs: RecentPacks,
    pub chat: ChatLog,
    pub results: ResultLog,
    /// Of the log that the admin last published.
    pub admins_log: Digest,
    /// Of the logs that the linked stations hold.
    pub logs_held: BTreeMap<Identity, Digest>,
    /// Of the present series.
    pub series: Arc<SeriesSummary>,
    pub lobby: BTreeMap<Identity, LobbyState>,
    /// In the order of the round's players.
    pub boards: Vec<Miniature>,

    numbers: BTreeMap<Identity, u8>,
    /// Of this round, once it has been asked for.
    setup: OnceCell<Setup>,
    /// Of this round.
    pub acts: SeenLog<Act>,
    pub reactions: SeenLog<Reaction>,
    /// The shared balls reported since the referee last looked.
    pub sighted: Vec<BallTag>,
    pub news: VecDeque<News>,
    /// Whether `room` is the present admin's, so that its scenes apply and it wants our vote.
    pub is_current: bool,
}

impl RoomKnowledge {
    pub fn round(&self) -> Option<&Round> {
        self.room.as_ref()?.round.as_ref()
    }

    pub fn is_round_running(&self) -> bool {
        self.round().is_some_and(|round| !round.is_over())
    }

    pub fn number_of(&self, player: Identity) -> Option<u8> {
        self.numbers.get(&player).copied()
    }

    /// For a board of the round. None if its levels are not here.
    pub fn board_setup(&self) -> Option<&Setup> {
        if self.setup.get().is_none() {
            _ = self.setup.set(self.unpack_setup()?);
        }
        self.setup.get()
    }

    fn unpack_setup(&self) -> Option<Setup> {
        let round = self.round()?;
        let pack = self.packs.get(round.pack)?;
        let mut levels = pack.levels(round.first_level.into(), round.level_count.into())?.to_vec();
        if round.rules.guardian_stage.is_some() && !levels.iter().any(Level::is_guardian) {
            levels.extend(BuiltIn::guardian(Scenery::of_round(round.seed)).cloned());
        }
        Some(Setup {
            mode_id: round.mode.id().into(),
            rules: round.rules,
            difficulty: round.difficulty,
            ..Setup::solo(levels.into(), round.seed)
        })
    }

    /// For a restarted player who wants it back.
    pub fn last_seen_board(&self, player: Identity) -> Option<SeenBoard> {
        let number = self.round()?.number_of(player)?;
        let board = self.boards.get(usize::from(number))?;
        Some(SeenBoard {
            checkpoint: board.checkpoint()?,
            progress: board.progress,
            incoming: board.incoming(),
            attacker: self
                .acts
                .newest_first()
                .find(|seen| matches!(seen.what, Act::Sent { to, .. } if to == number))
                .and_then(|seen| self.numbers.get(&seen.by).copied()),
            feats: board.feats,
        })
    }

    /// The scene, if it is of the round that this node knows.
    pub fn scene(&self, now: Instant) -> Option<Scene> {
        let scene = self.clock.at(now);
        (self.round()?.id == scene.round).then_some(scene)
    }

    pub fn set_room(&mut self, room: Room) {
        let round = room.round.as_ref();
        if self.round().map(|round| round.id) != round.map(|round| round.id) {
            self.numbers.clear();
            self.acts = SeenLog::default();
            self.setup.take();
        }
        // Late starters are appended, and two sides of a split may have appended different ones.
        let players = round.map_or(&[][..], |round| &round.players);
        let mut old_boards = std::mem::take(&mut self.boards);
        for player in players {
            let old = self
                .number_of(player.identity)
                .and_then(|number| old_boards.get_mut(usize::from(number)));
            self.boards.push(old.map(std::mem::take).unwrap_or_default());
        }
        self.numbers = players.iter().map(|player| player.identity).zip(0..).collect();
        self.results.merge(room.round.as_ref().and_then(|round| round.result.clone()));
        self.room = Some(room);
        self.count_points();
    }

    /// Says whether the log has changed.
    pub fn take_results(&mut self, results: impl IntoIterator<Item = RoundResult>) -> bool {
        let has_changed = self.results.merge(results);
        if has_changed {
            self.count_points();
        }
        has_changed
    }

    pub fn count_points(&mut self) {
        self.series =
            self.room.as_ref().map(|room| room.summary(&self.results)).unwrap_or_default().into();
    }

    /// Forgets what stations have said of themselves, but for those to `keep`.
    pub fn keep_stations(&mut self, keep: impl Fn(Identity) -> bool) {
        self.lobby.retain(|&station, _| keep(station));
        self.logs_held.retain(|&station, _| keep(station));
        self.reactions.keep_stations(keep);
    }

    pub fn read_state(&mut self, now: Instant, from: Identity, state: &[u8]) {
        let Some((tag, records)) = record::read(state) else { return };
        let is_of_this_round = self.round().is_some_and(|round| round.id.tag() == tag);
        let number = if is_of_this_round { self.numbers.get(&from).copied() } else { None };
        for record in records {
            match (record, number) {
                (Record::Lobby(lobby), _) => _ = self.lobby.insert(from, lobby),
                (Record::Results(digest), _) => _ = self.logs_held.insert(from, digest),
                (Record::Reaction { count, reaction }, _) => {
                    self.reactions.note(now, from, count, reaction)
                }
                (_, None) => {}
                (Record::Holding(tag), _) if !self.sighted.contains(&tag) => self.sighted.push(tag),
                (Record::Act { count, act }, _) => self.acts.note(now, from, count, act),
                (record, Some(number)) => {
                    let board = &mut self.boards[usize::from(number)];
                    board.apply(record);
                    board.heard_at_millis = self.clock.at(now).clock_millis;
                }
            }
        }
    }
}
