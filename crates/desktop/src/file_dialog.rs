//! The platform's file dialog, on a thread of its own so that the window goes on.

use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

use crate::Platform;

/// rfd answers a missing dialog like a cancelled one, only sooner than a person could.
const QUICKEST_CANCEL: Duration = Duration::from_millis(700);

#[derive(Clone, Debug, PartialEq)]
pub enum FileQuestion {
    Open { folder: PathBuf },
    Save { suggested: PathBuf },
}

#[derive(Clone, Debug, PartialEq)]
pub enum FileAnswer {
    /// If it is to be saved and exists, the user has agreed to replace it.
    Chosen(PathBuf),
    Cancelled,
    NoDialog,
}

/// Waits for the user.
pub type FileDialog = fn(&FileQuestion) -> FileAnswer;

pub fn system_file_dialog(wish: &FileQuestion) -> FileAnswer {
    let (dialog, opened) = (rfd::FileDialog::new(), Instant::now());
    let chosen = match wish {
        FileQuestion::Open { folder } => {
            dialog.set_title("Open a pack").set_directory(folder).pick_file()
        }
        FileQuestion::Save { suggested } => {
            let folder = suggested.parent().unwrap_or(Path::new("."));
            // A dialog cannot show a folder that is not there yet.
            _ = std::fs::create_dir_all(folder);
            let ending = suggested.extension().unwrap_or_default().to_string_lossy();
            dialog
                .set_title("Save as")
                .set_directory(folder)
                .set_file_name(suggested.file_name().unwrap_or_default().to_string_lossy())
                .add_filter(ending.to_uppercase(), &[ending])
                .save_file()
        }
    };
    match chosen {
        Some(path) => FileAnswer::Chosen(path),
        None if Platform::current().may_lack_file_dialog()
            && opened.elapsed() < QUICKEST_CANCEL =>
        {
            FileAnswer::NoDialog
        }
        None => FileAnswer::Cancelled,
    }
}

/// A dialog that is open.
pub struct OpenFileDialog(Receiver<FileAnswer>);

impl OpenFileDialog {
    pub fn start(dialog: FileDialog, wish: FileQuestion) -> Self {
        let (sender, answer) = mpsc::channel();
        std::thread::spawn(move || sender.send(dialog(&wish)));
        Self(answer)
    }

    pub fn take_answer(&self) -> Option<FileAnswer> {
        self.0.try_recv().ok()
    }
}
