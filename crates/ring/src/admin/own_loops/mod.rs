//! The loops of all who are linked but not on the ring.

mod link_record;
mod own_loop;
mod pacer;
mod rotor;

use std::collections::BTreeMap;
use std::net::SocketAddr;
use std::time::Duration;

use wire::{Instant, earliest};

use self::own_loop::{Homecoming, OwnLoop};
use self::pacer::Pacer;
use self::rotor::Rotor;
use super::carrier::Audience;
use super::context::LoopContext;
use super::shape::Cut;
use crate::frame::kind;
use crate::payload::Payload;
use crate::report::{Report, scale_loss};
use crate::traffic::DropCause;
use crate::vector::{CAPACITY, MAX_SCENE, NoteContent, Route, Vector};
use crate::{CutCause, Epoch, Lap, MAX_FOCUS, Seat, timers};

/// A loop of one costs the admin two frames, so it goes round at this fraction of the ring's pace.
const PACE_DIVISOR: u32 = 2;
/// The time allowed for each watcher's lap, which keeps a class to a quarter of the air.
const WATCHER_GAP: Duration = Duration::from_millis(2);
/// The pieces of large documents that may go in a second while the air is scarce, and in a burst.
const SCARCE_PIECES: f64 = 200.0;
const SCARCE_BURST: f64 = 4.0;

/// Starts and ends the loops, launches each in its turn, and reads what comes back.
#[derive(Default)]
pub(super) struct OwnLoops {
    loops: BTreeMap<Seat, OwnLoop>,
    players: Rotor,
    watchers: Rotor,
    pacer: Pacer,
    /// The least period that the pace asks for.
    floor: Duration,
    /// Waiting to be read.
    returned: Vec<(Seat, Vector)>,
    highest_lap: Lap,
    /// Of the players' laps since the admin last counted one.
    round_trips: (Duration, u32),
    /// How many pieces may go, and as of when.
    piece_allowance: (f64, Instant),
}

/// What the loops of one need to know of the ring.
#[derive(Clone, Copy)]
pub(super) struct RingOutlook {
    pub epoch: Epoch,
    /// The admin included.
    pub stations: usize,
}

impl OwnLoops {
    /// Gives a loop to each of `seats`, and to nobody else.
    pub fn serve(&mut self, context: &mut LoopContext<'_>, seats: &[Seat], epoch: Epoch) {
        self.loops.retain(|seat, _| seats.contains(seat));
        self.returned.retain(|(seat, _)| seats.contains(seat));
        for &seat in seats {
            self.loops.entry(seat).or_insert_with(|| OwnLoop::new(epoch, self.highest_lap));
        }
        let members = &context.station.roster.members;
        let plays = |seat: &Seat| members.get(seat).is_some_and(|member| member.role.plays());
        let (players, watchers): (Vec<_>, Vec<_>) = self.loops.keys().copied().partition(plays);
        context.carrier.serve(self.loops.len(), players.len());
        self.players.set_seats(context.now, players);
        self.watchers.set_seats(context.now, watchers);
    }

    pub fn has(&self, seat: Seat) -> bool {
        self.loops.contains_key(&seat)
    }

    pub fn is_silent_for(&self, now: Instant, seat: Seat, span: Duration) -> bool {
        let silent_since = self.loops.get(&seat).and_then(OwnLoop::silent_since);
        silent_since.is_some_and(|since| now - since >= span)
    }

    /// Since when this station's link has been fit for the ring.
    pub fn sound_since(&self, seat: Seat) -> Option<Instant> {
        self.loops.get(&seat)?.link.sound_since()
    }

    fn players_period(&self) -> Duration {
        self.pacer.period(self.floor, self.players.len())
    }

    fn watchers_period(&self) -> Duration {
        self.players_period().max(WATCHER_GAP * self.watchers.len() as u32)
    }

