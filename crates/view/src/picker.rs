//! Choosing a pack and a level, with thumbnails and search. Only the rows in view are drawn.

use std::sync::Arc;

use board::{Level, Pack};
use egui::{Align2, Response, Role, ScrollArea, Sense, StrokeKind, TextEdit, Ui, WidgetInfo, vec2};

use crate::{Appearance, BOARD_ASPECT, Canvas, fitted_text, paint_thumbnail, words};

const LIST_WIDTH: f32 = 300.0;
const ROW_HEIGHT: f32 = 54.0;
const TILE_WIDTH: f32 = 128.0;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Pick {
    pub pack: usize,
    pub level: usize,
}

pub struct Picker {
    packs: Vec<Arc<Pack>>,
    search: String,
    /// The packs that match the search, each with its levels that do.
    matches: Vec<(usize, Vec<usize>)>,
    pub pick: Pick,
    /// The lists are yet to be scrolled to the pick.
    is_pick_unseen: bool,
}

impl Picker {
    pub fn new(packs: Vec<Arc<Pack>>) -> Self {
        let mut picker = Self {
            packs,
            search: String::new(),
            matches: Vec::new(),
            pick: Pick::default(),
            is_pick_unseen: false,
        };
        picker.filter();
        picker
    }

    pub fn open_at(&mut self, pick: Pick) {
        (self.pick, self.is_pick_unseen) = (pick, true);
    }

    /// Scrolled to `row`, in the first frame after [`open_at`](Self::open_at).
    fn scroll_area(&self, ui: &Ui, row: Option<usize>, row_height: f32) -> ScrollArea {
        let area = ScrollArea::vertical().auto_shrink(false);
        match row.filter(|_| self.is_pick_unseen) {
            Some(row) => area.vertical_scroll_offset(
                row.saturating_sub(1) as f32 * (row_height + ui.spacing().item_spacing.y),
            ),
            None => area,
        }
    }

    /// Nothing, if the search has found nothing.
    pub fn pack(&self) -> Option<&Arc<Pack>> {
        if self.matches.is_empty() { None } else { self.packs.get(self.pick.pack) }
    }

    fn filter(&mut self) {
        let wanted = self.search.trim().to_lowercase();
        let has = |title: &board::Title| {
            wanted.is_empty() || title.as_str().to_lowercase().contains(&wanted)
        };
        let levels_of = |pack: &Pack| -> Vec<usize> {
            let is_named = has(&pack.name);
            let levels = pack.levels.iter().enumerate();
            levels
                .filter(|(_, level)| {
                    level.is_playable() && (is_named || has(&level.name) || has(&level.author))
                })
                .map(|(number, _)| number)
                .collect()
        };
        self.matches = self
            .packs
            .iter()
            .map(|pack| levels_of(pack))
            .enumerate()
            .filter(|(_, levels)| !levels.is_empty())
            .collect();
        if let Some((pack, levels)) =
            self.matches.iter().find(|(pack, _)| *pack == self.pick.pack).or(self.matches.first())
        {
            self.pick = Pick { pack: *pack, level: levels[0] };
        }
    }

    /// Fills the rest of `ui`. Says whether the chosen level was activated a second time.
    pub fn show(&mut self, ui: &mut Ui, appearance: Appearance) -> bool {
        let height = ui.available_height();
        let shown = ui.horizontal_top(|ui| {
            ui.allocate_ui_with_layout(
                vec2(LIST_WIDTH, height),
                egui::Layout::top_down_justified(egui::Align::Min),
                |ui| self.show_packs(ui, appearance),
            );
            ui.vertical(|ui| self.show_levels(ui, appearance)).inner
        });
        self.is_pick_unseen = false;
        shown.inner
    }

