use std::path::{Path, PathBuf};
use std::sync::Arc;

use arcade::RoundResult;
use board::{Pack, Replay, Title};
use desktop::exporter::Exporter;
use desktop::file_dialog::system_file_dialog;
use game::surroundings::{ExportFormat, ExportOutcome, SaveHeaders, Storage, StoredList};
use records::{LevelBest, ReplayHeader, Save, Score, Series, Settings};
use store::{Listing, Profile, ReplayFile};

pub struct ProfileFiles {
    profile: Profile,
    exporter: Exporter,
}

impl ProfileFiles {
    pub fn new(profile: Profile) -> Self {
        Self { profile, exporter: Exporter::default() }
    }
}

fn in_words(error: store::Error) -> String {
    error.to_string()
}

fn listed<T>(listing: Listing<T>) -> StoredList<T> {
    StoredList { items: listing.items, errors: listing.errors.into_iter().map(in_words).collect() }
}

impl Storage for ProfileFiles {
    fn settings(&self) -> Result<Settings, String> {
        self.profile.settings().map_err(in_words)
    }

    fn settings_remarks(&self) -> Option<String> {
        self.profile.settings_remarks().map(in_words)
    }

    fn change_settings(&mut self, before: &Settings, after: &Settings) -> Result<(), String> {
        self.profile.change_settings(before, after).map_err(in_words)
    }

    fn packs(&self) -> (Vec<Arc<Pack>>, Vec<String>) {
        let (shelf, errors) = self.profile.shelf();
        (
            shelf.into_iter().map(|shelved| shelved.pack).collect(),
            errors.into_iter().map(in_words).collect(),
        )
    }

    fn scores(&self) -> StoredList<Score> {
        listed(self.profile.scores())
    }

    fn add_score(&mut self, score: &Score) -> Result<(), String> {
        self.profile.add_score(score).map_err(in_words)
    }

    fn bests(&self) -> StoredList<LevelBest> {
        listed(self.profile.bests())
    }

    fn add_best(&mut self, best: &LevelBest) -> Result<(), String> {
        self.profile.add_best(best).map_err(in_words)
    }

    fn saves(&self) -> SaveHeaders {
        Box::new(self.profile.saves().map(|(path, header)| (path, header.map_err(in_words))))
    }

    fn save_count(&self) -> usize {
        self.profile.save_count()
    }

    fn read_save(&self, path: &Path) -> Result<Save, String> {
        store::read_save(path).map_err(in_words)
    }

    fn store_save(&mut self, save: &Save, replaces: Option<&Path>) -> Result<PathBuf, String> {
        self.profile.store_save(save, replaces).map_err(in_words)
    }

    fn discard_save(&mut self, path: &Path) {
        Profile::discard_save(path);
    }

    fn replays(&self, most: usize) -> StoredList<ReplayHeader> {
        listed(self.profile.replays(most))
    }

    fn read_replay(&self, path: &Path) -> Result<(Replay, ReplayHeader), String> {
        let file = ReplayFile::read(path).map_err(in_words)?;
        Ok((file.replay().map_err(in_words)?, file.header))
    }

    fn store_replay(
        &mut self,
        replay: &Replay,
        pack: &Title,
        player: &str,
    ) -> Result<PathBuf, String> {
        self.profile.store_replay(replay, pack, player).map_err(in_words)
    }

    fn series(&self, most: usize) -> StoredList<Series> {
        listed(self.profile.series(most))
    }

    fn begin_export(&mut self, format: ExportFormat, results: Vec<RoundResult>) {
        let ending = match format {
            ExportFormat::Csv => "csv",
            ExportFormat::Json => "json",
        };
        self.exporter.begin(system_file_dialog, self.profile.new_export(ending), results);
    }

    fn take_export(&mut self) -> Option<ExportOutcome> {
        if let Err(error) = self.exporter.tend() {
            return Some(ExportOutcome::Failed(in_words(error)));
        }
        if self.exporter.is_asking() {
            return None;
        }
        Some(
            self.exporter
                .saved()
                .map_or(ExportOutcome::Cancelled, |path| ExportOutcome::Saved(path.into())),
        )
    }
}
