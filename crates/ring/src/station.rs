//! What every member does, admin or not: read the vector, and write its own entry.

use std::collections::VecDeque;
use std::net::SocketAddr;
use std::time::Duration;

use wire::{Entropy, Instant, RoomKey, RulesVersion, RunId};

use crate::bounded::push_bounded;
use crate::bulk::DocumentStore;
use crate::health::Monitor;
use crate::hop::HopSender;
use crate::mail::Mail;
use crate::payload::Payload;
use crate::port::Port;
use crate::report::Report;
use crate::reporting::{HopReports, ReportMaker};
use crate::upload::Upload;
use crate::vector::{CAPACITY, Note, NoteContent, Route, Vector};
use crate::{
    Credentials, Epoch, Identity, MAX_PLAYERS, Moderation, RingEvent, Roster, Seat, timers,
};

/// The bytes that a station with a loop of its own may spend on letters, beside its share.
const LETTER_ALLOWANCE: usize = 400;
/// A station repeats its focus on one lap in this many.
const LAPS_PER_FOCUS: u64 = 8;
pub const MAX_FOCUS: usize = 8;

/// What a station keeps through every change of duty. Its admin or its follower works on it.
pub(crate) struct Station {
    pub credentials: Credentials,
    pub token_provider: Option<crate::TokenProvider>,
    pub entropy: Entropy,
    pub port: Port,
    pub hop: HopSender,
    pub roster: Roster,
    /// False from a change of admin until the new one's roster is here.
    pub roster_is_current: bool,
    /// Merged from every roster that this station has held.
    pub moderation: Moderation,
    pub documents: DocumentStore,
    pub upload: Upload,
    pub mail: Mail,
    pub monitor: Monitor,
    pub hop_reports: HopReports,
    /// How often the vector has been here.
    pub laps: u64,
    pub rules: RulesVersion,
    pub events: VecDeque<RingEvent>,
    /// Whether the ring's user holds what an admin needs.
    pub may_lead: bool,
    /// In a browser: the gateway that its page came from.
    pub home_gateway: Option<SocketAddr>,
    /// In a browser: every player that it has known who could lead, and so might have a gateway now.
    pub possible_gateways: VecDeque<SocketAddr>,
    /// The highest term seen, which a new reign must exceed.
    pub term: u16,
    /// Those whose state the ring's user wants first.
    pub focus: Vec<Identity>,
    reports: ReportMaker,
    /// The epoch and the seating of the last vector written on.
    last_written: Option<(Epoch, u32)>,
    mail_first: bool,
    /// The count of lost laps when state was last resent for one, and when that was.
    losses_made_good: (u8, Instant),
}

impl Station {
    pub fn new(
        now: Instant,
        credentials: Credentials,
        key: Option<RoomKey>,
        mut entropy: Entropy,
    ) -> Self {
        Self {
            credentials,
            token_provider: None,
            port: Port::new(RunId(entropy.draw()), key),
            entropy,
            hop: HopSender::default(),
            roster: Roster::default(),
            roster_is_current: false,
            moderation: Moderation::default(),
            documents: DocumentStore::default(),
            upload: Upload::default(),
            mail: Mail::default(),
            monitor: Monitor::new(now),
            hop_reports: HopReports::default(),
            laps: 0,
            rules: RulesVersion::default(),
            reports: ReportMaker::new(now),
            events: VecDeque::new(),
            may_lead: true,
            home_gateway: None,
            possible_gateways: VecDeque::new(),
            term: 0,
            last_written: None,
            mail_first: false,
            focus: Vec::new(),
            losses_made_good: (0, now),
        }
    }

    /// Opens a new term, with this station in `seat` as its admin.
    pub fn begin_leading(&mut self, seat: Seat) {
        self.term = self.term.saturating_add(1);
        self.roster_is_current = true;
        self.roster.page_addr = None;
        self.roster.order.retain(|&other| other != seat);
        self.roster.order.insert(0, seat);
        if let Some(me) = self.roster.members.get_mut(&seat) {
            me.has_own_loop = false;
        }
        self.documents.number_anew();
        self.monitor.begin_journal();
    }

