use std::sync::LazyLock;

use crate::{Level, Pack, Scenery};

/// A pack that is part of the program.
pub struct BuiltIn {
    /// What the command line calls it.
    pub id: &'static str,
    pub text: &'static str,
}

pub const BUILT_IN: [BuiltIn; 2] = [
    BuiltIn { id: "campaign", text: include_str!("../../../../levels/campaign.toml") },
    BuiltIn { id: "party", text: include_str!("../../../../levels/party.toml") },
];

impl BuiltIn {
    pub const CAMPAIGN: &Self = &BUILT_IN[0];
    pub const PARTY: &Self = &BUILT_IN[1];

    /// The campaign's.
    pub fn guardian(scenery: Scenery) -> Option<&'static Level> {
        static GUARDIANS: LazyLock<Vec<Level>> = LazyLock::new(|| {
            BuiltIn::CAMPAIGN.pack().levels.into_iter().filter(Level::is_guardian).collect()
        });
        GUARDIANS.iter().find(|guardian| guardian.scenery == Some(scenery))
    }

    pub fn pack(&self) -> Pack {
        super::native::read(self.text).expect("a test reads every built-in pack")
    }
}
