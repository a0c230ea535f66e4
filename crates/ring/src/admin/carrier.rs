//! Carries news between loops: a vector leaves with the state that its loop has not had, and with
//! the letters and receipts for its stations.

use std::collections::{BTreeMap, VecDeque};
use std::mem::{Discriminant, discriminant};

use crate::Seat;
use crate::bounded::push_bounded;
use crate::payload::Payload;
use crate::report::Report;
use crate::vector::{CAPACITY, Note, NoteContent};

/// Enough for a loop that has been dark for half a second. After longer, the refresh heals it.
const STATES_KEPT: usize = 32;
/// The bounds of what a station with its own loop may write of state on one lap.
const OWN_LOOP_SHARES: (usize, usize) = (48, 256);
/// What the ring's vector leaves free for letters from other loops.
const LETTER_RESERVE: usize = 96;

/// Numbers all that the carrier picks up, in order.
type Serial = u64;

#[derive(Default)]
pub(super) struct Carrier {
    /// How many loops of one there are, and how many of them are players'. With none it is idle.
    loops: usize,
    players: usize,
    seating: u32,
    serial: Serial,
    /// By author, oldest first.
    states: BTreeMap<Seat, VecDeque<(Serial, Vec<u8>)>>,
    /// By recipient, then the other party and the kind. Only the newest matters, and nothing is
    /// kept once sent: whoever waits for a receipt repeats the letter.
    mail: BTreeMap<(Seat, Seat, MailKind), (Serial, Note)>,
    /// The newest of each kind, for dashboards.
    reports: Vec<(Serial, Seat, Report)>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum MailKind {
    Letter,
    Receipt,
    Report,
}

/// The stations of one loop.
pub(super) struct Audience<'a> {
    pub seats: &'a [Seat],
    /// The authors whose state goes first.
    pub focus: &'a [Seat],
    pub wants_reports: bool,
}

/// How far one loop has been sent each author's state, and the reports.
#[derive(Default)]
pub(super) struct Bookmarks {
    states: BTreeMap<Seat, Serial>,
    reports: Serial,
}

/// Where the bookmarks were that one vector has moved, in case it is lost.
#[derive(Default)]
pub(super) struct Manifest(Vec<(Seat, Serial)>);

impl Bookmarks {
    pub fn rewind(&mut self, lost: &Manifest) {
        for &(author, before) in &lost.0 {
            self.states.entry(author).and_modify(|mark| *mark = before.min(*mark));
        }
    }
}

impl Carrier {
    pub fn serve(&mut self, loops: usize, players: usize) {
        (self.loops, self.players) = (loops, players);
        if loops == 0 {
            self.clear();
        }
    }

    fn clear(&mut self) {
        self.states.clear();
        self.mail.clear();
        self.reports.clear();
    }

    /// Under another seating, a seat could stand for somebody else.
    pub fn follow_seating(&mut self, seating: u32) {
        if std::mem::replace(&mut self.seating, seating) != seating {
            self.clear();
        }
    }

    pub fn keep_authors(&mut self, keep: impl Fn(Seat) -> bool) {
        self.states.retain(|&author, _| keep(author));
        self.reports.retain(|&(_, author, _)| keep(author));
    }

    /// The bytes of state that a station off the ring may write, with `ring` stations on it.
    pub fn own_loop_share(&self, ring: usize) -> usize {
        let (least, most) = OWN_LOOP_SHARES;
        (CAPACITY / (ring + self.players).max(1)).clamp(least, most)
    }

    /// The bytes of the ring's vector that its `ring` stations must leave for the other loops.
    pub fn reserve_on_ring(&self, ring: &[Seat]) -> usize {
        if self.players == 0 {
            let has_mail = self.mail.keys().any(|(to, ..)| ring.contains(to));
            return if has_mail { LETTER_RESERVE } else { 0 };
        }
        let fair = CAPACITY * self.players / (ring.len() + self.players);
        fair.max(self.own_loop_share(ring.len()) + LETTER_RESERVE)
    }

    /// Picks up what other loops need from a vector of the loop that visits `seats`, and leaves on
    /// it only what is still on its way to those.
    pub fn unload(&mut self, notes: &mut Vec<Note>, seats: &[Seat]) {
        notes.retain(|note| self.pick_up(note, seats));
    }

    /// Says whether the note is to stay on its vector.
    pub fn pick_up(&mut self, note: &Note, seats: &[Seat]) -> bool {
        let is_native = seats.contains(&note.seat);
        if self.loops == 0 {
            return is_native;
        }
        self.serial += 1;
        match note.content {
            NoteContent::State(ref state) if is_native => {
                let log = self.states.entry(note.seat).or_default();
                push_bounded(log, (self.serial, state.clone()), STATES_KEPT);
            }
            NoteContent::Report(report) if is_native => self.add_report(note.seat, report),
            NoteContent::Letter { to, .. } if is_native && !seats.contains(&to) => {
                self.post((to, note.seat, MailKind::Letter), note.clone());
                return false;
            }
            NoteContent::Receipt { to, .. } if !is_native => {
                self.post((note.seat, to, MailKind::Receipt), note.clone());
            }
            _ => {}
        }
        is_native
    }

    /// For the receipts that the admin gives a station with its own loop.
    pub fn return_receipts(&mut self, notes: &[Note], author: Seat) {
        for note in notes.iter().filter(|note| note.seat == author) {
            if let NoteContent::Receipt { to, .. } = note.content {
                self.post((author, to, MailKind::Receipt), note.clone());
            }
        }
    }

