//! The sounds of a round that come from no board of one's own.

use std::time::Duration;

use arcade::{Act, DeedKind, RoomView, Stage};

use super::feed::Happenings;
use crate::sound::Sound;
use crate::surroundings::Speaker;

/// A full room does more than can be told apart.
const LEAST_INTERVAL: Duration = Duration::from_millis(200);

#[derive(Default)]
pub(super) struct RoomSounds {
    countdown: Option<u16>,
    beat: Option<u128>,
    played_at: wire::Instant,
}

impl RoomSounds {
    pub fn follow(&mut self, speaker: &dyn Speaker, view: &RoomView) {
        let round = view.running_round();
        let stage = round.map(|round| round.stage);
        let count = match stage {
            Some(stage @ Stage::Countdown { millis_left }) if !stage.is_briefing() => {
                Some(millis_left.div_ceil(1000))
            }
            _ => None,
        };
        match (std::mem::replace(&mut self.countdown, count), count) {
            (before, Some(_)) if before != count => speaker.play(Sound::Count),
            (Some(_), None) if stage == Some(Stage::Running) => speaker.play(Sound::Go),
            _ => {}
        }

        let beat = round.and_then(|round| round.fuse?.left_at(round.clock)).map(beat_of);
        if std::mem::replace(&mut self.beat, beat) > beat && beat.is_some() {
            speaker.play(Sound::Tick);
        }
    }

    /// For the projector, which has the whole room's ear.
    pub fn play_happenings(
        &mut self,
        speaker: &dyn Speaker,
        view: &RoomView,
        happenings: &Happenings,
    ) {
        let heard = happenings.acts.iter().filter_map(|&act| sound_of(act)).max();
        let Some(sound) = heard.max(happenings.has_knockout.then_some(Sound::Lose)) else { return };
        if sound >= Sound::Boom || view.now - self.played_at >= LEAST_INTERVAL {
            self.played_at = view.now;
            speaker.play(sound);
        }
    }
}

/// The fuse's last tick, as the milliseconds that were then left. It ticks ever faster.
fn beat_of(left: Duration) -> u128 {
    let interval = match left.as_secs() {
        0..2 => 250,
        2..5 => 500,
        _ => 1000,
    };
    left.as_millis() / interval * interval
}

fn sound_of(act: Act) -> Option<Sound> {
    match act {
        Act::Sent { deed, .. } if deed.kind() == DeedKind::Attack => Some(Sound::Attack),
        Act::Sent { deed, .. } if deed.kind() == DeedKind::Token => Some(Sound::Pass),
        Act::NarrowReturn | Act::NarrowPass { .. } => Some(Sound::Good),
        Act::Dropped { .. } => Some(Sound::Bad),
        Act::Burned => Some(Sound::Boom),
        Act::Sent { .. } | Act::Saved { .. } => None,
    }
}
