//! Passes keys and gamepads on to the game's controls.

use desktop::Platform;
use game::{Controls, GamepadButton, GamepadEvent, Stick};
use ggez::winit::event::{KeyEvent, WindowEvent};
use ggez::winit::keyboard::{Key, PhysicalKey};
use ggez::winit::platform::modifier_supplement::KeyEventExtModifierSupplement;
use gilrs::{Axis, Button, EventType};

pub fn pass_window_event(controls: &mut Controls, event: &WindowEvent, platform: Platform) {
    match event {
        WindowEvent::KeyboardInput { event, is_synthetic, .. } => {
            let key = key_of(event);
            if !event.state.is_pressed() {
                controls.release(&key.place);
            } else if !is_synthetic && !event.repeat {
                controls.press(key);
            }
        }
        WindowEvent::ModifiersChanged(modifiers)
            if platform.loses_shift_releases() && !modifiers.state().shift_key() =>
        {
            controls.release("ShiftLeft");
            controls.release("ShiftRight");
        }
        WindowEvent::Focused(false) => controls.release_all(),
        WindowEvent::MouseInput { .. } => controls.put_gamepad_down(),
        _ => {}
    }
}

fn key_of(event: &KeyEvent) -> records::Key {
    let place = match event.physical_key {
        PhysicalKey::Code(code) => format!("{code:?}"),
        PhysicalKey::Unidentified(code) => format!("{code:?}"),
    };
    let print = match event.key_without_modifiers() {
        Key::Character(text) => text.to_uppercase(),
        Key::Named(name) => format!("{name:?}").replace("Arrow", ""),
        Key::Dead(accent) => accent.map(String::from).unwrap_or_default(),
        Key::Unidentified(_) => String::new(),
    };
    records::Key { place, print }
}

/// Returns the key that the event stands for in a menu.
pub fn pass_gamepad_event(controls: &mut Controls, event: &gilrs::Event) -> Option<egui::Key> {
    let happened = match event.event {
        EventType::ButtonPressed(button, _) => GamepadEvent::Button(button_of(button)?, true),
        EventType::ButtonReleased(button, _) => GamepadEvent::Button(button_of(button)?, false),
        EventType::AxisChanged(Axis::LeftStickX, value, _) => {
            GamepadEvent::Axis(Stick::Across, value)
        }
        EventType::AxisChanged(Axis::LeftStickY, value, _) => GamepadEvent::Axis(Stick::Up, value),
        EventType::Disconnected => GamepadEvent::Unplugged,
        _ => return None,
    };
    controls.gamepad(event.id.into(), happened)
}

fn button_of(button: Button) -> Option<GamepadButton> {
    Some(match button {
        Button::DPadLeft => GamepadButton::PadLeft,
        Button::DPadRight => GamepadButton::PadRight,
        Button::DPadUp => GamepadButton::PadUp,
        Button::DPadDown => GamepadButton::PadDown,
        Button::South => GamepadButton::South,
        Button::East => GamepadButton::East,
        Button::North => GamepadButton::North,
        Button::LeftTrigger | Button::RightTrigger => GamepadButton::Shoulder,
        Button::RightTrigger2 => GamepadButton::RightTrigger,
        Button::Start => GamepadButton::Start,
        _ => return None,
    })
}
