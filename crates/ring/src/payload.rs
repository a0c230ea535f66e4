use wire::Instant;

use crate::Identity;

/// The ring's user, as the vector meets it.
pub trait Payload {
    /// Asked of the admin only. At most [`MAX_SCENE`](crate::vector::MAX_SCENE) bytes.
    fn write_scene(&mut self, now: Instant) -> Vec<u8>;
    fn read_scene(&mut self, now: Instant, scene: &[u8]);
    /// This station's news in at most `room` bytes; nothing if it has none.
    fn write_state(&mut self, now: Instant, room: usize) -> Vec<u8>;
    fn read_state(&mut self, now: Instant, from: Identity, state: &[u8]);
    /// Earlier state may not have reached everyone.
    fn resend_state(&mut self);
    /// One state that says all that still holds of `states`, which one station wrote in this
    /// order. The admin sends it to a loop that has had none of them.
    fn merge_states(&self, states: &[&[u8]]) -> Vec<u8>;
}
