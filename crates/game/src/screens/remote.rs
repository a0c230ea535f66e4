//! A board that runs on another machine.

use std::time::Duration;

use arcade::{GuestPart, News};
use board::Outcome;
use egui::Ui;
use remote::LinkStatus;
use view::palette;
use view::widgets::{JoinPurpose, dialog, is_escaped};
use wire::{Closed, Target};

use super::solo_view::{Controller, SoloView};
use crate::context::GameContext;
use crate::hud;
use crate::screen::{NextScreen, Screen};
use crate::surroundings::{GameEvent, Guest, RemoteLink};

pub struct RemoteScreen {
    link: Box<dyn RemoteLink>,
    target: Target,
    view: SoloView,
    has_joined: bool,
    told: Option<Outcome>,
}

impl RemoteScreen {
    pub fn connect(context: &GameContext, guest: &Guest, target: Target) -> Result<Self, String> {
        let link = context.connector.connect_board(guest, &target)?;
        let controller = match guest.part {
            GuestPart::Person => Controller::Person,
            GuestPart::Bot | GuestPart::Spectator => Controller::Watcher,
        };
        Ok(Self {
            link,
            target,
            view: SoloView::new(controller, ["Disconnect"; 2]),
            has_joined: false,
            told: None,
        })
    }
}

impl Screen for RemoteScreen {
    fn name(&self) -> &'static str {
        if self.has_joined { self.view.name() } else { "connecting" }
    }

    fn tend(&mut self, context: &mut GameContext) {
        if !self.has_joined && self.link.status() == LinkStatus::Connected {
            self.has_joined = true;
            context
                .program
                .report(GameEvent::News(&News::Joined { name: context.guest.name.clone() }));
        }
        if let Some(outcome) = self.link.outcome()
            && self.told != Some(outcome)
        {
            self.told = Some(outcome);
            context.program.report(GameEvent::RemoteGameEnded(&outcome));
        }
    }

    fn subject(&self) -> Option<String> {
        Some("remote board".into())
    }

    fn show(&mut self, ui: &mut Ui, context: &mut GameContext) -> NextScreen {
        ui.ctx().request_repaint_after(Duration::from_millis(50));
        let status = self.link.status();
        if let LinkStatus::Closed(why) = status {
            return NextScreen::Disconnected(JoinPurpose::RemoteBoard, self.target.clone(), why);
        }
        let Some(next) = self.view.show(ui, context, self.link.board(), None) else {
            let (title, line) = if self.has_joined {
                ("Connected", "The board appears when the room starts a round.".into())
            } else {
                ("Connecting", self.target.to_string())
            };
            let cancels =
                dialog(ui, ui.max_rect(), (title, palette::TEXT), &[line], &[((), "Cancel")])
                    .is_some()
                    || is_escaped(ui);
            return if cancels { NextScreen::Back } else { NextScreen::Stay };
        };
        if status == LinkStatus::Reconnecting {
            hud::paint_banner(
                ui.painter(),
                ui.max_rect().translate(egui::vec2(0.0, 130.0)),
                "No answer from the server. Reconnecting…",
                palette::GOLD,
            );
        }
        next
    }

    fn close(&mut self, context: &mut GameContext) {
        let why = if let LinkStatus::Closed(why) = self.link.status() { why } else { Closed::Left };
        if why != Closed::Unreachable || !self.has_joined {
            self.link.give_up_paddle();
        }
        context.program.report(GameEvent::Disconnected(why));
    }
}
