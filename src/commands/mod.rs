//! The commands. Each does here what it does without a window; `windows` has the rest.

mod console;
pub mod host;
mod levels;
mod manuals;
mod remote;
mod results;
pub mod solo;
mod visit;

use std::time::Duration;

use arcade::GuestPart;

use crate::Fallible;
use crate::cli::{Command, wrong_call};
use crate::invocation::{Invocation, part};

/// How soon a waiting command notices Ctrl-C.
const POLL: Duration = Duration::from_millis(50);

pub fn run(invocation: &Invocation, command: Option<Command>) -> Fallible {
    match command {
        Some(Command::Demo { bots }) => host::demo(invocation, bots),
        Some(Command::Play(args)) => solo::play(invocation, &args),
        Some(Command::Host(args)) => host::run(invocation, &args),
        Some(Command::Join(args)) => {
            visit::run(invocation, &args.room, part(args.bot, false), false)
        }
        Some(Command::Watch(args)) => {
            visit::run(invocation, &args.room, GuestPart::Spectator, !args.boards)
        }
        Some(Command::Levels(job)) => levels::run(invocation, job),
        Some(Command::Replay { file }) => solo::verify(invocation, &file),
        Some(Command::Results(args)) => results::run(invocation, &args),
        Some(Command::Serve(args)) => remote::serve(invocation, &args),
        Some(Command::Connect(args)) => remote::connect(invocation, &args),
        Some(Command::Manuals { folder }) => manuals::write(&folder),
        None | Some(Command::Edit { .. } | Command::Notice { .. }) => {
            Err(wrong_call("the menu and the editor need a window; leave out --headless"))
        }
    }
}
