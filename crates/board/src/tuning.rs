//! Every number that shapes the game. Lengths are in board units, with y pointing down.
//!
//! The numbers of the first part are built into a board. Changing one changes how stored replays
//! play, and so needs a new [`RULES_VERSION`](crate::RULES_VERSION). Those of the second part, the
//! modes' and the bots', reach a board only as data or as input, and can be changed freely.

use std::time::Duration;

use glam::{Vec2, vec2};

use crate::{
    AttackRules, BoardRules, Bonus, GhostRules, HelpRules, SpeedByClock, SuddenDeath, Ticks,
    TimePenalties, TokenRules,
};

// Part one: every board.

pub const WIDTH: f32 = 560.0;
pub const HEIGHT: f32 = 520.0;
pub const BRICK: Vec2 = vec2(40.0, 20.0);
pub const GRID_TOP: f32 = 20.0;

pub const BALL_RADIUS: f32 = 6.0;
pub const MAX_BALLS: usize = 12;
pub const SLOWEST: f32 = 230.0;
pub const TOP_SPEED: f32 = 900.0;
/// How fast a ball's speed returns to the level's, per second.
pub const SPEED_RECOVERY: f32 = 2.5;
/// What each level of a game adds to the speed, and the most that this adds up to.
pub const SPEED_PER_LEVEL: f32 = 2.0;
pub const MAX_LEVEL_SPEED: f32 = 60.0;
/// The turn of a ball at full spin, in radians per second.
pub const SPIN_TURN: f32 = 0.95;
pub const SPIN_SECONDS: f32 = 0.9;
/// The paddle speed that gives full spin.
pub const FULL_SPIN_SPEED: f32 = 1100.0;
pub const SPIN_KEPT_IN_BOUNCE: f32 = 0.6;
/// The sine of the flattest angle at which a ball leaves a bounce.
pub const MIN_CLIMB: f32 = 0.28;
/// The acceleration of a force field, per point of strength.
pub const FORCE_PER_STRENGTH: f32 = 110.0;
/// Wind stops this far down, so that the last stretch to the paddle is always straight.
pub const WIND_FLOOR: f32 = 420.0;
/// In radians, how far off true a ball can leave a prism, and a bounce that is to break a loop.
pub const WILD_BOUNCE_SPREAD: f32 = 1.3;
pub const LOOP_BOUNCE_SPREAD: f32 = 0.25;

pub const PADDLE_TOP: f32 = 480.0;
pub const PADDLE_HEIGHT: f32 = 12.0;
pub const PADDLE_WIDTHS: [f32; 8] = [44.0, 58.0, 72.0, 88.0, 106.0, 126.0, 148.0, 172.0];
pub const PADDLE_GROWTH: f32 = 160.0;
/// The natural frequency of the critically damped spring between the pointer and the paddle.
pub const PADDLE_SPRING: f32 = 150.0;
/// With keys or a stick: the full speed, and the drag that sets how soon it is reached.
pub const PADDLE_KEY_SPEED: f32 = 720.0;
pub const PADDLE_DRAG: f32 = 26.0;
/// In radians from straight up: at the paddle's very end, and what its motion can add.
pub const EDGE_ANGLE: f32 = 1.05;
pub const MOTION_ANGLE: f32 = 0.16;
/// The share of the paddle's speed that enters its sway each tick.
pub const SWAY_RESPONSE: f32 = 0.12;
/// A new ball lies at least this far from the paddle's centre, and up to this much further.
pub const SERVE_OFFSET: f32 = 0.15;
pub const SERVE_OFFSET_SPREAD: f32 = 0.25;
/// A paddle fades this long after it has slowed to this speed.
pub const FADE_DELAY: Ticks = Ticks::millis(250);
pub const FADE_STILL_SPEED: f32 = 20.0;

pub const STICKY_HOLD: Ticks = Ticks::seconds(3);
pub const LEVEL_BREAK: Ticks = Ticks::millis(700);
pub const MAX_LIVES: i8 = 9;

