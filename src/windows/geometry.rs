//! What a frame must know of its window. On X11 each question waits until the server has taken in
//! the last frame, so the answers are kept.

use std::time::{Duration, Instant};

use egui::{Pos2, RawInput, Rect, Vec2, ViewportId, vec2};
use ggez::winit::event::WindowEvent;
use ggez::winit::window::Window;

/// Not every platform tells of every change.
const TRUSTED_FOR: Duration = Duration::from_millis(200);

pub struct Geometry {
    opened_at: Instant,
    /// In logical pixels.
    size: Vec2,
    scale: f32,
    is_minimised: bool,
    asked_at: Option<Instant>,
}

impl Geometry {
    pub fn new() -> Self {
        Self {
            opened_at: Instant::now(),
            size: Vec2::ZERO,
            scale: 1.0,
            is_minimised: false,
            asked_at: None,
        }
    }

    pub fn hear(&mut self, event: &WindowEvent) {
        if let WindowEvent::Resized(_)
        | WindowEvent::ScaleFactorChanged { .. }
        | WindowEvent::Focused(_)
        | WindowEvent::Occluded(_) = event
        {
            self.asked_at = None;
        }
    }

    pub fn refresh(&mut self, window: &Window) {
        if self.asked_at.is_some_and(|at| at.elapsed() < TRUSTED_FOR) {
            return;
        }
        let pixels = window.inner_size();
        self.scale = window.scale_factor() as f32;
        self.size = vec2(pixels.width as f32, pixels.height as f32) / self.scale;
        self.is_minimised = window.is_minimized() == Some(true);
        self.asked_at = Some(Instant::now());
    }

    /// None while there is nothing to draw on.
    pub fn shown_size(&self) -> Option<Vec2> {
        (!self.is_minimised && self.size.min_elem() > 0.0).then_some(self.size)
    }

    /// In place of `take_egui_input`, which asks the window again.
    pub fn take_input(&self, state: &mut egui_winit::State) -> RawInput {
        let points = self.size / state.egui_ctx().zoom_factor();
        let input = state.egui_input_mut();
        input.time = Some(self.opened_at.elapsed().as_secs_f64());
        input.screen_rect = self.shown_size().map(|_| Rect::from_min_size(Pos2::ZERO, points));
        input.viewports.entry(ViewportId::ROOT).or_default().native_pixels_per_point =
            Some(self.scale);
        input.take()
    }
}
