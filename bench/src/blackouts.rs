//! What blackouts cost a whole match.

use trials::blackouts::{self, DarkLinks};

use crate::table::{heading, millis};

pub fn run() {
    let columns = [
        "Dark links",
        "Times that anyone was away",
        "Attacks that arrived once",
        "The result came after, at worst",
    ];
    heading("Blackouts of 50 to 300 ms every second or two, in 20 Versus matches of 8", &columns);
    for links in DarkLinks::ALL {
        let matches: Vec<_> = (0..20).map(|seed| blackouts::play(seed, 8, links)).collect();
        let sum =
            |read: fn(&blackouts::DarkMatch) -> usize| matches.iter().map(read).sum::<usize>();
        let latest = matches.iter().map(|one| one.result_delay).max().unwrap_or_default();
        println!(
            "| {} | {} | {} of {} | {:.0} ms |",
            links.name(),
            sum(|one| one.absences),
            sum(|one| one.attacks_received_once),
            sum(|one| one.attacks_sent),
            millis(latest)
        );
    }
}
