use std::path::Path;

use game::surroundings::{Device, GameEvent, OtherWindow, Program};
use serde_json::json;

use crate::report::Reporter;
use crate::windows::launcher::Launcher;

pub struct ThisProcess {
    pub reporter: Reporter,
    pub launcher: Launcher,
}

impl Program for ThisProcess {
    fn device(&self) -> Device {
        Device::Desktop
    }

    fn report(&self, event: GameEvent<'_>) {
        let reporter = self.reporter;
        match event {
            GameEvent::Screen(name) => {
                reporter.emit(json!({"event": "screen", "name": name}), String::new)
            }
            GameEvent::News(news) => reporter.news(news),
            GameEvent::SoloGameEnded(outcome, replay) => reporter.game_ended(
                outcome,
                json!({"replay": replay.map(Path::to_string_lossy)}),
                "",
            ),
            GameEvent::RemoteGameEnded(outcome) => reporter.game_ended(outcome, json!({}), ""),
            GameEvent::Disconnected(why) => reporter.closed(why),
        }
    }

    fn take_notice(&self) -> Option<String> {
        self.launcher.take_failure().or_else(node::take_notice)
    }

    fn open_window(&self, window: OtherWindow) {
        match window {
            OtherWindow::Host => self.launcher.launch(["host", "--form"], &[]),
            OtherWindow::Editor => self.launcher.launch(["edit"], &[]),
        }
    }

    fn now(&self) -> jiff::ZonedDateTime {
        jiff::ZonedDateTime::now()
    }

    fn random_seed(&self) -> u64 {
        node::random_seed()
    }
}
