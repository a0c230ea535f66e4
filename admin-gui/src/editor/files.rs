//! New, Open, Save and Save as, with the questions that keep work from being lost.

use std::path::{Path, PathBuf};

use board::{Pack, Title};
use egui::{Context, Modal, TextEdit, ViewportCommand};

use super::document::{OpenPack, Saving};
use crate::Services;
use crate::pack_dialog::PackDialog;
use desktop::file_dialog::{FileAnswer, FileQuestion, OpenFileDialog};
use view::widgets::{add_primary, ask, is_entered, tell, text_field};

/// Something that drops the document.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Departure {
    New,
    Open,
    Quit,
}

#[derive(Default)]
pub(super) struct FilePrompts {
    /// Waits for the changes to be saved or given up.
    departure: Option<Departure>,
    question: Option<SaveQuestion>,
    opening: Option<PackDialog>,
    pub may_quit: bool,
    pub notice: Option<String>,
}

enum SaveQuestion {
    KeepChanges,
    /// In the file dialog, with the path that was suggested.
    Place(OpenFileDialog, PathBuf),
    /// Where there is no file dialog.
    Name(String),
    Replace(PathBuf),
}

#[derive(Clone, Copy)]
enum SaveAnswer {
    Save,
    DropChanges,
    Cancel,
}

pub(super) fn blank() -> OpenPack {
    OpenPack::new(Pack { name: Title::new("My pack"), levels: Vec::new() }, None)
}

impl FilePrompts {
    pub fn is_asking(&self) -> bool {
        self.question.is_some() || self.opening.is_some() || self.notice.is_some()
    }

    pub fn depart(&mut self, departure: Departure, document: &OpenPack) {
        (self.departure, self.question) =
            (Some(departure), document.is_changed().then_some(SaveQuestion::KeepChanges));
    }

    pub fn save(&mut self, document: &mut OpenPack, services: &Services) {
        match document.path().map(Path::to_path_buf) {
            Some(path) => self.save_to(document, path, false),
            None => self.save_as(document, services),
        }
    }

    pub fn save_as(&mut self, document: &OpenPack, services: &Services) {
        // Only letters and digits of a pack's name go into a path.
        let stem: String = document
            .draft()
            .name
            .as_str()
            .chars()
            .map(|letter| if letter.is_alphanumeric() { letter } else { '-' })
            .collect();
        let path = document.path().map_or_else(
            || services.profile.packs_folder().join(format!("{}.toml", stem.trim_matches('-'))),
            Path::to_path_buf,
        );
        let choice = OpenFileDialog::start(
            services.file_dialog,
            FileQuestion::Save { suggested: path.clone() },
        );
        self.question = Some(SaveQuestion::Place(choice, path));
    }

    fn save_as_chosen(&mut self, document: &mut OpenPack, answer: FileAnswer, suggested: &Path) {
        match answer {
            FileAnswer::Chosen(path) if path.extension().is_some() => {
                self.save_to(document, path, true)
            }
            FileAnswer::Chosen(path) => self.save_to(document, path.with_extension("toml"), false),
            FileAnswer::Cancelled => self.departure = None,
            FileAnswer::NoDialog => {
                self.question = Some(SaveQuestion::Name(suggested.display().to_string()))
            }
        }
    }

    fn fail(&mut self, error: &store::Error) {
        (self.notice, self.departure) = (Some(error.to_string()), None);
    }

    fn save_to(&mut self, document: &mut OpenPack, path: PathBuf, may_replace: bool) {
        match document.save_to(&path, may_replace) {
            Ok(Saving::Done) => {}
            Ok(Saving::Taken) => self.question = Some(SaveQuestion::Replace(path)),
            Err(error) => self.fail(&error),
        }
    }

    pub fn show(&mut self, context: &Context, document: &mut OpenPack, services: &Services) {
        match self.question.take() {
            Some(question) => self.show_question(context, question, document, services),
            None => tell(context, &mut self.notice),
        }
        let departure = if self.question.is_none() { self.departure.take() } else { None };
        match departure {
            Some(Departure::New) => *document = blank(),
            Some(Departure::Open) => self.opening = Some(PackDialog::new(services, None)),
            Some(Departure::Quit) => {
                self.may_quit = true;
                context.send_viewport_cmd(ViewportCommand::Close);
            }
            None => {}
        }
        if let Some((chosen, level)) =
            PackDialog::show(&mut self.opening, context, "Edit this pack")
        {
            let path = chosen
                .path
                .filter(|path| store::packs::read(path).is_ok_and(|reading| !reading.is_lbreakout));
            *document = OpenPack::new(Pack::clone(&chosen.pack), path);
            document.select(level);
        }
    }

    fn show_question(
        &mut self,
        context: &Context,
        mut question: SaveQuestion,
        document: &mut OpenPack,
        services: &Services,
    ) {
        let cancel = (SaveAnswer::Cancel, "Cancel");
        let answer = match &mut question {
            SaveQuestion::KeepChanges => ask(
                context,
                "Save your changes?",
                "This pack has changes that are not saved.",
                &[(SaveAnswer::Save, "Save them"), (SaveAnswer::DropChanges, "Drop them"), cancel],
            ),
            SaveQuestion::Replace(path) => ask(
                context,
                "Replace the file?",
                &format!(
                    "{} holds another pack, or has been changed by another program.",
                    path.display()
                ),
                &[(SaveAnswer::Save, "Replace it"), cancel],
            ),
            SaveQuestion::Place(choice, suggested) => match choice.take_answer() {
                Some(answer) => return self.save_as_chosen(document, answer, suggested),
                None => {
                    ask(context, "Save the pack", "Choose a place in the file dialog.", &[cancel])
                }
            },
            SaveQuestion::Name(typed) => ask_name(context, typed),
        };
        match (answer, question) {
            (None, question) => self.question = Some(question),
            (Some(SaveAnswer::Save), SaveQuestion::KeepChanges) => self.save(document, services),
            (Some(SaveAnswer::DropChanges), SaveQuestion::KeepChanges) => {}
            (Some(SaveAnswer::Save), SaveQuestion::Replace(path)) => {
                self.save_to(document, path, true)
            }
            (Some(SaveAnswer::Save), SaveQuestion::Name(typed)) => {
                match store::typed_path(&typed) {
                    Ok(path) => self.save_to(document, path, false),
                    Err(error) => self.fail(&error),
                }
            }
            _ => self.departure = None,
        }
    }
}

fn ask_name(context: &Context, typed: &mut String) -> Option<SaveAnswer> {
    let modal = Modal::new(egui::Id::unique("name")).show(context, |ui| {
        ui.set_width(560.0);
        ui.heading("Save the pack");
        ui.weak("A pack in the suggested folder appears in the game by itself.");
        let field =
            text_field(ui, "File name", TextEdit::singleline(typed).desired_width(f32::INFINITY));
        let buttons = ui.horizontal(|ui| (add_primary(ui, true, "Save here"), ui.button("Cancel")));
        let (save, cancel) = buttons.inner;
        if save.clicked() || is_entered(&field) {
            Some(SaveAnswer::Save)
        } else {
            cancel.clicked().then_some(SaveAnswer::Cancel)
        }
    });
    if modal.should_close() { Some(SaveAnswer::Cancel) } else { modal.inner }
}
