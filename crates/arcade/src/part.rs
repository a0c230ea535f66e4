/// What a guest comes to a room, or to a remote board, to do.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum GuestPart {
    Person,
    Bot,
    Spectator,
}
