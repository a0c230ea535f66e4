//! The host's window: a room, its dashboard, and the editor.

use std::time::Duration;

use arcade::{HostCommand, News};
use dashboard::{Dashboard, DashboardData};
use egui::{Align, CentralPanel, Layout, Panel, Ui, ViewportCommand};
use node::{HostPlan, HostedRoom};

use crate::create::CreateForm;
use crate::editor::Editor;
use crate::lab::LabPanel;
use crate::resume::{ResumeAnswer, ResumeQuestion};
use crate::room::RoomTab;
use crate::unstored_dialog::UnstoredDialog;
use crate::{App, Services};
use view::widgets::{ask, choice_row, tell, theme_switch};

#[derive(Clone, Copy, PartialEq)]
enum Tab {
    Room,
    Dashboard,
    Editor,
}

#[derive(Clone, Copy, PartialEq)]
enum CloseAnswer {
    Close,
    Leave,
    Cancel,
}

pub struct HostApp {
    /// For a room that closes by itself, as a script expects of `--rounds`.
    pub quits_with_room: bool,
    /// Asked before the form is shown.
    pub resume_question: Option<ResumeQuestion>,
    has_opened_a_room: bool,
    services: Services,
    form: CreateForm,
    room: Option<HostedRoom>,
    tab: Tab,
    room_tab: RoomTab,
    dashboard: Dashboard,
    lab: LabPanel,
    editor: Editor,
    /// The question of closing the room is up; true if the window is to close with it.
    closing: Option<bool>,
    is_quitting: bool,
    unstored_dialog: UnstoredDialog,
    notice: Option<String>,
}

impl HostApp {
    /// With no `room`, it begins at the form, filled in from `plan`.
    pub fn new(
        services: Services,
        plan: HostPlan,
        room: Option<HostedRoom>,
        error: Option<String>,
    ) -> Self {
        if let Some(room) = &room {
            (services.report_opening)(room);
        }
        Self {
            quits_with_room: false,
            resume_question: None,
            has_opened_a_room: room.is_some(),
            form: CreateForm::new(plan, error),
            room,
            tab: Tab::Room,
            room_tab: RoomTab::default(),
            dashboard: Dashboard::default(),
            lab: LabPanel::default(),
            editor: Editor::blank(services.clone()),
            closing: None,
            is_quitting: false,
            unstored_dialog: UnstoredDialog::default(),
            notice: None,
            services,
        }
    }

    pub fn room(&self) -> Option<&HostedRoom> {
        self.room.as_ref()
    }

    pub fn has_opened_a_room(&self) -> bool {
        self.has_opened_a_room
    }

    pub fn editor_mut(&mut self) -> &mut Editor {
        &mut self.editor
    }

    pub fn into_room(self) -> Option<HostedRoom> {
        self.room
    }

    fn show_tabs(&mut self, ui: &mut Ui) {
        ui.horizontal(|ui| {
            let tabs =
                [(Tab::Room, "Room"), (Tab::Dashboard, "Dashboard"), (Tab::Editor, "Editor")];
            choice_row(
                ui,
                &mut self.tab,
                tabs.into_iter().filter(|&(tab, _)| tab != Tab::Dashboard || self.room.is_some()),
            );
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                if self.room.is_some() && ui.button("Close the room…").clicked() {
                    self.closing = Some(false);
                }
                theme_switch(ui);
            });
        });
    }

    /// The question about an interrupted room, or else the form. Gives the room that either opens.
    fn show_way_in(&mut self, ui: &mut Ui) -> Option<HostedRoom> {
        let Some(question) = &self.resume_question else { return self.form.show(ui) };
        let answer = question.show(ui)?;
        let ResumeQuestion { room, opens_another } = self.resume_question.take()?;
        match answer {
            ResumeAnswer::Resume => self.form.resume(room),
            ResumeAnswer::OpenAnother => {
                room.discard();
                if opens_another { self.form.open() } else { None }
            }
        }
    }

    fn ask_to_close(&mut self, ui: &Ui, quits: bool) {
        let Some(room) = &mut self.room else { return self.closing = None };
        let has_heir = room.station.view().players.iter().any(|player| player.is_heir);
        let mut text = "Closing ends the game for everyone in it.";
        let mut answers = vec![(CloseAnswer::Close, "Close for everyone")];
        if has_heir {
            text = "Closing ends the game for everyone. If you leave instead, a player becomes \
            the host and the game goes on without your bots.";
            answers.push((CloseAnswer::Leave, "Leave it running"));
        }
        answers.push((CloseAnswer::Cancel, "Cancel"));
        let Some(answer) = ask(ui.ctx(), "Close the room?", text, &answers) else { return };
        self.closing = None;
        self.is_quitting = quits && answer != CloseAnswer::Cancel;
        match answer {
            CloseAnswer::Close => room.order(HostCommand::Close),
            CloseAnswer::Leave => room.leave(),
            CloseAnswer::Cancel => {}
        }
    }
}

