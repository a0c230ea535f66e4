use std::net::SocketAddr;
use std::time::Duration;

use super::{DropCause, StationFigures};
use crate::{CutCause, CutReason, Identity, Name, Role};

#[derive(Clone, Debug, PartialEq)]
pub struct StationHealth {
    pub identity: Identity,
    pub name: Name,
    pub role: Role,
    pub addr: SocketAddr,
    pub is_admin: bool,
    pub is_in_browser: bool,
    pub is_me: bool,
    pub linked: bool,
    /// How long it has had a seat without being linked.
    pub unlinked_duration: Duration,
    pub has_own_loop: bool,
    /// Why, once the admin has said.
    pub cut: Option<CutReason>,
    /// Whom it passes the vector to: the admin, if it has a loop of its own.
    pub successor: Option<Name>,
    pub figures: StationFigures,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Grade {
    Good,
    /// Noticeable, but the game plays on smoothly.
    Fair,
    Poor,
}

impl StationHealth {
    pub fn is_on_the_ring(&self) -> bool {
        self.linked && !self.has_own_loop
    }

    pub fn is_watcher(&self) -> bool {
        self.role == Role::Spectator
    }

    pub fn cut_cause(&self) -> Option<CutCause> {
        self.cut.as_ref().map(|cut| cut.cause)
    }

    /// The health of its hop to its successor, or of its own loop.
    pub fn grade(&self) -> Grade {
        match self.trouble() {
            _ if !self.linked || self.figures.is_unacknowledged() => Grade::Poor,
            4.0.. => Grade::Poor,
            1.0.. => Grade::Fair,
            _ if self.cut_cause() == Some(CutCause::Silent) => Grade::Fair,
            _ => Grade::Good,
        }
    }

    pub fn drops(&self) -> impl Iterator<Item = (DropCause, u32)> {
        DropCause::ALL.into_iter().zip(self.figures.drops).filter(|&(_, count)| count > 0)
    }

    /// 1 where a player could begin to notice: 2% loss, or a round trip of 15 ms. A loop of its own
    /// is two hops, and holds nobody else up, so it is allowed twice that.
    pub(super) fn trouble(&self) -> f64 {
        self.loss_trouble().max(self.delay_trouble())
    }

    pub(super) fn loss_trouble(&self) -> f64 {
        self.figures.loss / (0.02 * self.hops())
    }

    pub(super) fn delay_trouble(&self) -> f64 {
        self.figures.round_trip.unwrap_or_default().as_secs_f64() / (0.015 * self.hops())
    }

    fn hops(&self) -> f64 {
        if self.has_own_loop { 2.0 } else { 1.0 }
    }
}
