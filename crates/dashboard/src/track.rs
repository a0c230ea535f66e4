use std::f32::consts::{FRAC_PI_2, TAU};

use egui::{Pos2, Vec2};

/// An ellipse, divided into arcs of equal length.
pub(super) struct RingOutline {
    pub centre: Pos2,
    radii: Vec2,
    /// The angle at each of evenly spaced distances along it.
    angles: Vec<f32>,
    /// Where it begins, in turns clockwise from the top.
    start: f32,
}

impl RingOutline {
    const STEPS: usize = 256;

    pub fn new(centre: Pos2, radii: Vec2, start: f32) -> Self {
        let speed = |angle: f32| (Vec2::angled(angle).rot90() * radii).length();
        let length: f32 =
            (0..Self::STEPS).map(|step| speed(step as f32 * TAU / Self::STEPS as f32)).sum::<f32>()
                * TAU
                / Self::STEPS as f32;
        let stride = length / Self::STEPS as f32;
        let angles = std::iter::successors(Some(-FRAC_PI_2), |&angle| {
            Some(angle + stride / speed(angle + stride / speed(angle) / 2.0))
        });
        Self { centre, radii, start, angles: angles.take(Self::STEPS + 1).collect() }
    }

    /// Clockwise from its start: the point, and the way out from it.
    pub fn at(&self, turns: f32) -> (Pos2, Vec2) {
        let step = (self.start + turns).rem_euclid(1.0) * Self::STEPS as f32;
        let index = (step as usize).min(Self::STEPS - 1);
        let direction = Vec2::angled(egui::lerp(
            self.angles[index]..=self.angles[index + 1],
            step - index as f32,
        ));
        (self.centre + direction * self.radii, (direction / self.radii).normalized())
    }
}