pub const HEAL: Ticks = Ticks::seconds(4);
pub const FULL_HEALTH: u8 = 3;
pub const FUSE: Ticks = Ticks::millis(150);
pub const WEAK_HIT_FAILS: f32 = 0.4;
/// Every so many bricks in a row raise the score multiplier by one, up to the limit.
pub const COMBO_STEP: u16 = 3;
pub const MAX_MULTIPLIER: u16 = 5;

pub const CAPSULE: Vec2 = vec2(32.0, 18.0);
pub const MAX_CAPSULES: usize = 64;
pub const CAPSULE_FALL: f32 = 130.0;
pub const MAGNET_DRIFT: f32 = 170.0;
pub const EXTRA_TIME: Ticks = Ticks::seconds(7);
pub const SHOT_SPEED: f32 = 700.0;
pub const SHOT_INTERVAL: Ticks = Ticks::millis(280);
pub const MAX_SHOTS: usize = 8;

/// A ball that has touched neither paddle nor brick for this long bounces off true,
pub const LOOP_JITTER_AFTER: Ticks = Ticks::seconds(4);
/// then stops feeling force fields,
pub const LOOP_FORCES_OFF_AFTER: Ticks = Ticks::seconds(7);
/// and at last returns to the paddle, at no cost.
pub const LOOP_RECALL_AFTER: Ticks = Ticks::seconds(14);

/// With no brick broken for this long, a rising ball bends towards the nearest: soon if few are left.
pub const GUIDE_FEW_AFTER: Ticks = Ticks::seconds(3);
pub const GUIDE_AFTER: Ticks = Ticks::seconds(9);
pub const FEW_BRICKS: u16 = 6;
pub const GUIDE_PULL: f32 = 520.0;
/// How often the nearest is chosen anew.
pub const GUIDE_RETARGET: Ticks = Ticks::millis(250);
/// Later an energy ball drops, if there is stone to cut,
pub const GIFT_AFTER: Ticks = Ticks::seconds(12);
/// and then lightning takes the bricks, ever faster.
pub const LIGHTNING_AFTER: Ticks = Ticks::seconds(20);
/// Its pace doubles this often, three times.
pub const LIGHTNING_DOUBLING: Ticks = Ticks::seconds(6);

/// The natural frequency of the spring between a group and its path.
pub const GROUP_SPRING: f32 = 8.0;
pub const GROUP_TOP_SPEED: f32 = 340.0;
/// A ball leaves a moving brick at least this much faster than that follows.
pub const GROUP_PARTING_SPEED: f32 = 40.0;

/// Among moving bricks, a ball that stays this near one place for this long, breaking nothing, is served anew.
pub const CAGE_RADIUS: f32 = 45.0;
pub const CAGED_AFTER: Ticks = Ticks::millis(1500);

pub const EYE_SHUT: Ticks = Ticks::millis(900);
pub const MAX_BOLTS: usize = 16;
pub const BOLT_RADIUS: f32 = 7.0;
pub const BOLT_SPEED: f32 = 215.0;
/// In radians between two bolts of a volley.
pub const BOLT_FAN: f32 = 0.5;
pub const LONGEST_CURSE: Ticks = Ticks::seconds(4);
/// On Easy a guardian takes this many times as long between volleys.
pub const EASY_RELOAD: f32 = 1.8;

/// Time passes at this rate while a ball is this near to ending the level.
pub const SLOW_MOTION: f32 = 0.2;
pub const SLOW_MOTION_REACH: f32 = 55.0;
pub const LEAST_TALLY: Ticks = Ticks::millis(1200);
/// In seconds on Normal: for any level, and for each hit that its bricks take, or else its guardian.
pub const PAR_BASE: f32 = 22.0;
pub const PAR_PER_HIT: f32 = 0.4;
pub const PAR_PER_EYE_HIT: f32 = 4.0;

/// No more rows than this wait to land on one board.
pub const MAX_INCOMING: usize = 24;

/// A new ghost's first ball waits this long.
pub const GHOST_BREAK: Ticks = Ticks::millis(1500);
/// Where a ghost's gift or prank appears.
pub const DROP_HEIGHT: f32 = 290.0;
pub const TOKEN_RADIUS: f32 = 17.0;
/// How far down a token appears, and how far up it floats again.
pub const TOKEN_ENTRY: f32 = 150.0;
pub const TOKEN_CEILING: f32 = 330.0;

