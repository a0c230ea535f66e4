//! The token with which a restarted process regains the paddle of a remote board. A running process
//! keeps its ticket locked, so a concurrent process gets another.

use std::time::Duration;

use ring::Token;
use serde::{Deserialize, Serialize};

use crate::Profile;
use crate::locked_file::LockedFile;

const DIRECTORY: &str = "tickets";
const MAX_AGE: Duration = Duration::from_secs(24 * 3600);

/// Without a writable directory it is valid for this process only.
pub struct SeatTicket {
    token: Token,
    file: Option<LockedFile>,
}

#[derive(Serialize, Deserialize)]
struct TicketFile {
    purpose: String,
    token: Token,
}

impl Profile {
    /// The ticket that a dead process left for the same `purpose`, or else a new one with `token`.
    pub fn ticket(&self, purpose: &str, token: Token) -> SeatTicket {
        for file in self.files(DIRECTORY).filter_map(|path| LockedFile::try_open(path, MAX_AGE)) {
            if let Some(stored) = file.read_json::<TicketFile>()
                && stored.purpose == purpose
            {
                return SeatTicket { token: stored.token, file: Some(file) };
            }
        }
        let mut file = LockedFile::create(self.new_file(DIRECTORY)).ok();
        if let Some(file) = &mut file {
            _ = file.write_json(&TicketFile { purpose: purpose.into(), token });
        }
        SeatTicket { token, file }
    }
}

impl SeatTicket {
    pub fn token(&self) -> Token {
        self.token
    }

    /// Removes the file, because the server keeps no paddle after an orderly disconnect.
    pub fn surrender(&mut self) {
        if let Some(file) = self.file.take() {
            file.remove();
        }
    }
}
