//! The game's sounds through Web Audio, which most browsers allow only after a user gesture.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

use board::Scenery;
use game::sound::{RATE, Sound, music};
use game::surroundings::{Mix, Speaker};
use wasm_bindgen::JsValue;
use web_sys::{
    AudioBuffer, AudioBufferSourceNode, AudioContext, AudioContextState, AudioScheduledSourceNode,
    Event, GainNode,
};

use crate::browser;

#[derive(Clone, Default)]
pub struct PageSpeaker(Rc<RefCell<Option<Mixer>>>);

struct Mixer {
    context: AudioContext,
    effects: GainNode,
    music: GainNode,
    mix: Option<Mix>,
    rendered: BTreeMap<Sound, AudioBuffer>,
    playing: Option<(Scenery, AudioBufferSourceNode)>,
}

impl PageSpeaker {
    /// Silent until the first tap or key. Each later one wakes it again, as after a phone call.
    pub fn awaiting_a_tap() -> Self {
        let speaker = Self::default();
        for gesture in ["touchend", "mousedown", "keydown"] {
            let speaker = speaker.clone();
            browser::listen(gesture, move |_: Event| speaker.start_audio());
        }
        speaker
    }

    /// Has no effect until the browser's autoplay policy allows sound.
    pub fn start_audio(&self) {
        let mut mixer = self.0.borrow_mut();
        if mixer.is_none() {
            *mixer = Mixer::open().ok();
        }
        if let Some(mixer) = mixer.as_ref().filter(|mixer| !mixer.is_running()) {
            _ = mixer.context.resume();
        }
    }

    pub fn is_suspended(&self) -> bool {
        self.0.borrow().as_ref().is_some_and(|mixer| !mixer.is_running())
    }
}

impl Mixer {
    fn open() -> Result<Self, JsValue> {
        let context = AudioContext::new()?;
        let (effects, music) = (context.create_gain()?, context.create_gain()?);
        for channel in [&effects, &music] {
            channel.connect_with_audio_node(&context.destination())?;
        }
        Ok(Self { context, effects, music, mix: None, rendered: BTreeMap::new(), playing: None })
    }

    fn is_running(&self) -> bool {
        self.context.state() == AudioContextState::Running
    }

    fn buffer(&self, samples: &[f32]) -> Result<AudioBuffer, JsValue> {
        let buffer = self.context.create_buffer(1, samples.len() as u32, RATE as f32)?;
        buffer.copy_to_channel(samples, 0)?;
        Ok(buffer)
    }

    fn start(
        &self,
        buffer: &AudioBuffer,
        channel: &GainNode,
    ) -> Result<AudioBufferSourceNode, JsValue> {
        let source = self.context.create_buffer_source()?;
        source.set_buffer(Some(buffer));
        source.connect_with_audio_node(channel)?;
        source.start()?;
        Ok(source)
    }

    fn play(&mut self, sound: Sound) -> Result<(), JsValue> {
        if !self.rendered.contains_key(&sound) {
            self.rendered.insert(sound, self.buffer(&sound.render())?);
        }
        self.start(&self.rendered[&sound], &self.effects)?;
        Ok(())
    }

    fn play_music(&mut self, scenery: Scenery) -> Result<(), JsValue> {
        if let Some((_, other)) = self.playing.take_if(|(playing, _)| *playing != scenery) {
            AudioScheduledSourceNode::stop(&other)?;
        }
        if self.playing.is_none() {
            let source = self.start(&self.buffer(&music(scenery))?, &self.music)?;
            source.set_loop(true);
            self.playing = Some((scenery, source));
        }
        Ok(())
    }
}

impl Speaker for PageSpeaker {
    fn play(&self, sound: Sound) {
        // Sounds that are started in silence would all come at once later.
        if let Some(mixer) = self.0.borrow_mut().as_mut().filter(|mixer| mixer.is_running()) {
            _ = mixer.play(sound);
        }
    }

    fn set_mix(&mut self, mix: Mix) {
        let Some(mixer) = &mut *self.0.borrow_mut() else { return };
        if mixer.mix.replace(mix) == Some(mix) {
            return;
        }
        mixer.effects.gain().set_value(mix.effects_gain);
        mixer.music.gain().set_value(mix.music_gain);
        if mix.music_gain > 0.0 {
            _ = mixer.play_music(mix.music);
        }
    }
}
