use egui::{Context, Id, Key, Modal, Response};

/// A small question over the window. Returns the answer given; Esc gives the last, the safest.
pub fn ask<T: Copy>(
    context: &Context,
    title: &str,
    text: &str,
    answers: &[(T, &str)],
) -> Option<T> {
    let modal = Modal::new(Id::unique("question")).show(context, |ui| {
        ui.set_width(420.0);
        ui.heading(title);
        ui.label(text);
        ui.add_space(8.0);
        let row =
            ui.horizontal(|ui| Vec::from_iter(answers.iter().map(|&(_, label)| ui.button(label))));
        let buttons = row.inner;
        let is_focus_free =
            !buttons.iter().any(Response::has_focus) && !ui.input(|input| input.key_down(Key::Tab));
        if is_focus_free && let Some(safest) = buttons.last() {
            safest.request_focus();
        }
        buttons.iter().position(Response::clicked)
    });
    let given = if modal.should_close() { answers.last() } else { answers.get(modal.inner?) };
    given.map(|&(answer, _)| answer)
}

/// Shows `notice` until it is acknowledged.
pub fn tell(context: &Context, notice: &mut Option<String>) {
    let Some(text) = notice else { return };
    let answer = ask(context, "Please note", text, &[((), "OK")]);
    if answer.is_some() {
        *notice = None;
    }
}
