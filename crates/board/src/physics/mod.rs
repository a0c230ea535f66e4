//! Motion and contact, with no rules of the game.

mod motion;
mod rk4;
mod sweep;

pub use motion::{Drift, Flight, Slide};
pub use sweep::{Impact, Rect, sweep};

/// Turns `vector` by `angle` radians, the same on every platform.
pub fn rotate(vector: glam::Vec2, angle: f32) -> glam::Vec2 {
    glam::vec2(libm::cosf(angle), libm::sinf(angle)).rotate(vector)
}
