//! The browser's window, clock and random numbers.

use std::cell::Cell;
use std::time::Duration;

use js_sys::Date;
use wasm_bindgen::JsCast;
use wasm_bindgen::closure::Closure;
use web_sys::{Event, Performance, Window};
use wire::{Entropy, Instant};

/// The wall clock gains this many milliseconds on the page's only while the device sleeps.
const LEAST_SLEEP: f64 = 1000.0;

thread_local! {
    /// Looking it up costs more than reading it, and it is read for every datagram.
    static CLOCK: Performance = window().performance().expect("the browser has a clock");
    /// By how much the wall clock was last ahead of the page's, and all the sleep so far.
    static SLEEP: Cell<(Option<f64>, f64)> = const { Cell::new((None, 0.0)) };
}

pub fn window() -> Window {
    web_sys::window().expect("the page runs in a window")
}

/// It runs on while a phone is locked, as the room's does. The page's own clock may not.
pub fn now() -> Instant {
    let awake = CLOCK.with(Performance::now);
    let lead = Date::now() - awake;
    let (lead_before, mut slept) = SLEEP.get();
    let gained = lead - lead_before.unwrap_or(lead);
    if gained > LEAST_SLEEP {
        slept += gained;
    }
    SLEEP.set((Some(lead), slept));
    Instant::START + Duration::from_secs_f64((awake + slept) / 1e3)
}

pub fn entropy() -> Entropy {
    let mut seed = [0; 32];
    let crypto =
        window().crypto().and_then(|crypto| crypto.get_random_values_with_u8_array(&mut seed));
    crypto.expect("the browser has a source of random numbers");
    Entropy::new(&seed)
}

pub fn has_touch_screen() -> bool {
    matches!(window().match_media("(pointer: coarse)"), Ok(Some(query)) if query.matches())
}

pub fn is_hidden() -> bool {
    window().document().is_some_and(|document| document.hidden())
}

/// For the page's whole life. It hears an event before the canvas can keep it to itself.
pub fn listen<E: JsCast>(kind: &str, mut handler: impl FnMut(E) + 'static) {
    let closure = Closure::<dyn FnMut(Event)>::new(move |event: Event| {
        if let Ok(event) = event.dyn_into() {
            handler(event);
        }
    });
    _ = window().add_event_listener_with_callback_and_bool(
        kind,
        closure.as_ref().unchecked_ref(),
        true,
    );
    closure.forget();
}
