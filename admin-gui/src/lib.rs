//! The egui windows: the host's, the watcher's and the editor's. Each is an [`App`] that draws
//! into any `Ui`, so tests drive it with no display.

mod app;
mod create;
pub mod editor;
mod host;
mod lab;
mod pack_dialog;
mod resume;
mod room;
mod room_search;
mod shell;
mod unstored_dialog;
mod watch;

pub use app::{App, Launch, Services};
pub use host::HostApp;
pub use resume::ResumeQuestion;
pub use shell::run;
pub use watch::{JoinCause, WatchApp};
