//! Events, delivered exactly once and in order. Each pair of runs has a byte stream each way,
//! so an event of any length fits whatever room the vector has.

use std::collections::{BTreeMap, VecDeque};

use serde::{Deserialize, Serialize};
use wire::RunId;

use crate::vector::{Note, NoteContent};
use crate::{Roster, Seat};

/// The unconfirmed bytes that one recipient may have waiting.
const MAX_BACKLOG: usize = 64 * 1024;
/// Streams outlive a seat, because a run that was away for long may come back.
const MAX_ABSENT: usize = 64;

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the recipient is not in the room, or has 64 KiB of events waiting")]
pub struct MailboxFull;

/// Letters ride the vector in the clear, so what is nobody else's business goes in them as this.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct PrivateBytes {
    pub(crate) nonce: [u8; 12],
    pub(crate) bytes: Vec<u8>,
}

#[derive(Default)]
pub(crate) struct Mail {
    streams: BTreeMap<RunId, Streams>,
    /// Runs that have streams but no seat, longest gone first.
    absent: Vec<RunId>,
    /// The last recipient served, so that all get a turn.
    served: Option<RunId>,
}

#[derive(Default)]
struct Streams {
    unconfirmed: VecDeque<u8>,
    confirmed: u64,
    partial: Vec<u8>,
    received: u64,
}

impl Mail {
    pub fn post(&mut self, to: RunId, event: &[u8]) -> Result<(), MailboxFull> {
        let framed = wire::encode(&event);
        let backlog = &mut self.streams.entry(to).or_default().unconfirmed;
        if backlog.len() + framed.len() > MAX_BACKLOG {
            return Err(MailboxFull);
        }
        backlog.extend(framed);
        Ok(())
    }

    pub fn is_waiting_for(&self, run: RunId) -> bool {
        self.streams.get(&run).is_some_and(|streams| !streams.unconfirmed.is_empty())
    }

    /// Adds letters from `seat` to `notes`, and takes their size off `budget`.
    pub fn write(
        &mut self,
        seat: Seat,
        roster: &Roster,
        budget: &mut usize,
        notes: &mut Vec<Note>,
    ) {
        let waiting = self.streams.iter().filter(|(_, streams)| !streams.unconfirmed.is_empty());
        let mut waiting: Vec<_> = waiting.collect();
        waiting.sort_by_key(|&(&run, _)| Some(run) <= self.served);
        for (&run, streams) in waiting {
            let Some(to) = roster.seat_where(|member| member.contact.run == run && member.linked)
            else {
                continue;
            };
            let letter = |bytes| Note {
                seat,
                content: NoteContent::Letter { to, offset: streams.confirmed, bytes },
            };
            let room = letter(Vec::new()).room_within(*budget);
            if room == 0 {
                break;
            }
            let note = letter(streams.unconfirmed.iter().take(room).copied().collect());
            *budget -= note.size();
            notes.push(note);
            self.served = Some(run);
        }
    }

    /// Takes in a letter, gives `deliver` the events that it completes, and returns how much of
    /// the stream has now arrived.
    pub fn read(
        &mut self,
        from: RunId,
        offset: u64,
        bytes: &[u8],
        mut deliver: impl FnMut(Vec<u8>),
    ) -> u64 {
        let streams = self.streams.entry(from).or_default();
        let known =
            streams.received.checked_sub(offset).and_then(|known| usize::try_from(known).ok());
        let news = known.and_then(|known| bytes.get(known..)).unwrap_or_default();
        if streams.partial.len() <= MAX_BACKLOG {
            streams.partial.extend(news);
            streams.received += news.len() as u64;
        }
        let mut rest = streams.partial.as_slice();
        while let Ok((event, after)) = postcard::take_from_bytes::<&[u8]>(rest) {
            deliver(event.to_vec());
            rest = after;
        }
        let used = streams.partial.len() - rest.len();
        streams.partial.drain(..used);
        streams.received
    }

    pub fn confirm(&mut self, by: RunId, offset: u64) {
        let Some(streams) = self.streams.get_mut(&by) else { return };
        let newly = offset.saturating_sub(streams.confirmed).min(streams.unconfirmed.len() as u64);
        streams.unconfirmed.drain(..newly as usize);
        streams.confirmed += newly;
    }

    pub fn follow_roster(&mut self, roster: &Roster) {
        self.absent.retain(|&run| roster.seat_of(run).is_none());
        for &run in self.streams.keys() {
            if roster.seat_of(run).is_none() && !self.absent.contains(&run) {
                self.absent.push(run);
            }
        }
        for run in self.absent.drain(..self.absent.len().saturating_sub(MAX_ABSENT)) {
            self.streams.remove(&run);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const PEER: RunId = RunId([1; 6]);

    #[test]
    fn overlapping_repeated_and_early_letters_deliver_each_event_once() {
        let stream = [2, b'h', b'i', 0, 1, b'!'];
        let (mut mail, mut events) = (Mail::default(), Vec::new());
        let receipts = [0..2, 4..6, 0..2, 1..5, 0..6, 0..6].map(|span| {
            mail.read(PEER, span.start as u64, &stream[span], |event| events.push(event))
        });
        assert_eq!(receipts, [2, 2, 2, 5, 6, 6]);
        assert_eq!(events, [&b"hi"[..], b"", b"!"]);
    }

    #[test]
    fn a_backlog_is_refused_past_its_limit_until_it_is_confirmed() {
        let mut mail = Mail::default();
        assert_eq!(mail.post(PEER, &[0; 60_000]), Ok(()));
        assert_eq!(mail.post(PEER, &[0; 10_000]), Err(MailboxFull));
        mail.confirm(PEER, u64::MAX);
        assert_eq!(mail.post(PEER, &[0; 10_000]), Ok(()));
    }
}
