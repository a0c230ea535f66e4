use std::cell::RefCell;
use std::path::PathBuf;
use std::rc::Rc;

use arcade::{HostPass, News};
use egui::Ui;
use node::{HostedRoom, Listen, StationHandle};
use wire::RoomCode;

/// The content of one window. [`run`](crate::run) gives it a real one, and tests a made-up one.
pub trait App {
    fn ui(&mut self, ui: &mut Ui);
    /// Runs several times a second, also while the window is hidden.
    fn tend(&mut self) {}
    /// The user wants the window closed. An app that says no asks first, and closes it later.
    fn may_close(&mut self) -> bool {
        true
    }
    /// The process is about to end, and nothing can be asked.
    fn abandon(&mut self) {}
}

/// A game window, which is always a process of its own.
#[derive(Clone, Debug, PartialEq)]
pub enum Launch {
    /// With a pass, it is the host's own.
    Player {
        room: Listen,
        code: Option<RoomCode>,
        pass: Option<HostPass>,
    },
    Projector {
        room: Listen,
        code: Option<RoomCode>,
    },
    Level(PathBuf),
}

pub type HealthReporter = dyn FnMut(&StationHandle);

/// What the program around these windows does for them.
#[derive(Clone)]
pub struct Services {
    pub profile: store::Profile,
    pub file_dialog: desktop::file_dialog::FileDialog,
    pub launch: Rc<dyn Fn(Launch)>,
    /// Something that has gone wrong out of sight, such as in a launched window or a stored file.
    pub take_notice: Rc<dyn Fn() -> Option<String>>,
    pub report: Rc<dyn Fn(&News)>,
    pub report_opening: Rc<dyn Fn(&HostedRoom)>,
    /// Called several times a second.
    pub report_health: Rc<RefCell<HealthReporter>>,
    /// Keeps the machine and its display awake, or stops. Called several times a second.
    pub set_sleep_inhibited: Rc<dyn Fn(bool)>,
}
