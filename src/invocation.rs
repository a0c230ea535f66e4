use arcade::GuestPart;
use ring::Name;
use store::Profile;

use crate::cli::{CommonArgs, RoomArgs};
use crate::joining::{GuestPlan, usual_name};
use crate::report::Reporter;

/// What every command is given.
#[derive(Clone)]
pub struct Invocation {
    pub args: CommonArgs,
    pub profile: Profile,
    pub reporter: Reporter,
}

impl Invocation {
    pub fn guest(&self, room: &RoomArgs, part: GuestPart) -> GuestPlan {
        let name = match (&room.name, part) {
            (Some(name), _) => Name::new(name),
            (None, GuestPart::Bot) => Name::new("Bot"),
            (None, GuestPart::Spectator) => Name::new("Spectator"),
            (None, GuestPart::Person) => usual_name(&self.profile),
        };
        GuestPlan {
            name,
            is_name_explicit: room.name.is_some(),
            part,
            code: room.code.clone(),
            listen: room.listen,
            capture: self.args.capture.clone(),
            pass: None,
        }
    }
}

pub fn part(is_bot: bool, is_spectator: bool) -> GuestPart {
    if is_spectator {
        GuestPart::Spectator
    } else if is_bot {
        GuestPart::Bot
    } else {
        GuestPart::Person
    }
}
