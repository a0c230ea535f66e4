//! Decides whether a command gets a window.

use store::Profile;

use crate::cli::{Cli, Command};
use crate::invocation::Invocation;
use crate::report::Reporter;
use crate::{Fallible, commands, interrupt, report};

pub fn run(Cli { command, common: args }: Cli) -> Fallible {
    let profile = args
        .data_dir
        .as_deref()
        .map(Profile::at)
        .or_else(Profile::standard)
        .ok_or("there is no home folder; give --data-dir")?;
    let never_has_window = matches!(
        command,
        Some(
            Command::Levels(_) | Command::Results(_) | Command::Serve(_) | Command::Manuals { .. }
        )
    );
    let wants_window = !args.headless && !never_has_window;
    let has_window = wants_window && window_trouble().is_none();
    let invocation = Invocation {
        reporter: Reporter { is_json: args.json, is_terminal: !has_window },
        args,
        profile,
    };
    // These have nothing to put in order, so Ctrl-C may simply end them.
    if has_window
        || !matches!(
            command,
            Some(
                Command::Levels(_)
                    | Command::Play(_)
                    | Command::Results(_)
                    | Command::Replay { .. }
            )
        )
    {
        interrupt::catch();
    }
    let outcome = run_command(&invocation, command, wants_window);
    // Every station has been dropped by now, so each write has had its first attempt.
    let Err(unstored) = invocation.profile.get_retry_queue().flush() else { return outcome };
    if let Err(error) = outcome {
        report::warn(error);
    }
    Err(unstored.into())
}

fn run_command(invocation: &Invocation, command: Option<Command>, wants_window: bool) -> Fallible {
    let trouble = if wants_window { window_trouble() } else { None };
    #[cfg(feature = "gui")]
    if wants_window && trouble.is_none() {
        return crate::windows::open(invocation, command);
    }
    match (trouble, &command) {
        (Some(trouble), Some(Command::Demo { .. })) => {
            report::warn(format!("{trouble}, so the bots play a short match here in the terminal."))
        }
        (Some(trouble), None | Some(Command::Edit { .. })) => {
            return Err(format!(
                "{trouble}. Run this on a desktop; `ringout --help` lists what works without one."
            )
            .into());
        }
        (Some(trouble), _) => {
            return Err(format!("{trouble}. Run this on a desktop, or add --headless.").into());
        }
        (None, _) => {}
    }
    commands::run(invocation, command)
}

/// Why no window can open, if that is plain without trying.
fn window_trouble() -> Option<&'static str> {
    let has = |variable| std::env::var_os(variable).is_some_and(|value| !value.is_empty());
    if !cfg!(feature = "gui") {
        Some("this build has no windows (it was made with --no-default-features)")
    } else if cfg!(all(unix, not(target_os = "macos")))
        && !has("DISPLAY")
        && !has("WAYLAND_DISPLAY")
    {
        Some("there is no display (neither DISPLAY nor WAYLAND_DISPLAY is set)")
    } else {
        None
    }
}
