//! The seats that one browser holds, and the rule for which of them a tab gets.

use arcade::GuestPart;
use plain::Appearance;
use ring::{Name, Token};
use serde::{Deserialize, Serialize};
use wire::Salt;

const MAX_SEAT_COUNT: usize = 64;

/// A seat in one room. Its token is never presented to a room with another salt.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct BrowserSeat {
    pub room: Salt,
    pub token: Token,
    kind: SeatKind,
    /// The name in the roster.
    pub name: Name,
    /// The name that the seat was requested under, so that a `name=` link finds it after a rename.
    first_name: Name,
    /// Incremented by each tab that takes the seat. A tab that holds a lower count is superseded.
    claim_count: u32,
}

/// The stored form of a [`GuestPart`].
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum SeatKind {
    Person,
    Bot,
    Spectator,
}

impl From<GuestPart> for SeatKind {
    fn from(part: GuestPart) -> Self {
        match part {
            GuestPart::Person => Self::Person,
            GuestPart::Bot => Self::Bot,
            GuestPart::Spectator => Self::Spectator,
        }
    }
}

/// What made a tab join.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum JoinTrigger {
    /// The form was submitted. If the device has a seat, but none with that name, the user is asked.
    Form,
    /// The user has answered that the name is a new one for the device's player.
    Rename,
    /// A link with `name=`, or the answer that this is another player. A name that no seat has gets a new one.
    Link,
    /// No user action: a reload, a move to another admin's page, or a new room at the same address.
    Resume,
    /// The button of a superseded tab.
    Reclaim,
}

#[derive(Clone, Debug)]
pub struct SeatRequest {
    pub name: Name,
    pub part: GuestPart,
    pub trigger: JoinTrigger,
}

#[derive(Debug, PartialEq)]
pub enum SeatChoice {
    Existing(BrowserSeat),
    New,
    /// A newer tab holds the seat, and the user has not asked for it back.
    Superseded,
    /// The request may come from the player with this name, or from another person.
    Ambiguous(Name),
}

impl BrowserSeat {
    pub fn new(room: Salt, token: Token, part: GuestPart, name: Name) -> Self {
        Self { room, token, kind: part.into(), first_name: name.clone(), name, claim_count: 0 }
    }

    /// Marks every other tab's copy of the seat as superseded.
    pub fn claim(&mut self) {
        self.claim_count = self.claim_count.saturating_add(1);
    }
}

/// The players' seats that all tabs of a browser share, the most recently claimed first.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct BrowserSeats(Vec<BrowserSeat>);

impl BrowserSeats {
    /// `tab_seat` is the seat that the requesting tab held last, in any room.
    pub fn choose_seat(
        &self,
        room: Salt,
        request: &SeatRequest,
        tab_seat: Option<&BrowserSeat>,
    ) -> SeatChoice {
        let is_candidate =
            |seat: &&BrowserSeat| seat.room == room && seat.kind == request.part.into();
        let tab_seat = tab_seat.filter(is_candidate);
        let own = tab_seat.map(|tab_seat| {
            let shared = self.0.iter().find(|seat| seat.token == tab_seat.token);
            shared.filter(|seat| seat.claim_count >= tab_seat.claim_count).unwrap_or(tab_seat)
        });
        let candidates = || own.into_iter().chain(self.0.iter().filter(is_candidate));
        let named = candidates()
            .find(|seat| is_same_name(&seat.name, &request.name))
            .or_else(|| candidates().find(|seat| is_same_name(&seat.first_name, &request.name)));

        let chosen = match request.trigger {
            JoinTrigger::Link => named,
            JoinTrigger::Form if let (None, Some(recent)) = (named, candidates().next()) => {
                return SeatChoice::Ambiguous(recent.name.clone());
            }
            JoinTrigger::Form => named,
            JoinTrigger::Rename => candidates().next(),
            JoinTrigger::Resume | JoinTrigger::Reclaim => own.or(named),
        };
        let Some(seat) = chosen else { return SeatChoice::New };
        let is_held_by_tab = tab_seat.is_some_and(|held| held.claim_count == seat.claim_count);
        if request.trigger == JoinTrigger::Resume && !is_held_by_tab {
            return SeatChoice::Superseded;
        }
        SeatChoice::Existing(seat.clone())
    }

    /// Ignores a copy that a later claim has superseded, and a spectator's seat: one device may show
    /// the projector view and the dashboard at once.
    pub fn insert_seat(&mut self, seat: BrowserSeat) {
        let is_newer =
            |other: &BrowserSeat| other.token == seat.token && other.claim_count > seat.claim_count;
        if seat.kind == SeatKind::Spectator || self.0.iter().any(is_newer) {
            return;
        }
        self.remove_seat(seat.token);
        self.0.insert(0, seat);
        self.0.truncate(MAX_SEAT_COUNT);
    }

