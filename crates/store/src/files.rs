//! Reading with a limit, writing atomically, and the format version that every stored file has.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};

use board::formats::PackFault;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use tempfile::NamedTempFile;

pub(crate) const MAX_STORED: usize = 64 << 20;

#[derive(Debug, thiserror::Error)]
#[error("{}: {problem}", path.display())]
pub struct Error {
    pub path: PathBuf,
    pub problem: Problem,
}

#[derive(Debug, thiserror::Error)]
pub enum Problem {
    #[error("{0}")]
    Io(#[from] io::Error),
    #[error("{0}")]
    Pack(#[from] PackFault),
    #[error("it is larger than {} MiB", .0 >> 20)]
    TooLarge(usize),
    #[error("it is damaged ({0}), and has been left as it is")]
    Damaged(String),
    #[error("it is in format {0}, from a newer Ringout, and has been left as it is")]
    Newer(u32),
    #[error("{0}")]
    Refused(String),
}

/// Runs `work`, and names `path` in its error.
pub(crate) fn about<T>(path: &Path, work: impl FnOnce() -> Result<T, Problem>) -> Result<T, Error> {
    work().map_err(|problem| Error { path: path.into(), problem })
}

pub(crate) fn damaged(error: impl std::fmt::Display) -> Problem {
    Problem::Damaged(plain::line(&error.to_string(), 200))
}

pub(crate) fn read_limited(path: &Path, limit: usize) -> Result<Vec<u8>, Problem> {
    let (file, mut bytes) = (File::open(path)?, Vec::new());
    if file.metadata()?.len() <= limit as u64
        && file.take(limit as u64 + 1).read_to_end(&mut bytes)? <= limit
    {
        return Ok(bytes);
    }
    Err(Problem::TooLarge(limit))
}

/// After a crash the file is as it was, or as it should be.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> Result<(), Error> {
    about(path, || {
        let (draft, target) = draft(path, bytes)?;
        draft.persist(target).map_err(io::Error::from)?;
        Ok(())
    })
}

/// Like [`write_atomically`], but replaces nothing except an empty file. Says whether it wrote.
pub(crate) fn write_if_free(path: &Path, bytes: &[u8]) -> Result<bool, Error> {
    match path.metadata() {
        Ok(existing) if existing.len() > 0 || !existing.is_file() => Ok(false),
        Ok(_) => write_atomically(path, bytes).map(|()| true),
        Err(_) => about(path, || {
            let (draft, target) = draft(path, bytes)?;
            match draft.persist_noclobber(target) {
                Ok(_) => Ok(true),
                Err(failure) if failure.error.kind() == ErrorKind::AlreadyExists => Ok(false),
                Err(failure) => Err(failure.error.into()),
            }
        }),
    }
}

/// `bytes` in a temporary file beside the one that `path` stands for, and that one's path.
pub(crate) fn draft(path: &Path, bytes: &[u8]) -> Result<(NamedTempFile, PathBuf), Problem> {
    // Through a link to the file itself, or the link would be replaced.
    let target = path.canonicalize().unwrap_or_else(|_| path.into());
    let folder = target.parent().filter(|folder| !folder.as_os_str().is_empty());
    let folder = folder.unwrap_or(Path::new("."));
    let existing = fs::metadata(&target).ok();
    if existing.as_ref().is_some_and(|file| !file.is_file() || file.permissions().readonly()) {
        return Err(Problem::Refused("it is read-only, or not a plain file".into()));
    }
    fs::create_dir_all(folder)?;
    let mut file = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
    file.as_file_mut().write_all(bytes)?;
    if let Some(existing) = existing {
        file.as_file().set_permissions(existing.permissions())?;
    }
    file.as_file().sync_all()?;
    Ok((file, target))
}

/// `path`, and then the names to fall back on while it is taken: `results-2.csv`, `results-3.csv`…
pub fn numbered_names(path: &Path) -> impl Iterator<Item = PathBuf> {
    let numbered = (2u32..).map(|number| {
        let mut name = path.file_stem().unwrap_or_default().to_os_string();
        name.push(format!("-{number}"));
        if let Some(ending) = path.extension() {
            name.push(".");
            name.push(ending);
        }
        path.with_file_name(name)
    });
    std::iter::once(path.to_path_buf()).chain(numbered)
}

/// Waits until no other copy of the game holds the lock at `path`, and holds it until dropped.
pub(crate) fn lock(path: &Path) -> Result<File, Error> {
    about(path, || {
        fs::create_dir_all(path.parent().unwrap_or(Path::new(".")))?;
        let lock = File::create(path)?;
        lock.lock()?;
        Ok(lock)
    })
}

/// The newest format of one kind of stored file, which is also the one written.
#[derive(Clone, Copy)]
pub(crate) struct FileFormat(pub u32);

#[derive(Serialize)]
struct WithFormat<T> {
    format: u32,
    #[serde(flatten)]
    content: T,
}

impl FileFormat {
    pub fn check(self, found: u32) -> Result<(), Problem> {
        if found > self.0 { Err(Problem::Newer(found)) } else { Ok(()) }
    }

    pub fn read_json<T: DeserializeOwned>(self, path: &Path) -> Result<T, Error> {
        #[derive(Deserialize)]
        struct OnlyFormat {
            format: u32,
        }
        about(path, || {
            let bytes = read_limited(path, MAX_STORED)?;
            self.check(serde_json::from_slice::<OnlyFormat>(&bytes).map_err(damaged)?.format)?;
            serde_json::from_slice(&bytes).map_err(damaged)
        })
    }

    pub fn write_json(self, path: &Path, content: &impl Serialize) -> Result<(), Error> {
        let json = about(path, || {
            serde_json::to_vec_pretty(&WithFormat { format: self.0, content }).map_err(damaged)
        })?;
        write_atomically(path, &json)
    }
}
