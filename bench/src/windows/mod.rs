//! The real windows, on a virtual screen with software rendering.

mod desktop;
pub mod in_a_match;
pub mod packs;
pub mod start_up;
