//! Asks whether to go on with a room that was interrupted.

use egui::{RichText, Ui};
use node::InterruptedRoom;
use view::words::count;

use view::widgets::{add_primary, card};

pub struct ResumeQuestion {
    pub room: InterruptedRoom,
    /// Whether a no opens a new room at once. Otherwise it leads to the form.
    pub opens_another: bool,
}

#[derive(Clone, Copy)]
pub(crate) enum ResumeAnswer {
    Resume,
    OpenAnother,
}

impl ResumeQuestion {
    pub(crate) fn show(&self, ui: &mut Ui) -> Option<ResumeAnswer> {
        let summary = &self.room.summary;
        let code = self
            .room
            .code
            .as_ref()
            .map_or("no code".into(), |code| format!("code {}", code.grouped()));
        let facts = format!(
            "{}  ·  {} played  ·  {code}",
            count(summary.players, "player"),
            count(summary.rounds_played as usize, "round"),
        );
        let when = match self.room.age().as_secs() / 60 {
            0 => "a moment ago".into(),
            minutes => format!("{} ago", count(minutes as usize, "minute")),
        };
        let answer = ui.vertical_centered(|ui| {
            ui.add_space(ui.available_height() * 0.15);
            ui.set_max_width(480.0);
            ui.label(RichText::new("Resume your room?").size(32.0));
            ui.weak(format!("Ringout stopped {when} without closing it."));
            ui.add_space(12.0);
            card(ui).inner_margin(20).show(ui, |ui| {
                ui.heading(summary.settings.name.as_str());
                ui.label(facts);
                ui.weak("Its players come back by themselves, with their points.");
            });
            ui.add_space(8.0);
            let resume = add_primary(ui, true, "Resume it");
            if ui.memory(|memory| memory.focused().is_none()) {
                resume.request_focus();
            }
            let another = ui.button("Open a new room instead");
            if resume.clicked() {
                Some(ResumeAnswer::Resume)
            } else {
                another.clicked().then_some(ResumeAnswer::OpenAnother)
            }
        });
        answer.inner
    }
}
