//! The admin's side of the match. It alone writes the room and the scene.

mod attendance;
mod ballot;
mod balls;
mod chat;
mod closing;
mod editor;
mod entrants;
mod judge;
mod merge;
mod pause;
mod seating;
mod starter;

use std::sync::Arc;

use board::formats::BuiltIn;
use ring::{Identity, Ring};
use wire::Instant;

use self::attendance::Attendance;
use self::balls::BallWatch;
use self::chat::Chat;
use self::editor::{RoomEditor, publish_pack};
use self::judge::Judge;
use self::pause::PauseWatch;
use self::starter::{StartCall, StartOutcome, Starter};
use crate::knowledge::RoomKnowledge;
use crate::message::{DeflatedBoard, ForAdmin, ForPlayer, Message, tell};
use crate::offer::{Offer, OfferedRoom};
use crate::room::Room;
use crate::scene::{COUNTDOWN, Scene};
use crate::team_roster::TeamRoster;
use crate::timers::{HOST_EXPECTED, MEMBERS_INTERVAL, REVIEW_INTERVAL};
use crate::{Awaited, CompressedPack, HostCommand, RoomSettings, Stage, Wait};

/// Runs the room at whichever station is the admin. [`Peer`](crate::Peer) makes one when its
/// station begins to lead, passes it orders and offers, and calls [`preside`](Self::preside) often.
/// Each part keeps its own state; this puts them in order.
pub(crate) struct Referee {
    attendance: Attendance,
    editor: RoomEditor,
    starter: Starter,
    judge: Judge,
    pause: PauseWatch,
    balls: BallWatch,
    chat: Chat,
    review_at: Instant,
    members_due_at: Instant,
    wait: Option<Wait>,
    /// Who is to be handed the room on joining, and until when.
    expected_host: Option<(Identity, Instant)>,
    /// Of the pass that has been issued and not yet shown.
    pass_digest: Option<[u8; 16]>,
}

impl Referee {
    pub fn found(
        now: Instant,
        ring: &mut Ring,
        known: &mut RoomKnowledge,
        settings: RoomSettings,
        pack: Arc<CompressedPack>,
    ) -> Self {
        let pack = publish_pack(ring, known, pack);
        known.set_room(Room::new(ring.run(), settings, pack));
        Self::new(now)
    }

    /// Takes on the room that `known` holds.
    pub fn succeed(now: Instant, ring: &mut Ring, known: &mut RoomKnowledge) -> Self {
        if let Some(room) = known.room.clone() {
            if let Some(mut scene) = merge::scene_to_go_on_from(&room, known.clock.at(now)) {
                // The last admin died between ending the round and publishing its result.
                if scene.stage == Stage::Lobby && room.running_round().is_some() {
                    scene.stage = Stage::Finishing;
                }
                known.clock.set(now, scene);
            }
            // It may also have died while its pack was on its way here.
            let pack = known.packs.get(room.pack).cloned();
            let pack = pack.unwrap_or_else(|| CompressedPack::of(&BuiltIn::PARTY.pack(), 0));
            let pack = publish_pack(ring, known, pack);
            // Whoever called a break may not be there to end it.
            known.set_room(Room { author: ring.run(), pack, is_on_hold: false, ..room });
        }
        chat::append_lines(ring, known, []);
        known.keep_stations(|_| false);
        let mut referee = Self::new(now);
        referee.pause.note_inherited(now, known.clock.at(now).stage);
        referee
    }

    fn new(now: Instant) -> Self {
        Self {
            attendance: Attendance::new(now),
            editor: RoomEditor::new(),
            starter: Starter::default(),
            judge: Judge::new(now),
            pause: PauseWatch::default(),
            balls: BallWatch::default(),
            chat: Chat::new(),
            review_at: now,
            members_due_at: now,
            wait: None,
            expected_host: None,
            pass_digest: None,
        }
    }

    pub fn is_starting(&self) -> bool {
        self.starter.is_starting()
    }

    pub fn expects_host(&self) -> bool {
        self.expected_host.is_some()
    }

    pub fn wait(&self) -> Option<&Wait> {
        self.wait.as_ref()
    }

