//! All that the game needs of the world. Every error here is a sentence for the user.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use arcade::{GuestPart, News, PeerCommand, RoomFinder, RoomView, RoundResult};
use board::{BoardLink, Outcome, Pack, Replay, Scenery, Table, Title};
use jiff::ZonedDateTime;
use records::{LevelBest, ReplayHeader, Save, SaveHeader, Score, Series, Settings};
use ring::{Identity, Name};
use wire::{Closed, RoomCode, Target};

use crate::sound::Sound;

pub struct Surroundings {
    pub connector: Box<dyn Connector>,
    pub storage: Box<dyn Storage>,
    pub speaker: Box<dyn Speaker>,
    pub program: Box<dyn Program>,
}

/// Who is joining, and as what.
#[derive(Clone)]
pub struct Guest {
    pub name: Name,
    pub part: GuestPart,
    pub code: Option<RoomCode>,
}

/// The ways to rooms and boards. What they return runs by itself, whether or not frames are drawn.
pub trait Connector {
    fn finder(&self) -> Box<dyn RoomFinder>;

    /// Whether the user would have anything sent to look for rooms.
    fn may_browse(&self) -> bool;

    fn join_room(&self, guest: &Guest, target: &Target) -> Result<Box<dyn RoomLink>, String>;

    fn connect_board(&self, guest: &Guest, target: &Target) -> Result<Box<dyn RemoteLink>, String>;

    /// Keeps `table` in time until the link is dropped.
    fn run_board(&self, table: Table) -> Box<dyn BoardLink>;
}

/// This player's station in a room.
pub trait RoomLink {
    fn view(&self) -> Arc<RoomView>;

    fn send(&self, command: PeerCommand);

    fn next_news(&mut self) -> Option<News>;

    fn board(&self) -> &dyn BoardLink;

    /// Starts a host's window that joins this room. Returns who that will be, to be handed the room.
    fn open_host_window(&self) -> Option<Identity>;

    /// Leaves in order, and returns the last news. It may take a moment: an admin first hands the room on.
    fn leave(&mut self) -> Vec<News>;
}

/// A board that runs on another machine. Dropping it disconnects.
pub trait RemoteLink {
    fn board(&self) -> &dyn BoardLink;

    fn status(&self) -> remote::LinkStatus;

    /// The server's word on a game that is won or lost.
    fn outcome(&self) -> Option<Outcome>;

    /// The next run of the game is not to ask for this paddle back.
    fn give_up_paddle(&mut self);
}

/// What could be read of one kind of stored thing, each with its path, and why the rest could not.
pub struct StoredList<T> {
    pub items: Vec<(PathBuf, T)>,
    pub errors: Vec<String>,
}

pub type SaveHeaders = Box<dyn Iterator<Item = (PathBuf, Result<SaveHeader, String>)>>;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ExportFormat {
    Csv,
    Json,
}

pub enum ExportOutcome {
    Saved(PathBuf),
    Cancelled,
    Failed(String),
}

/// What the player keeps. To the game a path is only a name, which it hands back as it got it.
/// Lists are newest first.
pub trait Storage {
    fn settings(&self) -> Result<Settings, String>;

    /// What somebody wrote into the settings that does not do what they meant.
    fn settings_remarks(&self) -> Option<String>;

    /// Stores only the fields that differ: another copy of the game may have changed the rest.
    fn change_settings(&mut self, before: &Settings, after: &Settings) -> Result<(), String>;

    /// Those that can be played, and why any others cannot.
    fn packs(&self) -> (Vec<Arc<Pack>>, Vec<String>);

    fn scores(&self) -> StoredList<Score>;

    fn add_score(&mut self, score: &Score) -> Result<(), String>;

    fn bests(&self) -> StoredList<LevelBest>;

    /// Keeps the better of each of its figures and those already stored.
    fn add_best(&mut self, best: &LevelBest) -> Result<(), String>;

    /// Each is read only when it is asked for.
    fn saves(&self) -> SaveHeaders;

    fn save_count(&self) -> usize;

    fn read_save(&self, path: &Path) -> Result<Save, String>;

    /// Removes the one that it `replaces` only once it is stored.
    fn store_save(&mut self, save: &Save, replaces: Option<&Path>) -> Result<PathBuf, String>;

    fn discard_save(&mut self, path: &Path);

    fn replays(&self, most: usize) -> StoredList<ReplayHeader>;

    fn read_replay(&self, path: &Path) -> Result<(Replay, ReplayHeader), String>;

    fn store_replay(
        &mut self,
        replay: &Replay,
        pack: &Title,
        player: &str,
    ) -> Result<PathBuf, String>;

    fn series(&self, most: usize) -> StoredList<Series>;

    /// Asks the user where the results are to go.
    fn begin_export(&mut self, format: ExportFormat, results: Vec<RoundResult>);

    /// Once the user has answered.
    fn take_export(&mut self) -> Option<ExportOutcome>;
}

/// What is to be heard beside the single sounds.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Mix {
    /// What the samples are multiplied by, from 0 to 1.
    pub effects_gain: f32,
    pub music_gain: f32,
    pub music: Scenery,
}

pub trait Speaker {
    fn play(&self, sound: Sound);

    /// Called in every frame; the music plays from the first call on.
    fn set_mix(&mut self, mix: Mix);
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum OtherWindow {
    Host,
    Editor,
}

/// What the game tells whoever started it.
pub enum GameEvent<'a> {
    Screen(&'static str),
    News(&'a News),
    /// With its replay, if one was stored.
    SoloGameEnded(&'a Outcome, Option<&'a Path>),
    RemoteGameEnded(&'a Outcome),
    Disconnected(Closed),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Device {
    Desktop,
    /// With a mouse and keys.
    Browser,
    /// A phone's or a tablet's.
    TouchBrowser,
}

impl Device {
    pub fn is_browser(self) -> bool {
        self != Self::Desktop
    }

    pub fn is_touch(self) -> bool {
        self == Self::TouchBrowser
    }
}

/// The program around the game.
pub trait Program {
    fn device(&self) -> Device;

    fn report(&self, event: GameEvent<'_>);

    /// Something that has gone wrong out of sight, such as in another window or a stored file.
    fn take_notice(&self) -> Option<String>;

    fn open_window(&self, window: OtherWindow);

    /// In the user's time zone.
    fn now(&self) -> ZonedDateTime;

    fn random_seed(&self) -> u64;
}
