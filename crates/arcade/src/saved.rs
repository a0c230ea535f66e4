//! What a host keeps on its disk, so that after a crash it opens the same room again.

use std::sync::Arc;
use std::time::Duration;

use board::Title;
use ring::{Ring, SavedRing};
use serde::{Deserialize, Serialize};
use wire::Instant;

use crate::knowledge::RoomKnowledge;
use crate::packs::PackId;
use crate::room::{self, Room};
use crate::scene::{Scene, SceneClock};
use crate::{ChatLine, Miniature, RoomSettings, RoundResult};

/// In three parts, since the last two are large and seldom change.
#[derive(Clone)]
pub struct SavedRoom {
    pub state: Arc<[u8]>,
    pub results: Arc<[u8]>,
    pub pack: Arc<[u8]>,
}

#[derive(Serialize, Deserialize)]
struct SavedState {
    ring: SavedRing,
    room: Room,
    scene: Scene,
    chat: Vec<ChatLine>,
    boards: Vec<Miniature>,
}

/// What a person needs to know to say whether a room is to go on.
#[derive(Clone, Debug, PartialEq)]
pub struct RoomSummary {
    pub settings: RoomSettings,
    pub pack: Title,
    pub players: usize,
    pub rounds_played: u32,
}

impl SavedRoom {
    pub(crate) fn of(now: Instant, ring: &Ring, known: &RoomKnowledge) -> Option<Self> {
        let state = SavedState {
            ring: ring.save(),
            room: known.room.clone()?,
            scene: known.clock.at(now),
            chat: known.chat.lines().to_vec(),
            boards: known.boards.clone(),
        };
        Some(Self {
            state: wire::encode(&state).into(),
            results: ring.document(room::RESULTS)?.clone(),
            pack: ring.document(room::PACK)?.clone(),
        })
    }

    /// Quick even with a large pack, since a document keeps its place in memory until it changes.
    pub fn is_same_as(&self, earlier: &Self) -> bool {
        self.state == earlier.state
            && Arc::ptr_eq(&self.results, &earlier.results)
            && Arc::ptr_eq(&self.pack, &earlier.pack)
    }

    /// Nothing if it is damaged.
    pub fn summary(&self) -> Option<RoomSummary> {
        let (_, known) = self.restore(Instant::START, Duration::ZERO)?;
        let room = known.room?;
        Some(RoomSummary {
            pack: known.packs.get(room.pack)?.name.clone(),
            players: room.chairs.len(),
            rounds_played: room.last_ended(),
            settings: room.settings,
        })
    }

    /// A round that was running has run on for `age`, as it has on its players' machines.
    pub(crate) fn restore(
        &self,
        now: Instant,
        age: Duration,
    ) -> Option<(SavedRing, RoomKnowledge)> {
        let SavedState { ring, room, scene, chat, boards } = wire::decode(&self.state).ok()?;
        if !room.is_sound() {
            return None;
        }
        let mut known = RoomKnowledge::default();
        let pack = PackId::of(&self.pack);
        known.packs.add(pack, wire::decode(&self.pack).ok()?);
        known.results.merge(wire::decode::<Vec<RoundResult>>(&self.results).ok()?);
        known.set_room(Room { pack, ..room });
        known.chat.replace(chat);
        if boards.len() == known.boards.len() {
            known.boards = boards;
        }
        let mut clock = SceneClock::default();
        clock.set(Instant::START, scene);
        known.clock.set(now, clock.at(Instant::START + age));
        Some((ring, known))
    }
}