    /// A lull this long is more than the loops' own spacing and a lost frame can explain.
    fn telling_lull(&self) -> Duration {
        let spacing = match self.players.len() {
            0 => self.watchers.spacing(self.watchers_period()),
            _ => self.players.spacing(self.players_period()),
        };
        timers::SILENCE.max(spacing * 5 / 2)
    }

    pub fn handle_vector(
        &mut self,
        context: &mut LoopContext<'_>,
        from: SocketAddr,
        vector: Vector,
    ) -> Result<(), DropCause> {
        let Route::Back { was_read } = vector.route else { return Err(DropCause::WrongSender) };
        let members = &context.station.roster.members;
        let is_sender =
            |seat: &Seat| members.get(seat).is_some_and(|member| member.contact.addr == from);
        let (&seat, own_loop) = self
            .loops
            .iter_mut()
            .find(|(seat, _)| is_sender(seat))
            .ok_or(DropCause::WrongSender)?;
        if vector.epoch != own_loop.epoch {
            return Err(DropCause::Stale);
        }
        let homecoming = own_loop.come_home(context.now, vector.lap, was_read);
        self.measure(context, seat, homecoming.ok_or(DropCause::Duplicate)?);
        self.returned.push((seat, vector));
        Ok(())
    }

    /// Whatever fell in a lull of the admin's own link is not held against the station.
    fn measure(&mut self, context: &mut LoopContext<'_>, seat: Seat, homecoming: Homecoming) {
        let Homecoming { left_at, lost, unanswered_since } = homecoming;
        let (now, lull) = (context.now, self.telling_lull());
        self.look_for_silence(context, seat, unanswered_since);
        let (Some(own_loop), Some(member)) =
            (self.loops.get_mut(&seat), context.station.roster.members.get(&seat))
        else {
            return;
        };
        let (run, plays, round_trip) = (member.contact.run, member.role.plays(), now - left_at);
        let usual = context.station.port.round_trip(run).smoothed();
        context.station.port.time(run, round_trip);

        let is_forgiven = |left_at: Instant, span: Duration| {
            !context.own_link.quiet_within(now, left_at..left_at + span, lull).is_zero()
        };
        let own_losses =
            lost.iter().filter(|&&at| !is_forgiven(at, usual * 2 + timers::FIRST_ANSWER)).count();
        let least = own_loop.link.least_round_trip(now);
        if least.is_none() || !is_forgiven(left_at, round_trip.min(lull)) {
            own_loop.link.record(now, round_trip, own_losses);
        }
        if plays {
            self.pacer.note_excess(round_trip.saturating_sub(least.unwrap_or(round_trip)));
            self.round_trips = (self.round_trips.0 + round_trip, self.round_trips.1 + 1);
        }
        if own_losses < lost.len() {
            own_loop.link.restart_spell();
            context.blame_own_link();
        }
    }

    fn look_for_silence(&mut self, context: &LoopContext<'_>, seat: Seat, since: Instant) {
        let (now, lull, period) = (context.now, self.telling_lull(), self.watchers_period());
        if now - since < timers::SILENCE {
            return;
        }
        let Some(own_loop) = self.loops.get_mut(&seat) else { return };
        let Some(distance) = own_loop.link.least_round_trip(now) else { return };
        let excused = context.own_link.quiet_within(now, since..now, lull);
        let is_browser =
            context.shape.cut_of(seat).is_some_and(|cut| cut.cause == CutCause::Browser);
        let allowed = if is_browser { timers::BROWSER_SILENCE } else { timers::SILENCE };
        if (now - since).saturating_sub(excused) > allowed + distance + period {
            own_loop.link.note_silence(now);
        }
    }