    pub fn add_report(&mut self, author: Seat, report: Report) {
        let kind: Discriminant<Report> = discriminant(&report);
        self.reports.retain(|(_, other, old)| (*other, discriminant(old)) != (author, kind));
        self.serial += 1;
        self.reports.push((self.serial, author, report));
    }

    /// Tells a station, and the dashboards, what the admin has measured of its loop.
    pub fn report_loop(&mut self, seat: Seat, report: Report) {
        self.add_report(seat, report);
        let note = Note { seat, content: NoteContent::Report(report) };
        self.post((seat, seat, MailKind::Report), note);
    }

    /// A newer note takes an older one's place in the queue.
    fn post(&mut self, key: (Seat, Seat, MailKind), note: Note) {
        let since = self.mail.get(&key).map_or(self.serial, |&(since, _)| since);
        self.mail.insert(key, (since, note));
    }

    /// Adds at most `room` bytes to the notes of a vector that is about to leave.
    pub fn load(
        &mut self,
        notes: &mut Vec<Note>,
        room: usize,
        audience: &Audience<'_>,
        bookmarks: &mut Bookmarks,
        payload: &impl Payload,
    ) -> Manifest {
        if self.loops == 0 {
            return Manifest::default();
        }
        let mut hold = Hold { notes, room };
        // Each leaves the rest enough, and mail has a second turn at what is still free.
        self.load_mail(&mut hold, room - LETTER_RESERVE.max(room / 3).min(room), audience);
        if audience.wants_reports {
            self.load_reports(&mut hold, room / 2, bookmarks);
        }
        let manifest = self.load_states(&mut hold, audience, bookmarks, payload);
        self.load_mail(&mut hold, 0, audience);
        manifest
    }

    fn load_mail(&mut self, hold: &mut Hold<'_>, leave: usize, audience: &Audience<'_>) {
        let is_for_them = |(key, _): &(&(Seat, Seat, MailKind), _)| audience.seats.contains(&key.0);
        let waiting = self.mail.iter().filter(is_for_them);
        let mut waiting: Vec<_> = waiting.map(|(&key, &(since, _))| (since, key)).collect();
        waiting.sort();
        for (_, key) in waiting {
            let room = hold.room.saturating_sub(leave);
            let Some(note) = self.mail.get(&key).and_then(|(_, note)| shortened(note, room)) else {
                return;
            };
            self.mail.remove(&key);
            hold.add(note);
        }
    }

    fn load_reports(&self, hold: &mut Hold<'_>, leave: usize, bookmarks: &mut Bookmarks) {
        for &(serial, seat, report) in &self.reports {
            let note = Note { seat, content: NoteContent::Report(report) };
            if serial <= bookmarks.reports {
                continue;
            }
            if note.size() + leave > hold.room {
                return;
            }
            bookmarks.reports = serial;
            hold.add(note);
        }
    }

    /// When not all fits, the authors in focus go first, and then the oldest news.
    fn load_states(
        &self,
        hold: &mut Hold<'_>,
        audience: &Audience<'_>,
        bookmarks: &mut Bookmarks,
        payload: &impl Payload,
    ) -> Manifest {
        let mut backlogs = Vec::new();
        for (&author, log) in
            self.states.iter().filter(|(author, _)| !audience.seats.contains(author))
        {
            let mark = bookmarks.states.get(&author).copied().unwrap_or(0);
            let first_unsent = log.partition_point(|&(serial, _)| serial <= mark);
            if let Some(&(oldest, _)) = log.get(first_unsent) {
                backlogs.push((
                    !audience.focus.contains(&author),
                    oldest,
                    author,
                    mark,
                    first_unsent,
                ));
            }
        }
        backlogs.sort();

        let mut manifest = Manifest::default();
        for (_, _, author, mark, first_unsent) in backlogs {
            let unsent: Vec<_> = self.states[&author].range(first_unsent..).collect();
            // Only the first in line is sent in part: any other is first on the next lap.
            let fitted = merge_within(author, &unsent, hold.room, manifest.0.is_empty(), payload);
            let Some((note, newest)) = fitted else { break };
            hold.add(note);
            bookmarks.states.insert(author, newest);
            manifest.0.push((author, mark));
        }
        manifest
    }
}

/// The notes of a vector being loaded, and the bytes that are left for more.
struct Hold<'a> {
    notes: &'a mut Vec<Note>,
    room: usize,
}

impl Hold<'_> {
    fn add(&mut self, note: Note) {
        self.room -= note.size();
        self.notes.push(note);
    }
}

/// `note` if it fits `room`. Any start of a letter is a letter too.
fn shortened(note: &Note, room: usize) -> Option<Note> {
    let NoteContent::Letter { to, offset, ref bytes } = note.content else {
        return (note.size() <= room).then(|| note.clone());
    };
    let letter =
        |bytes| Note { seat: note.seat, content: NoteContent::Letter { to, offset, bytes } };
    let kept = letter(Vec::new()).room_within(room).min(bytes.len());
    (kept > 0).then(|| letter(bytes[..kept].to_vec()))
}

/// One note for `states`, or if it `may_split` for the oldest of them, and the last serial in it.
fn merge_within(
    author: Seat,
    mut states: &[&(Serial, Vec<u8>)],
    room: usize,
    may_split: bool,
    payload: &impl Payload,
) -> Option<(Note, Serial)> {
    loop {
        let (newest, last) = states.last()?;
        let state = if states.len() == 1 {
            last.clone()
        } else {
            payload.merge_states(&Vec::from_iter(states.iter().map(|(_, state)| &state[..])))
        };
        let note = Note { seat: author, content: NoteContent::State(state) };
        if note.size() <= room {
            return Some((note, *newest));
        }
        if !may_split {
            return None;
        }
        states = &states[..states.len() / 2];
    }
}
