//! Plays the game's sounds on a thread of its own. With no sound device the game goes on in silence.

use std::collections::BTreeMap;
use std::num::NonZero;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::time::{Duration, Instant};

use board::Scenery;
use game::sound::{RATE, Sound, music};
use game::surroundings::{Mix, Speaker};
use rodio::buffer::SamplesBuffer;
use rodio::{Player, Source};

use super::sound_device::SoundDevice;

/// How often a missing device is looked for.
const RETRY: Duration = Duration::from_secs(2);
/// How soon a lost one is noticed.
const WATCH: Duration = Duration::from_millis(250);

enum SpeakerRequest {
    Play(Sound),
    Mix(Mix),
}

/// It opens no device until the window has drawn a frame.
#[derive(Default)]
pub struct DeviceSpeaker {
    requests: Option<Sender<SpeakerRequest>>,
    mix: Option<Mix>,
}

impl Speaker for DeviceSpeaker {
    fn play(&self, sound: Sound) {
        if let Some(requests) = &self.requests {
            _ = requests.send(SpeakerRequest::Play(sound));
        }
    }

    fn set_mix(&mut self, mix: Mix) {
        if self.mix.replace(mix) == Some(mix) {
            return;
        }
        let requests = self.requests.get_or_insert_with(|| {
            let (requests, received) = mpsc::channel();
            std::thread::spawn(move || serve(&received));
            requests
        });
        _ = requests.send(SpeakerRequest::Mix(mix));
    }
}

fn buffer(samples: Vec<f32>) -> SamplesBuffer {
    SamplesBuffer::new(NonZero::<u16>::MIN, const { NonZero::new(RATE).unwrap() }, samples)
}

fn serve(requests: &Receiver<SpeakerRequest>) {
    let mut device: Option<SoundDevice> = None;
    let mut band: Option<(Scenery, Player)> = None;
    let (mut mix, mut rendered) = (Mix::default(), BTreeMap::new());
    let mut retry_at = Instant::now();
    loop {
        match (requests.recv_timeout(WATCH), &device) {
            (Ok(SpeakerRequest::Play(sound)), Some(device)) => {
                let samples = rendered.entry(sound).or_insert_with(|| buffer(sound.render()));
                device.mixer().add(samples.clone().amplify(mix.effects_gain));
            }
            (Ok(SpeakerRequest::Mix(wanted)), _) => mix = wanted,
            (Err(RecvTimeoutError::Disconnected), _) => return,
            (Ok(SpeakerRequest::Play(_)), None) | (Err(RecvTimeoutError::Timeout), _) => {}
        }

        device.take_if(|device| device.is_lost());
        band.take_if(|(scenery, _)| device.is_none() || *scenery != mix.music);
        if device.is_none() && retry_at <= Instant::now() {
            retry_at = Instant::now() + RETRY;
            device = SoundDevice::open();
        }
        if let Some(device) = &device {
            let (_, player) = band.get_or_insert_with(|| (mix.music, start_music(device, mix)));
            player.set_volume(mix.music_gain);
        }
    }
}

fn start_music(device: &SoundDevice, mix: Mix) -> Player {
    let player = Player::connect_new(device.mixer());
    player.set_volume(mix.music_gain);
    player.append(buffer(music(mix.music)).repeat_infinite());
    player
}
