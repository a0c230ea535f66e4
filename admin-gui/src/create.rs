//! The form that opens a room.

use board::Title;
use egui::{Grid, RichText, TextEdit, Ui};
use node::{HostPlan, HostedRoom, InterruptedRoom};

use view::widgets::{add_primary, card, number_field, text_field};

pub(crate) struct CreateForm {
    draft: HostPlan,
    name: String,
    pub error: Option<String>,
}

impl CreateForm {
    pub fn new(draft: HostPlan, error: Option<String>) -> Self {
        Self { name: draft.settings.name.to_string(), draft, error }
    }

    pub fn show(&mut self, ui: &mut Ui) -> Option<HostedRoom> {
        let is_submitted = ui.vertical_centered(|ui| {
            ui.add_space(ui.available_height() * 0.15);
            ui.set_max_width(480.0);
            ui.label(RichText::new("Host a room").size(32.0));
            ui.weak("Players on your network join with its address and code.");
            ui.add_space(12.0);
            card(ui).inner_margin(20).show(ui, |ui| self.fields(ui));
            ui.add_space(8.0);
            let is_submitted = add_primary(ui, true, "Open the room").clicked();
            if let Some(error) = &self.error {
                ui.add_space(8.0);
                ui.colored_label(ui.visuals().error_fg_color, error);
            }
            is_submitted
        });
        if is_submitted.inner { self.open() } else { None }
    }

    pub fn resume(&mut self, room: InterruptedRoom) -> Option<HostedRoom> {
        let resumed = HostedRoom::resume(&self.draft, room);
        resumed.inspect_err(|error| self.error = Some(error.to_string())).ok()
    }

    pub fn open(&mut self) -> Option<HostedRoom> {
        self.draft.settings.name = Title::new(&self.name);
        HostedRoom::open(&self.draft).inspect_err(|error| self.error = Some(error.to_string())).ok()
    }

    fn fields(&mut self, ui: &mut Ui) {
        let draft = &mut self.draft;
        Grid::new("room").num_columns(2).spacing([24.0, 12.0]).show(ui, |ui| {
            ui.label("Name");
            text_field(
                ui,
                "Room name",
                TextEdit::singleline(&mut self.name).char_limit(40).desired_width(f32::INFINITY),
            );
            ui.end_row();

            let (label, mut port) = (ui.label("UDP port"), draft.listen.port());
            ui.add(number_field(&mut port)).labelled_by(label.id);
            draft.listen = draft.listen.with_port(port);
            ui.end_row();

            let label = ui.label("Most players");
            ui.add(number_field(&mut draft.max_players).range(1..=ring::MAX_PLAYERS))
                .labelled_by(label.id);
            ui.end_row();

            ui.label("Access");
            if ui.checkbox(&mut draft.code.is_some(), "Ask for a room code").clicked() {
                draft.code = draft.code.is_none().then(node::random_code);
            }
        });
    }
}