    /// Reads what has come back, and hands the carrier what other loops need of it.
    pub fn read_returned(&mut self, context: &mut LoopContext<'_>, payload: &mut impl Payload) {
        for (seat, mut vector) in self.returned.drain(..) {
            if vector.seating != context.station.roster.seating {
                continue;
            }
            // A station speaks only for itself.
            vector.notes.retain(|note| match note.content {
                NoteContent::Receipt { to, .. } => to == seat,
                NoteContent::Report(Report::Loop { .. } | Report::Laps(_)) => false,
                _ => note.seat == seat,
            });
            context.station.read_notes(context.now, vector.epoch.admin, &mut vector, payload);
            // A watcher's state is only the admin's business.
            let author = context.station.roster.members.get(&seat);
            if !author.is_some_and(|member| member.role.plays()) {
                vector.notes.retain(|note| !matches!(note.content, NoteContent::State(_)));
            }
            context.carrier.return_receipts(&vector.notes, seat);
            context.carrier.unload(&mut vector.notes, &[seat]);
            for note in vector.notes {
                if let (NoteContent::Focus(focus), Some(own_loop)) =
                    (note.content, self.loops.get_mut(&seat))
                {
                    own_loop.focus = focus.into_iter().take(MAX_FOCUS).collect();
                }
            }
        }
    }

    pub fn advance(
        &mut self,
        context: &mut LoopContext<'_>,
        ring: RingOutlook,
        pace: Duration,
        payload: &mut impl Payload,
    ) {
        let now = context.now;
        self.floor = pace * PACE_DIVISOR;
        self.pacer.advance(now, self.floor, self.players.len());

        let (players_period, watchers_period) = (self.players_period(), self.watchers_period());
        let players = self
            .players
            .take_due(now, players_period)
            .into_iter()
            .map(|seat| (seat, players_period));
        let watchers = self
            .watchers
            .take_due(now, watchers_period)
            .into_iter()
            .map(|seat| (seat, watchers_period));
        let opener = self.players.first().or(self.watchers.first());
        for (seat, period) in players.chain(watchers) {
            if Some(seat) == opener {
                self.open_round(context, ring, payload);
            }
            if self.has_gone_away(context, seat) {
                context.set_away(seat, "its own loop has been silent");
            } else {
                self.launch(context, seat, ring, period, payload);
            }
        }
    }

    /// With nobody else on the ring, a round of the loops is the admin's lap.
    fn open_round(
        &mut self,
        context: &mut LoopContext<'_>,
        ring: RingOutlook,
        payload: &mut impl Payload,
    ) {
        let (total, count) = std::mem::take(&mut self.round_trips);
        if ring.stations > 1 {
            return;
        }
        context.station.count_lap(ring.epoch, total.checked_div(count).unwrap_or_default());
        let (admin, share) = (ring.epoch.admin, context.carrier.own_loop_share(ring.stations));
        let mut entry = context.station.entry_off_the_ring(
            context.now,
            (ring.epoch, admin),
            share,
            CAPACITY,
            payload,
        );
        context.carrier.unload(&mut entry, &[admin]);
    }

    fn has_gone_away(&self, context: &LoopContext<'_>, seat: Seat) -> bool {
        // If the admin's own link is down, all go together, and none is singled out.
        let quiet_for = context.own_link.quiet_since().map(|since| context.now - since);
        let is_too_early =
            quiet_for.is_some_and(|span| (timers::AWAY / 2..timers::AWAY).contains(&span));
        let mut timeout = timers::AWAY;
        // Later laps follow each other at the pace, but the first takes a whole round trip.
        if let (Some(own_loop), Some(contact)) = (self.loops.get(&seat), context.contact(seat))
            && !own_loop.has_completed_a_lap()
        {
            timeout += context.station.port.round_trip(contact.run).smoothed();
        }
        self.is_silent_for(context.now, seat, timeout) && !is_too_early
    }

