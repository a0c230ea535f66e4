//! Every timer of the link.

use std::time::Duration;

const fn ms(millis: u64) -> Duration {
    Duration::from_millis(millis)
}

pub const SNAPSHOT: Duration = ms(50);
pub const SLOWEST_SNAPSHOT: Duration = ms(250);
/// A round trip this far above the shortest seen means that a queue is filling somewhere.
pub const QUEUE_DELAY: Duration = ms(120);
pub const INPUT: Duration = ms(16);
pub const KEEP_ALIVE: Duration = ms(50);
/// Inputs are timed to arrive this early, so that two packets in a row may be lost.
pub const INPUT_MARGIN: Duration = ms(45);

pub const KNOCK_AGAIN: Duration = ms(100);
pub const JOIN_GIVE_UP: Duration = ms(5000);
/// After this much silence a client knocks again, and a server pauses a solo game.
pub const SILENT: Duration = ms(700);
pub const PADDLE_KEPT: Duration = ms(30_000);
pub const WATCHER_KEPT: Duration = ms(5000);
/// A close is not acked, so it is sent this many times.
pub const CLOSE_COPIES: usize = 4;