    pub fn remove_seat(&mut self, token: Token) {
        self.0.retain(|seat| seat.token != token);
    }
}

pub fn is_same_name(first: &Name, second: &Name) -> bool {
    Appearance::of(first.as_str()).is_confusable_with(&Appearance::of(second.as_str()))
}

#[cfg(test)]
mod tests {
    use super::JoinTrigger::*;
    use super::*;

    const ROOM: Salt = Salt([1; 16]);
    const OTHER_ROOM: Salt = Salt([2; 16]);

    fn create_seat(name: &str, part: GuestPart) -> BrowserSeat {
        BrowserSeat::new(ROOM, Token(wire::digest(name.as_bytes())), part, Name::new(name))
    }

    /// The last of `names` is the most recent.
    fn create_seats(names: &[&str]) -> BrowserSeats {
        let mut seats = BrowserSeats::default();
        for name in names {
            seats.insert_seat(create_seat(name, GuestPart::Person));
        }
        seats
    }

    fn create_request(name: &str, trigger: JoinTrigger) -> SeatRequest {
        SeatRequest { name: Name::new(name), part: GuestPart::Person, trigger }
    }

    fn expect_seat(name: &str) -> SeatChoice {
        SeatChoice::Existing(create_seat(name, GuestPart::Person))
    }

    #[test]
    fn a_known_name_gets_its_seat() {
        let seats = create_seats(&["Zoë", "Max"]);
        for (typed, trigger, expected) in
            [("ZOË", Form, "Zoë"), ("max", Form, "Max"), ("zoë", Link, "Zoë")]
        {
            assert_eq!(
                seats.choose_seat(ROOM, &create_request(typed, trigger), None),
                expect_seat(expected)
            );
        }
    }

    #[test]
    fn an_unknown_name_takes_a_seat_only_by_an_explicit_choice() {
        let seats = create_seats(&["Zoë", "Max"]);
        for (trigger, expected) in [
            (Form, SeatChoice::Ambiguous(Name::new("Max"))),
            (Rename, expect_seat("Max")),
            (Link, SeatChoice::New),
        ] {
            assert_eq!(seats.choose_seat(ROOM, &create_request("Other", trigger), None), expected);
        }
    }

    #[test]
    fn a_link_finds_its_seat_after_a_rename() {
        let mut seats = BrowserSeats::default();
        let seat = BrowserSeat { name: Name::new("New"), ..create_seat("Old", GuestPart::Person) };
        seats.insert_seat(seat.clone());
        let choice = seats.choose_seat(ROOM, &create_request("Old", Link), None);
        assert_eq!(choice, SeatChoice::Existing(seat));
    }

    #[test]
    fn no_token_is_chosen_for_another_room() {
        let (seats, tab_seat) = (create_seats(&["Zoë"]), create_seat("Zoë", GuestPart::Person));
        for trigger in [Form, Rename, Link, Resume, Reclaim] {
            let request = create_request("Zoë", trigger);
            assert_eq!(seats.choose_seat(OTHER_ROOM, &request, Some(&tab_seat)), SeatChoice::New);
        }
    }

    #[test]
    fn a_superseded_tab_gets_its_seat_only_on_request() {
        let (mut seats, older) = (create_seats(&["Zoë"]), create_seat("Zoë", GuestPart::Person));
        let (resume, reclaim) = (create_request("Zoë", Resume), create_request("Zoë", Reclaim));
        assert_eq!(seats.choose_seat(ROOM, &resume, Some(&older)), expect_seat("Zoë"));

        let mut newer = older.clone();
        newer.claim();
        seats.insert_seat(newer.clone());
        seats.insert_seat(older.clone());
        assert_eq!(seats.choose_seat(ROOM, &resume, Some(&older)), SeatChoice::Superseded);
        assert_eq!(seats.choose_seat(ROOM, &resume, None), SeatChoice::Superseded);
        assert_eq!(seats.choose_seat(ROOM, &reclaim, Some(&older)), SeatChoice::Existing(newer));
    }

    #[test]
    fn spectators_do_not_share_a_seat() {
        let (mut seats, seat) = (create_seats(&["TV"]), create_seat("TV2", GuestPart::Spectator));
        seats.insert_seat(seat.clone());
        let request = SeatRequest { part: GuestPart::Spectator, ..create_request("TV2", Form) };
        assert_eq!(seats.choose_seat(ROOM, &request, None), SeatChoice::New);
        assert_eq!(seats.choose_seat(ROOM, &request, Some(&seat)), SeatChoice::Existing(seat));
    }
}
