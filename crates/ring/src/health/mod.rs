//! What the ring measures of itself, and what that means.

mod frame_log;
mod journal;
mod link_trouble;
mod monitor;
mod station_health;
mod survey;
mod verdict;

pub use frame_log::{FrameLog, SeenFrame};
pub use journal::{Incident, LogLine, RepairCause, RepairPhase, RepairRecord};
pub use link_trouble::LinkTrouble;
pub(crate) use monitor::Monitor;
pub use monitor::{HealthSample, StationFigures};
pub use station_health::{Grade, StationHealth};
pub use survey::HealthSurvey;
pub use verdict::Verdict;

pub use crate::report::{LapFigures, Report};
pub use crate::traffic::{DropCause, Traffic};
