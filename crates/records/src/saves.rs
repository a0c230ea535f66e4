use board::{Checkpoint, Difficulty, Setup, Title};
use jiff::Timestamp;

/// A solo game left halfway.
#[derive(Clone, Debug, PartialEq)]
pub struct Save {
    pub pack_name: Title,
    /// Its `resume` is set.
    pub setup: Setup,
}

/// Enough of a save to tell it from the others.
#[derive(Clone, Debug, PartialEq)]
pub struct SaveHeader {
    pub pack_name: Title,
    pub difficulty: Difficulty,
    /// Counted from one.
    pub level: u16,
    pub score: u32,
    pub saved_at: Option<Timestamp>,
}

impl Save {
    pub fn new(pack_name: Title, setup: &Setup, checkpoint: Checkpoint) -> Self {
        Self { pack_name, setup: Setup { resume: Some(checkpoint.into()), ..setup.clone() } }
    }

    pub fn checkpoint(&self) -> Option<&Checkpoint> {
        self.setup.resume.as_deref()
    }
}
