use std::time::Duration;

use arcade::GuestPart;
use board::{Replay, Setup, Skill, Title};
use egui::{Key, Ui, Vec2, vec2};
use records::ReplayHeader;
use view::palette;
use view::widgets::{JoinPurpose, dialog, is_escaped};
use wire::{Closed, Target};

use crate::context::{GameContext, WindowRequests};
use crate::controls::Controls;
use crate::screen::{NextScreen, Screen};
use crate::screens::{CampaignMap, JoinScreen, Menu, ReplayScreen, RoomScreen, SoloScreen};
use crate::surroundings::{GameEvent, Guest, Mix, Surroundings};

/// The size that screens are laid out for; any other is scaled.
pub const SCREEN: Vec2 = vec2(1280.0, 720.0);
const UPRIGHT_TABLET: Vec2 = vec2(560.0, 860.0);
const SIDEWAYS_TABLET: Vec2 = vec2(1024.0, 600.0);
const COVERED_SCREEN_POLL_INTERVAL: Duration = Duration::from_millis(250);
const FADE_SECONDS: f64 = 0.14;

/// What the game shows first.
pub enum Opening {
    Menu,
    /// The menu, with why it is not what was asked for.
    Failure(String),
    Solo(Title, Setup, Option<Skill>),
    /// From the editor. Nothing of it is kept, and the game quits when the player leaves it.
    LevelTest(Setup),
    Replay(Replay, ReplayHeader),
    Room(Option<String>),
    Remote(String),
}

/// The whole content of the game's window. Its shell passes keys and gamepads to
/// [`controls`](Self::controls), calls [`ui`](Self::ui) for each frame and does what that returns,
/// and calls [`finish`](Self::finish) before it ends.
pub struct Game {
    context: GameContext,
    /// The menu is at the bottom, until the game is finished. Or else the one screen that it was opened for.
    stack: Vec<Box<dyn Screen>>,
    has_no_menu: bool,
    shown_name: &'static str,
    fade_began: f64,
    close_reason: Option<Closed>,
}

impl Game {
    pub fn new(surroundings: Surroundings, guest: Guest, opening: Opening) -> Self {
        let mut context = GameContext::new(surroundings, guest);
        let mut stack: Vec<Box<dyn Screen>> = vec![Box::new(Menu::default())];
        match opening {
            Opening::Menu => {}
            Opening::Failure(failure) => {
                context.notify(&failure);
                context.failure = Some(failure);
            }
            Opening::Solo(pack, setup, bot) => {
                stack.push(Box::new(SoloScreen::new(&mut context, pack, setup, bot, None)))
            }
            Opening::LevelTest(setup) => {
                let screen = SoloScreen::for_the_editor(&mut context, setup);
                return Self::with_only(context, screen);
            }
            Opening::Replay(replay, header) => {
                stack.push(Box::new(ReplayScreen::new(replay, header)))
            }
            Opening::Room(address) => {
                stack.push(Box::new(JoinScreen::new(&context, JoinPurpose::Room, address)))
            }
            Opening::Remote(address) => stack.push(Box::new(JoinScreen::new(
                &context,
                JoinPurpose::RemoteBoard,
                Some(address),
            ))),
        }
        Self {
            context,
            stack,
            has_no_menu: false,
            shown_name: "",
            fade_began: 0.0,
            close_reason: None,
        }
    }

    /// One room and nothing else, for a shell with a join form of its own. The game quits when the
    /// player leaves, or the room ends their stay.
    pub fn visit(surroundings: Surroundings, guest: Guest, target: Target) -> Result<Self, String> {
        let context = GameContext::new(surroundings, guest.clone());
        let room = RoomScreen::join(&context, guest, target)?;
        Ok(Self::with_only(context, room))
    }

    /// The campaign and nothing else. The game quits when the player leaves its map.
    pub fn campaign(surroundings: Surroundings, guest: Guest) -> Self {
        Self::with_only(GameContext::new(surroundings, guest), CampaignMap::default())
    }

    fn with_only(context: GameContext, screen: impl Screen + 'static) -> Self {
        Self {
            context,
            stack: vec![Box::new(screen)],
            has_no_menu: true,
            shown_name: "",
            fade_began: 0.0,
            close_reason: None,
        }
    }

    pub fn controls(&mut self) -> &mut Controls {
        &mut self.context.controls
    }

    pub fn title(&self) -> String {
        let subject = self.stack.iter().rev().find_map(|screen| screen.subject());
        subject.map_or("Ringout".into(), |subject| format!("Ringout {subject}"))
    }

    /// How much to magnify for a window of this size.
    pub fn zoom(&self, window: Vec2) -> f32 {
        let GameContext { device, guest, settings, .. } = &self.context;
        let to_fit = (window / SCREEN).min_elem();
        if !device.is_browser() {
            return to_fit * settings.text_size;
        }
        if guest.part == GuestPart::Spectator {
            return to_fit;
        }
        // A small screen gets another layout, never smaller controls.
        let layout = if window.x < window.y {
            UPRIGHT_TABLET
        } else if device.is_touch() {
            SIDEWAYS_TABLET
        } else {
            SCREEN
        };
        (window / layout).min_elem().max(1.0)
    }

