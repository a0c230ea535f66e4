//! `join` and `watch`.

use std::time::Duration;

use arcade::{FoundRoom, GuestPart, News, PeerCommand};
use desktop::sleep_inhibitor::{InhibitScope, SleepInhibitor};
use node::RoomBrowser;
use ring::{Closed, RingStatus};
use serde_json::json;
use wire::{ROOM_PORT, Target};

use super::console::{Console, ConsoleOutcome, explain_wait};
use super::{Invocation, POLL};
use crate::cli::{CONSOLE_COMMANDS, RoomArgs};
use crate::joining::RoomVisit;
use crate::once_a_second::OncePerSecond;
use crate::{Fallible, explain, interrupt, report};

/// The search goes on for the first of these, and for up to the second if nothing has turned up.
const SEARCH: (Duration, Duration) = (Duration::from_millis(1500), Duration::from_secs(5));

/// `as_table` shows the ring's health in place of the game's news.
pub fn run(invocation: &Invocation, args: &RoomArgs, part: GuestPart, as_table: bool) -> Fallible {
    let target = match &args.host {
        Some(typed) => resolve(invocation, typed, ROOM_PORT)?,
        None => {
            let rooms = list_rooms(invocation)?;
            let means_to_enter = part != GuestPart::Person || args.code.is_some();
            match &rooms[..] {
                [] => {
                    invocation.reporter.closed(Closed::Unreachable);
                    return Err("no room was found on this network. Give the address that the host's screen shows.".into());
                }
                _ if !means_to_enter => return Ok(()),
                [only] => only.target.clone(),
                _ => return Err("there are several rooms; give the address of one.".into()),
            }
        }
    };
    let mut visit = invocation.guest(args, part).join(&invocation.profile, &target)?;
    let mut once_a_second = OncePerSecond::new();
    attend(invocation, &mut visit, as_table, |visit| {
        if part != GuestPart::Spectator {
            return;
        }
        let survey = visit.station.survey();
        if once_a_second.is_due() && !survey.stations.is_empty() {
            invocation.reporter.health(&survey, as_table);
        }
    })
}

/// A name that cannot be found is reported like a host that does not answer.
pub fn resolve(invocation: &Invocation, typed: &str, usual_port: u16) -> Fallible<Target> {
    Ok(node::resolve(typed, usual_port)
        .inspect_err(|_| invocation.reporter.closed(Closed::Unreachable))?)
}

/// Reports the room's news until the station has closed, and calls `between` a few times a second.
pub fn attend(
    invocation: &Invocation,
    visit: &mut RoomVisit,
    is_quiet: bool,
    mut between: impl FnMut(&RoomVisit),
) -> Fallible {
    let (mut has_joined, mut is_lost, mut console) = (false, false, None);
    let mut sleep_inhibitor = SleepInhibitor::new(InhibitScope::System);
    loop {
        let was_finished = visit.station.is_finished();
        if interrupt::is_requested() {
            visit.station.send(PeerCommand::Leave);
        }
        between(visit);
        report::notices();
        let view = visit.station.view();
        sleep_inhibitor.set_active(view.is_admin);
        // Standard input is left alone until there is a use for it.
        if view.is_admin && console.is_none() {
            report::warn(format!("this station is the admin now, and takes: {CONSOLE_COMMANDS}"));
            console = Some(Console::start());
        }
        if console
            .as_ref()
            .is_some_and(|console| console.obey(&visit.station) == ConsoleOutcome::Leave)
        {
            visit.station.send(PeerCommand::Leave);
        }
        let Some(news) = visit.next_news(POLL) else {
            if was_finished {
                break;
            }
            let is_seeking = has_joined && view.status == RingStatus::Seeking;
            if is_seeking && !is_lost {
                report::warn("reconnecting…");
            }
            is_lost = is_seeking;
            continue;
        };
        has_joined |= matches!(news, News::Joined { .. });
        if !is_quiet || invocation.reporter.is_json {
            invocation.reporter.news(&news);
        }
        match news {
            News::Waiting(wait) => explain_wait(&wait),
            News::Closed(why) => {
                return explain::outcome(why, || why.explain(&visit.target));
            }
            _ => {}
        }
    }
    Err("the station's thread has stopped".into())
}

fn list_rooms(invocation: &Invocation) -> Fallible<Vec<FoundRoom>> {
    let (mut browser, start) = (RoomBrowser::start()?, node::now());
    let rooms = loop {
        std::thread::sleep(POLL);
        let rooms = browser.rooms();
        if node::now() - start >= if rooms.is_empty() { SEARCH.1 } else { SEARCH.0 }
            || interrupt::is_requested()
        {
            break rooms;
        }
    };
    for FoundRoom { name, mode, players, max_players, is_open, target } in &rooms {
        let event = json!({
            "event": "room", "name": name, "mode": mode, "players": players,
            "max_players": max_players, "open": is_open, "addr": target.typed,
        });
        invocation.reporter.emit(event, || {
            format!("{:24} {:7} {players:>2} of {max_players} players  {target}", name, mode.name())
        });
    }
    Ok(rooms)
}
