//! Finding, reading and writing packs.

use std::collections::BTreeSet;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use board::Pack;
use board::formats::{self, BUILT_IN, PackFault, PackText, ParsedPack};
use rayon::prelude::*;

use crate::files::{about, read_limited};
use crate::profile::files_in;
use crate::{Error, Problem, Profile, write_atomically};

/// A pack that the picker offers.
#[derive(Clone, Debug)]
pub struct InstalledPack {
    pub pack: Arc<Pack>,
    /// None for a built-in one.
    pub path: Option<PathBuf>,
}

fn bytes_of(path: &Path) -> Result<Vec<u8>, Problem> {
    read_limited(path, Pack::MAX_BYTES).map_err(|problem| {
        if let Problem::TooLarge(_) = problem { PackFault::too_large().into() } else { problem }
    })
}

fn parse(path: &Path, bytes: &[u8]) -> Result<ParsedPack, Problem> {
    Ok(formats::read(bytes, &path.file_stem().unwrap_or_default().to_string_lossy())?)
}

pub fn read(path: &Path) -> Result<ParsedPack, Error> {
    about(path, || parse(path, &bytes_of(path)?))
}

pub fn write(path: &Path, pack: &Pack) -> Result<(), Error> {
    write_text(path, &formats::write(pack))
}

pub fn write_text(path: &Path, text: &str) -> Result<(), Error> {
    about(path, || {
        if text.len() > Pack::MAX_BYTES { Err(PackFault::too_large().into()) } else { Ok(()) }
    })?;
    write_atomically(path, text.as_bytes())
}

/// A pack's file that is about to be written over.
pub struct ExistingPack {
    pub text: PackText,
    pub pack: Pack,
}

impl ExistingPack {
    /// Nothing for a missing or empty file. An error for one that must not be replaced: one that
    /// cannot be read whole, or LBreakout's.
    pub fn of(path: &Path) -> Result<Option<Self>, Error> {
        if !path.metadata().is_ok_and(|file| file.len() > 0) {
            return Ok(None);
        }
        let why = match bytes_of(path).and_then(|bytes| Ok((parse(path, &bytes)?, bytes))) {
            Err(problem) => format!("it cannot be read as a pack ({problem})"),
            Ok((reading, _)) if reading.is_lbreakout => "it is an LBreakout set".into(),
            Ok((ParsedPack { pack, .. }, bytes)) => {
                return Ok(Some(Self { text: PackText::of(&bytes, pack.levels.len()), pack }));
            }
        };
        let refusal = format!("{why}, so it is not replaced. Save under another name");
        about(path, || Err(Problem::Refused(refusal)))
    }
}

/// Where LBreakout2 and LBreakoutHD keep their sets.
fn lbreakout_folders() -> Vec<PathBuf> {
    let shared = std::env::var_os("XDG_DATA_DIRS")
        .map(|folders| std::env::split_paths(&folders).collect::<Vec<_>>())
        .unwrap_or_default();
    let user = directories::BaseDirs::new();
    let roots = user
        .iter()
        .map(|user| user.data_dir().into())
        .chain(shared)
        .chain(["/usr/local/share", "/usr/share"].map(PathBuf::from));
    let installed = roots.flat_map(|root| {
        ["games/lbreakout2", "lbreakout2", "games/lbreakouthd", "lbreakouthd"]
            .map(|game| root.join(game).join("levels"))
    });
    let own = user.iter().flat_map(|user| {
        [".lgames/lbreakout2-levels", ".lbreakouthd/levels"]
            .map(|folder| user.home_dir().join(folder))
    });
    own.chain(installed).collect()
}

impl Profile {
    pub fn packs_folder(&self) -> PathBuf {
        self.folder("packs")
    }

    fn pack_files(&self) -> impl Iterator<Item = PathBuf> {
        let is_shown = |path: &PathBuf| {
            path.file_name().is_some_and(|name| !name.as_encoded_bytes().starts_with(b"."))
        };
        std::iter::once(self.packs_folder())
            .chain(lbreakout_folders())
            .flat_map(|folder| files_in(&folder))
            .filter(is_shown)
    }

    /// `wanted` is a file, or else the name of a built-in or an installed pack.
    pub fn find_pack(&self, wanted: &Path) -> Result<ParsedPack, Error> {
        let is_named = |name: &std::ffi::OsStr| name.eq_ignore_ascii_case(wanted);
        if wanted.exists() && !wanted.is_dir() {
            return read(wanted);
        }
        if let Some(built_in) = BUILT_IN.iter().find(|built_in| is_named(built_in.id.as_ref())) {
            return Ok(ParsedPack {
                pack: built_in.pack(),
                is_lbreakout: false,
                notes: Vec::new(),
            });
        }
        match self.pack_files().find(|path| path.file_stem().is_some_and(is_named)) {
            Some(path) => read(&path),
            None if wanted.is_dir() => about(wanted, || {
                Err(Problem::Refused("this is a folder; name the pack's file".into()))
            }),
            None => about(wanted, || {
                Err(std::io::Error::new(
                    ErrorKind::NotFound,
                    "no such file, and no pack of that name; the built-in ones are campaign \
                     and party",
                )
                .into())
            }),
        }
    }

    /// Every pack that can be played: the built-in ones, the user's, then LBreakout's. A set that
    /// both LBreakout games have installed is listed once.
    pub fn shelf(&self) -> (Vec<InstalledPack>, Vec<Error>) {
        let mut shelf: Vec<_> = BUILT_IN
            .iter()
            .map(|built_in| InstalledPack { pack: built_in.pack().into(), path: None })
            .collect();
        let (mut seen, mut errors) = (BTreeSet::new(), Vec::new());
        let mut is_new = |bytes: &[u8]| seen.insert(*blake3::hash(bytes).as_bytes());
        let files = self.pack_files().map(|path| (bytes_of(&path), path));
        let files = files.filter(|(bytes, _)| bytes.as_deref().map_or(true, &mut is_new));
        let shelve = |(bytes, path): (Result<Vec<u8>, Problem>, PathBuf)| {
            let pack = about(&path, || parse(&path, &bytes?))?.pack.into();
            Ok(InstalledPack { pack, path: Some(path) })
        };
        for file in Vec::from_iter(files).into_par_iter().map(shelve).collect::<Vec<_>>() {
            match file {
                Ok(shelved) if shelved.pack.playable().next().is_some() => shelf.push(shelved),
                Ok(_) => {}
                Err(error) => errors.push(error),
            }
        }
        (shelf, errors)
    }
}
