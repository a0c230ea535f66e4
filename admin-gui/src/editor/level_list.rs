//! The pack's name and its levels, to choose, add, copy, delete and reorder.

use super::document::{Draft, OpenPack};
use super::toolbox;
use super::verdicts::Verdicts;

use board::Level;
use egui::{Role, ScrollArea, Ui, vec2};
use view::{Appearance, BOARD_ASPECT};

use view::widgets::named;

#[derive(Default)]
pub(super) struct LevelList {
    /// The level that was current in the last frame.
    followed: usize,
}

impl LevelList {
    pub fn show(&mut self, ui: &mut Ui, document: &mut OpenPack, verdicts: &Verdicts) {
        let mut name = document.draft().name.clone();
        toolbox::title_field(ui, "Pack name", &mut name);
        if name != document.draft().name {
            document.edit(Some(ui.scope_id()), |draft| draft.name = name);
        }
        type Change = fn(&mut Draft);
        let actions: [(&str, &str, Change); 5] = [
            ("Add", "Add a level", |draft| draft.insert(Level::default())),
            ("Copy", "Copy this level", |draft| draft.insert(draft.level().clone())),
            ("Delete", "Delete this level", Draft::remove),
            ("↑", "Move this level up", |draft| draft.shift(-1)),
            ("↓", "Move this level down", |draft| draft.shift(1)),
        ];
        ui.horizontal_wrapped(|ui| {
            (ui.spacing_mut().button_padding.x, ui.spacing_mut().item_spacing.x) = (5.0, 3.0);
            for (text, name, action) in actions {
                if named(ui.button(text), Role::Button, name).on_hover_text(name).clicked() {
                    document.edit(None, action);
                }
            }
        });
        let width = ui.available_width() - 16.0;
        let size = vec2(width, (width - 10.0) / BOARD_ASPECT * 0.7 + 32.0);
        ScrollArea::vertical().auto_shrink(false).show_rows(
            ui,
            size.y,
            document.draft().levels().len(),
            |ui, rows| {
                // A level chosen by any other way than a click may be far out of sight.
                let current = document.draft().current();
                if self.followed != current {
                    self.followed = current;
                    let rows_down = current as f32 - rows.start as f32;
                    let top = ui.cursor().min
                        + vec2(0.0, rows_down * (size.y + ui.spacing().item_spacing.y));
                    ui.scroll_to_rect(egui::Rect::from_min_size(top, size), None);
                }
                for index in rows {
                    let draft = document.draft();
                    let tile = view::level_tile(
                        ui,
                        size,
                        &draft.levels()[index],
                        index,
                        index == draft.current(),
                        Appearance::default(),
                    );
                    if let Some((badge, colour)) = verdicts.badge(draft, index) {
                        let corner = tile.rect.right_bottom() - vec2(8.0, 32.0);
                        view::fitted_text(
                            ui.painter(),
                            corner,
                            egui::Align2::RIGHT_BOTTOM,
                            &badge,
                            (13.0, size.x),
                            view::theme::legible(ui, colour),
                        );
                    }
                    if tile.clicked() {
                        document.select(index);
                    }
                }
            },
        );
    }
}
