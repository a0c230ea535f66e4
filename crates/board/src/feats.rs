use serde::{Deserialize, Serialize};

use crate::{BonusKind, Cue};

/// What a player did in one game, beside the score. Each count stops at its type's limit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Feats {
    pub bricks: u16,
    pub best_combo: u8,
    /// Good ones, caught.
    pub bonuses: u8,
    pub returns: u8,
    /// Returns with the very end of the paddle.
    pub close_calls: u8,
    pub rows_sent: u8,
    pub tokens_passed: u8,
    pub ghost_deeds: u8,
}

impl Feats {
    pub(crate) fn note(&mut self, cue: Cue) {
        let add = |count: &mut u8, more: u8| *count = count.saturating_add(more);
        match cue {
            Cue::BrickBroken { combo, .. } => {
                self.bricks = self.bricks.saturating_add(1);
                self.best_combo =
                    self.best_combo.max(combo.saturating_add(1).try_into().unwrap_or(u8::MAX));
            }
            Cue::Caught(bonus) if bonus.rule().kind == BonusKind::Good => add(&mut self.bonuses, 1),
            Cue::Returned { is_close, .. } => {
                add(&mut self.returns, 1);
                add(&mut self.close_calls, is_close.into());
            }
            Cue::Attack { rows } => add(&mut self.rows_sent, rows),
            Cue::TokenPassed => add(&mut self.tokens_passed, 1),
            Cue::GhostCharged => add(&mut self.ghost_deeds, 1),
            _ => {}
        }
    }
}
