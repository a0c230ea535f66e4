use arcade::{Conduct, RoomView, Stage};
use egui::Ui;
use view::palette;
use view::widgets::dialog;

pub(super) const HOST_WINDOW: &str = "Open the host's window";

/// A button of any of the room's pages that the room itself answers.
#[derive(Clone, Copy)]
pub(super) enum RoomButton {
    CloseMenu,
    Conduct(Conduct),
    HostWindow,
    Practise,
    Settings,
    Help,
    Leave,
}

pub(super) fn show_menu(ui: &mut Ui, view: &RoomView) -> Option<RoomButton> {
    let stage = view.running_round().map(|round| round.stage);
    let mut buttons = vec![(RoomButton::CloseMenu, "Back to the room")];
    match stage {
        _ if !view.may_conduct => {}
        Some(Stage::Paused) => buttons.insert(0, (RoomButton::Conduct(Conduct::Resume), "Go on")),
        Some(Stage::Countdown { .. } | Stage::Running) => {
            buttons.push((RoomButton::Conduct(Conduct::Pause), "Pause for everyone"))
        }
        Some(Stage::Finishing | Stage::Lobby) | None => {}
    }
    if view.is_admin {
        buttons.push((RoomButton::HostWindow, HOST_WINDOW));
    }
    buttons.extend([
        (RoomButton::Settings, "Settings"),
        (RoomButton::Help, "Help"),
        (RoomButton::Leave, "Leave the room"),
    ]);
    let mut lines = Vec::new();
    if stage.is_some_and(|stage| stage != Stage::Paused) {
        lines.push("The match goes on meanwhile.".to_string());
    }
    dialog(ui, ui.max_rect(), ("Menu", palette::TEXT), &lines, &buttons)
}
