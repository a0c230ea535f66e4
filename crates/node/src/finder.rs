use std::sync::mpsc::{self, Receiver};

use arcade::{FoundRoom, RoomFinder};
use wire::Target;

use crate::{Error, RoomBrowser, resolve};

/// Finds rooms by multicast DNS, and looks addresses up on a thread of its own.
#[derive(Default)]
pub struct LanFinder {
    browser: Option<RoomBrowser>,
    answer: Option<Receiver<Result<Target, Error>>>,
}

impl RoomFinder for LanFinder {
    fn browse(&mut self) -> Result<(), String> {
        self.browser = Some(RoomBrowser::start().map_err(|error| error.to_string())?);
        Ok(())
    }

    fn rooms(&mut self) -> Vec<FoundRoom> {
        self.browser.as_mut().map(RoomBrowser::rooms).unwrap_or_default()
    }

    fn look_up(&mut self, typed: &str, usual_port: u16) {
        let (sender, answer) = mpsc::channel();
        let typed = typed.to_string();
        std::thread::spawn(move || _ = sender.send(resolve(&typed, usual_port)));
        self.answer = Some(answer);
    }

    fn take_answer(&mut self) -> Option<Result<Target, String>> {
        let answer = self.answer.as_ref()?.try_recv().ok()?;
        Some(answer.map_err(|error| error.to_string()))
    }
}
