use std::collections::{BTreeSet, VecDeque};

use ring::{Identity, Name, Ring, RingStatus};
use wire::Instant;

use crate::knowledge::RoomKnowledge;
use crate::room::{Round, RoundId};
use crate::standings::as_things_stand;
use crate::timers::{BOARDS_INTERVAL, WAIT_INTERVAL};
use crate::{BoardLine, Miniature, News, Stage, Wait};

const MAX_REPORTED_CHAT_IDS: usize = 256;

/// Compares what is known with what has been told.
#[derive(Default)]
pub(crate) struct NewsDetector {
    has_joined: bool,
    roster_changed: bool,
    players: Vec<Name>,
    admin: Option<Identity>,
    /// The round last seen running, and whether its start was told.
    round: Option<(RoundId, bool)>,
    /// The results of rounds before this one are no news, unless this node played in them.
    first_round: Option<u32>,
    wait: Option<Wait>,
    wait_due: Option<Instant>,
    boards_at: Instant,
    /// Its number and its id.
    newest_chat_line: Option<(u32, u64)>,
    reported_chat_ids: VecDeque<u64>,
}

impl NewsDetector {
    /// A host joins nothing.
    pub fn for_host() -> Self {
        Self { has_joined: true, ..Self::default() }
    }

    /// It tells every result again, for whoever keeps the export.
    pub fn for_resumed_host() -> Self {
        Self { first_round: Some(0), ..Self::for_host() }
    }

    pub fn note_roster_change(&mut self) {
        self.roster_changed = true;
    }

    pub fn report(&mut self, now: Instant, ring: &Ring, known: &mut RoomKnowledge) {
        if !self.has_joined
            && ring.status(now) == RingStatus::Linked
            && let Some(me) = ring.me()
        {
            self.has_joined = true;
            known.news.push_back(News::Joined { name: me.name.clone() });
        }
        if !self.has_joined {
            return;
        }
        if self.roster_changed {
            // An heir that is alone may only be cut off, so its takeover is reported later.
            let is_stranded = ring.is_admin() && ring.status(now) == RingStatus::Seeking;
            self.roster_changed = is_stranded;
            if !is_stranded {
                self.report_admin(ring, known);
            }
            self.report_players(ring, known);
        }
        self.report_round(now, known);
        self.report_results(ring, known);
        self.report_chat(known);
    }

    /// After a merge, lines come again under new numbers.
    fn report_chat(&mut self, known: &mut RoomKnowledge) {
        let newest = known.chat.lines().last().map(|line| (line.number, line.id));
        if std::mem::replace(&mut self.newest_chat_line, newest) == newest {
            return;
        }
        for line in known.chat.lines() {
            if !self.reported_chat_ids.contains(&line.id) {
                self.reported_chat_ids.push_back(line.id);
                known.news.push_back(News::Chat(line.clone()));
            }
        }
        self.reported_chat_ids
            .drain(..self.reported_chat_ids.len().saturating_sub(MAX_REPORTED_CHAT_IDS));
    }

    pub fn report_wait(&mut self, now: Instant, wait: Option<&Wait>, known: &mut RoomKnowledge) {
        let Some(wait) = wait else {
            (self.wait, self.wait_due) = (None, None);
            return;
        };
        let due = *self.wait_due.get_or_insert(now + WAIT_INTERVAL);
        if due <= now && self.wait.as_ref() != Some(wait) {
            (self.wait, self.wait_due) = (Some(wait.clone()), Some(now + WAIT_INTERVAL));
            known.news.push_back(News::Waiting(wait.clone()));
        }
    }

    fn report_results(&mut self, ring: &Ring, known: &mut RoomKnowledge) {
        let Some(room) = &known.room else { return };
        let first_round = self.first_round.get_or_insert(room.last_ended().saturating_add(1));
        // What a cut-off side made of the round that is being played here is about to be replaced.
        let is_closed = matches!(ring.status(Instant::START), RingStatus::Closed(_));
        let held_back = match room.running_round() {
            Some(round) if !is_closed => round.number,
            _ => u32::MAX,
        };
        let mut changed_series = BTreeSet::new();
        while let Some(result) = known.results.next_to_announce(held_back).cloned() {
            let has_played = result.standings.iter().any(|one| one.identity == ring.identity());
            if result.number >= *first_round || has_played {
                let series = result.series;
                known.news.push_back(News::MatchEnded(result));
                changed_series.insert(series);
            }
        }
        for series in changed_series {
            let last = known
                .results
                .iter()
                .rfind(|result| result.series == series && result.number < held_back);
            if let Some(last) = last.filter(|last| room.ends_series(series, last.number)) {
                known.news.push_back(News::SeriesEnded(room.summary_of(
                    &known.results,
                    series,
                    last.number,
                )));
            }
        }
    }

    fn report_admin(&mut self, ring: &Ring, known: &mut RoomKnowledge) {
        if let Some(admin) = ring.roster().admin()
            && self.admin.replace(admin.identity).is_some_and(|before| before != admin.identity)
        {
            known.news.push_back(News::Admin { name: admin.name.clone() });
        }
    }

    fn report_players(&mut self, ring: &Ring, known: &mut RoomKnowledge) {
        let members = ring.roster().members().into_iter();
        let players: Vec<_> = members
            .filter(|member| member.linked && member.role.plays())
            .map(|member| member.name.clone())
            .collect();
        if players != self.players {
            self.players.clone_from(&players);
            known.news.push_back(News::Ring { players });
        }
    }

    fn report_round(&mut self, now: Instant, known: &mut RoomKnowledge) {
        let Some(round) = known.room.as_ref().and_then(|room| room.round.as_ref()) else { return };
        if !round.is_over() && self.round.is_none_or(|(id, _)| id != round.id) {
            self.round = Some((round.id, false));
        }
        // A round that was over before this node came is no news.
        let Some((_, has_started)) = self.round.as_mut().filter(|(id, _)| *id == round.id) else {
            return;
        };
        let scene = known.clock.at(now);
        let is_under_way = scene.round == round.id
            && !matches!(scene.stage, Stage::Countdown { .. } | Stage::Lobby);
        if (is_under_way || round.is_over()) && !*has_started {
            *has_started = true;
            known.news.push_back(News::MatchStarted { mode: round.mode });
            self.boards_at = now + BOARDS_INTERVAL;
        }
        if *has_started && !round.is_over() && self.boards_at <= now {
            self.boards_at = (self.boards_at + BOARDS_INTERVAL).max(now + BOARDS_INTERVAL / 2);
            known.news.push_back(News::Boards(board_lines(round, &known.boards)));
        }
    }
}

fn board_lines(round: &Round, boards: &[Miniature]) -> Vec<BoardLine> {
    let standings = as_things_stand(round, boards);

    let mut lines = Vec::new();
    for (player, board) in round.players.iter().zip(boards).filter(|(player, _)| !player.has_left) {
        let standing = standings.iter().find(|standing| standing.identity == player.identity);
        lines.push(BoardLine {
            name: player.name.clone(),
            score: board.score,
            lives: board.lives().max(0).into(),
            level: u32::from(board.level()) + 1,
            bricks: board.bricks().unwrap_or(0),
            place: standing.map_or(0, |standing| standing.place),
        });
    }
    lines
}
