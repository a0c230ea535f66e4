use std::path::Path;

use records::LevelBest;

use crate::files::{FileFormat, lock};
use crate::{Error, Listing, Problem, Profile};

const FORMAT: FileFormat = FileFormat(1);
const FOLDER: &str = "bests";

impl Profile {
    /// Keeps whatever is better in the level's file, which another copy of the game may have written.
    /// After an I/O error the write is retried in the background.
    pub fn add_best(&self, new: &LevelBest) -> Result<(), Error> {
        let (directory, new) = (self.folder(FOLDER), new.clone());
        let unique_key = self.new_file(FOLDER).display().to_string();
        let write = move || match merge_best(&directory, &new) {
            Err(error @ Error { problem: Problem::Io(_), .. }) => Err(error),
            // A damaged or newer file is left as it is, so a retry cannot succeed.
            outcome => Ok(outcome),
        };
        self.get_retry_queue().write(unique_key, "a level's best", write)?
    }

    pub fn bests(&self) -> Listing<LevelBest> {
        self.files(FOLDER).map(|path| (path.clone(), FORMAT.read_json(&path))).collect()
    }
}

fn merge_best(directory: &Path, new: &LevelBest) -> Result<(), Error> {
    let _directory_lock = lock(&directory.join(".lock"))?;
    let path = directory.join(format!("{}.json", new.key.digest()));
    let mut best = new.clone();
    if path.exists() {
        best = FORMAT.read_json::<LevelBest>(&path)?.improved_by(best);
    }
    FORMAT.write_json(&path, &best)
}
