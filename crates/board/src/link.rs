use crate::{BoardCommand, Cue, EndedGame, Snapshot};

/// A window's way to a board, wherever that runs: on another thread, or on another machine.
pub trait BoardLink {
    fn send(&self, command: BoardCommand);

    /// Nothing while there is no board, as between the rounds of a room.
    fn snapshot(&self) -> Option<Snapshot>;

    /// What has happened since this was last called.
    fn take_cues(&self) -> Vec<Cue>;

    /// Each game that has ended, once. A board on another machine keeps its games to itself.
    fn take_ended_game(&self) -> Option<EndedGame>;
}
