//! What a player keeps, as plain data, and the rules about it. Where it is kept is not decided here.

mod bests;
mod bindings;
mod browser_seats;
mod key;
mod replays;
mod run_trace;
mod saves;
mod scores;
mod series;
mod settings;

pub use bests::{BestRun, LevelBest, LevelKey};
pub use browser_seats::{
    BrowserSeat, BrowserSeats, JoinTrigger, SeatChoice, SeatRequest, is_same_name,
};
pub use key::{Action, Key};
pub use replays::ReplayHeader;
pub use run_trace::{RunTrace, TracePose};
pub use saves::{Save, SaveHeader};
pub use scores::{HighScores, Score};
pub use series::Series;
pub use settings::Settings;
