//! Chooses what of this station's state goes on each lap: what has changed, oldest news first,
//! and a rolling refresh that heals whatever a reader has missed.

use std::collections::BTreeMap;

use wire::Instant;

use super::game::RoundPlay;

use crate::miniature::Miniature;
use crate::record::{Record, RecordKind, STRIP, STRIPS};
use crate::timers::{FEATS_INTERVAL, IN_DOUBT, MOTION_INTERVAL, REFRESH, STRIP_REFRESH};

/// Where laps are few, the air is scarce, and a moving board's news must not queue behind the refresh.
const LAPS_PER_STRIP_REFRESH: u32 = 3;
/// The bytes of a motion record with no ball, and of each ball.
const MOTION_SIZES: (usize, usize) = (5, 3);

pub(super) struct StateWriter {
    sent: BTreeMap<RecordKind, (Record, Instant)>,
    /// Readers begin a round with empty boards, so empty strips need no telling.
    strips: [(Option<[u8; STRIP]>, Instant); STRIPS],
    strip_refreshed: Instant,
    written_at: Instant,
    laps_since_strip: u32,
    strips_first: bool,
}

impl Default for StateWriter {
    fn default() -> Self {
        let strips = [(Some([0; STRIP]), Instant::START); STRIPS];
        Self {
            sent: BTreeMap::new(),
            strips,
            strip_refreshed: Instant::START,
            written_at: Instant::START,
            laps_since_strip: 0,
            strips_first: false,
        }
    }
}

/// An entry's state being filled.
struct EntryBuffer {
    bytes: Vec<u8>,
    room: usize,
}

impl EntryBuffer {
    /// Says whether it fitted.
    fn try_add(&mut self, record: &Record) -> bool {
        let encoded = wire::encode(record);
        let fits = self.bytes.len() + encoded.len() <= self.room;
        if fits {
            self.bytes.extend(encoded);
        }
        fits
    }
}

impl StateWriter {
    pub fn resend(&mut self) {
        self.sent.clear();
        let newest = self.strips.iter().map(|&(_, at)| at).max().unwrap_or_default();
        for (codes, _) in
            self.strips.iter_mut().filter(|(_, at)| *at > Instant::START && newest - *at < IN_DOUBT)
        {
            *codes = None;
        }
    }

    /// `records` are those that a station has with a board or without.
    pub fn write(
        &mut self,
        now: Instant,
        room: usize,
        mut records: Vec<Record>,
        board: Option<(&RoundPlay, &Miniature)>,
        is_tally_due: bool,
    ) -> Vec<u8> {
        let mut entry =
            EntryBuffer { bytes: vec![board.map_or(0, |(game, _)| game.round.tag())], room };

        if let Some((game, board)) = board {
            let most_balls = (room.saturating_sub(1 + MOTION_SIZES.0) / MOTION_SIZES.1).max(2);
            let balls = board.balls.iter().take(most_balls).map(|&ball| ball.into()).collect();
            records.push(Record::Motion { paddle: board.paddle.into(), balls });
            if is_tally_due {
                records.push(Record::Tally { score: board.score, progress: board.progress });
            }
            records.extend(game.deeds.record(now));
            records.push(if board.has_final_feats {
                Record::FinalFeats(board.feats)
            } else {
                Record::Feats(board.feats)
            });
            records.extend(board.course.map(Record::Course));
            if !game.balls.held().is_empty() {
                records.push(Record::Owners(board.ball_owners.clone()));
            }
            records.extend(board.counters.map(Record::Counters));
            records.extend(game.balls.held().iter().map(|&tag| Record::Holding(tag)));
        }
        let is_still =
            self.sent.get(&RecordKind::Motion).is_some_and(|(sent, _)| records.contains(sent));
        let laps = if is_still { LAPS_PER_STRIP_REFRESH } else { 1 };
        self.laps_since_strip = self.laps_since_strip.saturating_add(laps);

        // In a full room one record fills the entry, so the bricks and the rest take turns to go first.
        // The turn passes only when it is used: the station has turns of its own, for events.
        if self.strips_first
            && let Some((_, board)) = board
        {
            self.write_strips(now, &mut entry, board);
        }
        self.write_records(now, &mut entry, records);
        if !self.strips_first
            && let Some((_, board)) = board
        {
            self.write_strips(now, &mut entry, board);
        }
        if entry.bytes.len() == 1 {
            return Vec::new();
        }
        self.strips_first = !self.strips_first;
        entry.bytes
    }

    fn write_records(&mut self, now: Instant, entry: &mut EntryBuffer, mut records: Vec<Record>) {
        let lap = now - std::mem::replace(&mut self.written_at, now);
        records.sort_by_key(|record| self.sent.get(&record.kind()).map(|&(_, at)| at));
        for record in records {
            let topic = record.kind();
            let is_due = self.sent.get(&topic).is_none_or(|(sent, at)| {
                if let (Record::Feats(_), Record::Feats(_)) = (sent, &record) {
                    return now - *at >= FEATS_INTERVAL;
                }
                let rests = matches!(topic, RecordKind::Motion | RecordKind::Course)
                    && now - *at + lap <= MOTION_INTERVAL;
                now - *at >= REFRESH || (*sent != record && !rests)
            });
            if is_due && entry.try_add(&record) {
                self.sent.insert(topic, (record, now));
            }
        }
    }

    fn write_strips(&mut self, now: Instant, entry: &mut EntryBuffer, board: &Miniature) {
        let (current, _) = board.cells.0.as_flattened().as_chunks::<STRIP>();
        loop {
            let oldest = |changed_only: bool| {
                (0..STRIPS)
                    .filter(|&strip| !changed_only || self.strips[strip].0 != Some(current[strip]))
                    .min_by_key(|&strip| self.strips[strip].1)
            };
            let is_refresh_due = now - self.strip_refreshed >= STRIP_REFRESH
                && self.laps_since_strip >= LAPS_PER_STRIP_REFRESH;
            let Some(strip) = oldest(true).or_else(|| is_refresh_due.then(|| oldest(false))?)
            else {
                return;
            };
            if !entry.try_add(&Record::Cells { strip: strip as u8, codes: current[strip] }) {
                return;
            }
            self.strips[strip] = (Some(current[strip]), now);
            self.strip_refreshed = now;
            self.laps_since_strip = 0;
        }
    }
}
