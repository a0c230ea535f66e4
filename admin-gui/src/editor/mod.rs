//! The level editor.

mod brush;
mod cell_drag;
mod document;
mod files;
mod force_list;
mod group_tool;
mod level_canvas;
mod level_list;
mod phase_list;
mod selection;
mod swatches;
mod toolbox;
mod verdicts;

use std::path::PathBuf;

use board::{Brick, Level, Pack};
use egui::{Button, CentralPanel, Frame, Key, Modifiers, Panel, RichText, ScrollArea, Ui};

use self::brush::{Brush, Paint, Tool};
pub use self::document::{Draft, OpenPack};
use self::files::{Departure, FilePrompts};
use self::group_tool::GroupTool;
use self::level_canvas::LevelCanvas;
use self::level_list::LevelList;
use self::selection::Selection;
use self::verdicts::Verdicts;
use crate::{App, Launch, Services};

/// The tool in use, and what the tools remember.
struct Tools {
    brush: Brush,
    selection: Selection,
    groups: GroupTool,
}

pub struct Editor {
    services: Services,
    document: OpenPack,
    files: FilePrompts,
    tools: Tools,
    level_canvas: LevelCanvas,
    level_list: LevelList,
    verdicts: Verdicts,
    /// The levels that have been handed to a game window.
    scratch: Option<tempfile::TempDir>,
}

impl Editor {
    pub fn blank(services: Services) -> Self {
        Self::new(services, None, None)
    }

    /// `notice` is shown first: why the pack that was asked for is not the one open.
    pub fn new(
        services: Services,
        opened: Option<(Pack, Option<PathBuf>)>,
        notice: Option<String>,
    ) -> Self {
        let mut files = FilePrompts::default();
        files.notice = notice;
        Self {
            services,
            document: opened.map_or_else(files::blank, |(pack, path)| OpenPack::new(pack, path)),
            files,
            tools: Tools {
                brush: Brush {
                    tool: Tool::Paint,
                    paint: Paint::Brick(Brick::Red),
                    is_mirrored: false,
                },
                selection: Selection::default(),
                groups: GroupTool::default(),
            },
            level_canvas: LevelCanvas::default(),
            level_list: LevelList::default(),
            verdicts: Verdicts::default(),
            scratch: None,
        }
    }

    pub fn document(&self) -> &OpenPack {
        &self.document
    }

    /// Writes unsaved changes to a new file among the user's packs, when there is no time to ask.
    pub fn rescue(&mut self) -> Result<Option<PathBuf>, store::Error> {
        let path = self.document.is_changed().then(|| {
            self.services
                .profile
                .packs_folder()
                .join(format!("unsaved-{}.toml", node::random_seed()))
        });
        path.map(|path| self.document.save_to(&path, true).map(|_| path)).transpose()
    }

    fn show_toolbar(&mut self, ui: &mut Ui) {
        let (document, files, services) = (&mut self.document, &mut self.files, &self.services);
        let takes_keys = !files.is_asking() && !ui.ctx().text_edit_focused();
        let is_keyed = |ui: &Ui, modifiers, key| {
            takes_keys && ui.input_mut(|input| input.consume_key(modifiers, key))
        };
        for (label, departure) in [("New", Departure::New), ("Open…", Departure::Open)] {
            if ui.button(label).clicked() {
                files.depart(departure, document);
            }
        }
        if ui.button("Save").clicked()
            || ui.input_mut(|input| input.consume_key(Modifiers::COMMAND, Key::S))
        {
            files.save(document, services);
        }
        if ui.button("Save as…").clicked() {
            files.save_as(document, services);
        }
        ui.separator();
        let wants_redo = is_keyed(ui, Modifiers::COMMAND | Modifiers::SHIFT, Key::Z)
            || is_keyed(ui, Modifiers::COMMAND, Key::Y);
        if ui.add_enabled(document.can_undo(), Button::new("Undo")).clicked()
            || is_keyed(ui, Modifiers::COMMAND, Key::Z)
        {
            document.undo();
        }
        if ui.add_enabled(document.can_redo(), Button::new("Redo")).clicked() || wants_redo {
            document.redo();
        }
        ui.separator();
        let level = document.draft().level().clone();
        if ui.add_enabled(level.is_playable(), Button::new("Play this level")).clicked() {
            self.files.notice = self.play(level.clone()).err().map(|error| error.to_string());
        }
        self.verdicts.collect();
        let draft = self.document.draft();
        if self.verdicts.is_working() {
            if ui.button("Stop the bot").clicked() {
                self.verdicts.stop();
            }
            ui.spinner();
        } else if ui
            .button("Ask the bot")
            .on_hover_text("It plays every level of the pack")
            .clicked()
        {
            self.verdicts.ask(draft);
        }
        if let Some(words) = self.verdicts.of_the_pack(draft) {
            ui.add(egui::Label::new(words).truncate());
        }
    }

