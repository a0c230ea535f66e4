//! Finding a room to join.

use board::Title;
use wire::Target;

use crate::Mode;

/// A room that has announced itself.
#[derive(Clone, Debug, PartialEq)]
pub struct FoundRoom {
    pub name: Title,
    pub mode: Mode,
    pub players: u8,
    pub max_players: u8,
    pub is_open: bool,
    pub target: Target,
}

/// What a join form needs of the network. Nothing here waits, and the errors are for the user.
pub trait RoomFinder {
    /// Begins to listen for rooms.
    fn browse(&mut self) -> Result<(), String>;

    /// Those heard of so far. Call it often: it also keeps the list fresh.
    fn rooms(&mut self) -> Vec<FoundRoom>;

    /// Begins to find out which addresses `typed` stands for.
    fn look_up(&mut self, typed: &str, usual_port: u16);

    fn take_answer(&mut self) -> Option<Result<Target, String>>;
}