    pub fn note_roster_change(&mut self) {
        self.members_due_at = Instant::START;
    }

    pub fn preside(&mut self, now: Instant, ring: &mut Ring, known: &mut RoomKnowledge) {
        self.balls.note(now, ring, &known.sighted);
        if self.review_at > now || !ring.is_admin() {
            return;
        }
        self.review_at = now + REVIEW_INTERVAL;
        self.take_attendance(now, ring, known);
        self.judge.follow_log(now, known, &mut self.editor);
        if known.is_round_running() {
            self.run_round(now, ring, known);
        }
        self.judge.settle(now, known, &self.attendance, &mut self.editor);
        self.judge.follow_log(now, known, &mut self.editor);
        self.wait = None;
        if !known.is_round_running() {
            self.run_lobby(now, ring, known);
        }
        match self.expected_host {
            Some((host, until)) if now < until => ring.hand_over(now, host),
            _ => self.expected_host = None,
        }

        // One who leads nobody is most likely cut off or just awake, and the room's clock may be paused.
        if self.attendance.has_quorum() || self.attendance.has_company() {
            known.clock.confirm(now);
        }

        let is_calm = match known.clock.at(now).stage {
            Stage::Lobby | Stage::Paused => true,
            Stage::Finishing => self.attendance.round_quorum_since().is_none(),
            Stage::Countdown { .. } | Stage::Running => false,
        };
        ring.set_pace(if is_calm { ring::timers::IDLE_PACE } else { ring::timers::BUSY_PACE });
        self.editor.publish(ring, known);
    }

    fn take_attendance(&mut self, now: Instant, ring: &Ring, known: &mut RoomKnowledge) {
        let has_changed = self.attendance.take(now, ring, known);
        if has_changed || self.members_due_at <= now {
            self.members_due_at = now + MEMBERS_INTERVAL;
            if let Some(mut room) = known.room.clone() {
                seating::follow_members(now, ring, &mut room, &known.boards, &self.attendance);
                let scene = known.clock.at(now);
                if !matches!(scene.stage, Stage::Finishing | Stage::Lobby) {
                    entrants::update_entrants(&mut room, ring.roster(), known, scene.clock());
                }
                if known.room.as_ref() != Some(&room) {
                    self.editor.replace(known, room);
                }
            }
            let voters = known.round().map_or(&[][..], |round| &round.voters);
            self.judge.ballot().keep_voters(|who| voters.iter().any(|voter| voter.identity == who));
        }
        let Some(room) = &known.room else { return };
        let has_quorum_changed = self.attendance.count_quorum(now, room);
        if has_quorum_changed {
            tracing::info!(has_quorum = self.attendance.has_quorum(), "the majority has changed");
            self.raise_authority(known);
        }
    }

    fn run_round(&mut self, now: Instant, ring: &Ring, known: &mut RoomKnowledge) {
        let is_pause_orphaned = self.pause.take_due(now, self.attendance.has_quorum());
        if is_pause_orphaned && known.clock.at(now).stage == Stage::Paused {
            self.set_stage(now, known, COUNTDOWN);
        }
        let Some(round) = known.round() else { return };
        let stage = known.clock.at(now).stage;
        if stage == Stage::Finishing {
            return;
        }
        if self.judge.is_time_to_stop(now, known, &self.attendance) {
            known.clock.set_stage(now, Stage::Finishing);
        } else if stage == Stage::Running {
            let balls = self.balls.replace_missing(now, ring, round);
            if balls != round.balls {
                self.editor.edit_round(known, |round| round.balls = balls);
            }
        } else {
            self.balls = BallWatch::default();
        }
    }

