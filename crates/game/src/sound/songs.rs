//! Each world's music. Pitches are MIDI numbers, and all keep to the white keys, as the effects do.

use board::Scenery;

use super::synth::Timbre::{self, *};
use super::synth::Tone;

/// Each pattern has a place for each eighth of a bar, in which `x` is struck and zero rests.
pub(super) struct Song {
    pub beats_a_minute: f32,
    /// Each bar's root, and its third in semitones.
    pub chords: [(f32, f32); 8],
    /// In degrees of the chord.
    pub arpeggio: &'static [u8],
    pub bass: &'static str,
    pub kick: &'static str,
    pub percussion: &'static str,
    /// A row to a bar.
    pub tune: [&'static [u8]; 8],
    pub voices: Voices,
}

#[derive(Clone, Copy)]
pub(super) struct Voices {
    pub arpeggio: Timbre,
    pub bass: Timbre,
    pub bass_eighths: f32,
    pub tune: Timbre,
    pub percussion: Tone,
}

impl Song {
    pub fn of(scenery: Scenery) -> &'static Self {
        match scenery {
            Scenery::Daybreak => &DAYBREAK,
            Scenery::Foundry => &FOUNDRY,
            Scenery::Wildwood => &WILDWOOD,
            Scenery::Gale => &GALE,
            Scenery::Orbit => &ORBIT,
        }
    }
}

const C: (f32, f32) = (48.0, 4.0);
const D_MINOR: (f32, f32) = (50.0, 3.0);
const E_MINOR: (f32, f32) = (40.0, 3.0);
const F: (f32, f32) = (41.0, 4.0);
const G: (f32, f32) = (43.0, 4.0);
const A_MINOR: (f32, f32) = (45.0, 3.0);

/// Bright, in C major.
const DAYBREAK: Song = Song {
    beats_a_minute: 112.0,
    chords: [C, G, A_MINOR, F, C, F, G, G],
    arpeggio: &[1, 5, 8, 10, 5, 8, 10, 8],
    bass: "x..x..x.",
    kick: "x...x...",
    percussion: ".x.x.x.x",
    tune: [
        &[72, 0, 76, 0, 79, 0, 0, 76],
        &[74, 0, 0, 71, 74, 0, 79, 0],
        &[81, 0, 79, 0, 76, 0, 72, 0],
        &[77, 0, 0, 0, 0, 0, 74, 76],
        &[79, 0, 76, 0, 84, 0, 0, 79],
        &[81, 0, 0, 77, 72, 0, 77, 0],
        &[79, 0, 74, 0, 83, 0, 81, 0],
        &[79, 0, 0, 0, 0, 0, 0, 0],
    ],
    voices: Voices {
        arpeggio: Bell,
        bass: Reed,
        bass_eighths: 2.6,
        tune: Pure,
        percussion: Tone::new(Noise, 122.0, 0.045, 0.025),
    },
};

/// A machine's beat on a low E, with an anvil.
const FOUNDRY: Song = Song {
    beats_a_minute: 126.0,
    chords: [E_MINOR, E_MINOR, F, E_MINOR, E_MINOR, G, F, E_MINOR],
    arpeggio: &[0, 1, 0, 5, 0, 1, 3, 0],
    bass: "xx.xx.xx",
    kick: "x.x.x.x.",
    percussion: "..x...x.",
    tune: [
        &[64, 0, 0, 64, 67, 0, 64, 0],
        &[71, 0, 69, 0, 67, 0, 0, 0],
        &[65, 0, 0, 65, 69, 0, 72, 0],
        &[71, 0, 0, 0, 0, 0, 0, 0],
        &[76, 0, 0, 76, 74, 0, 71, 0],
        &[74, 0, 71, 0, 67, 0, 0, 0],
        &[69, 0, 67, 0, 65, 0, 67, 65],
        &[64, 0, 0, 0, 0, 0, 0, 0],
    ],
    voices: Voices {
        arpeggio: Reed,
        bass: Reed,
        bass_eighths: 1.1,
        tune: Reed,
        percussion: Tone::new(Bell, 95.0, 0.13, 0.045),
    },
};

/// A round dance in six-eight, in D Dorian, with a wood block.
const WILDWOOD: Song = Song {
    beats_a_minute: 100.0,
    chords: [D_MINOR, C, D_MINOR, G, F, C, G, D_MINOR],
    arpeggio: &[1, 3, 5, 8, 5, 3],
    bass: "x..x..",
    kick: "x.....",
    percussion: "..x.xx",
    tune: [
        &[74, 0, 77, 81, 0, 79],
        &[76, 0, 72, 76, 0, 0],
        &[77, 0, 81, 86, 0, 84],
        &[83, 0, 79, 74, 0, 0],
        &[81, 0, 84, 81, 0, 77],
        &[79, 0, 76, 72, 0, 76],
        &[74, 0, 71, 79, 0, 76],
        &[74, 0, 0, 0, 0, 0],
    ],
    voices: Voices {
        arpeggio: Bell,
        bass: Pure,
        bass_eighths: 3.0,
        tune: Pure,
        percussion: Tone::new(Pure, 84.0, 0.03, 0.06),
    },
};

/// Seven quick eighths to the bar, in G Mixolydian, with gusts.
const GALE: Song = Song {
    beats_a_minute: 144.0,
    chords: [G, F, C, G, E_MINOR, F, D_MINOR, G],
    arpeggio: &[5, 8, 10, 12, 10, 8, 5],
    bass: "x.x.x..",
    kick: "x...x..",
    percussion: "x......",
    tune: [
        &[79, 0, 83, 0, 86, 0, 0],
        &[84, 0, 81, 0, 77, 0, 81],
        &[79, 0, 76, 0, 84, 0, 0],
        &[83, 0, 0, 0, 74, 76, 77],
        &[79, 0, 83, 0, 88, 0, 86],
        &[84, 0, 81, 0, 89, 0, 0],
        &[86, 0, 81, 0, 77, 0, 81],
        &[79, 0, 0, 0, 0, 0, 0],
    ],
    voices: Voices {
        arpeggio: Pure,
        bass: Reed,
        bass_eighths: 2.0,
        tune: Bell,
        percussion: Tone::new(Noise, 96.0, 1.1, 0.022).gliding_to(72.0),
    },
};

/// Slow and wide, in A minor, with a beacon.
const ORBIT: Song = Song {
    beats_a_minute: 100.0,
    chords: [A_MINOR, F, C, G, A_MINOR, F, D_MINOR, E_MINOR],
    arpeggio: &[1, 5, 8, 10, 12, 8, 5, 10],
    bass: "x.......",
    kick: "x..x....",
    percussion: "......x.",
    tune: [
        &[76, 0, 0, 79, 81, 0, 76, 0],
        &[0, 0, 72, 0, 77, 0, 0, 0],
        &[79, 0, 0, 76, 72, 0, 76, 0],
        &[74, 0, 0, 0, 0, 0, 71, 74],
        &[76, 0, 0, 79, 81, 0, 84, 0],
        &[0, 81, 0, 0, 77, 0, 0, 0],
        &[74, 0, 77, 0, 81, 0, 77, 0],
        &[76, 0, 0, 0, 71, 0, 0, 0],
    ],
    voices: Voices {
        arpeggio: Pure,
        bass: Reed,
        bass_eighths: 8.0,
        tune: Bell,
        percussion: Tone::new(Pure, 100.0, 0.3, 0.025).gliding_to(88.0),
    },
};
