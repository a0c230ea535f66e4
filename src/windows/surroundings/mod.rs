//! The game's surroundings on a desktop: real sockets, threads, files and a sound device.

mod files;
mod links;
mod program;
mod sound_device;
mod speaker;

use game::surroundings::Surroundings;

use self::files::ProfileFiles;
use self::links::SocketConnector;
use self::program::ThisProcess;
use self::speaker::DeviceSpeaker;
use super::launcher::Launcher;
use crate::invocation::Invocation;
use crate::joining::GuestPlan;

/// `plan` gives where to listen and to capture.
pub fn of(invocation: &Invocation, launcher: &Launcher, plan: GuestPlan) -> Surroundings {
    let profile = invocation.profile.clone();
    Surroundings {
        connector: Box::new(SocketConnector {
            profile: profile.clone(),
            launcher: launcher.clone(),
            plan,
            has_joined: Default::default(),
        }),
        storage: Box::new(ProfileFiles::new(profile)),
        speaker: Box::new(DeviceSpeaker::default()),
        program: Box::new(ThisProcess {
            reporter: invocation.reporter,
            launcher: launcher.clone(),
        }),
    }
}
