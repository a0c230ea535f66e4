//! What the program prints: JSON events, or the same news in words.

mod health;
mod news;
mod qr;

use std::fmt::Display;
use std::io::{self, Write};
use std::net::SocketAddr;

use board::Outcome;
use node::HostedRoom;
use ring::Closed;
use serde_json::{Value, json};
use wire::RoomCode;

use crate::explain;

#[derive(Clone, Copy, Default)]
pub struct Reporter {
    pub is_json: bool,
    /// A window shows all this itself, so it prints only if asked for JSON.
    pub is_terminal: bool,
}

/// On standard error. A closed pipe is no reason to stop a game.
pub fn warn(message: impl Display) {
    _ = writeln!(io::stderr(), "ringout: {}", plain::line(&message.to_string(), usize::MAX));
}

/// Says what has gone wrong on other threads since this was last called.
pub fn notices() {
    while let Some(notice) = node::take_notice() {
        warn(notice);
    }
}

impl Reporter {
    /// `words` may be empty, for what only a program wants to know.
    pub fn emit(self, event: Value, words: impl FnOnce() -> String) {
        let line = if self.is_json {
            event.to_string()
        } else if self.is_terminal {
            words()
        } else {
            return;
        };
        if !line.is_empty() {
            _ = writeln!(io::stdout(), "{line}");
        }
    }

    pub fn room_listening(self, room: &HostedRoom) {
        let link = room.page_addr.map(|addr| wire::page_link(addr, room.code.as_ref()));
        self.listening(room.station.addr, room.code.as_ref(), link, "join");
    }

    /// `link` is for browsers, and `verb` the command that others use.
    pub fn listening(
        self,
        addr: SocketAddr,
        code: Option<&RoomCode>,
        link: Option<String>,
        verb: &str,
    ) {
        let event = json!({"event": "listening", "addr": addr, "code": code.map(RoomCode::as_str), "url": link});
        self.emit(event, || {
            let code = code.map(|code| format!(" --code {}", code.grouped())).unwrap_or_default();
            let way = |addr| format!("\n  ringout {verb} {addr}{code}");
            let ways: String = node::reachable_at(addr).into_iter().map(way).collect();
            let for_phones = link
                .map(|link| format!("\nPhones scan this, or open {link}\nAndroid may need its mobile data turned off.\n{}", qr::as_text(&link)));
            format!("Listening. Others {verb} with:{ways}{}", for_phones.unwrap_or_default())
        });
    }

    pub fn closed(self, why: Closed) {
        self.emit(json!({"event": "closed", "reason": explain::reason(why)}), || {
            if why == Closed::RoomClosed { "Closed.".into() } else { String::new() }
        });
    }

    /// `more` are further fields of the event.
    pub fn game_ended(self, outcome: &Outcome, more: Value, prefix: &str) {
        let Outcome { won, score, level, ticks, checksum } = *outcome;
        let (level, seconds) = (u32::from(level) + 1, ticks.since_start().as_secs_f64());
        let mut event = json!({
            "event": "game_ended", "won": won, "score": score, "ticks": ticks.0,
            "checksum": checksum, "level": level,
        });
        for (key, value) in more.as_object().into_iter().flatten() {
            event[key] = value.clone();
        }
        self.emit(event, || {
            format!(
                "{prefix}{} with {score} points after {seconds:.1} s",
                if won { "won" } else { "ended" }
            )
        });
    }
}
