//! The choice of tool, that tool's controls, and the level's own words.

use board::{Level, Scenery, Title};
use egui::{Button, ComboBox, Event, Key, Role, TextEdit, Ui};
use view::widgets::{choice_row, named, text_field};

use super::Tools;
use super::brush::Tool;
use super::document::OpenPack;
use super::force_list::show_forces;
use super::phase_list::show_phases;
use super::swatches::{show_paints, show_surprises};

pub(super) fn show(ui: &mut Ui, document: &mut OpenPack, tools: &mut Tools) {
    ui.scope(|ui| {
        (ui.spacing_mut().button_padding.x, ui.spacing_mut().item_spacing.x) = (6.0, 4.0);
        let tool = &mut tools.brush.tool;
        choice_row(
            ui,
            tool,
            [
                (Tool::Paint, "Paint"),
                (Tool::Line, "Line"),
                (Tool::Rectangle, "Rectangle"),
                (Tool::Fill, "Fill"),
                (Tool::Select, "Select"),
            ],
        );
        choice_row(
            ui,
            tool,
            [
                (Tool::Groups, "Groups"),
                (Tool::Forces, "Forces"),
                (Tool::Guardian, "Guardian"),
                (Tool::Surprises, "Surprises"),
            ],
        );
    });
    ui.separator();
    if tools.brush.tool == Tool::Select {
        show_selection_buttons(ui, document, tools);
    }
    let mut level = document.draft().level().clone();
    match tools.brush.tool {
        Tool::Paint | Tool::Line | Tool::Rectangle | Tool::Fill => {
            ui.checkbox(&mut tools.brush.is_mirrored, "Mirror left and right");
            show_paints(ui, &mut tools.brush.paint, level.scenery_at(document.draft().current()));
        }
        Tool::Select => {}
        Tool::Groups => tools.groups.show(ui, &mut level.groups),
        Tool::Forces => show_forces(ui, &mut level.forces),
        Tool::Guardian => show_phases(ui, &mut level),
        Tool::Surprises => show_surprises(ui, &mut level),
    }
    ui.separator();
    show_words(ui, &mut level);
    if level != *document.draft().level() {
        // Typing in one field, or dragging one slider, is one step to undo.
        let typing =
            if ui.ctx().text_edit_focused() { ui.memory(|memory| memory.focused()) } else { None };
        let gesture = ui.ctx().dragged_id().or(typing);
        document.edit(gesture, |draft| *draft.level_mut() = level);
    }
}

fn show_selection_buttons(ui: &mut Ui, document: &mut OpenPack, tools: &mut Tools) {
    ui.weak("Drag across cells to select them, and drag the selection to move it. What you copy can be pasted into any level.");
    let takes_keys =
        !ui.ctx().text_edit_focused() && ui.memory(|memory| memory.top_modal_layer().is_none());
    let is_typed =
        |test: fn(&Event) -> bool| takes_keys && ui.input(|input| input.events.iter().any(test));
    let typed = [
        is_typed(|event| *event == Event::Copy),
        is_typed(|event| *event == Event::Cut),
        is_typed(|event| matches!(event, Event::Paste(_))),
        is_typed(|event| matches!(event, Event::Key { key: Key::Delete, pressed: true, .. })),
    ];
    let has_block = tools.selection.block().is_some();
    let buttons = [
        ("Copy", has_block),
        ("Cut", has_block),
        ("Paste", tools.selection.can_paste()),
        ("Delete", has_block),
    ];
    let clicked = ui.horizontal(|ui| {
        buttons.map(|(verb, is_enabled)| {
            named(
                ui.add_enabled(is_enabled, Button::new(verb)),
                Role::Button,
                &format!("{verb} cells"),
            )
            .clicked()
        })
    });
    let [copies, cuts, pastes, deletes] =
        std::array::from_fn(|index| typed[index] || clicked.inner[index]);

    if (copies || cuts)
        && let Some(text) = tools.selection.copy(document.draft().level())
    {
        ui.ctx().copy_text(text);
    }
    if cuts || deletes {
        tools.selection.delete(document);
    }
    if pastes {
        tools.selection.paste(document);
    }
    if ui.add_enabled(has_block, Button::new("Make them a moving group")).clicked()
        && let Some(block) = tools.selection.block()
    {
        tools.groups.choose_or_add(document, block);
        tools.brush.tool = Tool::Groups;
    }
}

fn show_words(ui: &mut Ui, level: &mut Level) {
    for (name, title) in
        [("Level name", &mut level.name), ("Author", &mut level.author), ("Hint", &mut level.hint)]
    {
        title_field(ui, name, title);
    }
    let name = |scenery: Option<Scenery>| scenery.map_or("Any", Scenery::name);
    ComboBox::from_label("Scenery").selected_text(name(level.scenery)).show_ui(ui, |ui| {
        for scenery in [None].into_iter().chain(Scenery::ALL.map(Some)) {
            ui.selectable_value(&mut level.scenery, scenery, name(scenery));
        }
    });
}

/// A title has no trailing space, so what is being typed is kept apart from it until the field is left.
pub(super) fn title_field(ui: &mut Ui, name: &str, title: &mut Title) {
    let id = egui::Id::unique(name);
    let typed =
        ui.data(|data| data.get_temp::<String>(id)).filter(|typed| Title::new(typed) == *title);
    let mut text = typed.unwrap_or_else(|| title.to_string());
    if text_field(
        ui,
        name,
        TextEdit::singleline(&mut text)
            .hint_text(name)
            .char_limit(Title::MAX_CHARS)
            .desired_width(ui.available_width().min(280.0)),
    )
    .changed()
    {
        *title = Title::new(&text);
        ui.data_mut(|data| data.insert_temp(id, text));
    }
}
