//! Storage, a speaker and a program that only remember what they were given.

use std::cell::RefCell;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;

use arcade::RoundResult;
use board::formats::BuiltIn;
use board::{Pack, Replay, Title};
use game::sound::Sound;
use game::surroundings::*;
use jiff::tz::TimeZone;
use jiff::{Timestamp, ZonedDateTime};
use records::{LevelBest, ReplayHeader, Save, SaveHeader, Score, Series, Settings};

#[derive(Default)]
pub struct Remembered {
    pub is_a_phone: bool,
    pub settings: Settings,
    pub scores: Vec<Score>,
    pub saves: Vec<(PathBuf, Save)>,
    pub replays: Vec<(Replay, ReplayHeader)>,
    pub series: Vec<Series>,
    pub exports: Vec<(ExportFormat, usize)>,
    pub is_disk_full: bool,
    pub sounds: Vec<Sound>,
    pub mix: Mix,
    pub bests: Vec<LevelBest>,
    pub screen: &'static str,
    pub windows_opened: Vec<OtherWindow>,
    saves_made: usize,
}

#[derive(Clone, Default)]
pub struct Memory(pub Rc<RefCell<Remembered>>);

impl Memory {
    fn write<T>(&self, change: impl FnOnce(&mut Remembered) -> T) -> Result<T, String> {
        let mut remembered = self.0.borrow_mut();
        if remembered.is_disk_full {
            Err("The disk is full.".into())
        } else {
            Ok(change(&mut remembered))
        }
    }
}

/// Each under its number.
fn listed<T>(items: impl IntoIterator<Item = T>) -> StoredList<T> {
    let items =
        items.into_iter().enumerate().map(|(number, item)| (number.to_string().into(), item));
    StoredList { items: items.collect(), errors: Vec::new() }
}

impl Storage for Memory {
    fn settings(&self) -> Result<Settings, String> {
        Ok(self.0.borrow().settings.clone())
    }

    fn settings_remarks(&self) -> Option<String> {
        None
    }

    fn change_settings(&mut self, _: &Settings, after: &Settings) -> Result<(), String> {
        self.write(|all| all.settings = after.clone())
    }

    fn packs(&self) -> (Vec<Arc<Pack>>, Vec<String>) {
        (vec![BuiltIn::CAMPAIGN.pack().into(), BuiltIn::PARTY.pack().into()], Vec::new())
    }

    fn scores(&self) -> StoredList<Score> {
        listed(self.0.borrow().scores.clone())
    }

    fn add_score(&mut self, score: &Score) -> Result<(), String> {
        self.write(|all| all.scores.push(score.clone()))
    }

    fn bests(&self) -> StoredList<LevelBest> {
        listed(self.0.borrow().bests.clone())
    }

    fn add_best(&mut self, new: &LevelBest) -> Result<(), String> {
        self.write(|all| match all.bests.iter_mut().find(|best| best.key == new.key) {
            Some(best) => *best = best.clone().improved_by(new.clone()),
            None => all.bests.push(new.clone()),
        })
    }

    fn saves(&self) -> SaveHeaders {
        let describe = |(path, save): (PathBuf, Save)| {
            let at = save.checkpoint().unwrap();
            let header = SaveHeader {
                pack_name: save.pack_name.clone(),
                difficulty: save.setup.difficulty,
                level: at.level + 1,
                score: at.score,
                saved_at: None,
            };
            (path, Ok(header))
        };
        Box::new(self.0.borrow().saves.clone().into_iter().rev().map(describe))
    }

    fn save_count(&self) -> usize {
        self.0.borrow().saves.len()
    }

    fn read_save(&self, path: &Path) -> Result<Save, String> {
        Ok(self.0.borrow().saves.iter().find(|(own, _)| own == path).unwrap().1.clone())
    }

    fn store_save(&mut self, save: &Save, replaces: Option<&Path>) -> Result<PathBuf, String> {
        self.write(|all| {
            all.saves_made += 1;
            let path = PathBuf::from(all.saves_made.to_string());
            all.saves.retain(|(own, _)| Some(own.as_path()) != replaces);
            all.saves.push((path.clone(), save.clone()));
            path
        })
    }

    fn discard_save(&mut self, path: &Path) {
        self.0.borrow_mut().saves.retain(|(own, _)| own != path);
    }

    fn replays(&self, _: usize) -> StoredList<ReplayHeader> {
        listed(self.0.borrow().replays.iter().map(|(_, header)| header.clone()))
    }

    fn read_replay(&self, path: &Path) -> Result<(Replay, ReplayHeader), String> {
        let number: usize = path.to_str().unwrap().parse().unwrap();
        Ok(self.0.borrow().replays[number].clone())
    }

    fn store_replay(
        &mut self,
        replay: &Replay,
        pack: &Title,
        player: &str,
    ) -> Result<PathBuf, String> {
        let header = ReplayHeader::of(replay, pack, player, Timestamp::UNIX_EPOCH);
        self.write(|all| {
            all.replays.push((replay.clone(), header));
            PathBuf::new()
        })
    }

    fn series(&self, _: usize) -> StoredList<Series> {
        listed(self.0.borrow().series.clone())
    }

    fn begin_export(&mut self, format: ExportFormat, results: Vec<RoundResult>) {
        self.0.borrow_mut().exports.push((format, results.len()));
    }

    fn take_export(&mut self) -> Option<ExportOutcome> {
        Some(ExportOutcome::Saved("results.file".into()))
    }
}

impl Speaker for Memory {
    fn play(&self, sound: Sound) {
        self.0.borrow_mut().sounds.push(sound);
    }

    fn set_mix(&mut self, mix: Mix) {
        self.0.borrow_mut().mix = mix;
    }
}

impl Program for Memory {
    fn device(&self) -> Device {
        if self.0.borrow().is_a_phone { Device::TouchBrowser } else { Device::Desktop }
    }

    fn report(&self, event: GameEvent<'_>) {
        if let GameEvent::Screen(name) = event {
            self.0.borrow_mut().screen = name;
        }
    }

    fn take_notice(&self) -> Option<String> {
        None
    }

    fn open_window(&self, window: OtherWindow) {
        self.0.borrow_mut().windows_opened.push(window);
    }

    fn now(&self) -> ZonedDateTime {
        Timestamp::UNIX_EPOCH.to_zoned_datetime(TimeZone::UTC)
    }

    fn random_seed(&self) -> u64 {
        1
    }
}
