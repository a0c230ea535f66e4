//! The size at which each kind of window was left.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use crate::files::FileFormat;
use crate::{Error, Profile};

const FORMAT: FileFormat = FileFormat(1);

/// In the platform's logical pixels. A maximised window keeps the size that it would go back to.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct WindowSize {
    pub width: u16,
    pub height: u16,
    pub is_maximised: bool,
}

impl Profile {
    fn window_file(&self, kind: &str) -> PathBuf {
        self.folder("windows").join(kind).with_extension("json")
    }

    pub fn window_size(&self, kind: &str) -> Option<WindowSize> {
        FORMAT.read_json(&self.window_file(kind)).ok()
    }

    pub fn store_window_size(&self, kind: &str, size: WindowSize) -> Result<(), Error> {
        FORMAT.write_json(&self.window_file(kind), &size)
    }
}