    fn show_packs(&mut self, ui: &mut Ui, appearance: Appearance) {
        let search = ui.add(
            TextEdit::singleline(&mut self.search)
                .hint_text("Search packs, levels, authors")
                .char_limit(60)
                .margin(vec2(8.0, 6.0)),
        );
        search.widget_info(|| WidgetInfo::labeled(Role::TextInput, true, "Search"));
        if search.changed() {
            self.filter();
        }
        if self.matches.is_empty() {
            ui.weak("Nothing matches.");
        }
        let row = self.matches.iter().position(|(pack, _)| *pack == self.pick.pack);
        self.scroll_area(ui, row, ROW_HEIGHT).id_salt("packs").show_rows(
            ui,
            ROW_HEIGHT,
            self.matches.len(),
            |ui, rows| {
                for (number, levels) in &self.matches[rows] {
                    let pack = &self.packs[*number];
                    let row = tile(
                        ui,
                        ("pack", *number),
                        vec2(ui.available_width(), ROW_HEIGHT),
                        pack.name.as_str(),
                        *number == self.pick.pack,
                    );
                    let (picture, text) =
                        row.rect.shrink(5.0).split_left_right_at_x(row.rect.left() + ROW_HEIGHT);
                    paint_thumbnail(
                        &Canvas::new(ui.painter(), picture),
                        &pack.levels[levels[0]],
                        pack.levels[levels[0]].scenery_at(levels[0]),
                        appearance,
                    );
                    let (at, width) = (text.left_center() + vec2(8.0, 0.0), text.width() - 10.0);
                    fitted_text(
                        ui.painter(),
                        at,
                        Align2::LEFT_BOTTOM,
                        pack.name.as_str(),
                        (16.0, width),
                        ui.visuals().strong_text_color(),
                    );
                    fitted_text(
                        ui.painter(),
                        at,
                        Align2::LEFT_TOP,
                        &words::count(levels.len(), "level"),
                        (13.0, width),
                        ui.visuals().weak_text_color(),
                    );
                    if row.clicked() {
                        self.pick = Pick { pack: *number, level: levels[0] };
                    }
                }
            },
        );
    }

    fn show_levels(&mut self, ui: &mut Ui, appearance: Appearance) -> bool {
        let Some((number, levels)) = self.matches.iter().find(|(pack, _)| *pack == self.pick.pack)
        else {
            return false;
        };
        let (space, gap) = (ui.available_width() - 14.0, ui.spacing().item_spacing.x);
        let columns = ((space + gap) / (TILE_WIDTH + gap)).floor().max(1.0);
        let width = (space + gap) / columns - gap;
        let (size, columns, mut is_confirmed) =
            (vec2(width, (width - 10.0) / BOARD_ASPECT + 32.0), columns as usize, false);
        let row =
            levels.iter().position(|&level| level == self.pick.level).map(|place| place / columns);
        self.scroll_area(ui, row, size.y).id_salt(("levels", number)).show_rows(
            ui,
            size.y,
            levels.len().div_ceil(columns),
            |ui, rows| {
                for row in levels.chunks(columns).skip(rows.start).take(rows.len()) {
                    ui.horizontal(|ui| {
                        for &level in row {
                            if level_tile(
                                ui,
                                size,
                                &self.packs[*number].levels[level],
                                level,
                                level == self.pick.level,
                                appearance,
                            )
                            .clicked()
                            {
                                is_confirmed =
                                    std::mem::replace(&mut self.pick.level, level) == level;
                            }
                        }
                    });
                }
            },
        );
        is_confirmed
    }
}

pub fn level_tile(
    ui: &mut Ui,
    size: egui::Vec2,
    level: &Level,
    index: usize,
    is_selected: bool,
    appearance: Appearance,
) -> Response {
    // "World 3: Attic" is told from its neighbours by its end.
    let label =
        format!("{}  {}", index + 1, level.name.as_str().rsplit(": ").next().unwrap_or_default());
    let response = tile(ui, ("level", index), size, &label, is_selected);
    let (picture, caption) =
        response.rect.shrink(5.0).split_top_bottom_at_y(response.rect.bottom() - 27.0);
    paint_thumbnail(
        &Canvas::new(ui.painter(), picture),
        level,
        level.scenery_at(index),
        appearance,
    );
    fitted_text(
        ui.painter(),
        caption.left_center() + vec2(2.0, 2.0),
        Align2::LEFT_CENTER,
        &label,
        (13.0, caption.width()),
        ui.visuals().text_color(),
    );
    response
}

fn tile(
    ui: &mut Ui,
    key: (&str, usize),
    size: egui::Vec2,
    label: &str,
    is_selected: bool,
) -> Response {
    let (_, rect) = ui.allocate_space(size);
    let response = ui.interact(rect, ui.layer_id().id.with(key), Sense::click());
    response.widget_info(|| WidgetInfo::selected(Role::Button, true, is_selected, label));
    if response.gained_focus() {
        // With a margin, so that the next row exists for the arrow keys to move to.
        ui.scroll_to_rect(rect.expand2(vec2(0.0, 30.0)), None);
    }
    let visuals = ui.visuals();
    let stroke = match (response.has_focus() || response.hovered(), is_selected) {
        (true, _) => egui::Stroke::new(2.0, visuals.strong_text_color()),
        (_, true) => egui::Stroke::new(2.0, visuals.hyperlink_color),
        _ => egui::Stroke::NONE,
    };
    let fill =
        if is_selected { visuals.widgets.inactive.weak_bg_fill } else { visuals.faint_bg_color };
    ui.painter().rect(rect, 6.0, fill, stroke, StrokeKind::Inside);
    response
}
