//! Passes the keyboard on to the game's controls, with keys named as on the desktop.

use game::Controls;
use wasm_bindgen::JsCast;
use web_sys::{HtmlInputElement, KeyboardEvent};

pub fn pass_key(controls: &mut Controls, event: &KeyboardEvent, is_down: bool) {
    let is_typing = event.target().is_some_and(|target| {
        // eframe has a hidden field of its own, which has no name.
        target.dyn_ref::<HtmlInputElement>().is_some_and(|field| !field.name().is_empty())
    });
    if !is_down {
        controls.release(&event.code());
    } else if !event.repeat() && !is_typing {
        controls.press(records::Key { place: event.code(), print: print_of(&event.key()) });
    }
}

fn print_of(key: &str) -> String {
    match key {
        " " => "Space".into(),
        "Dead" | "Unidentified" => String::new(),
        _ if key.chars().count() == 1 => key.to_uppercase(),
        _ => key.replace("Arrow", ""),
    }
}
