//! A long party, to see whether memory grows.

use std::thread::sleep;
use std::time::Duration;

use netsim::Dice;

use crate::program::RunningProgram;
use crate::table::heading;

const HOSTED: usize = 24;
const GUESTS: usize = 40;

/// Every two seconds one guest is killed and started again.
pub fn run() {
    let (home, hosts_home) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    let options = format!("--mode versus --bots {HOSTED} --start-at 48 --time-limit 30");
    let (host, door) = RunningProgram::host(hosts_home.path(), &options);
    let mut bots: Vec<_> =
        (0..GUESTS).map(|number| RunningProgram::bot(home.path(), &door, number)).collect();
    let mut dice = Dice::new(1);
    heading(
        &format!("{HOSTED} hosted bots and {GUESTS} guests, one killed and restarted every 2 s"),
        &["Minute", "Host, MB", "A guest never killed, MB", "Linked"],
    );
    for minute in 1..=20 {
        for _ in 0..30 {
            let victim = 1 + dice.below(GUESTS - 1);
            drop(bots.remove(victim));
            bots.insert(victim, RunningProgram::bot(home.path(), &door, victim));
            sleep(Duration::from_secs(2));
        }
        if minute == 1 || minute % 5 == 0 {
            let linked = host.sample("health", 1)[0]["hops"].as_array().unwrap().len() - 1;
            println!(
                "| {minute} | {:.1} | {:.1} | {linked} |",
                host.resident_mb(),
                bots[0].resident_mb()
            );
        }
    }
}
