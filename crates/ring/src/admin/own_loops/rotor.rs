//! Spreads the launches of many loops evenly over their period, so that they do not queue on the air.

use std::time::Duration;

use wire::Instant;

use crate::Seat;

/// Launches closer together than this go in one burst, which Wi-Fi can send in one turn.
const BURST_SPACING: Duration = Duration::from_millis(4);
const LARGEST_BURST: usize = 8;

/// Says whose turn it is. A round gives each seat one.
#[derive(Default)]
pub(super) struct Rotor {
    seats: Vec<Seat>,
    /// The place of the seat whose turn is next.
    place: usize,
    next_at: Instant,
}

impl Rotor {
    pub fn set_seats(&mut self, now: Instant, seats: Vec<Seat>) {
        if self.seats.is_empty() {
            self.next_at = now;
        }
        let next = self.seats.get(self.place).copied();
        self.place = seats.iter().position(|&seat| Some(seat) >= next).unwrap_or(0);
        self.seats = seats;
    }

    pub fn len(&self) -> usize {
        self.seats.len()
    }

    pub fn first(&self) -> Option<Seat> {
        self.seats.first().copied()
    }

    pub fn next_deadline(&self) -> Option<Instant> {
        (!self.seats.is_empty()).then_some(self.next_at)
    }

    /// The time between two bursts.
    pub fn spacing(&self, period: Duration) -> Duration {
        period * self.burst(period) as u32 / self.seats.len().max(1) as u32
    }

    fn burst(&self, period: Duration) -> usize {
        let gap = period / self.seats.len().max(1) as u32;
        let wanted = BURST_SPACING.div_duration_f64(gap).ceil() as usize;
        wanted.clamp(1, LARGEST_BURST).min(self.seats.len())
    }

    /// After a late timer it catches up, by one round at most.
    pub fn take_due(&mut self, now: Instant, period: Duration) -> Vec<Seat> {
        let mut due = Vec::new();
        while self.next_at <= now && due.len() < self.seats.len() {
            for _ in 0..self.burst(period).min(self.seats.len() - due.len()) {
                due.push(self.seats[self.place]);
                self.place = (self.place + 1) % self.seats.len();
            }
            self.next_at += self.spacing(period);
        }
        if self.next_at <= now {
            self.next_at = now + self.spacing(period).max(Duration::from_micros(1));
        }
        due
    }
}
