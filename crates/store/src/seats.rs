//! The token of each seat that this profile has held in a room, so that a restarted process has the
//! same identity there. Tokens are random and stored per room: no other room is ever sent one.
//! A running process keeps its seat's file locked, so a concurrent process is another player.

use std::cmp::Reverse;
use std::fs::File;
use std::net::SocketAddr;
use std::path::PathBuf;
use std::time::Duration;

use data_encoding::HEXLOWER;
use plain::Appearance;
use ring::{Name, Token};
use serde::{Deserialize, Serialize};
use wire::{RoomCode, Salt};

use crate::Profile;
use crate::files::lock;
use crate::locked_file::LockedFile;

const DIRECTORY: &str = "seats";
const MAX_AGE: Duration = Duration::from_secs(7 * 24 * 3600);
const MAX_NAME_COUNT: usize = 32;

/// Who is joining.
#[derive(Clone)]
pub struct SeatRequest {
    /// Separates a profile's person, bot and spectator.
    pub role: &'static str,
    pub name: Name,
    /// `name` was given with `--name`, so it selects only a seat that has had that name.
    pub is_name_explicit: bool,
    pub code: Option<RoomCode>,
    /// The address that the user gave.
    pub target: String,
}

/// Where an earlier process last reached a room's admin.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct LastAdmin {
    pub addr: SocketAddr,
    pub salt: Salt,
    /// That process left on purpose. Otherwise it crashed or lost contact.
    pub has_left: bool,
}

/// Without a writable directory it is valid for this process only.
pub struct StoredSeat {
    content: SeatFile,
    file: Option<LockedFile>,
    is_unsaved: bool,
}

#[derive(Serialize, Deserialize)]
struct SeatFile {
    token: Token,
    salt: Salt,
    is_open_room: bool,
    /// Every name that the seat has had, oldest first.
    names: Vec<Name>,
    is_name_explicit: bool,
    target: String,
    admin_addr: Option<SocketAddr>,
    has_left: bool,
}

impl SeatRequest {
    /// The code is hashed too, because the salt is public and another host could reuse it.
    fn get_file_prefix(&self, salt: Salt, is_open_room: bool) -> String {
        let code = self.code.as_ref().filter(|_| !is_open_room).map(RoomCode::as_str);
        HEXLOWER.encode(&wire::digest::<16>(&wire::encode(&(salt, code, self.role))))
    }
}

impl Profile {
    /// Locks and returns the seat that `request` selects in the room with this `salt`. If there is
    /// none, creates one with `new_token`.
    pub fn claim_seat(
        &self,
        request: &SeatRequest,
        salt: Salt,
        is_open_room: bool,
        new_token: Token,
    ) -> StoredSeat {
        let _directory_lock = self.lock_seat_directory();
        let prefix = request.get_file_prefix(salt, is_open_room);
        let mut seat = self.select_seat(request, &prefix).unwrap_or_else(|| {
            let unique_path = self.new_file(DIRECTORY);
            let unique_name = unique_path.file_name().unwrap_or_default().display();
            let path = self.folder(DIRECTORY).join(format!("{prefix}-{unique_name}"));
            let content = SeatFile {
                token: new_token,
                salt,
                is_open_room,
                names: Vec::new(),
                is_name_explicit: request.is_name_explicit,
                target: String::new(),
                admin_addr: None,
                has_left: false,
            };
            StoredSeat { content, file: LockedFile::create(path).ok(), is_unsaved: true }
        });
        seat.content.target.clone_from(&request.target);
        seat.content.has_left = false;
        seat.is_unsaved = true;
        seat.add_name(&request.name);
        seat
    }

    /// The admin of the room that was last joined at `request.target`, if `request` has a seat there.
    pub fn find_last_admin(&self, request: &SeatRequest) -> Option<LastAdmin> {
        let _directory_lock = self.lock_seat_directory();
        let mut candidates = Vec::new();
        for path in self.files(DIRECTORY) {
            if let Some(file) = LockedFile::try_open(path, MAX_AGE)
                && let Some(content) = file.read_json::<SeatFile>()
                && content.target == request.target
                && content.admin_addr.is_some()
            {
                let prefix = request.get_file_prefix(content.salt, content.is_open_room);
                candidates.push((file.get_modified_time(), prefix));
            }
        }
        let (_, prefix) = candidates.into_iter().max()?;
        let SeatFile { admin_addr, salt, has_left, .. } =
            self.select_seat(request, &prefix)?.content;
        Some(LastAdmin { addr: admin_addr?, salt, has_left })
    }

    /// Reading a seat locks it briefly, which a concurrent process would take for a running player.
    fn lock_seat_directory(&self) -> Option<File> {
        lock(&self.folder(DIRECTORY).join("lock")).ok()
    }

    fn select_seat(&self, request: &SeatRequest, prefix: &str) -> Option<StoredSeat> {
        let has_prefix = |path: &PathBuf| {
            let file_name = path.file_name().unwrap_or_default();
            file_name.as_encoded_bytes().starts_with(prefix.as_bytes())
        };
        let (mut free_seats, mut is_any_seat_in_use) = (Vec::new(), false);
        for path in self.files(DIRECTORY).filter(has_prefix) {
            let Some(file) = LockedFile::try_open(path, MAX_AGE) else {
                is_any_seat_in_use = true;
                continue;
            };
            if let Some(content) = file.read_json::<SeatFile>() {
                free_seats.push((content, file));
            }
        }
        // Without --name this is the profile's own player, whatever its name is now. It takes a
        // seat that was created with --name only if no other process of the profile is in the room.
        free_seats.retain(|(content, _)| {
            let is_shared = content.is_name_explicit && is_any_seat_in_use;
            content.has_name(&request.name) || !(request.is_name_explicit || is_shared)
        });
        let (content, file) = free_seats.into_iter().min_by_key(|(content, file)| {
            let has_name = content.has_name(&request.name);
            (!has_name, !has_name && content.is_name_explicit, Reverse(file.get_modified_time()))
        })?;
        Some(StoredSeat { content, file: Some(file), is_unsaved: false })
    }
}

impl SeatFile {
    fn has_name(&self, name: &Name) -> bool {
        let appearance = Appearance::of(name.as_str());
        self.names
            .iter()
            .any(|known| Appearance::of(known.as_str()).is_confusable_with(&appearance))
    }
}

impl StoredSeat {
    pub fn get_token(&self) -> Token {
        self.content.token
    }

    pub fn add_name(&mut self, name: &Name) {
        if !self.content.has_name(name) {
            if self.content.names.len() >= MAX_NAME_COUNT {
                // Index 0 stays: it is the name in the command that created the seat.
                self.content.names.remove(1);
            }
            self.content.names.push(name.clone());
            self.is_unsaved = true;
        }
        self.save_changes();
    }

    /// None once the room has closed.
    pub fn set_admin_addr(&mut self, admin_addr: Option<SocketAddr>) {
        self.is_unsaved |= self.content.admin_addr != admin_addr;
        self.content.admin_addr = admin_addr;
        self.save_changes();
    }

    pub fn mark_left(&mut self) {
        self.content.has_left = true;
        self.is_unsaved = true;
        self.save_changes();
    }

    /// A failed write is retried by the next update.
    fn save_changes(&mut self) {
        if self.is_unsaved
            && let Some(file) = &mut self.file
        {
            self.is_unsaved = file.write_json(&self.content).is_err();
        }
    }
}
