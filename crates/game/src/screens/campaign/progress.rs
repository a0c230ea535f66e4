use std::ops::Range;

use board::formats::BuiltIn;
use board::{Difficulty, Pack, Scenery, Stars};
use records::{BestRun, LevelBest, LevelKey};

/// The campaign, with what the player has done in it on one difficulty.
pub(crate) struct CampaignProgress {
    pub pack: Pack,
    pub difficulty: Difficulty,
    /// Each with its levels.
    pub worlds: Vec<(Scenery, Range<usize>)>,
    /// For each level.
    results: Vec<LevelResult>,
}

#[derive(Default)]
struct LevelResult {
    stars: Stars,
    /// Looked up once, since that takes a digest of the level.
    best_run: Option<BestRun>,
}

impl CampaignProgress {
    pub fn new(all: &[LevelBest], difficulty: Difficulty) -> Self {
        let pack = BuiltIn::CAMPAIGN.pack();
        let best_of = |index: usize| {
            let key = LevelKey::of_last(&pack.name, &pack.levels[..=index], difficulty)?;
            all.iter().find(|best| best.key == key)
        };
        let result_of = |index: usize| match best_of(index) {
            Some(best) => LevelResult {
                stars: best.stars,
                best_run: best.run_on(&pack.levels[index]).cloned(),
            },
            None => LevelResult::default(),
        };
        let results = (0..pack.levels.len()).map(result_of).collect();
        let (mut worlds, mut first) = (Vec::new(), 0);
        for levels in pack.levels.chunk_by(|a, b| a.scenery == b.scenery) {
            worlds.push((levels[0].scenery_at(first), first..first + levels.len()));
            first += levels.len();
        }
        Self { pack, difficulty, worlds, results }
    }

    pub fn stars(&self, level: usize) -> Stars {
        self.results[level].stars
    }

    pub fn best_run(&self, level: usize) -> Option<&BestRun> {
        self.results[level].best_run.as_ref()
    }

    /// As "12 / 27".
    pub fn star_count(&self, levels: Range<usize>) -> String {
        let earned: usize = levels.clone().map(|level| self.stars(level).count()).sum();
        format!("{earned} / {}", levels.len() * Stars::MOST)
    }

    /// As "12 / 135 stars on Normal".
    pub fn stars_in_words(&self) -> String {
        format!("{} stars on {}", self.star_count(0..self.results.len()), self.difficulty.name())
    }

    /// The first that is not cleared.
    pub fn next_level(&self) -> usize {
        (0..self.results.len()).find(|&level| !self.stars(level).cleared).unwrap_or(0)
    }

    pub fn world_of(&self, level: usize) -> usize {
        self.worlds.iter().position(|(_, levels)| levels.contains(&level)).unwrap_or(0)
    }
}
