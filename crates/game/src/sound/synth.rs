use std::f32::consts::TAU;

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;

pub const RATE: u32 = 44_100;
/// Long enough that no note clicks.
const ATTACK_SECONDS: f32 = 0.004;

#[derive(Clone, Copy)]
pub(super) enum Timbre {
    Pure,
    /// With a bright overtone that dies first.
    Bell,
    /// Odd harmonics, softer than a square wave.
    Reed,
    /// Filtered by the pitch: low rumbles, high hisses.
    Noise,
}

#[derive(Clone, Copy)]
pub(super) struct Tone {
    pub timbre: Timbre,
    /// In MIDI numbers, at its start and its end.
    pub pitch: (f32, f32),
    pub start: f32,
    pub seconds: f32,
    pub level: f32,
}

impl Tone {
    pub const fn new(timbre: Timbre, pitch: f32, seconds: f32, level: f32) -> Self {
        Self { timbre, pitch: (pitch, pitch), start: 0.0, seconds, level }
    }

    pub const fn gliding_to(self, pitch: f32) -> Self {
        Self { pitch: (self.pitch.0, pitch), ..self }
    }

    pub fn at(self, start: f32) -> Self {
        Self { start, ..self }
    }
}

/// Mixes `notes` into `seconds` of sound. What runs past the end wraps round, so that a loop has no seam.
pub(super) fn render(notes: &[Tone], seconds: f32) -> Vec<f32> {
    let mut samples = vec![0.0; (seconds * RATE as f32) as usize + 1];
    let (length, mut hiss) = (samples.len(), Pcg32::seed_from_u64(1));
    for note in notes {
        let (first, count) =
            ((note.start * RATE as f32) as usize, (note.seconds * RATE as f32) as usize);
        let mut step = 440.0 * ((note.pitch.0 - 69.0) / 12.0).exp2() / RATE as f32;
        let glide = ((note.pitch.1 - note.pitch.0) / 12.0 / count as f32).exp2();
        let (mut phase, mut noise) = (0.0f32, 0.0);
        for index in 0..count {
            let fading = 1.0 - index as f32 / count as f32;
            (phase, step) = ((phase + step).fract(), step * glide);
            let harmonic = |number: f32| (phase * number * TAU).sin();
            let wave = match note.timbre {
                Timbre::Pure => harmonic(1.0),
                Timbre::Bell => harmonic(1.0) * 0.75 + harmonic(4.0) * 0.25 * fading.powi(4),
                Timbre::Reed => harmonic(1.0) * 0.8 + harmonic(3.0) * 0.25 + harmonic(5.0) * 0.1,
                Timbre::Noise => {
                    let cutoff = (step * TAU).min(1.0);
                    noise += (hiss.random_range(-1.0..1.0) - noise) * cutoff;
                    (noise / cutoff.sqrt()).clamp(-1.0, 1.0)
                }
            };
            let attack = (index as f32 / (ATTACK_SECONDS * RATE as f32)).min(1.0);
            samples[(first + index) % length] += wave * note.level * attack * fading * fading;
        }
    }
    samples
}
