//! What faults cost, with default settings.

use std::thread::sleep;
use std::time::{Duration, Instant};

use arcade::{CompressedPack, HostCommand, Mode, News, RoomSettings, StartRule};
use board::Skill;
use board::formats::BuiltIn;
use netsim::{Dice, Faults, NodeId};
use node::{Driver, HostPlan, HostedRoom, Listen, Sabotage};
use trials::{HOST, Party, ms};

use crate::netcode::workload::Workload;
use crate::netcode::{free_addresses, start, token_ring};
use crate::program::LARGE_SET;
use crate::table::{figure, figures, millis, percentile};

pub fn run() {
    figures("Faults, with 16 players on loopback");
    let spread = |gaps: Vec<f64>| {
        format!(
            "{:.0} ms median, {:.0} ms at worst, of {}",
            percentile(&gaps, 50),
            percentile(&gaps, 100),
            gaps.len()
        )
    };
    let kill = |victim: usize, span| {
        longest_gap(span, Some(victim), |drivers| drivers[victim].sabotage(Sabotage::Kill))
    };
    figure(
        "A station is killed: longest gap",
        spread((1..=16).map(|victim| kill(victim, ms(400))).collect()),
        "100 ms, 250 ms",
    );
    figure(
        "The host is killed: longest gap",
        spread((0..5).map(|_| kill(0, ms(1500))).collect()),
        "1 s",
    );
    let lose = |loss, span| {
        longest_gap(span, None, |drivers| {
            for driver in drivers.iter() {
                driver.sabotage(Sabotage::Faults(Faults::default().losing(loss)));
            }
        })
    };
    figure(
        "5% loss each way: longest gap in a minute",
        format!("{:.0} ms", lose(0.05, ms(60_000))),
        "100 ms",
    );
    figure(
        "20% loss each way: longest gap in 20 s",
        format!("{:.0} ms", lose(0.2, ms(20_000))),
        "",
    );
    if let Ok(reading) = store::packs::read(LARGE_SET.as_ref()) {
        figure(
            "The 278-level set reaches all, at 5% loss",
            format!("{:.0} ms", millis(transfer(reading.pack))),
            "2 s",
        );
    }

    figures("Faults, in virtual time");
    figure(
        "A Versus match of 16 at 20% loss",
        versus(Faults::WIRED.losing(0.2), false),
        "ends; no seat or event lost",
    );
    figure(
        "The same on Wi-Fi, with a 200 ms stall every second",
        versus(Faults::WIFI, true),
        "no seat lost",
    );
    let games: Vec<_> = (100..140).map(trials::link::compare).collect();
    let (local, remote) = games.iter().fold((0, 0), |(local, remote), game| {
        (local + game.local_score, remote + game.link.truth().world.score)
    });
    let rates: Vec<_> = games.iter().map(|game| game.bytes_per_second / 1e3).collect();
    figure(
        "Remote board at 150 ms, 30 ms jitter, 5% loss: score kept",
        format!("{:.0}% over 40 games", f64::from(remote) * 100.0 / f64::from(local)),
        "95%",
    );
    figure(
        "Its client receives",
        format!(
            "{:.1} kB/s median, {:.1} kB/s at most",
            percentile(&rates, 50),
            percentile(&rates, 100)
        ),
        "6 kB/s",
    );
}

/// The longest that any player but the `killed` station goes without the vector, in milliseconds.
/// One that never gets it again has waited until the end.
fn longest_gap(span: Duration, killed: Option<usize>, fault: impl FnOnce(&[Driver])) -> f64 {
    let from = node::now().since_start() + ms(400);
    let until = from + span + ms(100);
    let (workload, addrs) = (Workload::new(16, 40, from..until), free_addresses(17));
    let drivers = start(
        addrs.iter().copied().zip(token_ring::nodes(
            &addrs,
            &workload,
            token_ring::RingOptions::default(),
        )),
        &workload,
    );
    sleep(ms(500));
    fault(&drivers);
    sleep(span);
    workload.stop(drivers);
    let mut longest = Duration::ZERO;
    for player in (0..16).filter(|player| killed != Some(player + 1)) {
        let mut last = from;
        for pass in workload.passes(player).into_iter().chain([until]) {
            longest = longest.max(pass - std::mem::replace(&mut last, pass));
        }
    }
    millis(longest)
}

fn transfer(pack: board::Pack) -> Duration {
    let (settings, bots) = (RoomSettings::new("", 1), vec![Skill::Expert; 16]);
    let room = HostedRoom::open(&HostPlan {
        listen: Listen::LOOPBACK,
        code: None,
        settings,
        pack: BuiltIn::PARTY.pack().into(),
        max_players: 64,
        is_one_ring: false,
        serves_browsers: false,
        bots,
        capture: None,
        files: None,
        launch_options: Default::default(),
    })
    .unwrap();
    sleep(ms(500));
    for station in room.bots().map(|(_, bot)| bot).chain([&room.station]) {
        station.sabotage(Sabotage::Faults(Faults::default().losing(0.05)));
    }
    let (levels, began) = (pack.playable().count(), Instant::now());
    room.order(HostCommand::UsePack(CompressedPack::of(&pack, 0)));
    while !room
        .bots()
        .all(|(_, bot)| bot.view().pack.as_ref().is_some_and(|pack| pack.level_count() == levels))
    {
        sleep(ms(1));
    }
    began.elapsed()
}

fn versus(faults: Faults, stalls: bool) -> String {
    let mut party = Party::open(
        RoomSettings {
            playlist: vec![Mode::Versus],
            start: StartRule::At(16),
            ..RoomSettings::new("", 1)
        },
        BuiltIn::PARTY.pack().into(),
    );
    party.net.faults = faults;
    for number in 1..=16 {
        party.join_bot(number, Skill::Expert);
    }
    let mut dice = Dice::new(1);
    while party.net.node(HOST).results().next().is_none() {
        if stalls {
            party.net.stall(NodeId(dice.below(17)), ms(200));
        }
        party.net.run_for(ms(1000));
    }
    let count = |test: fn(&&News) -> bool| {
        party.open_guests().flat_map(|(_, guest)| &guest.news).filter(test).count()
    };
    let (sent, received) = (
        count(|news| matches!(news, News::DeedSent(_))),
        count(|news| matches!(news, News::DeedReceived(_))),
    );
    let left = party
        .net
        .node(HOST)
        .results()
        .flat_map(|result| &result.standings)
        .filter(|standing| standing.has_left)
        .count();
    format!("ended; {left} seats lost; {received} of {sent} attacks arrived")
}
