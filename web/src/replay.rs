use board::formats::BuiltIn;
use board::{Input, Outcome, Playback, Replay, Setup, Tick};
use wasm_bindgen::prelude::wasm_bindgen;

/// Plays a campaign game again, to show that a board runs here exactly as on a desktop.
/// `recording` is its seed, its inputs and the outcome that is claimed, in the wire's encoding.
#[wasm_bindgen(js_name = replayChecksum)]
pub fn replay_checksum(recording: &[u8]) -> Result<u32, String> {
    let (seed, inputs, outcome): (u64, Vec<(Tick, Input)>, Outcome) =
        wire::decode(recording).map_err(|error| error.to_string())?;
    let replay = Replay {
        setup: Setup::solo(BuiltIn::CAMPAIGN.pack().levels.into(), seed),
        inputs,
        outcome,
    };
    if !replay.is_valid() {
        return Err("the replay is too long".into());
    }
    Ok(Playback::verify(replay).checksum)
}
