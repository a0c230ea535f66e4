use std::sync::Arc;

use ring::{Identity, Ring};

use crate::CompressedPack;
use crate::digest::Digest;
use crate::knowledge::RoomKnowledge;
use crate::packs::PackId;
use crate::room::{self, Chair, Room, Round};

/// Every change of the room goes through here, so that it is published once, with a new revision.
pub(super) struct RoomEditor {
    has_changed: bool,
    published_log: Option<Digest>,
}

impl RoomEditor {
    /// A new admin has yet to publish anything.
    pub fn new() -> Self {
        Self { has_changed: true, published_log: None }
    }

    pub fn has_unpublished_changes(&self) -> bool {
        self.has_changed
    }

    pub fn publish_again(&mut self) {
        self.has_changed = true;
    }

    pub fn replace(&mut self, known: &mut RoomKnowledge, room: Room) {
        known.set_room(room);
        self.has_changed = true;
    }

    pub fn edit(&mut self, known: &mut RoomKnowledge, change: impl FnOnce(&mut Room)) {
        if let Some(room) = &mut known.room {
            let before = room.clone();
            change(room);
            self.has_changed |= *room != before;
        }
    }

    pub fn edit_round(&mut self, known: &mut RoomKnowledge, change: impl FnOnce(&mut Round)) {
        self.edit(known, |room| {
            if let Some(round) = &mut room.round {
                change(round);
            }
        });
    }

    pub fn edit_chair(
        &mut self,
        known: &mut RoomKnowledge,
        player: Identity,
        change: impl FnOnce(&mut Chair),
    ) {
        self.edit(known, |room| {
            if let Some(chair) = room.chairs.iter_mut().find(|chair| chair.player == player) {
                change(chair);
            }
        });
    }

    /// The room and the log of results, if they have changed.
    pub fn publish(&mut self, ring: &mut Ring, known: &mut RoomKnowledge) {
        if self.has_changed
            && let Some(room) = &mut known.room
        {
            self.has_changed = false;
            let revision = room.revisions.entry(room.author).or_default();
            *revision = revision.saturating_add(1);
            ring.publish(room::ROOM, wire::encode(room).into());
            known.count_points();
        }
        let log = Some(known.results.digest());
        if self.published_log != log {
            self.published_log = log;
            ring.publish(room::RESULTS, known.results.encode().into());
        }
    }
}

pub(super) fn publish_pack(
    ring: &mut Ring,
    known: &mut RoomKnowledge,
    pack: Arc<CompressedPack>,
) -> PackId {
    let bytes = wire::encode(&pack);
    let id = PackId::of(&bytes);
    known.packs.add(id, pack);
    ring.publish(room::PACK, bytes.into());
    id
}
