//! The system's usual sound device, with a short buffer, and word of its loss.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use rodio::cpal::{BufferSize, Error, ErrorKind};
use rodio::mixer::Mixer;
use rodio::{DeviceSinkBuilder, MixerDeviceSink};

/// About 6 ms. With rodio's own 2,048 frames a hit sounds up to 85 ms late.
const PERIOD_FRAMES: u32 = 256;

pub(super) struct SoundDevice {
    sink: MixerDeviceSink,
    is_lost: Arc<AtomicBool>,
}

impl SoundDevice {
    pub fn open() -> Option<Self> {
        // ALSA would print every failed attempt, for as long as there is no device.
        #[cfg(target_os = "linux")]
        let _complaints = alsa::Output::local_error_handler();
        let is_lost = Arc::new(AtomicBool::new(false));
        let flag = is_lost.clone();
        let on_error = move |error: Error| {
            let plays_on = matches!(
                error.kind(),
                ErrorKind::Xrun | ErrorKind::DeviceChanged | ErrorKind::RealtimeDenied
            );
            if !plays_on {
                flag.store(true, Ordering::Relaxed);
                // On ALSA, cpal tries again at once, until the stream is dropped.
                std::thread::sleep(Duration::from_millis(100));
            }
        };
        let mut sink = DeviceSinkBuilder::from_default_device()
            .ok()?
            .with_buffer_size(BufferSize::Fixed(PERIOD_FRAMES))
            .with_error_callback(on_error)
            .open_sink_or_fallback()
            .ok()?;
        sink.log_on_drop(false);
        Some(Self { sink, is_lost })
    }

    pub fn mixer(&self) -> &Mixer {
        self.sink.mixer()
    }

    pub fn is_lost(&self) -> bool {
        self.is_lost.load(Ordering::Relaxed)
    }
}
