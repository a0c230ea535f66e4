//! Keys and the gamepad, turned into what the paddle should do.

use std::collections::BTreeMap;

use egui::{Event, Key, Modifiers};
use records::{Action, Settings};

const DEAD_ZONE: f32 = 0.15;
/// A stick pushed this far counts as an arrow key in a menu.
const FLICK: f32 = 0.6;

/// What is held and what was pressed. The shell feeds it, and the screens ask it in each frame.
#[derive(Default)]
pub struct Controls {
    /// By place.
    keys_down: BTreeMap<String, records::Key>,
    /// The name that each place had when last pressed, since the layout may change.
    key_names: BTreeMap<String, String>,
    /// In this frame.
    keys_pressed: Vec<records::Key>,
    buttons_pressed: Vec<Action>,
    stick: [f32; 2],
    pad: [bool; 2],
    /// The gamepad that was used last, whose stick and pad those are.
    last_gamepad: Option<usize>,
    /// No key or click has come since.
    is_gamepad_in_use: bool,
    /// In this frame.
    is_unplugged: bool,
    /// Entered in a browser's own chat field.
    chat_lines: Vec<String>,
}

#[derive(Clone, Copy)]
pub enum GamepadButton {
    PadLeft,
    PadRight,
    PadUp,
    PadDown,
    South,
    East,
    North,
    /// Either one.
    Shoulder,
    RightTrigger,
    Start,
}

/// An axis of the left stick, from -1 to 1: left to right, and down to up.
#[derive(Clone, Copy)]
pub enum Stick {
    Across,
    Up,
}

pub enum GamepadEvent {
    /// True if it went down.
    Button(GamepadButton, bool),
    Axis(Stick, f32),
    Unplugged,
}

/// A key pressed and released, for a gamepad to work the menus with.
pub fn keystroke(key: Key) -> [Event; 2] {
    [true, false].map(|pressed| Event::Key {
        key,
        physical_key: None,
        pressed,
        repeat: false,
        modifiers: Modifiers::NONE,
    })
}

impl Controls {
    pub fn press(&mut self, key: records::Key) {
        self.put_gamepad_down();
        self.key_names.insert(key.place.clone(), key.name());
        self.keys_down.insert(key.place.clone(), key.clone());
        self.keys_pressed.push(key);
    }

    pub fn release(&mut self, place: &str) {
        self.keys_down.remove(place);
    }

    /// For when the focus goes: their release will go to another window.
    pub fn release_all(&mut self) {
        self.keys_down.clear();
    }

    pub fn enter_chat_line(&mut self, line: String) {
        self.chat_lines.push(line);
    }

    pub(crate) fn take_chat_lines(&mut self) -> Vec<String> {
        std::mem::take(&mut self.chat_lines)
    }

    pub fn put_gamepad_down(&mut self) {
        self.is_gamepad_in_use = false;
    }

    /// Returns the key that the event stands for in a menu.
    pub fn gamepad(&mut self, id: usize, event: GamepadEvent) -> Option<Key> {
        let is_deliberate = match event {
            GamepadEvent::Button(_, is_down) => is_down,
            GamepadEvent::Axis(_, value) => value.abs() > DEAD_ZONE,
            GamepadEvent::Unplugged => false,
        };
        if is_deliberate {
            self.is_gamepad_in_use = true;
            if self.last_gamepad.replace(id) != Some(id) {
                (self.stick, self.pad) = Default::default();
            }
        }
        match event {
            _ if self.last_gamepad != Some(id) => None,
            GamepadEvent::Button(button, is_down) => self.button(button, is_down),
            GamepadEvent::Axis(axis, value) => self.axis(axis, value),
            GamepadEvent::Unplugged => {
                (self.stick, self.pad) = Default::default();
                self.is_unplugged = std::mem::take(&mut self.is_gamepad_in_use);
                None
            }
        }
    }

    fn button(&mut self, button: GamepadButton, is_down: bool) -> Option<Key> {
        match button {
            GamepadButton::PadLeft => self.pad[0] = is_down,
            GamepadButton::PadRight => self.pad[1] = is_down,
            GamepadButton::South | GamepadButton::RightTrigger if is_down => {
                self.buttons_pressed.push(Action::Launch)
            }
            GamepadButton::North | GamepadButton::Shoulder if is_down => {
                self.buttons_pressed.push(Action::Target)
            }
            _ => {}
        }
        let key = match button {
            GamepadButton::PadLeft => Key::ArrowLeft,
            GamepadButton::PadRight => Key::ArrowRight,
            GamepadButton::PadUp => Key::ArrowUp,
            GamepadButton::PadDown => Key::ArrowDown,
            GamepadButton::South => Key::Enter,
            GamepadButton::East | GamepadButton::Start => Key::Escape,
            _ => return None,
        };
        is_down.then_some(key)
    }

    fn axis(&mut self, axis: Stick, value: f32) -> Option<Key> {
        let (index, [less, more]) = match axis {
            Stick::Across => (0, [Key::ArrowLeft, Key::ArrowRight]),
            Stick::Up => (1, [Key::ArrowDown, Key::ArrowUp]),
        };
        let before = std::mem::replace(&mut self.stick[index], value);
        (value.abs() >= FLICK && before * value.signum() < FLICK).then_some(if value < 0.0 {
            less
        } else {
            more
        })
    }

