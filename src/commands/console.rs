//! What a headless admin reads from standard input.

use std::io::{self, BufRead, Read};
use std::path::Path;
use std::sync::mpsc::{self, Receiver};

use arcade::{Awaited, HostCommand, PeerCommand, RoomView, RoundResult, Stage, Wait};
use node::StationHandle;
use ring::{Identity, Name};

use crate::cli::CONSOLE_COMMANDS;
use crate::{Fallible, report};

const MAX_LINE: u64 = 4096;

pub struct Console(Receiver<String>);

/// What the console leaves to the owner of the station.
#[derive(PartialEq)]
pub enum ConsoleOutcome {
    None,
    Leave,
}

impl Console {
    /// The end of the input ends only the reading.
    pub fn start() -> Self {
        let (sender, lines) = mpsc::sync_channel(16);
        std::thread::spawn(move || {
            loop {
                wait_for_foreground();
                let mut line = Vec::new();
                let is_read = io::stdin()
                    .lock()
                    .take(MAX_LINE)
                    .read_until(b'\n', &mut line)
                    .is_ok_and(|len| len > 0);
                if !is_read || sender.send(String::from_utf8_lossy(&line).into()).is_err() {
                    return;
                }
            }
        });
        Self(lines)
    }

    /// Obeys the next line, if one has been typed.
    pub fn obey(&self, station: &StationHandle) -> ConsoleOutcome {
        let Ok(line) = self.0.try_recv() else { return ConsoleOutcome::None };
        obey_line(line.trim_start_matches('\u{feff}').trim(), station).unwrap_or_else(|error| {
            report::warn(error);
            ConsoleOutcome::None
        })
    }
}

/// Says for whom the room is held up, and what to type instead of waiting.
pub fn explain_wait(wait: &Wait) {
    let way_out = match wait.what {
        Awaited::Pack => "`start now` begins without them, and `end` calls the start off.",
        Awaited::Return => "`start` begins without them.",
        Awaited::Results => "`close` closes the room now.",
    };
    report::warn(format!("{wait} {way_out}"));
}

pub fn export(path: &Path, results: &[RoundResult]) -> Fallible {
    if results.is_empty() {
        return Err("no round has ended yet".into());
    }
    store::export::check_new(path)?;
    let written = store::export::write_new(path, results)?;
    report::warn(format!("the results are in {}", written.display()));
    Ok(())
}

/// A background job that reads its terminal is stopped, and the room with it.
fn wait_for_foreground() {
    #[cfg(unix)]
    while rustix::termios::tcgetpgrp(io::stdin())
        .is_ok_and(|group| group != rustix::process::getpgrp())
    {
        std::thread::sleep(std::time::Duration::from_millis(500));
    }
}

fn obey_line(line: &str, station: &StationHandle) -> Fallible<ConsoleOutcome> {
    let (word, rest) =
        line.split_once(char::is_whitespace).map_or((line, ""), |(word, rest)| (word, rest.trim()));
    match word.to_lowercase().as_str() {
        "" => {}
        "leave" => return Ok(ConsoleOutcome::Leave),
        "export" => export(&store::typed_path(rest)?, &station.results())?,
        order => {
            let view = station.present_view().ok_or("the room has closed")?;
            station.send(PeerCommand::Host(host_command(order, rest, &view)?));
        }
    }
    Ok(ConsoleOutcome::None)
}

fn host_command(word: &str, rest: &str, view: &RoomView) -> Fallible<HostCommand> {
    let stage = view.running_round().map(|round| round.stage);
    let has_players = view.players.iter().any(|player| player.linked);
    let command = match (word, stage) {
        ("start", Some(_)) => return Err("a round is being played; `end` ends it".into()),
        ("start", None) if !has_players => return Err("nobody is in the room yet".into()),
        ("start", None) if view.is_closing() => {
            return Err("the last round has been played; `close` closes the room".into());
        }
        ("start", None) if rest.eq_ignore_ascii_case("now") => HostCommand::StartAnyway,
        ("start", None) => HostCommand::Start,
        ("end", None) if view.is_starting => HostCommand::End,
        ("pause", None) if view.goes_on_by_itself() => HostCommand::Pause,
        ("resume", None) if view.is_on_hold => HostCommand::Resume,
        ("pause" | "resume" | "end", None) => return Err("no round is being played".into()),
        ("pause" | "resume" | "end", Some(Stage::Finishing)) => {
            return Err("the round is over, and its result is being agreed".into());
        }
        ("pause", _) => HostCommand::Pause,
        ("resume", Some(Stage::Paused)) => HostCommand::Resume,
        ("resume", _) => return Err("the round is not paused".into()),
        ("end", _) => HostCommand::End,
        ("kick", _) => HostCommand::Kick(member(view, rest)?),
        ("ban", _) => HostCommand::Ban(member(view, rest)?),
        ("lock", _) => HostCommand::Lock(true),
        ("unlock", _) => HostCommand::Lock(false),
        ("close", _) => HostCommand::Close,
        _ => return Err(format!("{word:?} is not a command: {CONSOLE_COMMANDS}").into()),
    };
    if !view.is_admin {
        return Err("another station is the room's admin now".into());
    }
    Ok(command)
}

fn member(view: &RoomView, typed: &str) -> Fallible<Identity> {
    let mut members = view
        .players
        .iter()
        .map(|player| (player.identity, &player.name))
        .chain(view.spectators.iter().map(|(identity, name)| (*identity, name)));
    let found = members.find(|(_, name)| !typed.is_empty() && **name == Name::new(typed));
    Ok(found.ok_or_else(|| format!("nobody in the room is called {typed:?}"))?.0)
}
