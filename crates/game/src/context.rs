use board::{Cue, Scenery};
use egui::{Pos2, Rect};
use jiff::Timestamp;
use records::{Action, LevelBest, Settings};
use view::Appearance;

use crate::controls::Controls;
use crate::sound::Sound;
use crate::surroundings::{Connector, Device, Guest, Program, Speaker, Storage, Surroundings};

const MAX_NOTICES: usize = 4;

/// What the game wants of its window.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct WindowRequests {
    pub holds_pointer: bool,
    pub pointer_to: Option<Pos2>,
    /// Where a browser is to put its own text field, whose lines it gives to the controls.
    pub chat_field: Option<Rect>,
    /// What that field shows while it is empty.
    pub field_prompt: &'static str,
    pub is_fullscreen: bool,
    pub quits: bool,
}

/// What all screens share.
pub(crate) struct GameContext {
    pub connector: Box<dyn Connector>,
    pub storage: Box<dyn Storage>,
    pub speaker: Box<dyn Speaker>,
    pub program: Box<dyn Program>,
    pub device: Device,
    /// As the command line or the last join form had it.
    pub guest: Guest,
    pub settings: Settings,
    pub controls: Controls,
    pub requests: WindowRequests,
    /// Whose music plays: that of the last board shown.
    pub music: Scenery,
    /// Shown over any screen until acknowledged, oldest first.
    pub notices: Vec<String>,
    /// Why the last thing asked for failed, which decides the exit status.
    pub failure: Option<String>,
    stored_settings: Settings,
}

impl GameContext {
    pub fn new(surroundings: Surroundings, guest: Guest) -> Self {
        let Surroundings { connector, storage, speaker, program } = surroundings;
        let loaded = storage.settings();
        let settings = loaded.clone().unwrap_or_default();
        let mut context = Self {
            device: program.device(),
            connector,
            storage,
            speaker,
            program,
            guest,
            stored_settings: settings.clone(),
            settings,
            controls: Controls::default(),
            requests: WindowRequests::default(),
            music: Scenery::default(),
            notices: Vec::new(),
            failure: None,
        };
        if let Err(error) = loaded {
            context.notify(format!("The usual settings are in use. {error}"));
        }
        if let Some(remarks) = context.storage.settings_remarks() {
            context.notify(remarks);
        }
        context
    }

    pub fn appearance(&self) -> Appearance {
        Appearance {
            colour_blind: self.settings.colour_blind,
            reduced_motion: self.settings.reduced_motion,
        }
    }

    pub fn key_name(&self, action: Action) -> &str {
        self.controls.key_name(action, &self.settings)
    }

    /// `format` is `strftime`'s.
    pub fn local_time(&self, time: Timestamp, format: &str) -> String {
        time.to_zoned_datetime(self.program.now().time_zone().clone()).strftime(format).to_string()
    }

    pub fn play_cues(&self, cues: &[Cue]) {
        for sound in Sound::heard_of(cues) {
            self.speaker.play(sound);
        }
    }

    pub fn notify(&mut self, notice: impl ToString) {
        let notice = plain::line(&notice.to_string(), 600);
        if !self.notices.contains(&notice) && self.notices.len() < MAX_NOTICES {
            self.notices.push(notice);
        }
    }

    /// Tells the user of any that cannot be read.
    pub fn bests(&mut self) -> Vec<LevelBest> {
        let listing = self.storage.bests();
        for error in listing.errors {
            self.notify(format!("A level's best is left out. {error}"));
        }
        listing.items.into_iter().map(|(_, best)| best).collect()
    }

    pub fn store_settings(&mut self) {
        if self.settings == self.stored_settings {
            return;
        }
        if let Err(error) = self.storage.change_settings(&self.stored_settings, &self.settings) {
            self.notify(format!("Your settings hold for now, but were not stored. {error}"));
        }
        self.stored_settings = self.settings.clone();
    }

    /// Stores what `work` stores, or tells the user why the `what` was not.
    pub fn store<T>(
        &mut self,
        what: &str,
        work: impl FnOnce(&mut dyn Storage) -> Result<T, String>,
    ) -> Option<T> {
        match work(self.storage.as_mut()) {
            Ok(stored) => Some(stored),
            Err(error) => {
                self.notify(format!("The {what} was not stored. {error}"));
                None
            }
        }
    }
}
