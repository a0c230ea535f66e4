//! All that the page's script can ask for.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;

use arcade::GuestPart;
use eframe::{WebOptions, WebRunner};
use game::surroundings::Guest;
use game::{Controls, Game};
use js_sys::Function;
use records::SeatRequest;
use ring::Name;
use wasm_bindgen::JsValue;
use wasm_bindgen::prelude::wasm_bindgen;
use web_sys::{Event, HtmlCanvasElement, HtmlElement, KeyboardEvent};
use wire::{RoomCode, Target};

use crate::canvas_app::{CanvasApp, Visit};
use crate::listener::PageListener;
use crate::seat_store::SeatStore;
use crate::speaker::PageSpeaker;
use crate::station::{BrowserStation, StationConfig};
use crate::{browser, connection, keys, surroundings};

/// The canvas, ready for one visit to the room after another.
#[wasm_bindgen]
pub struct Shell {
    visit: Rc<RefCell<Option<Visit>>>,
    context: egui::Context,
    part: GuestPart,
    is_dashboard: bool,
    is_campaign: bool,
    target: Target,
    listener: PageListener,
    seats: Arc<SeatStore>,
    speaker: PageSpeaker,
    _runner: WebRunner,
}

#[wasm_bindgen]
impl Shell {
    /// `purpose` is `play`, `bot`, `boards`, `watch` or `campaign`. `chat` is laid over the canvas where the game wants it.
    /// `seat` is the JSON of a seat that another admin's page has handed over, or is empty.
    pub async fn start(
        canvas: HtmlCanvasElement,
        chat: HtmlElement,
        purpose: String,
        seat: String,
        listener: Function,
    ) -> Result<Shell, JsValue> {
        let part = match purpose.as_str() {
            "boards" | "watch" => GuestPart::Spectator,
            "bot" => GuestPart::Bot,
            _ => GuestPart::Person,
        };
        let is_dashboard = purpose == "watch";
        let target = Target {
            typed: browser::window().location().host()?,
            addresses: vec![connection::get_home_gateway()],
        };
        let (visit, listener) = (Rc::new(RefCell::new(None)), PageListener::new(listener));
        let app = CanvasApp {
            visit: visit.clone(),
            target: target.clone(),
            listener: listener.clone(),
            chat: (chat, None),
        };

        let (runner, created) = (WebRunner::new(), Rc::new(RefCell::new(egui::Context::default())));
        let context = created.clone();
        let create: eframe::AppCreator<'_> = Box::new(move |creation| {
            install_theme(&creation.egui_ctx, is_dashboard);
            context.replace(creation.egui_ctx.clone());
            Ok(Box::new(app))
        });
        runner
            .start(canvas, WebOptions { dithering: false, ..WebOptions::default() }, create)
            .await?;
        listen_to_keys(&visit);
        suspend_when_hidden(&visit);

        let speaker = PageSpeaker::awaiting_a_tap();
        if purpose == "boards" {
            speaker.start_audio();
        }
        Ok(Self {
            visit,
            context: created.take(),
            part,
            is_dashboard,
            is_campaign: purpose == "campaign",
            target,
            listener,
            seats: Arc::new(SeatStore::open(&seat)),
            speaker,
            _runner: runner,
        })
    }

    /// `trigger` names a [`records::JoinTrigger`]. The error is for the guest.
    pub fn join(
        &self,
        name: &str,
        code: &str,
        trigger: &str,
        is_ready: bool,
    ) -> Result<(), String> {
        let code =
            RoomCode::from_field(code).map_err(|error| format!("That is not a code: {error}."))?;
        let trigger = serde_json::from_value(trigger.into()).map_err(|error| error.to_string())?;
        let guest = Guest { name: Name::new(name), part: self.part, code };
        let config = StationConfig {
            request: SeatRequest { name: guest.name.clone(), part: self.part, trigger },
            seats: self.seats.clone(),
            listener: self.listener.clone(),
            is_ready,
            logs_frames: self.is_dashboard,
        };
        let visit = if self.is_dashboard {
            let station = BrowserStation::join(&guest, config);
            Visit::Dashboard { station, dashboard: Box::default(), is_shown: false }
        } else {
            let surroundings = surroundings::for_guest(&guest, &config, &self.speaker);
            Visit::Game(Box::new(match self.is_campaign {
                true => Game::campaign(surroundings, guest),
                false => Game::visit(surroundings, guest, self.target.clone())?,
            }))
        };
        self.visit.replace(Some(visit));
        self.context.request_repaint();
        Ok(())
    }

    /// Whether the browser's autoplay policy is holding the sound back.
    #[wasm_bindgen(js_name = isSoundBlocked)]
    pub fn is_sound_blocked(&self) -> bool {
        self.speaker.is_suspended()
    }

    pub fn say(&self, line: String) {
        with_controls(&self.visit, |controls| controls.enter_chat_line(line));
        self.context.request_repaint();
    }
}

fn install_theme(context: &egui::Context, is_dashboard: bool) {
    if is_dashboard {
        view::theme::install(context);
        context.set_theme(egui::Theme::Dark);
    } else {
        view::theme::install_for_game(context);
        if browser::has_touch_screen() {
            view::theme::enlarge_for_touch(context);
        }
    }
}

fn with_controls(visit: &RefCell<Option<Visit>>, act: impl FnOnce(&mut Controls)) {
    with_game(visit, |game| act(game.controls()));
}

fn with_game(visit: &RefCell<Option<Visit>>, act: impl FnOnce(&mut Game)) {
    // Hiding the chat field in mid-frame takes its focus, and the browser says so at once.
    if let Ok(mut visit) = visit.try_borrow_mut()
        && let Some(Visit::Game(game)) = &mut *visit
    {
        act(game);
    }
}

/// A hidden page draws no frames, and may be unloaded without another event.
fn suspend_when_hidden(visit: &Rc<RefCell<Option<Visit>>>) {
    for kind in ["visibilitychange", "pagehide"] {
        let visit = visit.clone();
        browser::listen(kind, move |_: Event| {
            if kind == "pagehide" || browser::is_hidden() {
                with_game(&visit, Game::suspend);
            }
        });
    }
}

fn listen_to_keys(visit: &Rc<RefCell<Option<Visit>>>) {
    for (kind, is_down) in [("keydown", true), ("keyup", false)] {
        let visit = visit.clone();
        browser::listen(kind, move |event: KeyboardEvent| {
            with_controls(&visit, |controls| keys::pass_key(controls, &event, is_down));
        });
    }
    let visit = visit.clone();
    browser::listen("blur", move |_: Event| with_controls(&visit, Controls::release_all));
}
