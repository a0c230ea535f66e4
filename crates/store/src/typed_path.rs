use std::path::{Path, PathBuf};

use crate::files::about;
use crate::{Error, Problem};

/// A path typed where no shell has read it. "Copy as path" and a drop on a terminal add the quotes.
pub fn typed_path(typed: &str) -> Result<PathBuf, Error> {
    let typed = typed.trim();
    let unquoted =
        ['"', '\''].into_iter().find_map(|quote| typed.strip_prefix(quote)?.strip_suffix(quote));
    with_home(Path::new(unquoted.unwrap_or(typed)))
}

/// `path`, with the home folder in place of a leading `~`.
pub fn with_home(path: &Path) -> Result<PathBuf, Error> {
    about(path, || expand(path, std::env::home_dir()))
}

fn expand(path: &Path, home: Option<PathBuf>) -> Result<PathBuf, Problem> {
    let refused = |why: &str| Problem::Refused(format!("{why}; write the path out in full"));
    if let Ok(within_home) = path.strip_prefix("~") {
        return Ok(home.ok_or_else(|| refused("there is no home folder"))?.join(within_home));
    }
    let folder =
        path.parent().filter(|folder| folder.as_os_str().as_encoded_bytes().starts_with(b"~"));
    if folder.is_some_and(|folder| !folder.exists()) {
        return Err(refused("~ stands only for your own home folder"));
    }
    Ok(path.into())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_tilde_is_the_home_folder_and_never_a_new_one() {
        let at_home = |path: &str| expand(Path::new(path), Some("/home/u".into())).ok();
        assert_eq!(at_home("~/mine.toml"), Some("/home/u/mine.toml".into()));
        assert_eq!(at_home("~draft.toml"), Some("~draft.toml".into()));
        assert_eq!(at_home("~other/mine.toml"), None);
        assert!(expand(Path::new("~/mine.toml"), None).is_err());
        assert_eq!(typed_path(" \"a b.toml\" ").unwrap(), Path::new("a b.toml"));
    }
}
