//! `host` and `demo`.

use std::path::Path;
use std::time::Duration;

use arcade::{HostCommand, News, RoomSettings, StartRule};
use board::Skill;
use board::formats::BuiltIn;
use desktop::sleep_inhibitor::{InhibitScope, SleepInhibitor};
use node::{HostPlan, HostedRoom, InterruptedRoom, LaunchOptions, Listen};
use serde_json::json;
use store::export::RunningExport;
use wire::ROOM_PORT;

use super::console::{Console, ConsoleOutcome, explain_wait};
use super::{Invocation, POLL, solo};
use crate::cli::{HostArgs, Programme, wrong_call};
use crate::joining::usual_name;
use crate::once_a_second::OncePerSecond;
use crate::{Fallible, explain, interrupt, report};

const TERMINAL_DEMO: Duration = Duration::from_secs(20);

/// Its pack is the built-in one, for the caller to replace.
pub fn plan(invocation: &Invocation, args: &HostArgs) -> Fallible<HostPlan> {
    for (flag, count) in [("--bots", args.bots), ("--start-at", args.start_at.unwrap_or(0))] {
        if count > args.max_players {
            return Err(wrong_call(format!(
                "{flag} {count} is more than --max-players {}",
                args.max_players
            )));
        }
    }
    let name =
        args.name.clone().unwrap_or_else(|| format!("{}'s room", usual_name(&invocation.profile)));
    let usual = RoomSettings::new(&name, args.seed.unwrap_or_else(node::random_seed));
    let usual = match args.mode {
        Some(Programme::One(mode)) => RoomSettings { playlist: vec![mode], ..usual },
        None if invocation.args.headless => usual,
        Some(Programme::Mix) | None => usual.mixed(),
    };
    let settings = RoomSettings {
        teams: args.teams.unwrap_or(0),
        helps_beginners: !args.no_help,
        time_limit: args.time_limit.map(Duration::from_secs),
        rounds: args.rounds.unwrap_or(usual.rounds),
        closes_after_series: args.rounds.is_some(),
        start: args.start_at.map_or(StartRule::ByHost, StartRule::At),
        ..usual
    };
    Ok(HostPlan {
        listen: args.listen.map_or(Listen::Everywhere(ROOM_PORT), Listen::At),
        code: args.access.code(),
        settings,
        pack: BuiltIn::PARTY.pack().into(),
        max_players: args.max_players,
        is_one_ring: args.one_ring,
        serves_browsers: !args.no_web,
        bots: vec![Skill::Regular; args.bots.into()],
        capture: invocation.args.capture.clone(),
        files: Some(invocation.profile.clone()),
        launch_options: LaunchOptions {
            seed: args.seed,
            has_explicit_code: args.access.code.is_some(),
            levels_path: args.levels.clone(),
            export_path: args.export.clone(),
        },
    })
}

/// A round starts once `players` are ready.
pub fn demo_plan(invocation: &Invocation, bots: u8, players: u8) -> HostPlan {
    HostPlan {
        listen: Listen::LOOPBACK,
        code: Some(node::random_code()),
        settings: RoomSettings {
            start: StartRule::At(players),
            ..RoomSettings::new("Demo", node::random_seed())
        },
        pack: BuiltIn::PARTY.pack().into(),
        max_players: ring::MAX_PLAYERS,
        is_one_ring: false,
        serves_browsers: false,
        bots: [Skill::Regular, Skill::Novice].into_iter().cycle().take(bots.into()).collect(),
        capture: invocation.args.capture.clone(),
        files: None,
        launch_options: LaunchOptions::default(),
    }
}

/// The interrupted rooms that the address and the code in `args` do not rule out, newest first.
pub fn interrupted_rooms(invocation: &Invocation, args: &HostArgs) -> Vec<InterruptedRoom> {
    if args.new {
        return Vec::new();
    }
    let mut rooms = InterruptedRoom::all(&invocation.profile);
    rooms.retain(|room| {
        let is_code_given = args.access.open || args.access.code.is_some();
        args.listen.is_none_or(|addr| room.listen() == Listen::At(addr))
            && (!is_code_given || room.code == args.access.code)
    });
    rooms
}