    /// Brings everything that is kept per member into line with the roster, and tells the user.
    pub fn roster_changed(&mut self) {
        let roster = &self.roster;
        if self.home_gateway.is_some() {
            for member in roster.members.values().filter(|member| member.could_lead()) {
                if !self.possible_gateways.contains(&member.contact.addr) {
                    push_bounded(
                        &mut self.possible_gateways,
                        member.contact.addr,
                        MAX_PLAYERS.into(),
                    );
                }
            }
        }
        self.moderation.merge(&roster.moderation);
        // An admin that has no seat for this station must not give it the name that it began with.
        if let Some(me) = roster.member(self.credentials.token.identity()) {
            self.credentials.name.clone_from(&me.name);
        }
        self.mail.follow_roster(roster);
        self.monitor.keep_figures(|run| roster.seat_of(run).is_some());
        self.hop_reports.keep(|run| roster.on_the_ring().any(|member| member.contact.run == run));
        self.port.keep_round_trips(|run| roster.seat_of(run).is_some());
        self.events.push_back(RingEvent::Roster);
    }

    /// Reads the ring's vector, and takes this station's old entry off.
    pub fn read(
        &mut self,
        now: Instant,
        seat: Seat,
        vector: &mut Vector,
        payload: &mut impl Payload,
    ) {
        self.count_lap(vector.epoch, vector.lap_time.get());
        if vector.epoch.admin != seat {
            payload.read_scene(now, &vector.scene);
        }
        self.read_notes(now, seat, vector, payload);
    }

    pub fn count_lap(&mut self, epoch: Epoch, lap_time: Duration) {
        self.laps += 1;
        self.monitor.count_lap(epoch, lap_time);
    }

    /// Reads the others' entries, leaves receipts for letters, and takes this station's notes off.
    pub fn read_notes(
        &mut self,
        now: Instant,
        seat: Seat,
        vector: &mut Vector,
        payload: &mut impl Payload,
    ) {
        if self.knows_seating(vector) {
            for note in &mut vector.notes {
                self.read_note(now, seat, note, payload);
            }
        }
        vector.notes.retain(|note| note.seat != seat);
    }

    /// Adds this station's entry to the ring's vector.
    pub fn write(
        &mut self,
        now: Instant,
        seat: Seat,
        vector: &mut Vector,
        payload: &mut impl Payload,
    ) {
        if !self.knows_seating(vector) {
            return;
        }
        self.resend_if_new(vector.epoch, payload);
        let mut budget = usize::from(vector.share).min(CAPACITY.saturating_sub(vector.load()));
        let notes = &mut vector.notes;
        let meter = Some(&self.hop.meter);
        if let Some(report) = self.reports.take_due(now, self.laps, meter, &self.port.traffic) {
            self.take_report(self.port.run, report);
            add_if_it_fits(Note { seat, content: NoteContent::Report(report) }, &mut budget, notes);
        }

        // They take turns to go first, so that neither starves in a full room.
        self.mail_first = !self.mail_first;
        if self.mail_first {
            self.mail.write(seat, &self.roster, &mut budget, notes);
        }
        write_state(now, seat, payload, &mut budget, notes);
        if !self.mail_first {
            self.mail.write(seat, &self.roster, &mut budget, notes);
        }
    }

    /// The whole pass of a loop of one: the vector goes back with receipts and this station's entry.
    pub fn turn_round(&mut self, now: Instant, vector: &mut Vector, payload: &mut impl Payload) {
        let Route::Out { losses } = vector.route else { return };
        self.laps += 1;
        // A dashboard shows the players' laps, of which the admin tells it.
        if self.credentials.role.plays() {
            self.monitor.count_lap(vector.epoch, vector.lap_time.get());
        }
        payload.read_scene(now, &std::mem::take(&mut vector.scene));

        let seat =
            if self.knows_seating(vector) { self.roster.seat_of(self.port.run) } else { None };
        vector.route = Route::Back { was_read: seat.is_some() };
        let Some(seat) = seat else { return vector.notes.clear() };
        self.read_notes(now, seat, vector, payload);
        vector.notes.retain(|note| matches!(note.content, NoteContent::Receipt { .. }));

        let (losses_before, resent_at) = self.losses_made_good;
        if losses != losses_before && now - resent_at >= timers::RESEND_STATE {
            self.losses_made_good = (losses, now);
            payload.resend_state();
        }
        let (share, room) = (usize::from(vector.share), vector.room_in_frame());
        let entry = self.entry_off_the_ring(now, (vector.epoch, seat), share, room, payload);
        vector.notes.extend(entry);
    }

