//! Rooms and boards that run only when a test moves the clock.

use std::cell::RefCell;
use std::rc::{Rc, Weak};
use std::sync::Arc;
use std::time::Duration;

use arcade::{FoundRoom, GuestPart, Mode, News, PeerCommand, RoomFinder, RoomSettings, RoomView};
use board::formats::BuiltIn;
use board::{BoardLink, Cue, EndedGame, Outcome, Snapshot, Table, Title};
use game::surroundings::{Connector, Guest, RemoteLink, RoomLink};
use netsim::{Faults, NodeId};
use ring::{Identity, Role};
use trials::link::Link;
use trials::{Party, ms};
use wire::{Closed, Target};

/// The player under test is "P50".
pub const ME: usize = 50;
/// The host that a player's "Open the host's window" would start.
pub const NEW_HOST: usize = 60;

pub struct VirtualWorld {
    pub party: Party,
    pub remote: Link,
    /// This player's station, once it has joined.
    pub me: Option<NodeId>,
    pub host_windows_opened: usize,
    /// Every station that joins from now on is closed for this reason.
    pub refusal: Option<Closed>,
    tables: Vec<Weak<RefCell<Table>>>,
}

impl VirtualWorld {
    pub fn new(settings: RoomSettings) -> Self {
        let party = Party::open(settings, BuiltIn::PARTY.pack().into());
        Self {
            party,
            remote: Link::new(1, Faults::WIRED, None),
            me: None,
            host_windows_opened: 0,
            refusal: None,
            tables: Vec::new(),
        }
    }

    pub fn run_for(&mut self, span: Duration) {
        self.party.net.run_for(span);
        self.remote.net.run_for(span);
        for table in self.tables.iter().filter_map(Weak::upgrade) {
            table.borrow_mut().advance(self.party.net.now());
        }
    }
}

#[derive(Clone)]
pub struct VirtualConnector(pub Rc<RefCell<VirtualWorld>>);

impl Connector for VirtualConnector {
    fn finder(&self) -> Box<dyn RoomFinder> {
        Box::new(VirtualFinder::default())
    }

    fn may_browse(&self) -> bool {
        true
    }

    fn join_room(&self, guest: &Guest, _: &Target) -> Result<Box<dyn RoomLink>, String> {
        let mut world = self.0.borrow_mut();
        let role = if guest.part == GuestPart::Spectator { Role::Spectator } else { Role::Player };
        let id = world.party.join(ME, role, Table::default());
        world.me = Some(id);
        Ok(Box::new(VirtualRoom {
            world: self.0.clone(),
            id,
            news_read: 0,
            refusal: world.refusal,
        }))
    }

    fn connect_board(&self, guest: &Guest, _: &Target) -> Result<Box<dyn RemoteLink>, String> {
        let token = (guest.part != GuestPart::Spectator).then_some(1);
        let id = self.0.borrow_mut().remote.connect(token, None, None);
        Ok(Box::new(VirtualRemote { world: self.0.clone(), id }))
    }

    fn run_board(&self, table: Table) -> Box<dyn BoardLink> {
        let table = Rc::new(RefCell::new(table));
        self.0.borrow_mut().tables.push(Rc::downgrade(&table));
        Box::new(VirtualBoard(table))
    }
}

#[derive(Default)]
struct VirtualFinder {
    is_browsing: bool,
    answer: Option<Result<Target, String>>,
}

impl RoomFinder for VirtualFinder {
    fn browse(&mut self) -> Result<(), String> {
        self.is_browsing = true;
        Ok(())
    }

    fn rooms(&mut self) -> Vec<FoundRoom> {
        let room = |name, is_open, number| FoundRoom {
            name: Title::new(name),
            mode: Mode::Race,
            players: 2,
            max_players: 64,
            is_open,
            target: Party::addr(number).into(),
        };
        if self.is_browsing {
            vec![room("Kitchen", true, 0), room("Attic", false, 1)]
        } else {
            Vec::new()
        }
    }

