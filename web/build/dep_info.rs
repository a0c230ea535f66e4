//! Reads the dep-info file that Cargo writes beside an artifact: `ARTIFACT: SOURCE SOURCE…`, in
//! Makefile syntax. It lists the sources and included files of every path dependency.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::{fs, io};

/// Returns the sources, and the manifest of each one's crate.
pub fn read_sources(dep_info_path: &Path) -> io::Result<BTreeSet<PathBuf>> {
    // A space within a path is escaped. No path contains a NUL.
    let rule = fs::read_to_string(dep_info_path)?.replace("\\ ", "\0");
    let mut paths = BTreeSet::new();
    for word in rule.trim_end().split(' ').skip(1) {
        let source = PathBuf::from(word.replace('\0', " "));
        let mut manifests = source.ancestors().map(|directory| directory.join("Cargo.toml"));
        paths.extend(manifests.find(|manifest| manifest.exists()));
        paths.insert(source);
    }
    if paths.is_empty() {
        return Err(io::Error::other(format!("{} lists no sources", dep_info_path.display())));
    }
    Ok(paths)
}
