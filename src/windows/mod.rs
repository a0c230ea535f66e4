//! The commands, each in its window.

mod admin;
mod frames;
mod geometry;
mod input;
mod launcher;
mod pointer;
mod renderer;
mod shell;
mod surroundings;

use arcade::HostPass;
use std::io::IsTerminal;
use std::io::Read;

use board::Skill;
use game::{Game, Opening};
use store::ReplayFile;

use self::launcher::{LAUNCHED, Launcher};
use crate::cli::{Command, RoomArgs};
use crate::commands::solo;
use crate::invocation::{Invocation, part};
use crate::joining::GuestPlan;
use crate::{Fallible, report};
use arcade::GuestPart;

pub fn open(invocation: &Invocation, command: Option<Command>) -> Fallible {
    #[cfg(unix)]
    lend_home(invocation)?;
    let launcher = Launcher::new(invocation.args.data_dir.clone());
    let usual_guest = invocation.guest(&RoomArgs::default(), GuestPart::Person);
    let (opening, guest): (Fallible<Opening>, GuestPlan) = match command {
        Some(Command::Demo { bots }) => return admin::demo(invocation, &launcher, bots),
        Some(Command::Host(args)) => return admin::host(invocation, &launcher, &args),
        Some(Command::Watch(args)) if !args.boards => {
            return admin::watch(invocation, &launcher, &args.room);
        }
        Some(Command::Edit { pack }) => return admin::edit(invocation, &launcher, pack),
        Some(Command::Notice { text }) => return admin::notice(invocation, text),
        Some(Command::Play(args)) if args.for_editor => (
            solo::setup(invocation, &args).map(|(_, setup)| Opening::LevelTest(setup)),
            usual_guest,
        ),
        Some(Command::Play(args)) => (
            solo::setup(invocation, &args)
                .map(|(pack, setup)| Opening::Solo(pack, setup, args.bot.then_some(Skill::Expert))),
            usual_guest,
        ),
        Some(Command::Replay { file }) => (
            ReplayFile::read(&file)
                .and_then(|file| Ok(Opening::Replay(file.replay()?, file.header)))
                .map_err(Into::into),
            usual_guest,
        ),
        Some(Command::Join(args)) => {
            let mut guest = invocation.guest(&args.room, part(args.bot, false));
            if args.with_pass {
                std::io::stdin().read_exact(&mut guest.pass.insert(HostPass([0; 16])).0)?;
            }
            (Ok(Opening::Room(args.room.host.clone())), guest)
        }
        Some(Command::Watch(args)) => (
            Ok(Opening::Room(args.room.host.clone())),
            invocation.guest(&args.room, GuestPart::Spectator),
        ),
        Some(Command::Connect(args)) => {
            let room = RoomArgs { code: args.code, name: args.name, ..RoomArgs::default() };
            (Ok(Opening::Remote(args.host)), invocation.guest(&room, part(args.bot, args.watch)))
        }
        None
        | Some(
            Command::Levels(_) | Command::Results(_) | Command::Serve(_) | Command::Manuals { .. },
        ) => (Ok(Opening::Menu), usual_guest),
    };
    let kind = if guest.part == GuestPart::Spectator { "projector" } else { "game" };
    let GuestPlan { name, part, code, .. } = guest.clone();
    let opening = opening.unwrap_or_else(|error| Opening::Failure(error.to_string()));
    let surroundings = surroundings::of(invocation, &launcher, guest);
    let mut game = Game::new(surroundings, game::surroundings::Guest { name, part, code }, opening);
    let shown = shell::run(&mut game, invocation, kind);
    shell::finish(&mut game);
    let failure = game.failure();
    // The program was started from a desktop icon or from another window.
    let is_stderr_hidden = !std::io::stderr().is_terminal() && !invocation.reporter.is_json;
    // A game's last replay is written only after its window has closed.
    if let Err(unstored) = invocation.profile.get_retry_queue().flush()
        && is_stderr_hidden
    {
        launcher.launch(["notice".into(), unstored], &[]);
    }
    if let Err(error) = &shown {
        if let Some(failure) = failure {
            report::warn(failure);
        }
        // The admin window needs no Vulkan.
        if is_stderr_hidden && std::env::var_os(LAUNCHED).is_none() {
            launcher.launch(["notice".into(), error.to_string()], &[]);
        }
    }
    shown?;
    failure.map_or(Ok(()), |failure| Err(failure.into()))
}

/// ggez opens no window for an account without a home folder, though it keeps nothing there. This
/// starts the program afresh, with the data folder for a home.
#[cfg(unix)]
fn lend_home(invocation: &Invocation) -> std::io::Result<()> {
    use std::os::unix::process::CommandExt;

    let (Some(folder), None) = (&invocation.args.data_dir, store::Profile::standard()) else {
        return Ok(());
    };
    let mut again = std::process::Command::new(std::env::current_exe()?);
    Err(again.args(std::env::args_os().skip(1)).env("HOME", std::path::absolute(folder)?).exec())
}
