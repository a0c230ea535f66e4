use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum BoardState {
    Init,
    Playing,
    Paused,
    Winner,
    Loser,
    End,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Order {
    None,
    /// From the client: Esc.
    Pause,
    Continue,
    Exit,
    /// From the server: the next level has begun.
    Next,
    /// A life was lost.
    Life,
    Win,
    Lose,
}

/// Exit leads from any state to End. Any other order that is not listed changes nothing.
const TRANSITIONS: [(BoardState, Order, BoardState); 10] = [
    (BoardState::Init, Order::Continue, BoardState::Playing),
    (BoardState::Playing, Order::Pause, BoardState::Paused),
    (BoardState::Playing, Order::Win, BoardState::Winner),
    (BoardState::Playing, Order::Lose, BoardState::Loser),
    (BoardState::Paused, Order::Pause, BoardState::Playing),
    (BoardState::Paused, Order::Continue, BoardState::Playing),
    (BoardState::Winner, Order::Continue, BoardState::Init),
    (BoardState::Winner, Order::Pause, BoardState::End),
    (BoardState::Loser, Order::Continue, BoardState::Init),
    (BoardState::Loser, Order::Pause, BoardState::End),
];

impl BoardState {
    pub fn after(self, order: Order) -> Self {
        let listed = TRANSITIONS.iter().find(|&&(from, by, _)| (from, by) == (self, order));
        listed.map_or(if order == Order::Exit { Self::End } else { self }, |&(.., to)| to)
    }

    pub fn is_over(self) -> bool {
        matches!(self, Self::Winner | Self::Loser | Self::End)
    }
}

impl Order {
    pub fn is_the_clients(self) -> bool {
        matches!(self, Self::Pause | Self::Continue | Self::Exit)
    }
}
