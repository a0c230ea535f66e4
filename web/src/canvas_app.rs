//! What eframe draws on the canvas: the game or the dashboard, once the guest has asked to join.

use std::cell::RefCell;
use std::rc::Rc;

use arcade::News;
use dashboard::{Dashboard, DashboardData};
use egui::{Context, RawInput, Rect, Ui, Vec2, vec2};
use game::Game;
use game::surroundings::RoomLink;
use ring::RingStatus;
use web_sys::HtmlElement;
use wire::{Closed, Target};

use crate::browser;
use crate::listener::PageListener;
use crate::station::BrowserStation;

/// In less, the dashboard is made smaller.
const LEAST_DASHBOARD: Vec2 = vec2(860.0, 560.0);
const LEAST_UPRIGHT_DASHBOARD: Vec2 = vec2(480.0, 760.0);

pub enum Visit {
    Game(Box<Game>),
    Dashboard { station: BrowserStation, dashboard: Box<Dashboard>, is_shown: bool },
}

pub struct CanvasApp {
    pub visit: Rc<RefCell<Option<Visit>>>,
    pub target: Target,
    pub listener: PageListener,
    /// The page's own text field, and where it is in CSS pixels.
    pub chat: (HtmlElement, Option<Rect>),
}

impl eframe::App for CanvasApp {
    /// A finger gives a canvas no focus, and the chat field takes it away.
    fn raw_input_hook(&mut self, _: &Context, input: &mut RawInput) {
        input.focused = !browser::is_hidden();
    }

    fn clear_color(&self, visuals: &egui::Visuals) -> [f32; 4] {
        let is_game = matches!(*self.visit.borrow(), Some(Visit::Game(_)));
        let colour = if is_game { view::palette::NIGHT } else { view::theme::ground(visuals) };
        colour.to_normalized_gamma_f32()
    }

    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        let visit = self.visit.clone();
        let mut visit = visit.borrow_mut();
        let closure = match &mut *visit {
            Some(Visit::Game(game)) => self.show_game(ui, game),
            Some(Visit::Dashboard { station, dashboard, is_shown }) => {
                self.show_dashboard(ui, station, dashboard, is_shown)
            }
            None => None,
        };
        if let Some(why) = closure {
            if let Some(Visit::Game(mut game)) = visit.take() {
                game.finish();
            }
            self.place_chat(None, "");
            self.listener.report_closure(why, &self.target);
        }
    }
}

impl CanvasApp {
    /// Returns why the visit has ended, if it has.
    fn show_game(&mut self, ui: &mut Ui, game: &mut Game) -> Option<Closed> {
        let zoom = ui.ctx().zoom_factor();
        set_zoom(ui.ctx(), |size| game.zoom(size));
        let requests = game.ui(ui);
        self.place_chat(requests.chat_field.map(|field| field * zoom), requests.field_prompt);
        requests.quits.then(|| game.get_close_reason().unwrap_or(Closed::Left))
    }

    /// Returns why the visit has ended, if it has.
    fn show_dashboard(
        &self,
        ui: &mut Ui,
        station: &mut BrowserStation,
        dashboard: &mut Dashboard,
        is_shown: &mut bool,
    ) -> Option<Closed> {
        set_zoom(ui.ctx(), |size| {
            let least = if size.x < size.y { LEAST_UPRIGHT_DASHBOARD } else { LEAST_DASHBOARD };
            (size / least).min_elem().min(1.0)
        });
        while let Some(news) = station.next_news() {
            if let News::Closed(why) = news {
                return Some(why);
            }
        }
        let (survey, view) = (station.survey(), station.view());
        if view.status == RingStatus::Linked && !std::mem::replace(is_shown, true) {
            self.listener.report_screen("dashboard");
        }
        let data = DashboardData { survey: &survey, view: &view, frames: &|| station.frames() };
        dashboard.show_watched(ui, &data, &self.target);
        None
    }

    fn place_chat(&mut self, place: Option<Rect>, prompt: &str) {
        let (element, placed) = &mut self.chat;
        if std::mem::replace(placed, place) == place {
            return;
        }
        element.set_hidden(place.is_none());
        let Some(rect) = place else { return };
        if let Some(field) = element.first_element_child() {
            for attribute in ["placeholder", "aria-label"] {
                _ = field.set_attribute(attribute, prompt);
            }
        }
        for (side, pixels) in [
            ("left", rect.left()),
            ("top", rect.top()),
            ("width", rect.width()),
            ("height", rect.height()),
        ] {
            _ = element.style().set_property(side, &format!("{pixels}px"));
        }
    }
}

/// `zoom_for` is given the canvas's size in CSS pixels.
fn set_zoom(context: &Context, zoom_for: impl FnOnce(Vec2) -> f32) {
    let size = (context.content_rect().size() * context.zoom_factor()).round();
    let wanted = zoom_for(size).max(0.2);
    // Rounding must not make it hunt.
    if (wanted / context.zoom_factor() - 1.0).abs() > 0.004 {
        context.set_zoom_factor(wanted);
    }
}
