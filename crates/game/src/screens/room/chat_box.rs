use arcade::{PeerCommand, RoomView};
use egui::Ui;
use view::widgets::ChatPane;

use crate::context::GameContext;
use crate::surroundings::RoomLink;

/// Fills `ui`. A phone's keyboard gets on with the page's own field, and not with one that is drawn.
pub(super) fn show_chat(
    ui: &mut Ui,
    context: &mut GameContext,
    link: &dyn RoomLink,
    view: &RoomView,
    pane: &mut ChatPane,
) {
    let mut lines = context.controls.take_chat_lines();
    if context.device.is_browser() {
        let field = ChatPane::show_without_field(ui, view);
        context.requests.chat_field = ui.is_enabled().then_some(field);
        context.requests.field_prompt = "Say something";
    } else {
        lines.extend(pane.show(ui, view));
    }
    for line in lines {
        link.send(PeerCommand::Say(line));
    }
}