    /// The gamepad in the player's hands has just gone.
    pub(crate) fn is_unplugged(&self) -> bool {
        self.is_unplugged
    }

    /// From -1 for hard left to 1 for hard right.
    pub(crate) fn push(&self, settings: &Settings) -> f32 {
        let is_held = |action, pad: bool| {
            f32::from(
                pad || self.keys_down.values().any(|key| settings.action_of(key) == Some(action)),
            )
        };
        let stick = ((self.stick[0].abs() - DEAD_ZONE) / (1.0 - DEAD_ZONE))
            .max(0.0)
            .copysign(self.stick[0]);
        (is_held(Action::Right, self.pad[1]) - is_held(Action::Left, self.pad[0]) + stick)
            .clamp(-1.0, 1.0)
    }

    pub(crate) fn is_pressed(&self, action: Action, settings: &Settings) -> bool {
        self.buttons_pressed.contains(&action)
            || self.keys_pressed.iter().any(|key| settings.action_of(key) == Some(action))
    }

    /// The number on a key that was pressed and is bound to nothing.
    pub(crate) fn pressed_number(&self, settings: &Settings) -> Option<usize> {
        let mut free = self.keys_pressed.iter().filter(|key| settings.action_of(key).is_none());
        free.find_map(|key| {
            key.place.strip_prefix("Digit").or(key.place.strip_prefix("Numpad"))?.parse().ok()
        })
    }

    pub(crate) fn pressed_keys(&self) -> &[records::Key] {
        &self.keys_pressed
    }

    pub(crate) fn key_name<'a>(&'a self, action: Action, settings: &'a Settings) -> &'a str {
        let seen = settings.key_place(action).and_then(|place| self.key_names.get(place));
        seen.map_or(settings.key(action), String::as_str)
    }

    pub(crate) fn end_frame(&mut self) {
        self.keys_pressed.clear();
        self.buttons_pressed.clear();
        self.is_unplugged = false;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn key(place: &str, print: &str) -> records::Key {
        records::Key { place: place.into(), print: print.into() }
    }

    #[test]
    fn a_gamepad_steers_launches_and_works_the_menus() {
        let (mut controls, settings) = (Controls::default(), Settings::default());
        let flicks = [0.1, 0.7, 1.0].map(|value| {
            (
                controls.gamepad(0, GamepadEvent::Axis(Stick::Across, value)),
                controls.push(&settings),
            )
        });
        assert_eq!(flicks.map(|(key, _)| key), [None, Some(Key::ArrowRight), None]);
        assert!(flicks[0].1 == 0.0 && (0.6..0.7).contains(&flicks[1].1) && flicks[2].1 == 1.0);

        let keys = [
            GamepadButton::PadLeft,
            GamepadButton::South,
            GamepadButton::North,
            GamepadButton::Start,
        ]
        .map(|button| controls.gamepad(1, GamepadEvent::Button(button, true)));
        assert_eq!(keys, [Some(Key::ArrowLeft), Some(Key::Enter), None, Some(Key::Escape)]);
        assert_eq!(controls.push(&settings), -1.0);
        assert!(controls.is_pressed(Action::Launch, &settings));
        assert!(controls.is_pressed(Action::Target, &settings));
        controls.gamepad(1, GamepadEvent::Button(GamepadButton::PadLeft, false));
        assert_eq!(controls.push(&settings), 0.0);
    }

    #[test]
    fn only_the_gamepad_in_use_is_missed_and_none_presses_a_key_as_it_goes() {
        let (mut controls, settings) = (Controls::default(), Settings::default());
        let unplug = |controls: &mut Controls, id| {
            controls.end_frame();
            assert_eq!(controls.gamepad(id, GamepadEvent::Unplugged), None);
            (controls.is_unplugged(), controls.push(&settings))
        };
        controls.gamepad(0, GamepadEvent::Axis(Stick::Across, 1.0));
        controls.gamepad(1, GamepadEvent::Axis(Stick::Across, -0.05));
        assert_eq!(unplug(&mut controls, 1), (false, 1.0));
        assert_eq!(unplug(&mut controls, 0), (true, 0.0));

        controls.gamepad(0, GamepadEvent::Button(GamepadButton::South, true));
        controls.press(key("Space", "Space"));
        assert_eq!(unplug(&mut controls, 0), (false, 0.0));
    }

    #[test]
    fn a_key_is_let_go_whatever_became_of_the_layout_or_the_focus() {
        let (mut controls, mut settings) = (Controls::default(), Settings::default());
        settings.bind(Action::Right, &key("KeyD", "D")).unwrap();
        controls.press(key("KeyD", "В"));
        assert_eq!(
            (controls.push(&settings), controls.key_name(Action::Right, &settings)),
            (1.0, "В")
        );
        controls.release("KeyD");
        assert_eq!(controls.push(&settings), 0.0);
        controls.press(key("KeyD", "D"));
        controls.release_all();
        assert_eq!(controls.push(&settings), 0.0);
    }
}