    fn look_up(&mut self, typed: &str, usual_port: u16) {
        let ip: Result<std::net::IpAddr, _> = typed.parse();
        let target =
            ip.map(|ip| Target { typed: typed.into(), addresses: vec![(ip, usual_port).into()] });
        self.answer = Some(target.map_err(|_| format!("Cannot find {typed}")));
    }

    fn take_answer(&mut self) -> Option<Result<Target, String>> {
        self.answer.take()
    }
}

struct VirtualBoard(Rc<RefCell<Table>>);

impl BoardLink for VirtualBoard {
    fn send(&self, command: board::BoardCommand) {
        self.0.borrow_mut().send(command);
    }

    fn snapshot(&self) -> Option<Snapshot> {
        self.0.borrow().snapshot()
    }

    fn take_cues(&self) -> Vec<Cue> {
        self.0.borrow_mut().take_screen_cues()
    }

    fn take_ended_game(&self) -> Option<EndedGame> {
        self.0.borrow_mut().take_ended_game()
    }
}

struct VirtualRoom {
    world: Rc<RefCell<VirtualWorld>>,
    id: NodeId,
    news_read: usize,
    refusal: Option<Closed>,
}

impl RoomLink for VirtualRoom {
    fn view(&self) -> Arc<RoomView> {
        Arc::new(self.world.borrow().party.view(self.id))
    }

    fn send(&self, command: PeerCommand) {
        self.world.borrow_mut().party.command(self.id, command);
    }

    fn next_news(&mut self) -> Option<News> {
        if let Some(why) = self.refusal.take() {
            return Some(News::Closed(why));
        }
        let news = self.world.borrow().party.net.node(self.id).news.get(self.news_read)?.clone();
        self.news_read += 1;
        Some(news)
    }

    fn board(&self) -> &dyn BoardLink {
        self
    }

    fn open_host_window(&self) -> Option<Identity> {
        self.world.borrow_mut().host_windows_opened += 1;
        Some(Party::identity(NEW_HOST))
    }

    fn leave(&mut self) -> Vec<News> {
        RoomLink::send(self, PeerCommand::Leave);
        self.world.borrow_mut().run_for(ms(1000));
        std::iter::from_fn(|| self.next_news()).collect()
    }
}

impl BoardLink for VirtualRoom {
    fn send(&self, command: board::BoardCommand) {
        self.world.borrow_mut().party.net.node_mut(self.id).table.send(command);
    }

    fn snapshot(&self) -> Option<Snapshot> {
        self.world.borrow().party.net.node(self.id).table.snapshot()
    }

    fn take_cues(&self) -> Vec<Cue> {
        self.world.borrow_mut().party.net.node_mut(self.id).table.take_screen_cues()
    }

    fn take_ended_game(&self) -> Option<EndedGame> {
        self.world.borrow_mut().party.net.node_mut(self.id).last_game.take()
    }
}

struct VirtualRemote {
    world: Rc<RefCell<VirtualWorld>>,
    id: NodeId,
}

impl RemoteLink for VirtualRemote {
    fn board(&self) -> &dyn BoardLink {
        self
    }

    fn status(&self) -> remote::LinkStatus {
        self.world.borrow().remote.status(self.id)
    }

    fn outcome(&self) -> Option<Outcome> {
        self.world.borrow().remote.client(self.id).0.outcome()
    }

    fn give_up_paddle(&mut self) {}
}

impl BoardLink for VirtualRemote {
    fn send(&self, command: board::BoardCommand) {
        self.world.borrow_mut().remote.send(self.id, command);
    }

    fn snapshot(&self) -> Option<Snapshot> {
        self.world.borrow().remote.client(self.id).0.snapshot()
    }

    fn take_cues(&self) -> Vec<Cue> {
        Vec::new()
    }

    fn take_ended_game(&self) -> Option<EndedGame> {
        None
    }
}
