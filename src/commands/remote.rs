//! `serve` and `connect`.

use std::net::SocketAddr;
use std::path::Path;
use std::time::Duration;

use arcade::{GuestPart, PeerCommand};
use board::{BoardLink, BoardState, Setup, Table};
use node::{AddressMonitor, BoardService, Listen, SharedTable};
use remote::LinkStatus;
use ring::Closed;
use serde_json::json;
use wire::{BOARD_PORT, ROOM_PORT};

use super::{Invocation, POLL, part, solo, visit};
use crate::cli::{ConnectArgs, RoomArgs, ServeArgs};
use crate::joining::GuestPlan;
use crate::once_a_second::OncePerSecond;
use crate::{Fallible, explain, interrupt, report};

/// A script wants to hear of a dead server within two seconds.
const PATIENCE: Duration = Duration::from_millis(1700);

pub fn serve(invocation: &Invocation, args: &ServeArgs) -> Fallible {
    let code = args.access.code();
    let report_listening = |service: &BoardService| {
        invocation.reporter.listening(service.addr, code.as_ref(), None, "connect");
    };
    let open = |table| -> Fallible<BoardService> {
        let listen = args.listen.map_or(Listen::Everywhere(BOARD_PORT), Listen::At);
        let service =
            BoardService::open(listen, code.as_ref(), table, invocation.args.capture.as_deref())?;
        report_listening(&service);
        Ok(service)
    };
    if let Some(room) = &args.room {
        let listen = args.listen.map(|addr| SocketAddr::new(addr.ip(), 0));
        let guest = invocation.guest(
            &RoomArgs {
                host: None,
                code: args.access.code.clone(),
                name: args.name.clone(),
                listen,
            },
            GuestPart::Person,
        );
        let mut visit = GuestPlan { capture: None, ..guest }
            .join(&invocation.profile, &visit::resolve(invocation, room, ROOM_PORT)?)?;
        let service = open(visit.station.table.clone())?;
        let mut address_monitor = AddressMonitor::new(service.addr);
        return visit::attend(invocation, &mut visit, false, |visit| {
            if address_monitor.poll_change() {
                report_listening(&service);
            }
            visit.station.send(PeerCommand::Ready(service.has_player()))
        });
    }

    let pack =
        solo::playable_pack(invocation, args.pack.as_deref().unwrap_or(Path::new("campaign")))?;
    let mut setup = Setup::solo(pack.levels.into(), args.seed.unwrap_or_else(node::random_seed));
    let table = SharedTable::with_thread(Table::default().unrecorded());
    table.lock().start(setup.clone());
    let service = open(table.clone())?;
    let mut address_monitor = AddressMonitor::new(service.addr);
    while !interrupt::is_requested() {
        std::thread::sleep(POLL);
        if address_monitor.poll_change() {
            report_listening(&service);
        }
        let Some(snapshot) = table.snapshot() else { continue };
        report::notices();
        let ended = table.lock().take_ended_game();
        if let Some(game) = ended {
            invocation.reporter.game_ended(&game.outcome, json!({}), "A game ");
        }
        // The next to come gets a fresh game.
        if snapshot.state == BoardState::End || (snapshot.state.is_over() && !service.has_player())
        {
            setup.seed = snapshot.setup.seed.wrapping_add(1);
            table.lock().start(setup.clone());
        }
    }
    invocation.reporter.closed(Closed::RoomClosed);
    Ok(())
}

pub fn connect(invocation: &Invocation, args: &ConnectArgs) -> Fallible {
    let target = visit::resolve(invocation, &args.host, BOARD_PORT)?;
    let guest = invocation.guest(
        &RoomArgs { code: args.code.clone(), name: args.name.clone(), ..RoomArgs::default() },
        part(args.bot, args.watch),
    );
    let (board, mut ticket) = guest.connect(&invocation.profile, &target, PATIENCE)?;
    let (mut has_joined, mut told, mut once_a_second) = (false, None, OncePerSecond::new());
    let why = loop {
        report::notices();
        let (status, snapshot) = (board.status(), board.snapshot());
        if status == LinkStatus::Connected && !has_joined {
            has_joined = true;
            invocation.reporter.news(&arcade::News::Joined { name: guest.name.clone() });
        }
        if let Some(outcome) = board.outcome()
            && told != Some(outcome)
        {
            told = Some(outcome);
            invocation.reporter.game_ended(&outcome, json!({}), "The game ");
            // A room goes on to its next round; a solo game is over.
            if snapshot.as_ref().is_some_and(|snapshot| !snapshot.setup.rules.is_in_match) {
                board.leave();
            }
        }
        if let Some(board::Snapshot { world, .. }) =
            snapshot.filter(|snapshot| snapshot.state == BoardState::Playing)
            && once_a_second.is_due()
        {
            let (name, level, bricks) =
                (guest.name.clone(), u32::from(world.level) + 1, world.bricks_left as u8);
            invocation.reporter.news(&arcade::News::Boards(vec![arcade::BoardLine {
                name,
                score: world.score,
                lives: world.lives.into(),
                level,
                bricks,
                place: 1,
            }]));
        }
        match status {
            LinkStatus::Closed(why) => break why,
            _ if interrupt::is_requested() => board.leave(),
            _ => std::thread::sleep(POLL / 2),
        }
    };
    if why != Closed::Unreachable || !has_joined {
        ticket.surrender();
    }
    invocation.reporter.closed(why);
    explain::outcome(why, || remote::explain(why, &target))
}
