//! A [`Peer`] on the page's one thread. It runs on every datagram and by its own timer, whether or
//! not frames are drawn.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::net::SocketAddr;
use std::rc::{Rc, Weak};
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use arcade::{GuestPart, News, Peer, PeerCommand, RoomView};
use board::{BoardLink, Skill, Table};
use game::surroundings::{Guest, RoomLink};
use records::SeatRequest;
use ring::health::{FrameLog, HealthSurvey, SeenFrame};
use ring::{Access, Credentials, Identity, Ring, RingStatus, Role, Token, TokenProvider};
use wasm_bindgen::JsCast;
use wasm_bindgen::closure::Closure;
use wire::{Closed, Instant, RoomKey};

use crate::browser::{entropy, now, window};
use crate::connection::{self, Connections, SocketEvent};
use crate::listener::PageListener;
use crate::seat_claim::{ClaimError, SeatClaim};
use crate::seat_store::SeatStore;
use crate::table::FrameTable;
use crate::unsent_chat;

/// A hidden page draws no frames, and so collects no news.
const MOST_NEWS: usize = 512;
/// How often the seat's name, the admin's address and the WebSocket's state are checked.
const STATUS_INTERVAL: Duration = Duration::from_millis(250);

/// What a station needs besides its [`Guest`].
#[derive(Clone)]
pub struct StationConfig {
    pub request: SeatRequest,
    pub seats: Arc<SeatStore>,
    pub listener: PageListener,
    /// The player was ready on the page that handed the seat over.
    pub is_ready: bool,
    /// For a dashboard's inspector.
    pub logs_frames: bool,
}

/// Dropping it ends the station without a word, as closing the page does.
pub struct BrowserStation {
    running: Rc<RefCell<Running>>,
    table: Rc<FrameTable>,
}

struct Running {
    peer: Peer,
    table: Rc<FrameTable>,
    connections: Connections,
    news: VecDeque<News>,
    /// Only a dashboard's.
    frames: Option<FrameLog>,
    config: StationConfig,
    /// Made when the room's challenge arrives, since a token belongs to one room.
    claim: Option<SeatClaim>,
    claim_receiver: Receiver<Result<SeatClaim, ClaimError>>,
    /// The gateway that admitted this station last.
    admin: Option<SocketAddr>,
    status: RingStatus,
    has_joined: bool,
    /// The unsent lines as last stored.
    stored_chat: Option<Vec<String>>,
    is_closed: bool,
    is_socket_blocked: bool,
    next_status_check: Instant,
    on_timer: Closure<dyn FnMut()>,
    /// The timer that is set, and for when.
    timer: Option<(i32, Instant)>,
}

impl BrowserStation {
    pub fn join(guest: &Guest, config: StationConfig) -> Self {
        let (role, table) = match guest.part {
            GuestPart::Person => (Role::Player, Table::default()),
            GuestPart::Bot => {
                (Role::Player, Table::for_bot(Skill::Expert, u64::from_be_bytes(entropy().draw())))
            }
            GuestPart::Spectator => (Role::Spectator, Table::default()),
        };
        let table = Rc::new(FrameTable::new(table.unrecorded()));
        // The provider replaces this token before it is sent.
        let token = Token(entropy().draw());
        let credentials = Credentials { name: guest.name.clone(), role, token };
        let access = Access { code: guest.code.clone(), ..Access::default() };
        let home = connection::get_home_gateway();
        let mut ring = Ring::join_from_browser(now(), credentials, home, access, entropy());
        let (token_provider, claim_receiver) = create_token_provider(&config);
        ring.set_token_provider(token_provider);

        let station = Rc::new_cyclic(|station: &Weak<RefCell<Running>>| {
            let (for_sockets, for_timer) = (station.clone(), station.clone());
            RefCell::new(Running {
                peer: Peer::join(ring),
                table: table.clone(),
                connections: Connections::new(Rc::new(move |gateway, event| {
                    if let Some(station) = for_sockets.upgrade() {
                        station.borrow_mut().handle_socket_event(gateway, event);
                    }
                })),
                news: VecDeque::new(),
                frames: config.logs_frames.then(FrameLog::default),
                config,
                claim: None,
                claim_receiver,
                admin: None,
                status: RingStatus::Seeking,
                has_joined: false,
                stored_chat: None,
                is_closed: false,
                is_socket_blocked: false,
                next_status_check: Instant::START,
                on_timer: Closure::new(move || {
                    if let Some(station) = for_timer.upgrade() {
                        station.borrow_mut().timer = None;
                        station.borrow_mut().advance();
                    }
                }),
                timer: None,
            })
        });
        station.borrow_mut().advance();
        Self { running: station, table }
    }