pub fn run(invocation: &Invocation, args: &HostArgs) -> Fallible {
    let mut plan = plan(invocation, args)?;
    plan.pack = solo::playable_pack(invocation, &args.levels)?.into();
    // Unasked, a room without a code must not stand in for one that is to have a code.
    let is_this_commands = |room: &InterruptedRoom| {
        room.was_opened_by(&plan) && room.code.is_none() == args.access.open
    };
    let (own, others): (Vec<_>, Vec<_>) =
        interrupted_rooms(invocation, args).into_iter().partition(is_this_commands);
    let (room, export) = match own.into_iter().next() {
        Some(interrupted) => resume(invocation, &plan, interrupted, args.export.as_deref())?,
        None => {
            if let Some(other) = others.iter().find(|room| room.listen() == plan.listen) {
                report::warn(format!(
                    "{} was interrupted, but is not resumed: it was opened with other options or levels",
                    other.summary.settings.name
                ));
            }
            let export = args.export.as_deref().map(RunningExport::begin).transpose()?;
            (HostedRoom::open(&plan)?, export)
        }
    };
    drop(others);
    invocation.reporter.room_listening(&room);
    if args.start_at.is_none() {
        report::warn("type `start` to begin a round, and `close` to end the room");
    }
    attend(invocation, room, Some(Console::start()), export)
}

fn resume(
    invocation: &Invocation,
    plan: &HostPlan,
    interrupted: InterruptedRoom,
    export: Option<&Path>,
) -> Fallible<(HostedRoom, Option<RunningExport>)> {
    let mut export = export.map(RunningExport::resume).transpose()?;
    let summary = interrupted.summary.clone();
    let room = HostedRoom::resume(plan, interrupted)?;
    if let Some(export) = &mut export {
        for result in room.station.results() {
            export.add(result);
        }
    }
    let event =
        json!({"event": "resumed", "players": summary.players, "rounds": summary.rounds_played});
    invocation.reporter.emit(event, String::new);
    report::warn(format!(
        "{} was interrupted, and goes on with its {} and its points; --new opens another instead",
        summary.settings.name,
        plain::count(summary.players, "player"),
    ));
    Ok((room, export))
}

pub fn demo(invocation: &Invocation, bots: u8) -> Fallible {
    let mut plan = demo_plan(invocation, bots, bots);
    plan.settings = RoomSettings {
        time_limit: Some(TERMINAL_DEMO),
        rounds: 1,
        closes_after_series: true,
        ..plan.settings
    };
    let room = HostedRoom::open(&plan)?;
    invocation.reporter.room_listening(&room);
    attend(invocation, room, None, None)
}

/// Reports the room's news until it has closed.
pub fn attend(
    invocation: &Invocation,
    mut room: HostedRoom,
    console: Option<Console>,
    mut export: Option<RunningExport>,
) -> Fallible {
    let (mut once_a_second, mut is_export_behind) = (OncePerSecond::new(), false);
    let mut sleep_inhibitor = SleepInhibitor::new(InhibitScope::System);
    sleep_inhibitor.set_active(true);
    loop {
        let was_finished = room.station.is_finished();
        if interrupt::is_requested() {
            room.order(HostCommand::Close);
        }
        if console
            .as_ref()
            .is_some_and(|console| console.obey(&room.station) == ConsoleOutcome::Leave)
        {
            room.leave();
        }
        report::notices();
        let survey = room.station.survey();
        if once_a_second.is_due() {
            invocation.reporter.health(&survey, false);
            if is_export_behind && let Some(export) = &mut export {
                is_export_behind = write_export(export).is_err();
            }
        }
        if room.poll_address_change() {
            invocation.reporter.room_listening(&room);
        }
        let Some(news) = room.station.next_news(POLL) else {
            if was_finished {
                break;
            }
            continue;
        };
        // Before the news, so that a script which reads the file on hearing of the round finds it there.
        if let (News::MatchEnded(result), Some(export)) = (&news, &mut export) {
            export.add(result.clone());
            let written = write_export(export);
            is_export_behind = written.is_err();
            if let Err(error) = written {
                report::warn(format!(
                    "round {} was not exported, and will be retried: {error}",
                    result.number
                ));
            }
        }
        invocation.reporter.news(&news);
        match news {
            News::Waiting(wait) => explain_wait(&wait),
            News::Closed(why) => {
                if is_export_behind && let Some(export) = &mut export {
                    write_export(export)
                        .map_err(|error| format!("the results were not exported: {error}"))?;
                }
                return explain::outcome(why, || why.explain(&room.listen().local_addr().into()));
            }
            _ => {}
        }
    }
    Err("the room's thread has stopped".into())
}

fn write_export(export: &mut RunningExport) -> Result<(), store::Error> {
    let before = export.path().to_path_buf();
    export.write()?;
    if export.path() != before {
        let (before, now) = (before.display(), export.path().display());
        report::warn(format!("{before} holds something else now, so the results go to {now}"));
    }
    Ok(())
}
