//! Keeps the machine from sleeping while it is idle. Closing the lid still suspends it.

#[cfg(target_os = "linux")]
mod dbus;

use std::sync::mpsc::{self, Sender};

#[cfg(target_os = "linux")]
use self::dbus::acquire_inhibitors;

#[cfg(any(target_os = "linux", target_os = "macos", windows))]
const REASON: &str = "A Ringout room is open";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum InhibitScope {
    System,
    SystemAndDisplay,
}

/// Released when it is dropped. It does nothing on a system that lacks the service or refuses.
pub struct SleepInhibitor {
    scope: InhibitScope,
    /// Dropping it ends the thread that holds the inhibitors.
    release_sender: Option<Sender<()>>,
}

impl SleepInhibitor {
    /// It is inactive at first.
    pub fn new(scope: InhibitScope) -> Self {
        Self { scope, release_sender: None }
    }

    pub fn set_active(&mut self, is_active: bool) {
        if !is_active {
            self.release_sender = None;
        } else if self.release_sender.is_none() {
            let (release_sender, release_receiver) = mpsc::channel::<()>();
            self.release_sender = Some(release_sender);
            let scope = self.scope;
            // A D-Bus call can block, and Windows ties the request to the calling thread.
            _ = std::thread::Builder::new().name("sleep inhibitor".into()).spawn(move || {
                let _inhibitors = acquire_inhibitors(scope);
                _ = release_receiver.recv();
            });
        }
    }
}

/// On macOS, a power assertion also exempts the process from App Nap.
#[cfg(any(target_os = "macos", windows))]
fn acquire_inhibitors(scope: InhibitScope) -> Option<keepawake::KeepAwake> {
    keepawake::Builder::default()
        .idle(true)
        .display(scope == InhibitScope::SystemAndDisplay)
        .reason(REASON)
        .create()
        .ok()
}

#[cfg(not(any(target_os = "linux", target_os = "macos", windows)))]
fn acquire_inhibitors(_: InhibitScope) -> Option<()> {
    None
}
