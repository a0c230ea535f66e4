use board::{Attempt, Difficulty, Level, Stars, Ticks, Title, formats};
use serde::{Deserialize, Serialize};

use crate::RunTrace;

/// An old save, or an edited copy of a pack, has levels of the same names.
const LAYOUTS_KEPT: usize = 4;

/// Names a level by what stays the same when others are added to its pack.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct LevelKey {
    pub pack: Title,
    pub level: Title,
    /// How many earlier levels of the pack have the same name.
    pub namesakes: usize,
    pub difficulty: Difficulty,
}

impl LevelKey {
    /// For the last of `levels`, which begin with the pack's first.
    pub fn of_last(pack: &Title, levels: &[Level], difficulty: Difficulty) -> Option<Self> {
        let (level, earlier) = levels.split_last()?;
        let namesakes = earlier.iter().filter(|other| other.name == level.name).count();
        Some(Self { pack: pack.clone(), level: level.name.clone(), namesakes, difficulty })
    }

    /// Short, and safe in a file's name.
    pub fn digest(&self) -> String {
        let Self { pack, level, namesakes, difficulty } = self;
        short_digest(&format!("{pack}\n{level}\n{namesakes}\n{}", difficulty.id()))
    }
}

fn short_digest(text: &str) -> String {
    data_encoding::HEXLOWER.encode(&wire::digest::<8>(text.as_bytes()))
}

/// The best that has been done on one level.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct LevelBest {
    #[serde(flatten)]
    pub key: LevelKey,
    pub stars: Stars,
    /// One for each layout that it has had, the latest first. None from a save in mid-level counts.
    runs: Vec<BestRun>,
}

/// The fastest clear of a level, and the most points of any.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct BestRun {
    /// A digest of the level, which may be edited later.
    layout: String,
    pub time: Ticks,
    pub points: u32,
    pub trace: RunTrace,
}

impl LevelBest {
    /// Of one attempt that has cleared `level`, and left the game with this `score`.
    pub fn of(
        key: LevelKey,
        level: &Level,
        attempt: &Attempt,
        score: u32,
        trace: RunTrace,
    ) -> Self {
        let points = score.saturating_sub(attempt.score_before);
        let run = BestRun { layout: layout_of(level), time: attempt.time, points, trace };
        Self {
            key,
            stars: attempt.stars(),
            runs: if attempt.is_partial { Vec::new() } else { vec![run] },
        }
    }

    /// None if the level has been changed since. Its stars stay.
    pub fn run_on(&self, level: &Level) -> Option<&BestRun> {
        let layout = layout_of(level);
        self.runs.iter().find(|run| run.layout == layout)
    }

    /// The better of each figure.
    pub fn improved_by(mut self, new: Self) -> Self {
        for mut run in new.runs {
            if let Some(place) = self.runs.iter().position(|old| old.layout == run.layout) {
                let old = self.runs.remove(place);
                let points = old.points.max(run.points);
                run = BestRun { points, ..if run.time < old.time { run } else { old } };
            }
            self.runs.insert(0, run);
        }
        self.runs.truncate(LAYOUTS_KEPT);
        Self { stars: self.stars.with(new.stars), ..self }
    }
}

/// Its words and its look may change freely.
fn layout_of(level: &Level) -> String {
    let (name, author, hint, scenery) = Default::default();
    short_digest(&formats::write_level(&Level { name, author, hint, scenery, ..level.clone() }))
}

#[cfg(test)]
mod tests {
    use board::{Brick, Tick};

    use super::*;

    #[test]
    fn each_figure_is_the_best_of_all_tries_and_an_edited_level_has_runs_of_its_own() {
        let mut level = Level::default();
        let key = LevelKey::of_last(&Title::new("A"), &[level.clone()], Difficulty::Easy).unwrap();
        let clear = |level: &Level, seconds, lives_lost, score| {
            let mut attempt = Attempt::default();
            (attempt.time, attempt.par) = (Ticks::seconds(seconds), Ticks::seconds(30));
            (attempt.lives_lost, attempt.cleared_at) = (lives_lost, Some(Tick(1)));
            LevelBest::of(key.clone(), level, &attempt, score, RunTrace::default())
        };
        let best = clear(&level, 20, 1, 500).improved_by(clear(&level, 40, 0, 900));
        let run = best.run_on(&level).unwrap();
        assert_eq!((best.stars.count(), run.time, run.points), (3, Ticks::seconds(20), 900));

        let original = level.clone();
        level.bricks.0[0][0] = Some(Brick::Red);
        assert!(best.run_on(&level).is_none());
        let best = best.improved_by(clear(&level, 50, 1, 100));
        assert_eq!((best.stars.count(), best.run_on(&level).unwrap().points), (3, 100));
        assert_eq!(best.run_on(&original).unwrap().points, 900);
    }
}
