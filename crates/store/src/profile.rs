use std::fs;
use std::hash::{BuildHasher, RandomState};
use std::path::{Path, PathBuf};

use crate::{Error, RetryQueue};

/// Where one user's files live. Each kind of file adds its own methods, in its own module.
#[derive(Clone, Debug)]
pub struct Profile {
    pub(crate) config: PathBuf,
    data: PathBuf,
    documents: Option<PathBuf>,
    retry_queue: RetryQueue,
}

/// What could be read of a folder, and what could not.
pub struct Listing<T> {
    pub items: Vec<(PathBuf, T)>,
    pub errors: Vec<Error>,
}

impl<T> FromIterator<(PathBuf, Result<T, Error>)> for Listing<T> {
    fn from_iter<I: IntoIterator<Item = (PathBuf, Result<T, Error>)>>(files: I) -> Self {
        let mut listing = Self { items: Vec::new(), errors: Vec::new() };
        for (path, content) in files {
            match content {
                Ok(item) => listing.items.push((path, item)),
                Err(error) => listing.errors.push(error),
            }
        }
        listing
    }
}

impl Profile {
    /// The platform's folders; none if the user has no home.
    pub fn standard() -> Option<Self> {
        let folders = directories::ProjectDirs::from("", "", "Ringout")?;
        Some(Self {
            config: folders.config_dir().into(),
            data: folders.data_dir().into(),
            documents: directories::UserDirs::new()?.document_dir().map(PathBuf::from),
            retry_queue: RetryQueue::default(),
        })
    }

    pub fn at(folder: &Path) -> Self {
        Self {
            config: folder.into(),
            data: folder.into(),
            documents: None,
            retry_queue: RetryQueue::default(),
        }
    }

    /// The failed writes of this profile and of its clones.
    pub fn get_retry_queue(&self) -> &RetryQueue {
        &self.retry_queue
    }

    pub fn folder(&self, name: &str) -> PathBuf {
        self.data.join(name)
    }

    /// A name that no other copy of the game will pick, and that sorts by time.
    pub(crate) fn new_file(&self, folder: &str) -> PathBuf {
        let now = jiff::Timestamp::now();
        self.folder(folder).join(format!(
            "{}-{:08x}.json",
            now.strftime("%Y%m%d-%H%M%S%3f"),
            RandomState::new().hash_one(now) as u32
        ))
    }

    /// In the user's documents, if this is the user's own profile.
    pub fn new_export(&self, ending: &str) -> PathBuf {
        let folder = self.documents.clone().unwrap_or_else(|| self.folder("results"));
        folder.join(format!(
            "ringout-results-{}.{ending}",
            jiff::ZonedDateTime::now().strftime("%Y%m%d-%H%M%S")
        ))
    }

    /// Newest first.
    pub(crate) fn files(&self, folder: &str) -> impl Iterator<Item = PathBuf> + use<> {
        files_in(&self.folder(folder))
            .into_iter()
            .filter(|path| path.extension().is_some_and(|extension| extension == "json"))
            .rev()
    }
}

/// In order of name. A missing folder is an empty one.
pub(crate) fn files_in(folder: &Path) -> Vec<PathBuf> {
    let mut files: Vec<_> = fs::read_dir(folder)
        .into_iter()
        .flatten()
        .flatten()
        .map(|entry| entry.path())
        .filter(|path| path.is_file())
        .collect();
    files.sort();
    files
}
