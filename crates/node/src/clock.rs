use std::sync::LazyLock;
use std::time::Duration;

use wire::{Entropy, Instant, RoomCode};

static START: LazyLock<Duration> = LazyLock::new(uptime);

/// The one clock of this process. It runs on while the machine is suspended, as the room's does.
pub fn now() -> Instant {
    let start = *START;
    Instant::START + uptime().saturating_sub(start)
}

/// The standard library's clock stops during a suspend on these systems.
#[cfg(any(target_os = "linux", target_os = "macos"))]
fn uptime() -> Duration {
    use rustix::time::{ClockId, clock_gettime};
    #[cfg(target_os = "linux")]
    let clock = ClockId::Boottime;
    #[cfg(target_os = "macos")]
    let clock = ClockId::Monotonic;
    clock_gettime(clock).try_into().unwrap_or_default()
}

#[cfg(not(any(target_os = "linux", target_os = "macos")))]
fn uptime() -> Duration {
    static FIRST_ASKED: LazyLock<std::time::Instant> = LazyLock::new(std::time::Instant::now);
    FIRST_ASKED.elapsed()
}

pub fn entropy() -> Entropy {
    let mut seed = [0; 32];
    getrandom::fill(&mut seed).expect("the system has a source of random numbers");
    Entropy::new(&seed)
}

pub fn random_code() -> RoomCode {
    RoomCode::from_random(entropy().draw())
}

/// Short enough to read off a screen and type after `--seed`.
pub fn random_seed() -> u64 {
    u32::from_be_bytes(entropy().draw()).into()
}
