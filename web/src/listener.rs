//! What the page's script is told.

use arcade::News;
use js_sys::Function;
use records::BrowserSeat;
use ring::{Name, RingStatus};
use serde_json::json;
use wasm_bindgen::JsValue;
use wire::{Closed, Target};

const SUPERSEDED: &str = "You are in this room in another tab now.";

/// Calls the script's function with a kind of event and a text. `page.js` lists the kinds.
#[derive(Clone)]
pub struct PageListener {
    function: Function,
}

impl PageListener {
    pub fn new(function: Function) -> Self {
        Self { function }
    }

    fn emit(&self, kind: &str, text: &str) {
        _ = self.function.call2(&JsValue::NULL, &kind.into(), &text.into());
    }

    pub fn report_screen(&self, name: &str) {
        self.emit("screen", name);
    }

    pub fn report_link(&self, status: RingStatus) {
        let state = match status {
            RingStatus::Linked => "linked",
            RingStatus::Seeking => "seeking",
            RingStatus::Leaving | RingStatus::Closed(_) => "closed",
        };
        self.emit("link", state);
    }

    pub fn report_name(&self, name: &Name) {
        self.emit("name", name.as_str());
    }

    /// The device has a seat as `name`, and the form has another name.
    pub fn report_ambiguous_name(&self, name: &Name) {
        self.emit("ambiguous name", name.as_str());
    }

    pub fn report_blocked_socket(&self) {
        self.emit("socket blocked", "");
    }

    /// The admin serves its page at `url`, and no round is running.
    pub fn report_admin_page(&self, url: &str, seat: &BrowserSeat, is_ready: bool) {
        let seat = serde_json::to_string(seat).unwrap_or_default();
        self.emit(
            "admin page",
            &json!({"url": url, "seat": seat, "isReady": is_ready}).to_string(),
        );
    }

    /// A screen reader cannot see into the canvas, so what matters is also said in words.
    pub fn report_news(&self, news: &News) {
        let words = match news {
            News::Joined { name } => format!("You have joined as {name}."),
            News::MatchStarted { mode } => format!("{} has started.", mode.name()),
            News::MatchEnded(result) => {
                let places = result
                    .standings
                    .iter()
                    .map(|one| format!("{}. {}, {}", one.place, one.format_label(), one.score));
                format!("Round {} is over. {}.", result.number, Vec::from_iter(places).join("; "))
            }
            News::SeriesEnded(series) => {
                let places = series.table.rows().iter().map(|row| {
                    format!("{}. {}, {} points", row.place, row.format_label(), row.points)
                });
                let words = format!("The series is over. {}.", Vec::from_iter(places).join("; "));
                return self.emit("more news", &words);
            }
            News::Chat(line) => format!("{} says: {}", line.from, line.text),
            News::ChatRefused(line) => {
                self.emit("chat refused", line);
                format!("Not sent, since too many lines are waiting: {line}")
            }
            // The older tab is usually hidden, so no frame will come to report the closure.
            News::Closed(Closed::Superseded) => return self.emit("superseded", SUPERSEDED),
            _ => return,
        };
        self.emit("news", &words);
    }

    pub fn report_closure(&self, why: Closed, target: &Target) {
        let (kind, text) = match why {
            Closed::Version(_) | Closed::OtherRules { .. } => (
                "outdated",
                "The host has another release of Ringout now. Reload this page.".into(),
            ),
            Closed::Unreachable => ("unreachable", String::new()),
            Closed::Superseded => ("superseded", SUPERSEDED.into()),
            Closed::RoomClosed => ("room closed", why.explain(target)),
            Closed::WrongCode => {
                ("code", "That code is wrong. Check it against the host's screen.".into())
            }
            Closed::NeedsCode => {
                ("code", "This room needs a code. The host's screen shows it.".into())
            }
            Closed::Banned => {
                ("ended", "The host has banned this device until the room closes.".into())
            }
            why => ("ended", why.explain(target)),
        };
        self.emit(kind, &text);
    }
}
