//! Every screen of the game. [`Game`] draws into any egui `Ui`, and reaches the world only through
//! the traits of [`surroundings`]: a shell implements them with sockets, threads and files, and the
//! tests in virtual time.

mod best_race;
mod board_labels;
mod brick_letters;
mod context;
mod controls;
mod game;
mod hud;
mod play;
mod pointer_steering;
mod screen;
mod screens;
mod solo_game;
pub mod sound;
pub mod surroundings;
mod tally;
mod touch_steering;

pub use context::WindowRequests;
pub use controls::{Controls, GamepadButton, GamepadEvent, Stick, keystroke};
pub use game::{Game, Opening, SCREEN};
