//! The Room tab.

mod banner;
mod match_panel;
mod players;
mod playlist;
mod standings;

use arcade::PeerCommand;

use egui::{CentralPanel, Frame, Panel, ScrollArea, Ui};
use node::HostedRoom;
use view::widgets::ChatPane;

use self::banner::Banner;
use self::match_panel::MatchPanel;
use self::players::PlayersPanel;
use crate::Services;
use view::theme::LIVE;

#[derive(Default)]
pub(crate) struct RoomTab {
    banner: Banner,
    match_panel: MatchPanel,
    players: PlayersPanel,
    chat: ChatPane,
}

impl RoomTab {
    pub fn show(
        &mut self,
        ui: &mut Ui,
        room: &mut HostedRoom,
        services: &Services,
        notice: &mut Option<String>,
    ) {
        let view = room.station.view();
        if view.running_round().is_some()
            || ui.input(|input| input.pointer.time_since_last_click() < 0.5)
        {
            ui.ctx().request_repaint_after(LIVE);
        }
        let frame = Frame::side_top_panel(ui.style()).inner_margin(12);
        Panel::top("banner")
            .frame(frame)
            .show(ui, |ui| self.banner.show(ui, room, &view, services));
        Panel::right("match").exact_size(390.0).resizable(false).frame(frame).show(ui, |ui| {
            ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
                ui.add_enabled_ui(view.is_admin, |ui| {
                    self.match_panel.show(ui, room, &view, services, notice)
                });
                standings::show(ui, &view);
            });
        });
        Panel::bottom("chat")
            .exact_size((ui.available_height() * 0.26).min(150.0))
            .resizable(false)
            .frame(frame)
            .show(ui, |ui| {
                if let Some(line) = self.chat.show(ui, &view) {
                    room.station.send(PeerCommand::Say(line));
                }
            });
        CentralPanel::default().frame(frame).show(ui, |ui| {
            ui.add_enabled_ui(view.is_admin, |ui| self.players.show(ui, room, &view, notice));
        });
    }
}
