//! Prints the figures of `docs/performance.md`. Run it through `scripts/bench`.

mod blackouts;
mod boards;
mod netcode;
mod phones;
mod processes;
mod program;
mod resilience;
mod table;
mod windows;

use std::alloc::System;

use clap::{Parser, ValueEnum};
use stats_alloc::{INSTRUMENTED_SYSTEM, StatsAlloc};

#[global_allocator]
static HEAP: &StatsAlloc<System> = &INSTRUMENTED_SYSTEM;

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum BenchPart {
    /// Delivery, packets and bytes, beside renet and ggrs
    Netcode,
    /// A Wi-Fi cell, poor links and blackouts, in virtual time, beside renet
    Wifi,
    /// Repair, takeover, loss, pack transfer and the remote board
    Resilience,
    /// The board's speed, the picker, and the dashboard's memory
    Boards,
    /// Joining, a station's CPU and memory, and the commands on small and large packs
    Processes,
    /// The web page in Chromium, and 64 guests through the gateway
    Phones,
    /// How soon a phone is back in its seat after an outage. Needs root
    Outages,
    /// Start-up, memory and the picker, beside LBreakoutHD
    Windows,
    /// Frame times in a match, and what an open dashboard does to lap time
    Dashboard,
    /// The windows on small and large packs
    Packs,
    /// 64 bots, 24 of them the host's own, for 20 minutes, with kills and rejoins. Not run unless named
    Soak,
}

#[derive(Parser)]
struct Args {
    parts: Vec<BenchPart>,
}

fn main() {
    let usual = BenchPart::value_variants()
        .iter()
        .copied()
        .filter(|&part| part != BenchPart::Soak)
        .collect();
    let named = Args::parse().parts;
    for part in if named.is_empty() { usual } else { named } {
        match part {
            BenchPart::Netcode => netcode::run(),
            BenchPart::Wifi => netcode::wifi::run(),
            BenchPart::Resilience => resilience::run(),
            BenchPart::Boards => boards::run(),
            BenchPart::Processes => processes::run(),
            BenchPart::Phones => phones::run(),
            BenchPart::Outages => phones::outage::run(),
            BenchPart::Windows => windows::start_up::run(),
            BenchPart::Dashboard => windows::in_a_match::run(),
            BenchPart::Packs => windows::packs::run(),
            BenchPart::Soak => processes::soak::run(),
        }
    }
}

/// The bytes that this process has allocated and not freed.
fn heap_in_use() -> f64 {
    let stats = HEAP.stats();
    stats.bytes_allocated as f64 - stats.bytes_deallocated as f64
}
