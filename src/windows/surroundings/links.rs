use std::cell::Cell;
use std::net::SocketAddr;
use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

use arcade::{GuestPart, News, PeerCommand, RoomFinder, RoomView};
use board::{BoardLink, Outcome, Table};
use desktop::sleep_inhibitor::{InhibitScope, SleepInhibitor};
use game::surroundings::{self, Connector, RemoteLink, RoomLink};
use node::{LanFinder, Listen, RemoteBoard, SharedTable};
use ring::{Identity, Token};
use store::{Profile, SeatTicket};
use wire::{ROOM_PORT, Target};

use crate::joining::{GuestPlan, RoomVisit};
use crate::windows::launcher::Launcher;

/// How long a leave is waited for: an admin first hands the room on.
const FAREWELL: Duration = Duration::from_secs(4);
/// How long a remote board may be silent: as long as its server keeps the paddle.
const PATIENCE: Duration = Duration::from_secs(30);

pub struct SocketConnector {
    pub profile: Profile,
    pub launcher: Launcher,
    pub plan: GuestPlan,
    /// Set once any station of this window has joined a room.
    pub has_joined: Rc<Cell<bool>>,
}

impl SocketConnector {
    fn plan_for(&self, guest: &surroundings::Guest) -> GuestPlan {
        let surroundings::Guest { name, part, code } = guest.clone();
        // A name that is changed in the form renames the player, and does not select another.
        let is_name_explicit = self.plan.is_name_explicit && name == self.plan.name;
        GuestPlan { name, is_name_explicit, part, code, ..self.plan.clone() }
    }
}

impl Connector for SocketConnector {
    fn finder(&self) -> Box<dyn RoomFinder> {
        Box::new(LanFinder::default())
    }

    /// Who listens on loopback alone wants nothing sent beyond it.
    fn may_browse(&self) -> bool {
        self.plan.listen.is_none_or(|addr| !addr.ip().is_loopback())
    }

    fn join_room(
        &self,
        guest: &surroundings::Guest,
        target: &Target,
    ) -> Result<Box<dyn RoomLink>, String> {
        let mut plan = self.plan_for(guest);
        // Each attempt of a projector's search for the next room would create a capture file.
        if plan.part == GuestPart::Spectator && self.has_joined.get() {
            plan.capture = None;
        }
        let visit = plan.join(&self.profile, target).map_err(|error| error.to_string())?;
        let mut sleep_inhibitor = SleepInhibitor::new(InhibitScope::SystemAndDisplay);
        sleep_inhibitor.set_active(true);
        Ok(Box::new(JoinedRoom {
            visit,
            plan,
            launcher: self.launcher.clone(),
            has_joined: self.has_joined.clone(),
            sleep_inhibitor,
        }))
    }

    fn connect_board(
        &self,
        guest: &surroundings::Guest,
        target: &Target,
    ) -> Result<Box<dyn RemoteLink>, String> {
        let connected = self.plan_for(guest).connect(&self.profile, target, PATIENCE);
        let (board, ticket) = connected.map_err(|error| error.to_string())?;
        Ok(Box::new(ConnectedBoard { board, ticket }))
    }

    fn run_board(&self, table: Table) -> Box<dyn BoardLink> {
        Box::new(SharedTable::with_thread(table))
    }
}

struct JoinedRoom {
    visit: RoomVisit,
    plan: GuestPlan,
    launcher: Launcher,
    has_joined: Rc<Cell<bool>>,
    /// Any player may become the admin, and gamepad input does not reset the idle timer.
    sleep_inhibitor: SleepInhibitor,
}

impl RoomLink for JoinedRoom {
    fn view(&self) -> Arc<RoomView> {
        self.visit.station.view()
    }

    fn send(&self, command: PeerCommand) {
        self.visit.station.send(command);
    }

    fn next_news(&mut self) -> Option<News> {
        let news = self.visit.next_news(Duration::ZERO)?;
        if matches!(news, News::Joined { .. }) {
            self.has_joined.set(true);
        }
        // A projector stays on for the next room.
        if matches!(news, News::Closed(_)) && self.plan.part != GuestPart::Spectator {
            self.sleep_inhibitor.set_active(false);
        }
        Some(news)
    }

    fn board(&self) -> &dyn BoardLink {
        &self.visit.station.table
    }

    fn open_host_window(&self) -> Option<Identity> {
        let station = &self.visit.station;
        let salt = station.salt()?;
        let token = Token(node::entropy().draw());
        let here = self
            .plan
            .listen
            .map_or(Listen::Everywhere(0), Listen::At)
            .with_port(station.addr.port());
        let mut args = vec!["host".to_string(), "--inherit".into(), here.local_addr().to_string()];
        match &self.plan.code {
            Some(code) => args.extend(["--code".into(), code.as_str().into()]),
            None => args.push("--open".into()),
        }
        if let Some(addr) = self.plan.listen {
            args.extend(["--listen".into(), SocketAddr::new(addr.ip(), ROOM_PORT).to_string()]);
        }
        self.launcher.launch(args, &[token.0, salt.0].concat());
        Some(token.identity())
    }

    fn leave(&mut self) -> Vec<News> {
        self.send(PeerCommand::Leave);
        let mut last = Vec::new();
        while !matches!(last.last(), Some(News::Closed(_)))
            && let Some(news) = self.visit.next_news(FAREWELL)
        {
            last.push(news);
        }
        last
    }
}

struct ConnectedBoard {
    board: RemoteBoard,
    ticket: SeatTicket,
}

impl RemoteLink for ConnectedBoard {
    fn board(&self) -> &dyn BoardLink {
        &self.board
    }

    fn status(&self) -> remote::LinkStatus {
        self.board.status()
    }

    fn outcome(&self) -> Option<Outcome> {
        self.board.outcome()
    }

    fn give_up_paddle(&mut self) {
        self.ticket.surrender();
    }
}