    pub fn survey(&self) -> HealthSurvey {
        self.running.borrow().peer.ring().survey(now())
    }

    pub fn frames(&self) -> Vec<SeenFrame> {
        self.running.borrow().frames.as_ref().map(FrameLog::frames).unwrap_or_default()
    }
}

impl Running {
    fn handle_socket_event(&mut self, gateway: SocketAddr, event: SocketEvent<'_>) {
        if let SocketEvent::Message(datagram) = event {
            let now = now();
            self.connections.record_response(now, gateway);
            if let Some(frames) = &mut self.frames {
                frames.record(now, false, gateway, datagram);
            }
            self.peer.handle_datagram(now, gateway, datagram);
            match self.claim_receiver.try_recv() {
                Ok(Ok(claim)) => self.claim = Some(claim),
                Ok(Err(ClaimError::Superseded)) => {
                    self.handle_news(News::Closed(Closed::Superseded))
                }
                Ok(Err(ClaimError::Ambiguous(name))) => {
                    // The user's answer starts another station.
                    self.is_closed = true;
                    self.connections.close_all();
                    self.config.listener.report_ambiguous_name(&name);
                }
                Err(_) => {}
            }
        }
        self.advance();
    }

    fn advance(&mut self) {
        if self.is_closed {
            return;
        }
        let now = now();
        let deadline = self.peer.advance(now, &mut self.table.up_to_date());
        while let Some((to, datagram)) = self.peer.poll_transmit() {
            if let Some(frames) = &mut self.frames {
                frames.record(now, true, to, &datagram);
            }
            self.connections.send(now, to, datagram);
        }
        self.connections.poll(now);
        let status = self.peer.ring().status(now);
        if std::mem::replace(&mut self.status, status) != status {
            self.config.listener.report_link(status);
        }
        while let Some(news) = self.peer.poll_news() {
            self.handle_news(news);
        }
        self.store_unsent_chat();
        if self.next_status_check <= now {
            self.next_status_check = now + STATUS_INTERVAL;
            self.check_socket(now);
            self.check_seat(now);
        }
        if let Some(deadline) = deadline
            && self.timer.is_none_or(|(_, set_for)| deadline < set_for)
        {
            self.set_timer(now, deadline);
        }
    }

    fn store_unsent_chat(&mut self) {
        let lines = self.peer.get_unsent_chat();
        if let Some(key) = self.peer.ring().key()
            && self.has_joined
            && self.stored_chat.as_ref() != Some(&lines)
        {
            unsent_chat::write_lines(key.salt(), self.stored_chat.insert(lines));
        }
    }

    fn check_socket(&mut self, now: Instant) {
        let is_blocked = self.status == RingStatus::Seeking && self.connections.is_blocked(now);
        if !std::mem::replace(&mut self.is_socket_blocked, is_blocked) && is_blocked {
            self.config.listener.report_blocked_socket();
        }
    }

    /// Keeps the stored name equal to the roster's, and offers the page a move to another admin's.
    fn check_seat(&mut self, now: Instant) {
        let (RingStatus::Linked, Some(claim), Some(admin), Some(me)) =
            (self.status, &mut self.claim, self.admin, self.peer.ring().me())
        else {
            return;
        };
        if claim.record_name(&me.name) {
            self.config.listener.report_name(&me.name);
        }
        if connection::is_page_origin(admin) {
            return;
        }
        let view = self.peer.view(now);
        // Loading a page would interrupt play.
        if view.settings.is_some() && view.running_round().is_none() {
            let is_ready = view.my_player().is_some_and(|player| player.ready);
            let url = connection::build_url("http", admin, "");
            self.config.listener.report_admin_page(&url, &claim.seat, is_ready);
        }
    }