impl App for HostApp {
    fn tend(&mut self) {
        self.notice = self.notice.take().or_else(|| (self.services.take_notice)());
        (self.services.set_sleep_inhibited)(self.room.is_some());
        let Some(room) = &mut self.room else { return };
        if room.poll_address_change() {
            (self.services.report_opening)(room);
        }
        self.services.report_health.borrow_mut()(&room.station);
        while let Some(news) = room.station.next_news(Duration::ZERO) {
            (self.services.report)(&news);
            if let News::Closed(why) = news {
                self.form.error =
                    (!why.is_orderly()).then(|| why.explain(&room.listen().local_addr().into()));
                self.room = None;
                self.room_tab = RoomTab::default();
                (self.dashboard, self.lab) = Default::default();
                return;
            }
        }
    }

    fn abandon(&mut self) {
        self.editor.abandon();
        // Dropping it closes it in order.
        self.room = None;
    }

    fn may_close(&mut self) -> bool {
        // Whoever has answered for the room has answered for the editor before.
        if !self.is_quitting && !self.editor.may_close() {
            self.tab = Tab::Editor;
            return false;
        }
        self.closing = self.room.is_some().then_some(true);
        self.room.is_none()
            && self.unstored_dialog.allows_close(self.services.profile.get_retry_queue())
    }

    fn ui(&mut self, ui: &mut Ui) {
        if (self.is_quitting || (self.quits_with_room && self.has_opened_a_room))
            && self.room.is_none()
            && !self.unstored_dialog.is_open()
        {
            ui.ctx().send_viewport_cmd(ViewportCommand::Close);
        }
        Panel::top("tabs")
            .frame(egui::Frame::side_top_panel(ui.style()).inner_margin(8))
            .show(ui, |ui| self.show_tabs(ui));
        match (self.tab, &mut self.room) {
            (Tab::Editor, _) => self.editor.ui(ui),
            (Tab::Room, Some(room)) => {
                self.room_tab.show(ui, room, &self.services, &mut self.notice)
            }
            (Tab::Dashboard, Some(room)) => {
                let (survey, view) = (room.station.survey(), room.station.view());
                let data = DashboardData {
                    survey: &survey,
                    view: &view,
                    frames: &|| room.station.frames(),
                };
                self.dashboard.show(ui, &data, |ui, selected| {
                    if view.is_admin {
                        self.lab.show(ui, room, &survey, selected);
                        ui.separator();
                    }
                });
            }
            (_, None) => {
                self.tab = Tab::Room;
                self.room = CentralPanel::default().show(ui, |ui| self.show_way_in(ui)).inner;
                self.has_opened_a_room |= self.room.is_some();
                if let Some(room) = &self.room {
                    (self.services.report_opening)(room);
                }
            }
        }
        match self.closing {
            Some(quits) => self.ask_to_close(ui, quits),
            None if self.unstored_dialog.is_open() => {
                let retry_queue = self.services.profile.get_retry_queue();
                let is_cancelled = self.unstored_dialog.show(ui.ctx(), retry_queue);
                if is_cancelled {
                    (self.is_quitting, self.quits_with_room) = (false, false);
                }
            }
            None => tell(ui.ctx(), &mut self.notice),
        }
    }
}
