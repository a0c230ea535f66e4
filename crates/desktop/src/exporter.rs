//! Asks where results are to go, and writes them there.

use std::path::{Path, PathBuf};

use arcade::RoundResult;
use store::export;

use crate::file_dialog::{FileAnswer, FileDialog, FileQuestion, OpenFileDialog};

#[derive(Default)]
pub struct Exporter {
    asking: Option<(OpenFileDialog, PathBuf, Vec<RoundResult>)>,
    saved: Option<PathBuf>,
}

impl Exporter {
    pub fn begin(&mut self, dialog: FileDialog, suggested: PathBuf, results: Vec<RoundResult>) {
        let choice =
            OpenFileDialog::start(dialog, FileQuestion::Save { suggested: suggested.clone() });
        (self.asking, self.saved) = (Some((choice, suggested, results)), None);
    }

    /// To be called in every frame.
    pub fn tend(&mut self) -> Result<(), store::Error> {
        let answer = self.asking.as_ref().and_then(|(choice, ..)| choice.take_answer());
        let Some(answer) = answer else { return Ok(()) };
        let Some((_, suggested, results)) = self.asking.take() else { return Ok(()) };
        self.saved = match answer {
            FileAnswer::Chosen(path) if export::has_known_ending(&path) => {
                export::replace(&path, &results)?;
                Some(path)
            }
            FileAnswer::Chosen(path) => {
                let ending = suggested.extension().unwrap_or_default();
                Some(export::write_new(&path.with_added_extension(ending), &results)?)
            }
            FileAnswer::NoDialog => Some(export::write_new(&suggested, &results)?),
            FileAnswer::Cancelled => None,
        };
        Ok(())
    }

    pub fn is_asking(&self) -> bool {
        self.asking.is_some()
    }

    pub fn saved(&self) -> Option<&Path> {
        self.saved.as_deref()
    }
}