    pub fn ui(&mut self, ui: &mut Ui) -> WindowRequests {
        self.begin_frame(ui);
        let now = ui.input(|input| input.time);
        let context = &mut self.context;
        let faded = if context.settings.reduced_motion {
            1.0
        } else {
            ((now - self.fade_began) / FADE_SECONDS).min(1.0)
        };
        let next = ui.scope(|ui| {
            ui.set_opacity(egui::emath::easing::cubic_out(faded as f32));
            if !context.notices.is_empty() {
                ui.disable();
            }
            self.stack.last_mut().map_or(NextScreen::Stay, |screen| screen.show(ui, context))
        });
        show_first_notice(ui, &mut context.notices);
        self.go(next.inner);

        let has_changed = self.note_screen(now);
        if has_changed || faded < 1.0 {
            ui.ctx().request_repaint();
        } else if self.stack.len() > 1 {
            // A covered screen learns of a kick or a round's start only in a frame.
            ui.ctx().request_repaint_after(COVERED_SCREEN_POLL_INTERVAL);
        }
        let context = &mut self.context;
        let has_focus = ui.input(|input| input.focused);
        let music_volume = if has_focus { context.settings.music_volume } else { 0.0 };
        // Squared, so that a slider feels even to the ear.
        context.speaker.set_mix(Mix {
            effects_gain: context.settings.effects_volume.powi(2),
            music_gain: music_volume.powi(2),
            music: context.music,
        });
        context.controls.end_frame();
        WindowRequests { is_fullscreen: context.settings.fullscreen, ..context.requests }
    }

    fn begin_frame(&mut self, ui: &Ui) {
        let context = &mut self.context;
        context.requests = WindowRequests::default();
        if ui.input(|input| input.key_pressed(Key::F11)) {
            context.settings.fullscreen = !context.settings.fullscreen;
        }
        for key in context.controls.pressed_keys() {
            context.settings.learn_place(key);
        }
        if let Some(notice) = context.program.take_notice() {
            context.notify(notice);
        }
        for screen in &mut self.stack {
            screen.tend(context);
        }
        if let Some(caller) = self.stack.iter_mut().position(|screen| screen.take_call_to_front()) {
            while self.stack.len() > caller + 1 {
                self.close_top();
            }
        }
    }

    /// Says whether another screen is on top than in the last frame.
    fn note_screen(&mut self, now: f64) -> bool {
        let name = self.stack.last().map_or("", |screen| screen.name());
        if name == self.shown_name {
            return false;
        }
        let is_same_scene = self.shown_name.is_empty()
            || name.split(':').next() == self.shown_name.split(':').next();
        self.fade_began = if is_same_scene { self.fade_began.min(now - FADE_SECONDS) } else { now };
        self.shown_name = name;
        self.context.program.report(GameEvent::Screen(name));
        self.context.store_settings();
        true
    }

    fn go(&mut self, next: NextScreen) {
        if let NextScreen::Disconnected(_, _, why) = next {
            self.close_reason = Some(why);
        }
        match next {
            NextScreen::Stay => {}
            NextScreen::Push(screen) => self.stack.push(screen),
            NextScreen::Replace(screen) => {
                if let Some(mut replaced) = self.stack.pop() {
                    replaced.close(&mut self.context);
                }
                self.stack.push(screen);
            }
            NextScreen::Back | NextScreen::Disconnected(..) if self.has_no_menu => {
                self.context.requests.quits = self.stack.len() == 1;
                self.close_top();
            }
            NextScreen::Back => {
                self.close_top();
                // A game may have been saved or finished since.
                self.stack[0] = Box::new(Menu::default());
            }
            NextScreen::Disconnected(purpose, target, why) => {
                let form = JoinScreen::after_closure(&mut self.context, purpose, &target, why);
                self.go(NextScreen::Replace(Box::new(form)));
            }
        }
    }

    fn close_top(&mut self) {
        if self.stack.len() > 1
            && let Some(mut screen) = self.stack.pop()
        {
            screen.close(&mut self.context);
        }
    }

    /// Pauses and stores a solo game, for a shell whose window is hidden and may never be drawn again.
    pub fn suspend(&mut self) {
        for screen in &mut self.stack {
            screen.suspend(&mut self.context);
        }
        self.context.store_settings();
    }

    /// Why the last link to a room or a remote board ended, unless the player left it.
    pub fn get_close_reason(&self) -> Option<Closed> {
        self.close_reason
    }

    /// Leaves rooms, and stores a game under way. Returns what went wrong in that, which no screen
    /// is left to show. A second call finds nothing to do.
    pub fn finish(&mut self) -> Vec<String> {
        self.context.notices.clear();
        while let Some(mut screen) = self.stack.pop() {
            screen.close(&mut self.context);
        }
        self.context.store_settings();
        std::mem::take(&mut self.context.notices)
    }

    /// Why the run has failed, if it has.
    pub fn failure(&self) -> Option<&str> {
        self.context.failure.as_deref()
    }
}

fn show_first_notice(ui: &mut Ui, notices: &mut Vec<String>) {
    if notices.is_empty() {
        return;
    }
    let answer =
        dialog(ui, ui.max_rect(), ("Please note", palette::GOLD), &notices[..1], &[((), "OK")]);
    if answer.is_some() || is_escaped(ui) {
        notices.remove(0);
    }
}
