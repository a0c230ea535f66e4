//! The watcher's window: the dashboard of somebody else's room, read-only.

use std::time::Duration;

use arcade::News;
use dashboard::{Dashboard, DashboardData};
use egui::{CentralPanel, RichText, Ui};
use node::{LanFinder, StationHandle};
use ring::{RingStatus, timers};
use view::widgets::{JoinForm, JoinPurpose, JoinRequest, add_primary, card, tell};
use wire::{Closed, Instant, RoomCode, Target};

use crate::room_search::{RoomSearch, SearchOutcome};
use crate::{App, Services};

#[derive(Clone, Copy, PartialEq)]
pub enum JoinCause {
    User,
    /// An automatic attempt to find the next room.
    Search,
}

pub(crate) type Join =
    Box<dyn Fn(&Target, Option<RoomCode>, JoinCause) -> Result<StationHandle, node::Error>>;

pub struct WatchApp {
    services: Services,
    join: Join,
    form: JoinForm,
    watching: Option<(Target, StationHandle)>,
    /// The code that `watching` was joined with.
    code: Option<RoomCode>,
    /// None until `watching` has been linked.
    last_linked_at: Option<Instant>,
    /// Runs after the room has closed, or while it has been silent for too long.
    search: Option<RoomSearch>,
    dashboard: Dashboard,
    /// Why the last attempt failed, if it did.
    failure: Option<String>,
    notice: Option<String>,
}

impl WatchApp {
    /// With no `address`, it lists the rooms on the network.
    pub fn new(
        services: Services,
        address: Option<String>,
        code: Option<RoomCode>,
        join: Join,
    ) -> Self {
        let finder = Box::new(LanFinder::default());
        let mut form =
            JoinForm::new(finder, JoinPurpose::Room, address.unwrap_or_default(), code.as_ref());
        if form.has_address() {
            form.submit();
        } else {
            form.browse();
        }
        Self {
            services,
            join,
            form,
            watching: None,
            code: None,
            last_linked_at: None,
            search: None,
            dashboard: Dashboard::default(),
            failure: None,
            notice: None,
        }
    }

    /// The station if it is still in the room, and the failure if the last attempt ended in one.
    pub fn finish(self) -> (Option<StationHandle>, Option<String>) {
        (self.watching.map(|(_, station)| station), self.failure)
    }

    fn enter(&mut self, request: JoinRequest) -> Result<(), String> {
        let station = (self.join)(&request.target, request.code.clone(), JoinCause::User)
            .map_err(|error| error.to_string())?;
        self.code = request.code;
        self.set_station(request.target, station);
        Ok(())
    }

    fn set_station(&mut self, target: Target, station: StationHandle) {
        self.watching = Some((target, station));
        (self.last_linked_at, self.failure) = (None, None);
        self.dashboard = Dashboard::default();
    }

    fn poll_station(&mut self) {
        let Some((target, station)) = &self.watching else { return };
        self.services.report_health.borrow_mut()(station);
        while let Some(news) = station.next_news(Duration::ZERO) {
            (self.services.report)(&news);
            if let News::Closed(reason) = news {
                return self.handle_close(target.clone(), reason);
            }
        }
        if station.view().status == RingStatus::Linked {
            (self.last_linked_at, self.search) = (Some(node::now()), None);
        } else if self.search.is_none()
            && self.last_linked_at.is_some_and(|at| node::now() - at >= timers::HEIRS_GIVEN_UP)
        {
            // A station ignores every room but its own, so a second one looks for a new room.
            self.search = Some(RoomSearch::new(target.clone(), self.code.clone()));
        }
    }

    fn handle_close(&mut self, target: Target, reason: Closed) {
        let mut explanation = reason.explain(&target);
        self.failure = (!reason.is_orderly()).then(|| explanation.clone());
        (self.watching, self.search) = (None, None);
        if reason == Closed::RoomClosed {
            explanation += &format!(" Waiting for the next room at {target}…");
            self.search = Some(RoomSearch::new(target.clone(), self.code.clone()));
        }
        self.form.show_closure(&target, reason, explanation);
    }

    fn poll_search(&mut self) {
        let Some(search) = &mut self.search else { return };
        let Some(outcome) = search.poll_outcome(&self.join) else { return };
        let target = search.get_target().clone();
        self.search = None;
        match outcome {
            SearchOutcome::Joined(station, news) => {
                (self.services.report)(&news);
                self.set_station(target, *station);
            }
            SearchOutcome::Refused(reason) => {
                let explanation = match reason {
                    Closed::WrongCode | Closed::NeedsCode => format!(
                        "A new room has opened at {target}. Type the code from the host's screen."
                    ),
                    _ => reason.explain(&target),
                };
                self.form.show_closure(&target, reason, explanation);
                self.watching = None;
            }
        }
    }

    fn show_form(&mut self, ui: &mut Ui) {
        ui.add_space(ui.available_height() * 0.15);
        ui.set_max_width(480.0);
        ui.label(RichText::new("Watch a room").size(32.0));
        ui.add_space(12.0);
        let fields = card(ui)
            .inner_margin(20)
            .show(ui, |ui| ui.vertical(|ui| self.form.show_fields(ui, None)).inner);
        let is_clicked = add_primary(ui, self.form.has_address(), "Watch").clicked();
        if self.form.is_looking_up() {
            ui.weak("Looking up the address…");
        }
        ui.add_space(12.0);
        let is_picked = self.form.show_rooms(ui);
        if fields.inner || is_clicked || is_picked {
            self.form.submit();
        }
    }
}

impl App for WatchApp {
    fn tend(&mut self) {
        if let Some(request) = self.form.take_request() {
            self.search = None;
            self.failure = request.and_then(|request| self.enter(request)).err();
            if let Some(failure) = &self.failure {
                self.form.show_error(failure.clone());
            }
        }
        self.notice = self.notice.take().or_else(|| (self.services.take_notice)());
        self.poll_station();
        self.poll_search();
        (self.services.set_sleep_inhibited)(self.watching.is_some() || self.search.is_some());
    }

    fn abandon(&mut self) {
        (self.watching, self.search) = (None, None);
    }

    fn ui(&mut self, ui: &mut Ui) {
        tell(ui.ctx(), &mut self.notice);
        let Some((target, station)) = &self.watching else {
            CentralPanel::default().show(ui, |ui| ui.vertical_centered(|ui| self.show_form(ui)));
            return;
        };
        let (survey, view) = (station.survey(), station.view());
        let data = DashboardData { survey: &survey, view: &view, frames: &|| station.frames() };
        self.dashboard.show_watched(ui, &data, target);
    }
}
