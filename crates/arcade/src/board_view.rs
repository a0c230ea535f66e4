use ring::{Identity, Name};

use crate::bot_label::format_label;
use crate::{Colour, Miniature, Team};

/// One player's board in a round, as a window draws it.
#[derive(Clone, Debug)]
pub struct BoardView {
    pub identity: Identity,
    pub name: Name,
    pub is_bot: bool,
    pub colour: Colour,
    pub team: Option<Team>,
    /// As things stand.
    pub place: u8,
    /// By its own board alone, where `place` is its team's.
    pub own_place: u8,
    pub knockouts: u8,
    pub is_away: bool,
    pub has_left: bool,
    pub board: Miniature,
}

impl BoardView {
    pub fn format_label(&self) -> String {
        format_label(&self.name, self.is_bot)
    }
}