    fn launch(
        &mut self,
        context: &mut LoopContext<'_>,
        seat: Seat,
        ring: RingOutlook,
        period: Duration,
        payload: &mut impl Payload,
    ) {
        let (now, station) = (context.now, &mut *context.station);
        let (Some(own_loop), Some(member)) =
            (self.loops.get_mut(&seat), station.roster.members.get(&seat))
        else {
            return;
        };
        let (contact, plays) = (member.contact, member.role.plays());
        let round_trip = station.port.round_trip(contact.run).smoothed();
        if own_loop.is_launch_too_soon(now, round_trip) {
            return;
        }
        if own_loop.is_window_full(now, period, round_trip) {
            if plays {
                self.pacer.note_held_back();
            }
            return;
        }

        let mut scene = payload.write_scene(now);
        scene.truncate(MAX_SCENE);
        let mut vector = Vector {
            epoch: own_loop.epoch,
            lap: own_loop.next_lap(),
            attempt: 0,
            period: period.into(),
            lap_time: own_loop.last_round_trip().into(),
            seating: station.roster.seating,
            share: context.carrier.own_loop_share(ring.stations) as u16,
            route: Route::Out { losses: own_loop.losses() },
            scene,
            notes: Vec::new(),
        };
        let audience = Audience { seats: &[seat], focus: &own_loop.focus, wants_reports: !plays };
        let room = vector.room_in_frame();
        let manifest = context.carrier.load(
            &mut vector.notes,
            room,
            &audience,
            &mut own_loop.bookmarks,
            payload,
        );
        own_loop.launch(now, manifest);
        self.highest_lap = self.highest_lap.max(vector.lap);
        let frame = wire::seal(kind::VECTOR, &vector, station.port.key.as_ref());
        station.port.transmit(contact.addr, frame);
    }

    /// Judges each link anew, and tells its station and the dashboards.
    pub fn review(&mut self, context: &mut LoopContext<'_>, admin: Seat) {
        let now = context.now;
        for seat in Vec::from_iter(self.loops.keys().copied()) {
            if let Some(since) = self.loops.get(&seat).and_then(OwnLoop::unanswered_since) {
                self.look_for_silence(context, seat, since);
            }
            let (Some(own_loop), Some(cut), Some(contact)) =
                (self.loops.get_mut(&seat), context.shape.cut_of(seat), context.contact(seat))
            else {
                continue;
            };
            own_loop.link.review(now);
            let Cut { cause, predecessor } = match own_loop.link.trouble(now) {
                Some(CutCause::Silent) if cut.cause == CutCause::Browser => CutCause::Silent.into(),
                _ if cut.cause.is_deliberate() => cut,
                Some(trouble) => trouble.into(),
                None if context.own_link.was_blamed_lately(now) => CutCause::AdminsLink.into(),
                None => cut,
            };
            let figures = own_loop.link.figures(now).unwrap_or_default();
            let (round_trip, loss) = (figures.round_trip.into(), scale_loss(figures.loss));
            let report = Report::Loop { cause, predecessor, round_trip, loss };
            context.station.take_report(contact.run, report);
            context.carrier.report_loop(seat, report);
        }
        if self.watchers.len() > 0
            && let Some(figures) = context.station.monitor.lap_figures()
        {
            context.carrier.add_report(admin, Report::Laps(figures));
        }
    }

    /// Lets `deliver` count down the pieces of large documents that may go to these loops now.
    pub fn ration_pieces(&mut self, now: Instant, deliver: impl FnOnce(&mut usize)) {
        if !self.pacer.is_air_scarce() {
            return deliver(&mut { usize::MAX });
        }
        let (before, as_of) = self.piece_allowance;
        let allowance = (before + (now - as_of).as_secs_f64() * SCARCE_PIECES).min(SCARCE_BURST);
        let mut pieces = allowance as usize;
        deliver(&mut pieces);
        self.piece_allowance = (allowance.fract() + pieces as f64, now);
    }

    pub fn woke(&mut self) {
        for own_loop in self.loops.values_mut() {
            own_loop.excuse();
        }
    }

    pub fn next_deadline(&self) -> Option<Instant> {
        earliest([self.players.next_deadline(), self.watchers.next_deadline()])
    }
}
