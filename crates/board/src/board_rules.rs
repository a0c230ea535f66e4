//! All that a mode decides about one board, as plain data. A board asks these and never which mode
//! it is in, and a replay stores them, so a mode can be retuned without orphaning any.
//!
//! A field that is added needs `#[serde(default)]`, with a default that plays as before.

use serde::{Deserialize, Serialize};

use crate::{ROWS, Tick, Ticks};

/// The values for each mode are in [`tuning`](crate::tuning).
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct BoardRules {
    /// The match starts, pauses and ends the board. Otherwise its player does.
    pub is_in_match: bool,
    /// On Easy, Normal and Hard.
    pub lives: [i8; 3],
    /// A new ball leaves the paddle by itself after this long.
    pub auto_serve: Option<Ticks>,
    /// With these, a mistake costs time and never a life.
    pub time_penalties: Option<TimePenalties>,
    /// The side walls are open, and the match serves the balls. Unless levels repeat, a cleared board
    /// plays on empty.
    pub shares_balls: bool,
    /// After the last level comes the first again.
    pub repeats_levels: bool,
    /// Without it, the ball speeds up as the level's bricks fall.
    pub speed_by_clock: Option<SpeedByClock>,
    pub attacks: Option<AttackRules>,
    /// For this long, a net keeps every ball up.
    #[serde(default)]
    pub safe_start: Ticks,
    /// What each [stage](crate::Input::Stage) adds to the ball's speed.
    #[serde(default)]
    pub speed_per_stage: u8,
    #[serde(default)]
    pub ghosts: Option<GhostRules>,
    #[serde(default)]
    pub help: Option<HelpRules>,
    #[serde(default)]
    pub token: Option<TokenRules>,
    /// A level's last brick is slowed, and the board then waits for a launch. A level can be begun again.
    #[serde(default)]
    pub has_tallies: bool,
    /// Before this [stage](crate::Input::Stage) guardians are passed over, and from it on all other levels.
    #[serde(default)]
    pub guardian_stage: Option<u8>,
}

/// A player who is out, or has finished, plays on as a ghost: with no lives to lose and no score to gain.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct GhostRules {
    /// So many bricks earn a gift or a prank for another board.
    pub bricks_per_deed: u8,
    /// A board takes one gift or prank in this long at most, however many ghosts there are.
    pub least_drop_interval: Ticks,
}

/// Help for whoever misses often. Each miss adds steps of need, and each return takes one away.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct HelpRules {
    pub steps_per_miss: u8,
    /// Up to this many bring no help, so that one slip does not.
    pub free_steps: u8,
    pub most_steps: u8,
    /// Of the steps beyond the free ones, so many make the paddle a size wider,
    pub steps_per_size: u8,
    /// and each slows the ball by this many percent.
    pub slowing: u8,
    /// After a lost life, a net keeps the ball up for this long.
    pub net: Ticks,
}

/// A token is passed on by hitting it, or with a full bank of bricks. The match keeps its fuse.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct TokenRules {
    pub bricks_per_pass: u8,
    /// It stays this long at least, so that it is seen.
    pub least_stay: Ticks,
    /// In units a second, along each axis.
    pub speed: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct TimePenalties {
    pub lost_ball: Ticks,
    pub restart: Ticks,
    /// What the Life bonus pays instead.
    pub points_for_a_life: u16,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct SpeedByClock {
    /// How long the ball takes from the difficulty's first speed to its last.
    pub rise: Ticks,
    /// It goes on rising for this many times as long.
    pub most_rises: f32,
}

/// Broken bricks earn charge, and a full charge sends a row of rubble to an opponent.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct AttackRules {
    pub full_charge: u16,
    pub charge_per_brick: u16,
    /// For each brick of a combo, up to `longest_combo`.
    pub charge_per_combo: u16,
    pub longest_combo: u16,
    pub charge_per_level: u16,
    /// What each knock-out adds to all charge, and the most that they add together, in percent.
    pub knockout_boost: u16,
    pub max_knockout_boost: u16,
    /// How long a row shows before it can land.
    pub warning: Ticks,
    pub rows_per_touch: u8,
    pub gaps_per_row: u8,
    /// Above the line, when a brick is pushed past it and costs a life.
    pub rows_cleared_by_crush: u8,
    /// What a restart adds to the rows on their way, beside the life that it costs.
    pub rows_for_a_restart: u8,
    pub sudden_death: SuddenDeath,
    /// What a full charge sends beside its one row.
    #[serde(default)]
    pub extra_rows: u8,
    /// How many rows above the grid's foot the line is that no brick may be pushed past.
    #[serde(default)]
    pub line_raised_by: u8,
}

/// Rows that fall by themselves, ever faster.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct SuddenDeath {
    pub begins: Option<Tick>,
    pub first_interval: Ticks,
    /// Each interval is shorter than the last by one part in this many.
    pub shortening: u32,
    pub least_interval: Ticks,
}

impl BoardRules {
    /// With every mechanic off, as a replay from before that mechanic needs it.
    pub const PLAIN: Self = Self {
        is_in_match: false,
        lives: [1; 3],
        auto_serve: None,
        time_penalties: None,
        shares_balls: false,
        repeats_levels: false,
        speed_by_clock: None,
        attacks: None,
        safe_start: Ticks(0),
        speed_per_stage: 0,
        ghosts: None,
        help: None,
        token: None,
        has_tallies: false,
        guardian_stage: None,
    };

    /// Whether a game can come to its first level again.
    pub fn goes_round(&self) -> bool {
        self.repeats_levels || self.ghosts.is_some()
    }

    /// Whether a board can run on them. Those from a file or the network may hold anything.
    pub fn is_valid(&self) -> bool {
        self.speed_by_clock.is_none_or(SpeedByClock::is_valid)
            && self.attacks.is_none_or(AttackRules::is_valid)
            && self.help.is_none_or(|help| help.steps_per_size > 0)
    }

    pub fn with_sudden_death_at(mut self, tick: Tick) -> Self {
        if let Some(attacks) = &mut self.attacks {
            attacks.sudden_death.begins = Some(tick);
        }
        self
    }
}

impl SpeedByClock {
    fn is_valid(self) -> bool {
        self.rise > Ticks(0) && (0.0..=10.0).contains(&self.most_rises)
    }
}

impl AttackRules {
    /// How many rows lie above the line.
    pub fn safe_rows(&self) -> usize {
        ROWS.saturating_sub(self.line_raised_by.into()).max(1)
    }

    fn is_valid(self) -> bool {
        let SuddenDeath { first_interval, shortening, least_interval, .. } = self.sudden_death;
        self.full_charge > 0
            && shortening > 0
            && first_interval.min(least_interval) >= Ticks::millis(100)
    }
}

impl SuddenDeath {
    pub(crate) fn interval_after(&self, interval: Ticks) -> Ticks {
        Ticks(interval.0 - interval.0 / self.shortening).max(self.least_interval)
    }
}
