//! Joining a room or a remote board, the same way from a window and from a terminal.

use std::net::SocketAddr;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use arcade::{GuestPart, HostPass, News, PeerCommand};
use board::{Bot, Skill, Table};
use node::{JoinPlan, Listen, RemoteBoard, SharedTable, StationHandle};
use parking_lot::Mutex;
use ring::{Access, Closed, Name, Role, Token, TokenProvider};
use store::{LastAdmin, Profile, SeatRequest, SeatTicket, StoredSeat};
use wire::{RoomCode, RoomKey, Target};

/// Who is joining, and how.
#[derive(Clone)]
pub struct GuestPlan {
    pub name: Name,
    /// `name` was given with `--name`.
    pub is_name_explicit: bool,
    pub part: GuestPart,
    pub code: Option<RoomCode>,
    pub listen: Option<SocketAddr>,
    pub capture: Option<PathBuf>,
    /// From the host's window, for its own player.
    pub pass: Option<HostPass>,
}

/// The name from the settings, or else the account's.
pub fn usual_name(profile: &Profile) -> Name {
    let chosen =
        profile.settings().inspect_err(|error| crate::report::warn(error)).unwrap_or_default().name;
    Name::new(&if chosen.is_empty() { whoami::username().unwrap_or_default() } else { chosen })
}

/// A station in somebody's room. After a restart, the process has the same identity there.
pub struct RoomVisit {
    pub station: StationHandle,
    pub target: Target,
    /// Claimed by the station's thread once it knows the room, and released when the station closes.
    seat: Arc<Mutex<Option<StoredSeat>>>,
}

impl GuestPlan {
    pub fn join(&self, profile: &Profile, target: &Target) -> Result<RoomVisit, node::Error> {
        let request = SeatRequest {
            role: match self.part {
                GuestPart::Person => "person",
                GuestPart::Bot => "bot",
                GuestPart::Spectator => "spectator",
            },
            name: self.name.clone(),
            is_name_explicit: self.is_name_explicit,
            code: self.code.clone(),
            target: target.typed.clone(),
        };
        let mut plan = self.create_join_plan(target);
        plan.files = Some(profile.clone());
        match profile.find_last_admin(&request) {
            // After an orderly leave the user may mean a new room, so the old one is not preferred.
            Some(LastAdmin { addr, has_left: true, .. }) => plan.access.addresses.push(addr),
            Some(LastAdmin { addr, salt, .. }) => plan.access.last_seen = Some((addr, salt)),
            None => {}
        }
        let seat = Arc::new(Mutex::new(None));
        let token_provider = create_token_provider(profile.clone(), request, seat.clone());
        let station = StationHandle::join_with_token_provider(plan, Some(token_provider))?;
        if let Some(pass) = self.pass {
            station.send(PeerCommand::ShowPass(pass));
        }
        Ok(RoomVisit { station, target: target.clone(), seat })
    }

    /// A dashboard stores neither its seat nor the results.
    #[cfg(feature = "gui")]
    pub fn watch(&self, target: &Target) -> Result<StationHandle, node::Error> {
        StationHandle::join(self.create_join_plan(target))
    }

    fn create_join_plan(&self, target: &Target) -> JoinPlan {
        let (role, table) = match self.part {
            GuestPart::Person => (Role::Player, SharedTable::with_thread(Table::default())),
            GuestPart::Bot => {
                let table = Table::for_bot(Skill::Expert, node::random_seed()).unrecorded();
                (Role::Player, SharedTable::new(table))
            }
            GuestPart::Spectator => (Role::Spectator, SharedTable::new(Table::default())),
        };
        let token = Token(node::entropy().draw());
        JoinPlan {
            access: Access {
                addresses: target.addresses.clone(),
                code: self.code.clone(),
                ..Access::default()
            },
            profile: ring::Credentials { name: self.name.clone(), role, token },
            listen: self.listen.map_or(Listen::Everywhere(0), Listen::At),
            table,
            capture: self.capture.clone(),
            files: None,
        }
    }

    /// `patience` is how long the server may be silent.
    pub fn connect(
        &self,
        profile: &Profile,
        target: &Target,
        patience: Duration,
    ) -> Result<(RemoteBoard, SeatTicket), node::Error> {
        let purpose = format!("{:?} {} at {target}", self.part, self.name);
        let ticket = profile.ticket(&purpose, Token(node::entropy().draw()));
        let plan = remote::ConnectPlan {
            addresses: target.addresses.clone(),
            code: self.code.clone(),
            token: (self.part != GuestPart::Spectator).then(|| ticket.token().0),
            bot: (self.part == GuestPart::Bot)
                .then(|| Bot::new(Skill::Expert, node::random_seed())),
            patience,
        };
        Ok((RemoteBoard::connect(plan, self.capture.as_deref())?, ticket))
    }
}

fn create_token_provider(
    profile: Profile,
    request: SeatRequest,
    seat: Arc<Mutex<Option<StoredSeat>>>,
) -> TokenProvider {
    Box::new(move |key: &RoomKey| {
        let new_token = Token(node::entropy().draw());
        let claimed_seat = profile.claim_seat(&request, key.salt(), key.is_open(), new_token);
        seat.lock().insert(claimed_seat).get_token()
    })
}

impl RoomVisit {
    pub fn next_news(&mut self, wait: Duration) -> Option<News> {
        let news = self.station.next_news(wait)?;
        self.update_seat(&news);
        Some(news)
    }

    fn update_seat(&self, news: &News) {
        let mut seat_slot = self.seat.lock();
        let Some(seat) = seat_slot.as_mut() else { return };
        match news {
            News::AdminAt(addr, _) => seat.set_admin_addr(Some(*addr)),
            News::Joined { name } => seat.add_name(name),
            // A rename changes the list of players.
            News::Ring { .. } => {
                if let Some(player) = self.station.view().my_player() {
                    seat.add_name(&player.name);
                }
            }
            News::Closed(reason) => {
                match reason {
                    Closed::Unreachable => {}
                    Closed::Left => seat.mark_left(),
                    _ => seat.set_admin_addr(None),
                }
                *seat_slot = None;
            }
            _ => {}
        }
    }
}
