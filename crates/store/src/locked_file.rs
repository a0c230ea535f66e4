//! A small private JSON file that one process owns for as long as it holds the file's lock.

use std::fs::{self, File};
use std::io::{self, Read, Seek, Write};
use std::path::PathBuf;
use std::time::{Duration, SystemTime};

use serde::Serialize;
use serde::de::DeserializeOwned;

const MAX_FILE_BYTES: u64 = 16 * 1024;

pub(crate) struct LockedFile {
    path: PathBuf,
    file: File,
}

impl LockedFile {
    pub fn create(path: PathBuf) -> io::Result<Self> {
        if let Some(directory) = path.parent() {
            fs::create_dir_all(directory)?;
        }
        let mut options = File::options();
        #[cfg(unix)]
        std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
        let file = options.write(true).create_new(true).open(&path)?;
        file.lock()?;
        Ok(Self { path, file })
    }

    /// None if another process holds the lock. A file older than `max_age` is removed.
    pub fn try_open(path: PathBuf, max_age: Duration) -> Option<Self> {
        let file = File::options().read(true).write(true).open(&path).ok()?;
        file.try_lock().ok()?;
        let locked_file = Self { path, file };
        if locked_file.get_modified_time()?.elapsed().is_ok_and(|age| age > max_age) {
            locked_file.remove();
            return None;
        }
        Some(locked_file)
    }

    pub fn get_modified_time(&self) -> Option<SystemTime> {
        self.file.metadata().and_then(|metadata| metadata.modified()).ok()
    }

    pub fn read_json<T: DeserializeOwned>(&self) -> Option<T> {
        serde_json::from_reader(io::BufReader::new((&self.file).take(MAX_FILE_BYTES))).ok()
    }

    /// Writes in place, because a rename would replace the file that holds the lock.
    pub fn write_json(&mut self, content: &impl Serialize) -> io::Result<()> {
        let json = serde_json::to_vec(content)?;
        self.file.rewind()?;
        self.file.write_all(&json)?;
        self.file.set_len(json.len() as u64)
    }

    pub fn remove(self) {
        _ = fs::remove_file(&self.path);
    }
}

impl Drop for LockedFile {
    /// Closing alone would leave the lock with a child process that is between fork and exec.
    fn drop(&mut self) {
        _ = self.file.unlock();
    }
}