    /// Starts the next round or closes the room, if it is time.
    fn run_lobby(&mut self, now: Instant, ring: &mut Ring, known: &mut RoomKnowledge) {
        let Some(room) = &known.room else { return };
        let (attendance, judge) = (&self.attendance, &self.judge);
        if room.settings.closes_after_series && room.is_series_over() {
            let lacking = closing::who_lacks_the_results(now, ring, room, known, attendance, judge);
            if lacking.is_empty()
                && closing::is_calm(now, room, attendance, judge)
                && !self.editor.has_unpublished_changes()
            {
                ring.close_room(now);
            }
            self.wait = Wait::for_any(Awaited::Results, lacking);
            return;
        }
        if room.settings.closes_after_series
            && closing::has_waited_alone(now, ring, room, attendance)
        {
            ring.close_room(now);
        }
        match self.starter.try_start(now, ring, known, attendance, judge) {
            StartOutcome::NotYet(wait) => self.wait = wait,
            StartOutcome::Started(room, stage) => {
                if let Some(round) = &room.round {
                    tracing::info!(
                        round = round.number,
                        players = round.players.len(),
                        "a round starts"
                    );
                    known.clock.set(now, Scene { round: round.id, stage, clock_millis: 0 });
                }
                self.editor.replace(known, *room);
                self.judge.begin_round();
                self.attendance.begin_round();
                self.balls = BallWatch::default();
                self.members_due_at = now;
                self.raise_authority(known);
            }
        }
    }

    /// Does what this station's own user asks.
    pub fn obey(
        &mut self,
        now: Instant,
        ring: &mut Ring,
        known: &mut RoomKnowledge,
        command: HostCommand,
    ) {
        let is_playing = known.is_round_running();
        let stage = known.clock.at(now).stage;
        self.review_at = now;
        match command {
            HostCommand::Start if !is_playing => self.starter.call(StartCall::WithAll),
            HostCommand::StartAnyway if !is_playing => {
                self.starter.call(StartCall::WithThoseWhoHaveThePack)
            }
            HostCommand::Pause if is_playing && stage != Stage::Finishing => {
                self.set_stage(now, known, Stage::Paused)
            }
            HostCommand::Resume if stage == Stage::Paused => self.set_stage(now, known, COUNTDOWN),
            HostCommand::Pause | HostCommand::Resume if !is_playing => {
                self.editor.edit(known, |room| {
                    room.is_on_hold = command == HostCommand::Pause && room.settings.runs_by_itself;
                })
            }
            HostCommand::End if is_playing => self.set_stage(now, known, Stage::Finishing),
            HostCommand::End => self.starter.call_off(),
            HostCommand::UsePack(pack) if !is_playing && pack.level_count() > 0 => {
                let pack = publish_pack(ring, known, pack);
                self.editor.edit(known, |room| room.pack = pack);
            }
            HostCommand::Start
            | HostCommand::StartAnyway
            | HostCommand::Pause
            | HostCommand::Resume
            | HostCommand::UsePack(_) => {}
            HostCommand::Close => ring.close_room(now),
            HostCommand::Kick(member) => ring.kick(now, member, false),
            HostCommand::Ban(member) => ring.kick(now, member, true),
            HostCommand::Lock(locked) => ring.set_locked(locked),
            HostCommand::HandOver(member) => {
                self.expected_host = Some((member, now + HOST_EXPECTED));
                if let Some(me) = ring.me().filter(|me| me.role.plays()) {
                    self.editor.edit(known, |room| room.conductor = Some(me.identity));
                }
            }
            HostCommand::IssuePass(pass) => self.pass_digest = Some(wire::digest(&pass.0)),
            HostCommand::Lab(action) => ring.experiment(now, action),
            HostCommand::Configure(settings) => self.editor.edit(known, |room| {
                if room.settings.teams != settings.teams {
                    room.teams = TeamRoster::default();
                }
                room.settings = settings;
            }),
            HostCommand::Seat { player, place } => {
                self.editor.edit(known, |room| seating::move_chair(room, player, place))
            }
            HostCommand::ShuffleSeating => {
                self.editor.edit(known, |room| seating::shuffle_chairs(room, now))
            }
            HostCommand::SetHandicap(player, handicap) => {
                self.editor.edit_chair(known, player, |chair| chair.handicap = handicap)
            }
        }
    }

