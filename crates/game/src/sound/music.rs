//! Plays a [`Song`]: sixteen bars that go round. Bass and arpeggio are joined by drums, and then by the tune.

use board::Scenery;

use super::songs::Song;
use super::synth::Timbre::*;
use super::synth::{Tone, render};

const BARS: usize = 16;

pub fn music(scenery: Scenery) -> Vec<f32> {
    let song = Song::of(scenery);
    let (eighth, steps) = (30.0 / song.beats_a_minute, song.arpeggio.len());
    let mut tones = Vec::new();
    for bar in 0..BARS {
        for step in 0..steps {
            let start = (bar * steps + step) as f32 * eighth;
            tones.extend(tones_at(song, bar, step, eighth).map(|tone| tone.at(start)));
        }
    }
    render(&tones, (BARS * steps) as f32 * eighth)
}

fn tones_at(song: &Song, bar: usize, step: usize, eighth: f32) -> impl Iterator<Item = Tone> {
    let (root, third) = song.chords[bar % song.chords.len()];
    let chord_tone = match song.arpeggio[step] {
        1 => 0.0,
        3 => third,
        5 => 7.0,
        8 => 12.0,
        10 => 12.0 + third,
        _ => 19.0,
    };
    let is_struck = |pattern: &str| pattern.as_bytes()[step] == b'x';
    let tune = bar.checked_sub(BARS - song.tune.len()).map_or(0, |bar| song.tune[bar][step]);
    let (voices, has_drums) = (song.voices, bar >= 4);
    let parts = [
        (
            song.arpeggio[step] > 0,
            Tone::new(voices.arpeggio, root + 12.0 + chord_tone, eighth * 2.4, 0.05),
        ),
        (is_struck(song.bass), Tone::new(voices.bass, root, eighth * voices.bass_eighths, 0.095)),
        (has_drums && is_struck(song.kick), Tone::new(Pure, 52.0, 0.17, 0.12).gliding_to(26.0)),
        (has_drums && is_struck(song.percussion), voices.percussion),
        (tune > 0, Tone::new(voices.tune, tune.into(), eighth * 3.5, 0.07)),
    ];
    parts.into_iter().filter(|&(sounds, _)| sounds).map(|(_, tone)| tone)
}
