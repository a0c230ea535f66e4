//! What guests need in order to join, large enough to read across a room.

use std::time::Duration;

use arcade::RoomView;
use egui::{Align, Layout, RichText, Role, Sense, Ui, Vec2};
use node::HostedRoom;
use view::palette;
use wire::{Instant, RoomCode};

use crate::{Launch, Services};
use view::theme::legible;
use view::widgets::{add_primary, named};

const QR_SIZE: f32 = 144.0;
const REFRESH: Duration = Duration::from_secs(2);

#[derive(Default)]
pub(super) struct Banner {
    addresses: Vec<String>,
    refresh_at: Instant,
}

impl Banner {
    pub fn show(&mut self, ui: &mut Ui, room: &HostedRoom, view: &RoomView, services: &Services) {
        if self.refresh_at <= node::now() {
            self.refresh_at = node::now() + REFRESH;
            self.addresses = node::reachable_at(room.station.addr)
                .into_iter()
                .map(wire::shortest_form)
                .collect();
        }
        let Some((address, others)) = self.addresses.split_first() else { return };
        let code = room.code.as_ref().map(RoomCode::grouped);
        let link = view.page_addr.map(|addr| wire::page_link(addr, room.code.as_ref()));
        ui.horizontal_top(|ui| {
            if let Some(link) = &link {
                let (rect, response) = ui.allocate_exact_size(Vec2::splat(QR_SIZE), Sense::hover());
                named(response, Role::Image, &format!("QR code of {link}"));
                view::paint_qr(ui.painter(), rect, link);
                ui.add_space(10.0);
            }
            ui.vertical(|ui| {
                let room_name =
                    view.settings.as_ref().map_or("the room", |settings| settings.name.as_str());
                // A browser needs the port, and Ringout takes it too.
                let (prompt, address) = match view.page_addr {
                    Some(addr) => (
                        format!("Scan to join {room_name}, or open in a browser"),
                        addr.to_string(),
                    ),
                    None => (format!("Join {room_name} at"), address.clone()),
                };
                ui.weak(prompt);
                ui.label(RichText::new(&address).size(if address.len() > 22 {
                    22.0
                } else {
                    38.0
                }));
                if room.station.addr.ip().is_loopback() {
                    ui.weak("This room is open to this machine only.");
                } else if !others.is_empty() {
                    ui.label(
                        RichText::new(format!(
                            "or {}",
                            others[..others.len().min(3)].join("  ·  ")
                        ))
                        .size(16.0),
                    );
                }
                if link.is_some() {
                    ui.weak(view::words::MOBILE_DATA_HINT);
                }
            });
            ui.add_space(36.0);
            ui.vertical(|ui| {
                ui.weak("Code");
                ui.label(
                    RichText::new(code.as_deref().unwrap_or("none"))
                        .size(38.0)
                        .color(legible(ui, palette::GOLD)),
                );
            });
            ui.with_layout(Layout::top_down(Align::Max), |ui| {
                if view.is_host_seated {
                    ui.weak("You are playing in the game's window.");
                } else if add_primary(ui, true, "Play on this machine").clicked() {
                    (services.launch)(Launch::Player {
                        room: room.listen(),
                        code: room.code.clone(),
                        pass: Some(room.issue_pass()),
                    });
                }
                ui.horizontal(|ui| {
                    if ui.button("Projector view").clicked() {
                        (services.launch)(Launch::Projector {
                            room: room.listen(),
                            code: room.code.clone(),
                        });
                    }
                    if let Some(link) = &link
                        && ui.button("Copy link").clicked()
                    {
                        ui.ctx().copy_text(link.clone());
                    }
                    if ui.button("Copy invitation").clicked() {
                        ui.ctx().copy_text(format!(
                            "ringout join {address}{}",
                            code.as_ref().map(|code| format!(" --code {code}")).unwrap_or_default()
                        ));
                    }
                });
            });
        });
    }
}
