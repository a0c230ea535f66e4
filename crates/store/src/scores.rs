use records::Score;

use crate::files::FileFormat;
use crate::{Error, Listing, Profile};

const FORMAT: FileFormat = FileFormat(1);
const FOLDER: &str = "scores";

impl Profile {
    /// A failed write is retried in the background.
    pub fn add_score(&self, score: &Score) -> Result<(), Error> {
        let (path, score) = (self.new_file(FOLDER), score.clone());
        let key = path.display().to_string();
        self.get_retry_queue().write(key, "a score", move || FORMAT.write_json(&path, &score))
    }

    /// Best first; of equals, the earlier.
    pub fn scores(&self) -> Listing<Score> {
        let mut scores: Listing<Score> =
            self.files(FOLDER).map(|path| (path.clone(), FORMAT.read_json(&path))).collect();
        scores.items.sort_by_key(|(_, score)| score.rank());
        scores
    }
}
