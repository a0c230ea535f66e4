use std::ops::RangeInclusive;

use egui::emath::Numeric;
use egui::{DragValue, Key, Modifiers, Response, Role, Slider, TextEdit, Ui, WidgetInfo, vec2};

/// Gives a control the name that a screen reader speaks, where its own text is not enough.
pub fn named(response: Response, role: Role, name: &str) -> Response {
    response.widget_info(|| WidgetInfo::labeled(role, response.enabled(), name));
    response
}

pub fn text_field(ui: &mut Ui, name: &str, edit: TextEdit<'_>) -> Response {
    let margin = ui.spacing().button_padding * vec2(0.7, 1.1);
    named(ui.add(edit.margin(margin)), Role::TextInput, name)
}

pub fn is_entered(field: &Response) -> bool {
    field.lost_focus() && field.ctx.input(|input| input.key_pressed(Key::Enter))
}

/// A number counts once it is typed whole: the 1 of 120 is not to be raised to the least allowed.
pub fn number_field(value: &mut impl Numeric) -> DragValue<'_> {
    DragValue::new(value).update_while_editing(false)
}

/// Its number is typed like a [`number_field`]'s.
pub fn slider<N: Numeric>(value: &mut N, range: RangeInclusive<N>) -> Slider<'_> {
    Slider::new(value, range).update_while_editing(false)
}

/// Takes the key press, so that only one thing answers it.
pub fn is_escaped(ui: &Ui) -> bool {
    ui.is_enabled() && ui.input_mut(|input| input.consume_key(Modifiers::NONE, Key::Escape))
}
