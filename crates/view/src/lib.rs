//! How Ringout looks: boards, the theme and the widgets. Everything here paints plain shapes, which ggez and eframe draw alike.

mod backdrop;
mod bricks;
mod canvas;
mod effects;
mod forces;
mod guardian;
mod icons;
mod material;
mod miniature;
pub mod palette;
mod picker;
mod playfield;
mod popups;
mod qr;
mod reading_order;
mod remote_board;
mod remote_effects;
mod screen_shape;
mod smoothing;
mod stars;
mod text;
pub mod theme;
mod token;
pub mod widgets;
mod window_icon;
pub mod words;

pub use backdrop::paint_backdrop;
pub use bricks::{Bricks, paint_brick_in};
pub use canvas::{BOARD_ASPECT, Canvas};
pub use effects::{CueSite, Effects};
pub use forces::paint_forces;
pub use icons::paint_bonus;
pub use miniature::{paint_miniature, paint_thumbnail};
pub use picker::{Pick, Picker, level_tile};
pub use playfield::{Playfield, crush_line_height};
pub use qr::paint_qr;
pub use remote_board::RemotePlayfield;
pub use remote_effects::RemoteEffects;
pub use screen_shape::ScreenShape;
pub use smoothing::MotionSmoother;
pub use stars::{paint_star, paint_stars};
#[cfg(not(target_family = "wasm"))]
pub use text::add_system_fonts;
pub use text::{fitted_text, wrapped_text};
pub use token::paint_token;
pub use window_icon::window_icon;

/// A player's preferences.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Appearance {
    pub colour_blind: bool,
    pub reduced_motion: bool,
}