pub(crate) struct DifficultyTuning {
    /// The ball's speed with all of a level's bricks standing, and with none.
    pub speeds: (f32, f32),
    /// Which of [`PADDLE_WIDTHS`].
    pub paddle_size: u8,
    pub score_percent: u32,
    pub has_bad_drops: bool,
}

pub(crate) const EASY: DifficultyTuning = DifficultyTuning {
    speeds: (280.0, 400.0),
    paddle_size: 4,
    score_percent: 50,
    has_bad_drops: false,
};
pub(crate) const NORMAL: DifficultyTuning = DifficultyTuning {
    speeds: (350.0, 520.0),
    paddle_size: 3,
    score_percent: 100,
    has_bad_drops: true,
};
pub(crate) const HARD: DifficultyTuning = DifficultyTuning {
    speeds: (430.0, 660.0),
    paddle_size: 2,
    score_percent: 130,
    has_bad_drops: true,
};

// Part two: the modes and the bots.

const ANY_BOARD: BoardRules = BoardRules { lives: [5, 3, 3], ..BoardRules::PLAIN };
pub const SOLO_BOARD: BoardRules = BoardRules { has_tallies: true, ..ANY_BOARD };

/// What the modes of a room begin from. The others are waiting, so nobody can sit on a ball.
pub const MATCH_BOARD: BoardRules = BoardRules {
    is_in_match: true,
    auto_serve: Some(Ticks::millis(1500)),
    safe_start: Ticks::seconds(10),
    ghosts: Some(GhostRules { bricks_per_deed: 6, least_drop_interval: Ticks::seconds(4) }),
    help: Some(HELP),
    ..ANY_BOARD
};
const HELP: HelpRules = HelpRules {
    steps_per_miss: 5,
    free_steps: 5,
    most_steps: 17,
    steps_per_size: 3,
    slowing: 2,
    net: Ticks::seconds(12),
};
/// What ghosts send.
pub const GIFTS: [Bonus; 5] =
    [Bonus::ExtraBall, Bonus::Wider, Bonus::Gun, Bonus::Blast, Bonus::Floor];
pub const PRANKS: [Bonus; 4] = [Bonus::Narrower, Bonus::Chaos, Bonus::Fast, Bonus::Weak];

/// In the lobby. It never ends.
pub const PRACTICE_BOARD: BoardRules = BoardRules {
    time_penalties: Some(TimePenalties { lost_ball: Ticks(0), ..RACE_PENALTIES }),
    repeats_levels: true,
    help: Some(HELP),
    ..ANY_BOARD
};

/// On the menu, the map and in Help.
pub const SHOW_BOARD: BoardRules =
    BoardRules { help: None, auto_serve: Some(Ticks(0)), ..PRACTICE_BOARD };

pub const RACE_TIME_LIMIT: Duration = Duration::from_secs(150);
pub const RACE_LEVELS: usize = 4;
pub const RACE_PENALTIES: TimePenalties = TimePenalties {
    lost_ball: Ticks::seconds(3),
    restart: Ticks::seconds(8),
    points_for_a_life: 1000,
};
pub const RACE_BOARD: BoardRules = BoardRules {
    time_penalties: Some(RACE_PENALTIES),
    speed_by_clock: Some(SpeedByClock { rise: Ticks::seconds(70), most_rises: 1.5 }),
    ..MATCH_BOARD
};

pub const VERSUS_TIME_LIMIT: Duration = Duration::from_secs(180);
pub const VERSUS_LEVELS: usize = 6;
/// The share of the time limit after which sudden death begins.
pub const VERSUS_SUDDEN_DEATH_AT: f32 = 0.75;
/// With so few, a round would be over too soon without more lives.
pub const SMALL_ROOM: usize = 3;
pub const VERSUS_SMALL_ROOM_LIVES: [i8; 3] = [9, 7, 7];
pub const VERSUS_ATTACKS: AttackRules = AttackRules {
    full_charge: 100,
    charge_per_brick: 18,
    charge_per_combo: 4,
    longest_combo: 6,
    charge_per_level: 200,
    knockout_boost: 25,
    max_knockout_boost: 100,
    warning: Ticks::seconds(2),
    rows_per_touch: 3,
    gaps_per_row: 3,
    rows_cleared_by_crush: 7,
    rows_for_a_restart: 2,
    sudden_death: SuddenDeath {
        begins: None,
        first_interval: Ticks::seconds(4),
        shortening: 6,
        least_interval: Ticks::millis(700),
    },
    extra_rows: 1,
    line_raised_by: 4,
};
pub const VERSUS_BOARD: BoardRules = BoardRules {
    repeats_levels: true,
    // Bricks come as fast as they fall, so the clock sets the pace, the same for all.
    speed_by_clock: Some(SpeedByClock { rise: Ticks::seconds(70), most_rises: 1.7 }),
    attacks: Some(VERSUS_ATTACKS),
    ..MATCH_BOARD
};