    /// Under the grid. It keeps its height, so that the grid does not move in mid-stroke.
    fn show_remarks(&self, ui: &mut Ui) {
        let draft = self.document.draft();
        let mistakes = draft.level().mistakes();
        let remark = match mistakes.is_empty() {
            true => RichText::new(self.verdicts.of_current_level(draft).unwrap_or_default()),
            false => RichText::new(format!("A mistake: {}.", mistakes.join("; ")))
                .color(ui.visuals().error_fg_color),
        };
        ui.add(egui::Label::new(remark).truncate());
    }

    fn play(&mut self, mut level: Level) -> Result<(), Box<dyn std::error::Error>> {
        level.scenery = Some(level.scenery_at(self.document.draft().current()));
        let scratch = self.scratch.take().map_or_else(tempfile::tempdir, Ok)?;
        let path = self.scratch.insert(scratch).path().join("level.toml");
        store::packs::write(
            &path,
            &Pack { name: self.document.draft().name.clone(), levels: vec![level] },
        )?;
        (self.services.launch)(Launch::Level(path));
        Ok(())
    }
}

impl App for Editor {
    fn tend(&mut self) {
        self.files.notice = self.files.notice.take().or_else(|| (self.services.take_notice)());
    }

    fn abandon(&mut self) {
        _ = self.rescue();
    }

    fn may_close(&mut self) -> bool {
        let may_close = std::mem::take(&mut self.files.may_quit) || !self.document.is_changed();
        if !may_close {
            self.files.depart(Departure::Quit, &self.document);
        }
        may_close
    }

    fn ui(&mut self, ui: &mut Ui) {
        let frame = Frame::side_top_panel(ui.style()).inner_margin(10);
        Panel::top("toolbar").frame(frame).show(ui, |ui| ui.horizontal(|ui| self.show_toolbar(ui)));
        Panel::bottom("status").show(ui, |ui| {
            let place = self
                .document
                .path()
                .map_or("Not saved yet".into(), |path| path.display().to_string());
            ui.weak(format!(
                "{place}{}",
                if self.document.is_changed() { "  (changed)" } else { "" }
            ));
        });
        Panel::left("levels")
            .exact_size(220.0)
            .resizable(false)
            .frame(frame)
            .show(ui, |ui| self.level_list.show(ui, &mut self.document, &self.verdicts));
        Panel::right("toolbox").exact_size(312.0).resizable(false).frame(frame).show(ui, |ui| {
            ScrollArea::vertical()
                .auto_shrink(false)
                .show(ui, |ui| toolbox::show(ui, &mut self.document, &mut self.tools));
        });
        Panel::bottom("remarks")
            .exact_size(28.0)
            .show_separator_line(false)
            .show(ui, |ui| self.show_remarks(ui));
        CentralPanel::default()
            .show(ui, |ui| self.level_canvas.show(ui, &mut self.document, &mut self.tools));
        self.files.show(ui.ctx(), &mut self.document, &self.services);
    }
}
