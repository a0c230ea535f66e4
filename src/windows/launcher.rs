//! A process has one window, so each further window is another run of this program.

use std::ffi::OsString;
use std::io::{Read, Write};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::sync::Arc;
use std::time::Duration;

use parking_lot::Mutex;

/// Set for a window that another has started, and which will show its failure.
pub const LAUNCHED: &str = "RINGOUT_LAUNCHED";
const MAX_LAST_WORDS: u64 = 64 << 10;

#[derive(Clone, Default)]
pub struct Launcher {
    data_dir: Option<PathBuf>,
    children: Arc<Mutex<Vec<(Child, std::fs::File, wire::Instant)>>>,
    failure: Arc<Mutex<Option<String>>>,
}

impl Launcher {
    pub fn new(data_dir: Option<PathBuf>) -> Self {
        Self { data_dir, ..Self::default() }
    }

    /// `secret` goes by standard input, where other users of the machine cannot read it.
    pub fn launch(&self, args: impl IntoIterator<Item = impl Into<OsString>>, secret: &[u8]) {
        let spawn = || -> std::io::Result<_> {
            let mut command = Command::new(std::env::current_exe()?);
            command.args(args.into_iter().map(Into::into)).env(LAUNCHED, "1");
            command.args(
                self.data_dir.iter().flat_map(|folder| ["--data-dir".as_ref(), folder.as_os_str()]),
            );
            // A file, not a pipe: the child may outlive this process.
            let last_words = tempfile::tempfile()?;
            let mut child = command
                .stdin(Stdio::piped())
                .stdout(Stdio::null())
                .stderr(last_words.try_clone()?)
                .spawn()?;
            child.stdin.take().map_or(Ok(()), |mut input| input.write_all(secret))?;
            Ok((child, last_words, node::now()))
        };
        match spawn() {
            Ok(child) => self.children.lock().push(child),
            Err(error) => {
                *self.failure.lock() = Some(format!("Cannot start another window: {error}"))
            }
        }
    }

    /// Why a window could not open. One that did open has told its own user.
    pub fn take_failure(&self) -> Option<String> {
        self.children.lock().retain_mut(|(child, last_words, started)| {
            let Ok(Some(status)) = child.try_wait() else { return true };
            let mut text = String::new();
            _ = std::io::Seek::rewind(last_words)
                .and_then(|()| last_words.take(MAX_LAST_WORDS).read_to_string(&mut text));
            let words = text.lines().filter_map(|line| line.strip_prefix("ringout: ")).next_back();
            if !status.success() && node::now() - *started < Duration::from_secs(10) {
                *self.failure.lock() =
                    Some(words.unwrap_or("The other window closed unexpectedly.").into());
            }
            false
        });
        self.failure.lock().take()
    }

    pub fn end_all(&self) {
        for (mut child, ..) in self.children.lock().drain(..) {
            _ = child.kill().and_then(|()| child.wait());
        }
    }
}
