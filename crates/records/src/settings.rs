use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use board::Difficulty;
use serde::{Deserialize, Serialize};

use crate::Action;

/// What a player has chosen.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    pub name: String,
    pub last_room: String,
    pub difficulty: Difficulty,
    pub mouse_sensitivity: f32,
    pub fullscreen: bool,
    pub text_size: f32,
    pub reduced_motion: bool,
    pub colour_blind: bool,
    pub effects_volume: f32,
    pub music_volume: f32,
    /// The name of each action's key.
    pub keys: BTreeMap<Action, String>,
    /// Where the keys of those names are.
    pub key_places: BTreeMap<String, String>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            name: String::new(),
            last_room: String::new(),
            difficulty: Difficulty::Normal,
            mouse_sensitivity: 1.0,
            fullscreen: false,
            text_size: 1.0,
            reduced_motion: false,
            colour_blind: false,
            effects_volume: 0.7,
            music_volume: 0.4,
            keys: BTreeMap::new(),
            key_places: BTreeMap::new(),
        }
    }
}

impl Settings {
    pub const SENSITIVITIES: RangeInclusive<f32> = 0.7..=3.0;
    pub const TEXT_SIZES: RangeInclusive<f32> = 0.8..=1.3;
    pub const VOLUMES: RangeInclusive<f32> = 0.0..=1.0;

    pub fn within_ranges(self) -> Self {
        let within =
            |value: f32, range: RangeInclusive<f32>| value.max(*range.start()).min(*range.end());
        Self {
            mouse_sensitivity: within(self.mouse_sensitivity, Self::SENSITIVITIES),
            text_size: within(self.text_size, Self::TEXT_SIZES),
            effects_volume: within(self.effects_volume, Self::VOLUMES),
            music_volume: within(self.music_volume, Self::VOLUMES),
            ..self
        }
    }
}
