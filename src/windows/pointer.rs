//! Holds the pointer while it steers, in the way that the platform allows.

use desktop::PointerHold;
use ggez::winit::dpi::PhysicalPosition;
use ggez::winit::event_loop::EventLoop;
use ggez::winit::window::{CursorGrabMode, CursorIcon, CustomCursor, Window};

type Position = PhysicalPosition<f64>;

pub struct Pointer {
    hold: PointerHold,
    blank: Option<CustomCursor>,
    is_held: bool,
    /// Where a locked pointer would be by now.
    reckoned: Position,
}

// The calls on the window fail where the platform forbids them, and the game is playable without.
impl Pointer {
    pub fn new(hold: PointerHold, event_loop: &EventLoop<()>) -> Self {
        let mut blank = None;
        if hold == PointerHold::ConfinedWithBlankImage
            && let Ok(image) = CustomCursor::from_rgba([0; 32 * 32 * 4], 32, 32, 0, 0)
        {
            blank = Some(event_loop.create_custom_cursor(image));
        }
        Self { hold, blank, is_held: false, reckoned: Position::default() }
    }

    /// The window's own word on where the pointer is must then be ignored.
    pub fn is_locked(&self) -> bool {
        self.is_held && self.hold == PointerHold::LockedAndHidden
    }

    /// What egui is to ask of the window, given what its widgets want.
    pub fn icon(&self, wanted: egui::CursorIcon) -> egui::CursorIcon {
        match self.hold {
            _ if !self.is_held => wanted,
            PointerHold::ConfinedWithBlankImage => egui::CursorIcon::Default,
            PointerHold::ConfinedAndHidden | PointerHold::LockedAndHidden => egui::CursorIcon::None,
        }
    }

    /// Returns where a locked pointer now counts as being, if that has changed.
    pub fn grant(
        &mut self,
        window: &Window,
        holds: bool,
        to: Option<Position>,
    ) -> Option<Position> {
        let has_changed = std::mem::replace(&mut self.is_held, holds) != holds;
        if let Some(to) = to {
            _ = window.set_cursor_position(to);
            self.reckoned = to;
        }
        // On macOS, moving the pointer also unlocks it.
        if has_changed || (to.is_some() && self.is_locked()) {
            _ = window.set_cursor_grab(match self.hold {
                _ if !holds => CursorGrabMode::None,
                PointerHold::LockedAndHidden => CursorGrabMode::Locked,
                _ => CursorGrabMode::Confined,
            });
        }
        match &self.blank {
            // In every frame, since egui sets its own image whenever the pointer comes back in.
            Some(blank) if holds => window.set_cursor(blank.clone()),
            Some(_) if has_changed => window.set_cursor(CursorIcon::Default),
            _ => {}
        }
        if self.is_locked() { to } else { None }
    }

    /// Returns where a locked pointer would be after a movement of `by` logical pixels.
    pub fn follow(&mut self, window: &Window, by: (f64, f64)) -> Option<Position> {
        if !self.is_locked() {
            return None;
        }
        let (size, scale) = (window.inner_size().cast::<f64>(), window.scale_factor());
        self.reckoned.x = (self.reckoned.x + by.0 * scale).clamp(0.0, size.width);
        self.reckoned.y = (self.reckoned.y + by.1 * scale).clamp(0.0, size.height);
        Some(self.reckoned)
    }
}
