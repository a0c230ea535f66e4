//! Picks one of the installed packs, or opens a file.

use std::path::{Path, PathBuf};

use arcade::CompressedPack;
use board::Pack;
use egui::{Context, Modal, TextEdit, vec2};
use store::packs::InstalledPack;
use view::{Appearance, Pick, Picker};

use crate::Services;
use desktop::file_dialog::{FileAnswer, FileDialog, FileQuestion, OpenFileDialog};
use view::widgets::{add_primary, is_entered, text_field};

pub(crate) struct PackDialog {
    shelf: Vec<InstalledPack>,
    picker: Picker,
    path: String,
    file_dialog: FileDialog,
    packs_folder: PathBuf,
    browsing: Option<OpenFileDialog>,
    problem: Option<String>,
}

impl PackDialog {
    /// It opens on the pack that a room has `in_use`.
    pub fn new(services: &Services, in_use: Option<&CompressedPack>) -> Self {
        let (mut shelf, errors) = services.profile.shelf();
        let pick = in_use.and_then(|pack| find_or_add(&mut shelf, pack));
        let mut picker = Picker::new(shelf.iter().map(|shelved| shelved.pack.clone()).collect());
        if let Some(pick) = pick {
            picker.open_at(pick);
        }
        Self {
            shelf,
            picker,
            path: String::new(),
            file_dialog: services.file_dialog,
            packs_folder: services.profile.packs_folder(),
            browsing: None,
            problem: errors.first().map(|error| format!("Left out: {error}")),
        }
    }

    /// Shows `dialog` if it is open, and closes it on a choice or a cancel. Gives the pack, and the level marked in it.
    pub fn show(
        dialog: &mut Option<Self>,
        context: &Context,
        verb: &str,
    ) -> Option<(InstalledPack, usize)> {
        let open = dialog.as_mut()?;
        let mut is_cancelled = false;
        let modal = Modal::new(egui::Id::unique("packs")).show(context, |ui| {
            let size =
                (context.content_rect().size() - vec2(120.0, 210.0)).min(vec2(1040.0, 560.0));
            ui.set_width(size.x);
            ui.heading("Choose a pack");
            let is_confirmed =
                ui.allocate_ui(size, |ui| open.picker.show(ui, Appearance::default())).inner;
            if let Some(problem) = &open.problem {
                ui.colored_label(ui.visuals().error_fg_color, problem);
            }
            ui.horizontal(|ui| {
                let has_pack = open.picker.pack().is_some();
                let is_chosen = add_primary(ui, has_pack, verb).clicked() || is_confirmed;
                is_cancelled = ui.button("Cancel").clicked();
                ui.separator();
                if ui.button("Open a file…").clicked() {
                    let wish = FileQuestion::Open { folder: open.packs_folder.clone() };
                    open.browsing = Some(OpenFileDialog::start(open.file_dialog, wish));
                }
                let field = text_field(
                    ui,
                    "Pack file",
                    TextEdit::singleline(&mut open.path)
                        .hint_text("or type its path, and press Enter")
                        .desired_width(320.0),
                );
                if is_entered(&field) {
                    return open.read_typed_file();
                }
                if let Some(answer) = open.browsing.as_ref().and_then(|choice| choice.take_answer())
                {
                    return open.read_chosen_file(answer);
                }
                is_chosen
                    .then(|| (open.shelf[open.picker.pick.pack].clone(), open.picker.pick.level))
            })
            .inner
        });
        if is_cancelled || modal.should_close() || modal.inner.is_some() {
            *dialog = None;
        }
        modal.inner
    }

    fn read_typed_file(&mut self) -> Option<(InstalledPack, usize)> {
        let path = store::typed_path(&self.path);
        let path = path.inspect_err(|error| self.problem = Some(error.to_string())).ok()?;
        self.read_file(&path)
    }

    fn read_chosen_file(&mut self, answer: FileAnswer) -> Option<(InstalledPack, usize)> {
        self.browsing = None;
        match answer {
            FileAnswer::Chosen(path) => return self.read_file(&path),
            FileAnswer::Cancelled => {}
            FileAnswer::NoDialog => {
                self.problem = Some(
                    "This desktop has no file dialog. Type the path, or install zenity.".into(),
                );
            }
        }
        None
    }

    fn read_file(&mut self, path: &Path) -> Option<(InstalledPack, usize)> {
        let reading = store::packs::read(path)
            .inspect_err(|error| self.problem = Some(error.to_string()))
            .ok()?;
        Some((InstalledPack { pack: reading.pack.into(), path: Some(path.into()) }, 0))
    }
}

/// A pack that came from a file elsewhere, or from an earlier host, is put first on the shelf.
fn find_or_add(shelf: &mut Vec<InstalledPack>, in_use: &CompressedPack) -> Option<Pick> {
    let first = in_use.levels(0, 1)?;
    for (pack, shelved) in
        shelf.iter().enumerate().filter(|(_, shelved)| shelved.pack.name == in_use.name)
    {
        if let Some(level) = shelved.pack.levels.iter().position(|level| first.contains(level)) {
            return Some(Pick { pack, level });
        }
    }
    let pack = Pack {
        name: in_use.name.clone(),
        levels: in_use.levels(0, in_use.level_count())?.to_vec(),
    };
    shelf.insert(0, InstalledPack { pack: pack.into(), path: None });
    Some(Pick::default())
}
