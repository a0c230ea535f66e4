use serde::{Deserialize, Serialize};

pub const COLOURS: u8 = 12;

/// One of the [`COLOURS`] that players wear. Any other number is no colour.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Colour(pub u8);
