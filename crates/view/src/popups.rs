//! Words that rise from where something happened. None is ever drawn over another label.

use std::collections::VecDeque;

use board::tuning::WIDTH;
use board::{Vec2, vec2};
use egui::{Align2, Color32, FontId, Rect};

use crate::{Canvas, palette};

const MOST: usize = 16;
const SECONDS: f32 = 0.9;
/// In board units: the room that one takes, and how far it rises.
const ROOM: Vec2 = vec2(110.0, 26.0);
const RISE: f32 = 22.0;
/// Below this lies a backdrop's horizon, where words need a plate.
const BRIGHT_FROM: f32 = 390.0;

#[derive(Default)]
pub(crate) struct Popups(VecDeque<Popup>);

struct Popup {
    born: f32,
    at: Vec2,
    text: String,
    colour: Color32,
}

impl Popup {
    fn place(&self, time: f32) -> Vec2 {
        self.at - vec2(0.0, ((time - self.born) / SECONDS).sqrt() * RISE)
    }
}

impl Popups {
    /// It begins above any that are in its way.
    pub fn add(&mut self, time: f32, at: Vec2, text: String, colour: Color32) {
        let mut at = at.with_x(at.x.clamp(ROOM.x / 2.0, WIDTH - ROOM.x / 2.0));
        while self.0.iter().any(|other| (other.place(time) - at).abs().cmplt(ROOM).all()) {
            at.y -= ROOM.y / 2.0;
        }
        self.0.truncate(MOST - 1);
        self.0.push_front(Popup { born: time, at, text, colour });
    }

    pub fn drop_old(&mut self, time: f32) {
        self.0.retain(|popup| time - popup.born < SECONDS);
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// One that would touch any of `taken`, or stick out of the board, is left out.
    pub fn paint(&self, canvas: &Canvas, time: f32, mut taken: Vec<Rect>) {
        let font = FontId::proportional((14.0 * canvas.scale).max(12.0).round());
        for popup in &self.0 {
            let colour = popup.colour.gamma_multiply(1.0 - ((time - popup.born) / SECONDS).powi(3));
            let galley = canvas.painter.layout_no_wrap(popup.text.clone(), font.clone(), colour);
            let rect =
                Align2::CENTER_CENTER.anchor_size(canvas.at(popup.place(time)), galley.size());
            if canvas.rect.contains_rect(rect) && taken.iter().all(|other| !other.intersects(rect))
            {
                taken.push(rect);
                if popup.at.y > BRIGHT_FROM {
                    let plate = palette::NIGHT.gamma_multiply(0.55 * f32::from(colour.a()) / 255.0);
                    canvas.painter.rect_filled(rect.expand2(egui::vec2(5.0, 0.0)), 5, plate);
                }
                canvas.painter.galley(rect.min, galley, colour);
            }
        }
    }
}
