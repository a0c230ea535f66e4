//! The browser's shell round the game and the dashboard. `page/page.js` shows the join form and
//! drives a [`Shell`]; the guest is then a real station, whose datagrams go over a WebSocket.
#![cfg(target_family = "wasm")]

mod browser;
mod canvas_app;
mod connection;
mod keys;
mod listener;
mod replay;
mod saves;
mod seat_claim;
mod seat_store;
mod shell;
mod speaker;
mod station;
mod storage;
mod surroundings;
mod table;
mod unsent_chat;
mod web_storage;

pub use replay::replay_checksum;
pub use shell::Shell;