    fn handle_news(&mut self, news: News) {
        match news {
            News::AdminAt(admin, _) => {
                self.admin = Some(admin);
                if let (Some(frames), Some(key)) = (&mut self.frames, self.peer.ring().key()) {
                    frames.set_key(key);
                }
            }
            News::Joined { .. } => {
                if self.config.is_ready {
                    self.peer.handle_command(now(), PeerCommand::Ready(true));
                }
                if let Some(name) = self.claim.as_mut().and_then(|claim| claim.new_name.take()) {
                    self.peer.handle_command(now(), PeerCommand::Rename(name));
                }
                let room = self.peer.ring().key().map(RoomKey::salt);
                for line in room.map(unsent_chat::read_lines).unwrap_or_default() {
                    self.peer.handle_command(now(), PeerCommand::Say(line));
                }
                self.has_joined = true;
            }
            News::Closed(why) => {
                self.is_closed = true;
                self.connections.close_all();
                // After a timeout the admin may have seated this token, and its reply been lost.
                let is_refused = self.admin.is_none() && why != Closed::Unreachable;
                if is_refused && let Some(claim) = self.claim.take() {
                    claim.discard_if_new();
                }
            }
            _ => {}
        }
        self.config.listener.report_news(&news);
        if self.news.len() == MOST_NEWS {
            self.news.pop_front();
        }
        self.news.push_back(news);
    }

    fn set_timer(&mut self, now: Instant, deadline: Instant) {
        self.clear_timer();
        let millis = (deadline - now).as_micros().div_ceil(1000) as i32;
        let callback = self.on_timer.as_ref().unchecked_ref();
        let timer =
            window().set_timeout_with_callback_and_timeout_and_arguments_0(callback, millis);
        self.timer = timer.ok().map(|timer| (timer, deadline));
    }

    fn clear_timer(&mut self) {
        if let Some((timer, _)) = self.timer.take() {
            window().clear_timeout_with_handle(timer);
        }
    }
}

/// Claims a seat once a challenge has identified the room, and sends the claim to the receiver.
fn create_token_provider(
    config: &StationConfig,
) -> (TokenProvider, Receiver<Result<SeatClaim, ClaimError>>) {
    let (sender, receiver) = mpsc::channel();
    let (seats, request) = (config.seats.clone(), config.request.clone());
    let provider = move |key: &RoomKey| {
        let claim = SeatClaim::new(seats.clone(), key.salt(), &request);
        // Without a claim the station closes before it sends any token.
        let token = claim.as_ref().map_or(Token(entropy().draw()), |claim| claim.seat.token);
        _ = sender.send(claim);
        token
    };
    (Box::new(provider), receiver)
}

impl Drop for Running {
    fn drop(&mut self) {
        self.clear_timer();
    }
}

impl RoomLink for BrowserStation {
    fn view(&self) -> Arc<RoomView> {
        Arc::new(self.running.borrow().peer.view(now()))
    }

    fn send(&self, command: PeerCommand) {
        let mut station = self.running.borrow_mut();
        station.peer.handle_command(now(), command);
        station.advance();
    }

    fn next_news(&mut self) -> Option<News> {
        self.running.borrow_mut().news.pop_front()
    }

    fn board(&self) -> &dyn BoardLink {
        self.table.as_ref()
    }

    /// A browser never becomes the admin, and so is never offered this.
    fn open_host_window(&self) -> Option<Identity> {
        None
    }

    /// The line delivers the farewell before it closes, so there is no ack to wait for.
    fn leave(&mut self) -> Vec<News> {
        RoomLink::send(self, PeerCommand::Leave);
        Vec::new()
    }
}
