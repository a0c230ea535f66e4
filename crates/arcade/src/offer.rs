//! What a station knows that its admin may not: after a takeover, a split or the host's restart.

use ring::{Identity, Moderation, Ring};
use serde::{Deserialize, Serialize};
use wire::Instant;

use crate::knowledge::RoomKnowledge;
use crate::room::{self, Room};
use crate::scene::Scene;
use crate::timers::{LOOK_AGAIN, OFFER_AGAIN};
use crate::{ChatLine, Miniature, RoundResult};

#[derive(Serialize, Deserialize)]
pub(crate) struct Offer {
    pub room: Option<OfferedRoom>,
    /// Those that the admin's log lacks.
    pub results: Vec<RoundResult>,
    /// The result that this station has voted for, where the admin proposes another or none.
    pub vote: Option<RoundResult>,
    /// Given if the admin's roster lacks some of it.
    pub moderation: Option<Moderation>,
    /// The lines that the admin's chat lacks.
    pub chat: Vec<ChatLine>,
}

impl Offer {
    fn is_empty(&self) -> bool {
        let Self { room, results, vote, moderation, chat } = self;
        room.is_none()
            && results.is_empty()
            && vote.is_none()
            && moderation.is_none()
            && chat.is_empty()
    }
}

/// The room as the far side of a split, or an earlier admin, left it.
#[derive(Serialize, Deserialize)]
pub(crate) struct OfferedRoom {
    pub room: Room,
    pub scene: Scene,
    /// The last that was seen of those who cannot speak for themselves.
    pub boards: Vec<(Identity, Miniature)>,
}

/// Decides when this station owes its admin an offer.
#[derive(Default)]
pub(crate) struct OfferSender {
    not_before: Instant,
}

impl OfferSender {
    pub fn tend(
        &mut self,
        now: Instant,
        ring: &mut Ring,
        known: &RoomKnowledge,
        vote: Option<&RoundResult>,
    ) {
        let has_documents = ring.has_admins(room::ROOM) && ring.has_admins(room::RESULTS);
        if now < self.not_before || !has_documents || ring.is_uploading() {
            return;
        }
        let offer = Offer {
            room: if known.is_current { None } else { OfferedRoom::of(now, ring, known) },
            results: lacking_results(ring, known),
            vote: vote.filter(|vote| is_news_to_the_admin(vote, known)).cloned(),
            moderation: ring.get_unmerged_moderation().cloned(),
            chat: known.chat.get_unmerged_lines().to_vec(),
        };
        if !offer.is_empty() {
            self.not_before = now + OFFER_AGAIN;
            ring.upload(wire::encode(&offer).into());
        } else {
            self.not_before = now + LOOK_AGAIN;
        }
    }
}

impl OfferedRoom {
    fn of(now: Instant, ring: &Ring, known: &RoomKnowledge) -> Option<Self> {
        let room = known.room.clone()?;
        let mut boards = Vec::new();
        let players = room.round.iter().flat_map(|round| &round.players);
        for (player, board) in players.zip(&known.boards) {
            let member = ring.roster().member(player.identity);
            if !member.is_some_and(|member| member.linked && member.contact.run == player.run) {
                boards.push((player.identity, board.clone()));
            }
        }
        Some(Self { room, scene: known.clock.at(now), boards })
    }
}

fn lacking_results(ring: &Ring, known: &RoomKnowledge) -> Vec<RoundResult> {
    if ring.is_admin() || known.admins_log == known.results.digest() {
        return Vec::new();
    }
    let document = ring.document(room::RESULTS).map(|bytes| wire::decode(bytes));
    let mut admins: Vec<RoundResult> = document.and_then(Result::ok).unwrap_or_default();
    // The room's own result may be here a moment before the log that holds it.
    if known.is_current {
        admins.extend(known.round().and_then(|round| round.result.clone()));
    }
    known.results.iter().filter(|result| !admins.contains(result)).cloned().collect()
}

fn is_news_to_the_admin(vote: &RoundResult, known: &RoomKnowledge) -> bool {
    known.is_current
        && known.round().is_some_and(|round| {
            round.number == vote.number
                && !round.is_settled()
                && round.proposal.as_ref() != Some(vote)
        })
}
