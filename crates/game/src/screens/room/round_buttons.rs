//! The buttons that get a round going.

use arcade::{Conduct, PeerCommand, RoomView, StartRule};
use egui::Ui;
use view::widgets::{button, first_button};

use crate::surroundings::RoomLink;

/// Laid out from the right, each `width` wide. Says whether the player has just become ready.
pub(super) fn show_round_buttons(
    ui: &mut Ui,
    link: &dyn RoomLink,
    view: &RoomView,
    width: f32,
) -> bool {
    let (Some(me), Some(settings)) = (view.my_player(), &view.settings) else { return false };
    if view.is_closing() {
        return false;
    }
    if view.may_conduct {
        let (label, conduct) = match (view.goes_on_by_itself(), view.is_on_hold) {
            (true, false) => ("Take a break", Conduct::Pause),
            (true, true) => ("Go on", Conduct::Resume),
            (false, _) if view.is_series_over() => ("Start a new series", Conduct::Start),
            (false, _) => ("Start", Conduct::Start),
        };
        if button(ui, label, width).clicked() {
            link.send(PeerCommand::Conduct(conduct));
        }
    }
    let starts_it_anyway = view.may_conduct && settings.start == StartRule::ByHost;
    let is_asked = !view.goes_on_by_itself() && !starts_it_anyway;
    let is_pressed = is_asked
        && first_button(ui, if me.ready { "Wait for me" } else { "I'm ready" }, width).clicked();
    if is_pressed {
        link.send(PeerCommand::Ready(!me.ready));
    }
    is_pressed && !me.ready
}
