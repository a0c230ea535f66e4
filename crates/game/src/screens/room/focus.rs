use arcade::{PeerCommand, RoundView};
use ring::Identity;

use crate::surroundings::RoomLink;

/// Whose news the station has been asked to fetch first.
#[derive(Default)]
pub(super) struct Focus(Option<Vec<Identity>>);

impl Focus {
    pub fn ask_for(
        &mut self,
        link: &dyn RoomLink,
        round: &RoundView,
        seats: impl Iterator<Item = usize>,
    ) {
        let wanted: Vec<_> =
            seats.take(ring::MAX_FOCUS).map(|seat| round.boards[seat].identity).collect();
        if self.0.as_ref() != Some(&wanted) {
            link.send(PeerCommand::Focus(wanted.clone()));
            self.0 = Some(wanted);
        }
    }
}