    /// Does what any station may ask.
    pub fn hear(
        &mut self,
        now: Instant,
        ring: &mut Ring,
        known: &mut RoomKnowledge,
        from: Identity,
        message: ForAdmin,
    ) {
        match message {
            ForAdmin::Say(id, text) => self.chat.post(now, ring, known, from, (id, &text)),
            ForAdmin::Wear(colour) => {
                self.editor.edit_chair(known, from, |chair| chair.colour = colour)
            }
            ForAdmin::Rename(name) => {
                if !known.is_round_running() && self.chat.take_turn(now, from) {
                    ring.rename(from, name);
                }
            }
            ForAdmin::ShowPass(pass) => {
                if self.pass_digest.take_if(|digest| *digest == wire::digest(&pass.0)).is_some() {
                    self.editor.edit(known, |room| room.conductor = Some(from));
                }
            }
            ForAdmin::Conduct(conduct) => {
                let is_conductor =
                    known.room.as_ref().is_some_and(|room| room.conductor == Some(from));
                if is_conductor || from == ring.identity() {
                    self.obey(now, ring, known, conduct.into());
                }
            }
            ForAdmin::WantBoard(id) => {
                if known.round().is_some_and(|round| round.id == id) {
                    let board = known.last_seen_board(from).as_ref().map(DeflatedBoard::of);
                    // One who has gone meanwhile asks again on coming back.
                    _ = tell(ring, from, &Message::ForPlayer(id, ForPlayer::Board(board)));
                }
            }
            ForAdmin::Vote(round, digest) => {
                if let Some(voter) = ring.roster().member(from) {
                    self.judge.ballot().cast(voter, round, digest);
                }
            }
        }
    }

    /// Takes in what a station knows from another admin, or from an earlier run of this one.
    pub fn take_offer(
        &mut self,
        now: Instant,
        ring: &mut Ring,
        known: &mut RoomKnowledge,
        from: Identity,
        offer: Offer,
    ) {
        self.review_at = now;
        if let Some(moderation) = &offer.moderation {
            ring.merge_moderation(now, moderation);
        }
        if let Some(offered) = offer.room.filter(|offered| offered.room.is_sound()) {
            self.weigh_room(now, known, offered);
        }
        if !offer.chat.is_empty() {
            chat::append_lines(ring, known, offer.chat);
        }
        known.take_results(offer.results);
        if let Some(vote) = offer.vote.filter(|vote| vote.is_sound() && !vote.is_provisional)
            && let Some(voter) = ring.roster().member(from)
        {
            self.judge.ballot().cast_for_another(voter, vote);
        }
    }

    fn weigh_room(&mut self, now: Instant, known: &mut RoomKnowledge, offered: OfferedRoom) {
        let Some(mut room) = known.room.clone() else { return };
        let their_round = offered.room.round.as_ref().map(|round| round.id);
        if !room.has_absorbed(&offered.room) {
            let is_their_match = merge::absorb(&mut room, offered.room);
            if is_their_match {
                self.take_over_match(now, known, &room, offered.scene);
            }
            self.editor.replace(known, room);
        }
        // The station is waiting for a room that shows its own to have been weighed.
        self.editor.publish_again();
        if known.round().map(|round| round.id) == their_round {
            merge::take_newer_boards(known, offered.boards);
        }
    }

    fn take_over_match(
        &mut self,
        now: Instant,
        known: &mut RoomKnowledge,
        room: &Room,
        seen: Scene,
    ) {
        tracing::info!("going on with the match of a room that outranks this one");
        if let Some(scene) = merge::scene_to_go_on_from(room, seen) {
            known.clock.set(now, scene);
            self.pause.note_inherited(now, scene.stage);
        }
        if room.running_round().is_some() {
            self.starter.call_off();
        }
        self.judge.take_over(now);
        self.attendance.begin_round();
        self.attendance.note_reunion(now);
        self.balls = BallWatch::default();
        self.members_due_at = now;
    }

    fn set_stage(&mut self, now: Instant, known: &mut RoomKnowledge, stage: Stage) {
        known.clock.set_stage(now, stage);
        self.pause.note_order(stage);
        self.raise_authority(known);
    }

    /// What is done with most of the voters present outranks all that a smaller side does meanwhile.
    fn raise_authority(&mut self, known: &mut RoomKnowledge) {
        if self.attendance.has_quorum() {
            self.editor.edit(known, |room| room.authority = room.authority.saturating_add(1));
        }
    }
}