pub const TOKEN_TIME_LIMIT: Duration = Duration::from_secs(170);
pub const TOKEN_LEVELS: usize = 5;
pub const TOKEN_SMALL_ROOM_LIVES: [i8; 3] = [6, 6, 6];
/// A fuse lights one token for every so many players who are still in.
pub const PLAYERS_PER_TOKEN: usize = 3;
pub const FIRST_FUSE_AT: Duration = Duration::from_secs(4);
pub const FIRST_FUSE: Duration = Duration::from_secs(14);
/// Each fuse is this much shorter than the last, down to the shortest.
pub const FUSE_SHORTENING: Duration = Duration::from_millis(800);
pub const SHORTEST_FUSE: Duration = Duration::from_secs(6);
pub const BETWEEN_FUSES: Duration = Duration::from_millis(1500);
/// A pass this near the fuse's end is a close call.
pub const LAST_MOMENT: Duration = Duration::from_millis(800);
pub const TOKEN_BOARD: BoardRules = BoardRules {
    lives: [4, 3, 3],
    time_penalties: Some(RACE_PENALTIES),
    repeats_levels: true,
    speed_by_clock: Some(SpeedByClock { rise: Ticks::seconds(90), most_rises: 1.5 }),
    token: Some(TokenRules { bricks_per_pass: 3, least_stay: Ticks::millis(600), speed: 110 }),
    ..MATCH_BOARD
};

pub const COOP_TIME_LIMIT: Duration = Duration::from_secs(160);
pub const COOP_LEVELS: usize = 6;
pub const COOP_STAGES: u8 = 3;
/// The team's goal, for each player and each minute of the time limit, on Easy, Normal and Hard.
pub const COOP_BRICKS_A_MINUTE: [u32; 3] = [38, 50, 57];
pub const COOP_BOARD: BoardRules = BoardRules {
    time_penalties: Some(RACE_PENALTIES),
    shares_balls: true,
    repeats_levels: true,
    speed_per_stage: 25,
    guardian_stage: Some(COOP_STAGES - 1),
    ..MATCH_BOARD
};

pub(crate) struct BotTuning {
    pub hand_speed: f32,
    /// How far off its guess of the landing can be, at a ball speed of 400.
    pub misjudgement: f32,
    /// How far from the paddle's centre it dares to take the ball, in order to aim.
    pub daring: f32,
}

pub(crate) const BEGINNER_BOT: BotTuning =
    BotTuning { hand_speed: 420.0, misjudgement: 190.0, daring: 0.0 };
pub(crate) const NOVICE_BOT: BotTuning =
    BotTuning { hand_speed: 480.0, misjudgement: 56.0, daring: 0.0 };
pub(crate) const REGULAR_BOT: BotTuning =
    BotTuning { hand_speed: 750.0, misjudgement: 36.0, daring: 0.4 };
pub(crate) const EXPERT_BOT: BotTuning =
    BotTuning { hand_speed: 1400.0, misjudgement: 10.0, daring: 0.72 };
/// A bot moves its hand 60 times a second, as a mouse would.
pub(crate) const BOT_HAND_INTERVAL: Ticks = Ticks(4);
/// Each time, this is the chance that it launches a waiting ball.
pub(crate) const BOT_LAUNCH_CHANCE: f32 = 0.08;
/// It lets a tally be read for this long.
pub(crate) const BOT_TALLY: Ticks = Ticks::seconds(3);
