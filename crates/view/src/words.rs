//! Numbers and results, worded the same in every window.

pub use plain::{clock, count, grouped, ordinal};
use std::time::Duration;

pub const PROVISIONAL: &str =
    "Provisional: too many were out of reach. It may change if they come back.";
pub const CUT_OFF: &str =
    "Half of the room or more is out of reach. Results are provisional until they are back.";
/// Beside a QR code. Android prefers mobile data to a Wi-Fi with no internet.
pub const MOBILE_DATA_HINT: &str = "No page on Android? Turn off mobile data.";

pub fn millis(span: Duration) -> String {
    let millis = span.as_secs_f64() * 1e3;
    format!("{millis:.*} ms", if millis < 1.0 { 2 } else { usize::from(millis < 100.0) })
}
