use board::tuning::COOP_STAGES;

use crate::Miniature;
use crate::room::Round;

/// The bricks that a whole room is to break together, in equal stages.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TeamGoal {
    pub broken: u32,
    pub needed: u32,
}

impl TeamGoal {
    pub const STAGES: u8 = COOP_STAGES;

    /// A leaver's share and bricks both stay. One who enters late adds a share for the time that is left.
    pub(crate) fn of(round: &Round, boards: &[Miniature]) -> Option<Self> {
        let share = f64::from(round.goal_per_player?);
        let mut goal = Self { broken: 0, needed: 0 };
        for (player, board) in round.players.iter().zip(boards) {
            let time_left = round.limit.saturating_sub(player.entered_at);
            goal.broken += u32::from(board.progress.cleared());
            goal.needed += (share * time_left.div_duration_f64(round.limit)).round() as u32;
        }
        goal.needed = goal.needed.max(1);
        Some(goal)
    }

    pub fn is_reached(self) -> bool {
        self.broken >= self.needed
    }

    /// Counted from zero.
    pub fn stage(self) -> u8 {
        (self.broken * u32::from(Self::STAGES) / self.needed).min(u32::from(Self::STAGES) - 1) as u8
    }

    pub fn left_in_stage(self) -> u32 {
        let end = (self.needed * u32::from(self.stage() + 1)).div_ceil(Self::STAGES.into());
        end.saturating_sub(self.broken)
    }
}
