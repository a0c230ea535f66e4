//! Effects and music. All of it is computed; a [`Speaker`](crate::surroundings::Speaker) plays it.

mod effects;
mod music;
mod songs;
mod synth;

pub use self::effects::Sound;
pub use self::music::music;
pub use self::synth::RATE;

#[cfg(test)]
mod tests {
    use super::*;

    /// `RINGOUT_SOUNDS=DIR` keeps the files, to listen to.
    #[test]
    fn every_sound_rendered_to_a_file_is_heard_and_the_loudest_moment_does_not_clip() {
        let home = tempfile::tempdir().unwrap();
        let folder = std::env::var_os("RINGOUT_SOUNDS").map_or(home.path().to_owned(), Into::into);
        let peak_of = |name: String, samples: Vec<f32>| {
            let path = folder.join(name + ".wav");
            let spec = hound::WavSpec {
                channels: 1,
                sample_rate: RATE,
                bits_per_sample: 32,
                sample_format: hound::SampleFormat::Float,
            };
            let mut writer = hound::WavWriter::create(&path, spec).unwrap();
            for sample in samples {
                writer.write_sample(sample).unwrap();
            }
            writer.finalize().unwrap();
            let read: Vec<f32> =
                hound::WavReader::open(&path).unwrap().samples().map(Result::unwrap).collect();
            let loudness =
                (read.iter().map(|sample| sample * sample).sum::<f32>() / read.len() as f32).sqrt();
            assert!(loudness > 0.02, "{path:?} is nearly silent");
            read.iter().fold(0.0, |peak: f32, sample| peak.max(sample.abs()))
        };
        let loudest = Sound::all()
            .map(|sound| peak_of(format!("{sound:?}"), sound.render()))
            .fold(0.0, f32::max);
        for scenery in board::Scenery::ALL {
            assert!(
                peak_of(scenery.name().into(), music(scenery)) + 2.0 * loudest < 1.0,
                "{scenery:?}"
            );
        }
    }
}
