//! Help for a beginner: see [`HelpRules`](crate::HelpRules).

use super::Board;
use crate::tuning::SLOWEST;
use crate::{BoardRules, World};

impl World {
    /// The steps of need that bring help. Zero for a player who gets none.
    pub fn help(&self, rules: &BoardRules) -> u8 {
        rules.help.map_or(0, |help| self.party.help_steps.saturating_sub(help.free_steps))
    }
}

impl Board {
    pub(super) fn note_miss(&mut self) {
        if let Some(help) = self.setup.rules.help {
            let steps = &mut self.world.party.help_steps;
            *steps = steps.saturating_add(help.steps_per_miss).min(help.most_steps);
        }
    }

    pub(super) fn note_return(&mut self) {
        self.world.party.help_steps = self.world.party.help_steps.saturating_sub(1);
    }

    /// After a lost life.
    pub(super) fn spread_net(&mut self) {
        if let Some(help) = self.setup.rules.help
            && self.world.help(&self.setup.rules) > 0
        {
            self.world.party.net_until = self.world.party.net_until.max(self.world.tick + help.net);
        }
    }

    pub(super) fn sizes_of_help(&self) -> usize {
        let rules = &self.setup.rules;
        rules.help.map_or(0, |help| self.world.help(rules).div_ceil(help.steps_per_size).into())
    }

    pub(super) fn eased(&self, speed: f32) -> f32 {
        let rules = &self.setup.rules;
        let Some(help) = rules.help else { return speed };
        let percent = f32::from(self.world.help(rules)) * f32::from(help.slowing);
        (speed * (1.0 - percent / 100.0)).max(SLOWEST)
    }
}
