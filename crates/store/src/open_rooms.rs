//! The room that a host has open, kept on disk until it is closed on purpose. The host holds the
//! folder's lock, so a folder that can be locked is that of a host who has crashed.

use std::fs::{self, DirBuilder, File};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use arcade::SavedRoom;
use data_encoding::BASE64;
use jiff::Timestamp;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::files::{FileFormat, MAX_STORED, about, damaged, lock, read_limited};
use crate::{Error, Problem, Profile, write_atomically};

const FORMAT: FileFormat = FileFormat(1);
const FOLDER: &str = "open-rooms";
/// After this long the party is over, and its results are still among the series.
const STALE_AFTER: Duration = Duration::from_secs(6 * 3600);

/// One room's folder, locked.
pub struct RoomFolder {
    path: PathBuf,
    lock: File,
    written: Option<SavedRoom>,
}

/// A room whose host ended without closing it. `H` is what the host stored of itself.
pub struct AbandonedRoom<H> {
    pub folder: RoomFolder,
    pub host: H,
    pub room: SavedRoom,
    pub saved_at: Timestamp,
}

#[derive(Serialize, Deserialize)]
struct RoomFile<H> {
    /// The rest is in the protocol's own encoding.
    protocol: u8,
    saved_at: Timestamp,
    host: H,
    state: String,
}

impl Profile {
    pub fn new_room_folder(&self) -> Result<RoomFolder, Error> {
        let path = self.new_file(FOLDER).with_extension("");
        about(&path, || {
            fs::create_dir_all(self.folder(FOLDER))?;
            let mut builder = DirBuilder::new();
            // It will hold the room's code.
            #[cfg(unix)]
            std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
            Ok(builder.recursive(false).create(&path)?)
        })?;
        Ok(RoomFolder { lock: lock(&path.join("lock"))?, path, written: None })
    }

    /// Newest first, and the errors of those that cannot be read. Stale ones are removed.
    pub fn abandoned_rooms<H: DeserializeOwned>(&self) -> (Vec<AbandonedRoom<H>>, Vec<Error>) {
        let entries = fs::read_dir(self.folder(FOLDER)).into_iter().flatten().flatten();
        let (mut rooms, mut errors) = (Vec::new(), Vec::new());
        for folder in entries.filter_map(|entry| RoomFolder::adopt(entry.path())) {
            let modified = folder.path.metadata().and_then(|folder| folder.modified());
            if modified.is_ok_and(|at| at.elapsed().is_ok_and(|age| age > STALE_AFTER)) {
                folder.discard();
            } else if folder.file().exists() {
                match folder.read() {
                    Ok(room) => rooms.push(room),
                    Err(error) => errors.push(error),
                }
            }
        }
        rooms.sort_by_key(|room: &AbandonedRoom<H>| std::cmp::Reverse(room.saved_at));
        (rooms, errors)
    }
}

impl<H> AbandonedRoom<H> {
    pub fn age(&self) -> Duration {
        Timestamp::now().duration_since(self.saved_at).try_into().unwrap_or_default()
    }
}

impl RoomFolder {
    fn adopt(path: PathBuf) -> Option<Self> {
        let lock = File::options().write(true).open(path.join("lock")).ok()?;
        lock.try_lock().ok()?;
        Some(Self { path, lock, written: None })
    }

    fn file(&self) -> PathBuf {
        self.path.join("room.json")
    }

    fn read<H: DeserializeOwned>(self) -> Result<AbandonedRoom<H>, Error> {
        let file: RoomFile<H> = FORMAT.read_json(&self.file())?;
        let state = about(&self.file(), || {
            if file.protocol != wire::VERSION {
                return Err(Problem::Refused("another release of Ringout opened it".into()));
            }
            BASE64.decode(file.state.as_bytes()).map_err(damaged)
        })?;
        let part = |path: &Path| about(path, || read_limited(path, MAX_STORED));
        let room = SavedRoom {
            state: state.into(),
            results: part(&self.path.join("results"))?.into(),
            pack: part(&self.path.join("pack"))?.into(),
        };
        Ok(AbandonedRoom { folder: self, host: file.host, room, saved_at: file.saved_at })
    }

    /// Writes the parts that have changed, and the state in any case: its time is how a resumed
    /// round knows its clock.
    pub fn write(&mut self, host: &impl Serialize, room: SavedRoom) -> Result<(), Error> {
        let written = self.written.take();
        if written.as_ref().is_none_or(|written| !Arc::ptr_eq(&written.pack, &room.pack)) {
            write_atomically(&self.path.join("pack"), &room.pack)?;
        }
        if written.as_ref().is_none_or(|written| !Arc::ptr_eq(&written.results, &room.results)) {
            write_atomically(&self.path.join("results"), &room.results)?;
        }
        let state = BASE64.encode(&room.state);
        let file = RoomFile { protocol: wire::VERSION, saved_at: Timestamp::now(), host, state };
        FORMAT.write_json(&self.file(), &file)?;
        self.written = Some(room);
        Ok(())
    }

    /// The room is not to be resumed.
    pub fn discard(self) {
        // First and under the lock, so that nobody adopts half a room. Windows keeps an open file's folder.
        _ = fs::remove_file(self.file());
        drop(self.lock);
        _ = fs::remove_dir_all(&self.path);
    }
}
