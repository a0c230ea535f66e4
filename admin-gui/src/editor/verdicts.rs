//! What the bot makes of each level of the pack.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, TryRecvError};

use board::{BotTrial, Level};
use egui::Color32;
use rayon::prelude::*;
use view::{palette, words};

use super::document::{Draft, LevelId};

/// So many of the levels that were not cleared are named.
const MOST_NAMED: usize = 6;

#[derive(Default)]
pub(super) struct Verdicts {
    /// Each holds only while its level stays as it was.
    trials: BTreeMap<LevelId, (Arc<Level>, BotTrial)>,
    /// Dropping it stops the bot.
    coming: Option<Receiver<(LevelId, Arc<Level>, BotTrial)>>,
}

impl Verdicts {
    pub fn is_working(&self) -> bool {
        self.coming.is_some()
    }

    /// About every level that has no verdict, from the current one on.
    pub fn ask(&mut self, draft: &Draft) {
        let count = draft.levels().len();
        let untried = (draft.current()..count).chain(0..draft.current()).filter(|&index| {
            draft.levels()[index].is_playable() && self.of(draft, index).is_none()
        });
        let levels = Vec::from_iter(
            untried.map(|index| (draft.ids()[index], draft.levels()[index].clone())),
        );
        let (answers, coming) = mpsc::channel();
        std::thread::spawn(move || {
            levels.into_iter().par_bridge().try_for_each(|(id, level)| {
                let trial = BotTrial::of(&level, 0);
                answers.send((id, level, trial)).ok()
            })
        });
        self.coming = Some(coming);
    }

    pub fn stop(&mut self) {
        self.coming = None;
    }

    pub fn collect(&mut self) {
        while let Some(coming) = &self.coming {
            match coming.try_recv() {
                Ok((id, level, trial)) => _ = self.trials.insert(id, (level, trial)),
                Err(TryRecvError::Disconnected) => self.coming = None,
                Err(TryRecvError::Empty) => return,
            }
        }
    }

    fn of(&self, draft: &Draft, index: usize) -> Option<&BotTrial> {
        let ((tried, trial), level) =
            (self.trials.get(&draft.ids()[index])?, &draft.levels()[index]);
        (Arc::ptr_eq(tried, level) || tried == level).then_some(trial)
    }

    /// For a level's tile.
    pub fn badge(&self, draft: &Draft, index: usize) -> Option<(String, Color32)> {
        let trial = self.of(draft, index)?;
        let time = words::clock(trial.outcome.ticks.since_start());
        Some(match (trial.outcome.won, trial.struck) {
            (false, _) => ("lost".into(), palette::DANGER),
            (true, 0) => (time, palette::GOOD),
            (true, _) => (format!("{time}, lightning"), palette::GOLD),
        })
    }

    pub fn of_current_level(&self, draft: &Draft) -> Option<String> {
        let trial = self.of(draft, draft.current())?;
        let time = words::clock(trial.outcome.ticks.since_start());
        Some(match (trial.outcome.won, trial.struck) {
            (false, _) => format!(
                "The bot lost this level, with {} left.",
                words::count(trial.bricks_left.into(), "brick")
            ),
            (true, 0) => {
                let lull =
                    trial.outcome.ticks.since_start().as_secs_f32() / trial.moments.max(1) as f32;
                format!("The bot cleared it in {time}, with a hit every {lull:.1} s.")
            }
            (true, struck) => format!(
                "Cleared in {time}, but lightning had to take {}.",
                words::count(struck as usize, "brick")
            ),
        })
    }

    /// Nothing for a pack of one level.
    pub fn of_the_pack(&self, draft: &Draft) -> Option<String> {
        let (mut tried, mut lost) = (0, Vec::new());
        for index in 0..draft.levels().len() {
            let Some(trial) = self.of(draft, index) else { continue };
            tried += 1;
            if !trial.outcome.won {
                lost.push((index + 1).to_string());
            }
        }
        let mut text =
            format!("Cleared {} of {} tried", tried - lost.len(), words::count(tried, "level"));
        if !lost.is_empty() {
            let more = if lost.len() > MOST_NAMED { "…" } else { "" };
            lost.truncate(MOST_NAMED);
            text += &format!("; not {}{more}", lost.join(", "));
        }
        (tried > 1).then_some(text)
    }
}
