use std::time::Duration;

/// Says yes once a second.
pub struct OncePerSecond(wire::Instant);

impl OncePerSecond {
    const BEAT: Duration = Duration::from_secs(1);

    pub fn new() -> Self {
        Self(node::now() + Self::BEAT)
    }

    pub fn is_due(&mut self) -> bool {
        let is_due = self.0 <= node::now();
        if is_due {
            self.0 = (self.0 + Self::BEAT).max(node::now() + Self::BEAT / 2);
        }
        is_due
    }
}