    /// An entry with a frame to itself: state up to `share`, and all the notes within `room`.
    pub fn entry_off_the_ring(
        &mut self,
        now: Instant,
        (epoch, seat): (Epoch, Seat),
        share: usize,
        room: usize,
        payload: &mut impl Payload,
    ) -> Vec<Note> {
        self.resend_if_new(epoch, payload);
        let mut notes = Vec::new();
        write_state(now, seat, payload, &mut share.min(room), &mut notes);

        let mut budget = LETTER_ALLOWANCE.min(room.saturating_sub(share));
        if let Some(report) = self.reports.take_due(now, self.laps, None, &self.port.traffic) {
            self.take_report(self.port.run, report);
            let note = Note { seat, content: NoteContent::Report(report) };
            add_if_it_fits(note, &mut budget, &mut notes);
        }
        if !self.focus.is_empty() && self.laps.is_multiple_of(LAPS_PER_FOCUS) {
            let seat_of = |&who: &Identity| self.roster.seat_where(|member| member.identity == who);
            let focus = NoteContent::Focus(self.focus.iter().filter_map(seat_of).collect());
            add_if_it_fits(Note { seat, content: focus }, &mut budget, &mut notes);
        }
        self.mail.write(seat, &self.roster, &mut budget, &mut notes);
        notes
    }

    /// What was on its way is dropped when the epoch or the seating changes.
    fn resend_if_new(&mut self, epoch: Epoch, payload: &mut impl Payload) {
        let present = Some((epoch, self.roster.seating));
        if self.last_written != present {
            self.last_written = present;
            payload.resend_state();
        }
    }

    pub fn take_report(&mut self, from: RunId, report: Report) {
        self.hop_reports.take_report(from, report);
        self.monitor.take_report(from, report);
    }

    /// With any other roster, a seat could stand for somebody else.
    fn knows_seating(&self, vector: &Vector) -> bool {
        self.roster_is_current && self.roster.seating == vector.seating
    }

    fn read_note(&mut self, now: Instant, seat: Seat, note: &mut Note, payload: &mut impl Payload) {
        let Some(author) = self.roster.members.get(&note.seat) else { return };
        let (from, run, is_own) = (author.identity, author.contact.run, note.seat == seat);
        match note.content {
            NoteContent::State(ref state) if !is_own => payload.read_state(now, from, state),
            NoteContent::Report(report) => self.take_report(run, report),
            NoteContent::Letter { to, offset, ref bytes } if to == seat => {
                let deliver = |bytes| self.events.push_back(RingEvent::Message { from, bytes });
                let offset = self.mail.read(run, offset, bytes, deliver);
                let receipt =
                    Note { seat: note.seat, content: NoteContent::Receipt { to, offset } };
                if receipt.size() <= note.size() {
                    *note = receipt;
                }
            }
            NoteContent::Receipt { to, offset } if is_own => {
                if let Some(recipient) = self.roster.members.get(&to) {
                    self.mail.confirm(recipient.contact.run, offset);
                }
            }
            _ => {}
        }
    }
}

fn write_state(
    now: Instant,
    seat: Seat,
    payload: &mut impl Payload,
    budget: &mut usize,
    notes: &mut Vec<Note>,
) {
    let state_note = |bytes| Note { seat, content: NoteContent::State(bytes) };
    let state = payload.write_state(now, state_note(Vec::new()).room_within(*budget));
    if !state.is_empty() {
        add_if_it_fits(state_note(state), budget, notes);
    }
}

fn add_if_it_fits(note: Note, budget: &mut usize, notes: &mut Vec<Note>) {
    if let Some(left) = budget.checked_sub(note.size()) {
        *budget = left;
        notes.push(note);
    }
}
