//! Keeps shared balls in play. A ball that no board has reported for a while went with a station
//! that is away, or was on its way to one. It is served anew under a new generation, which turns
//! the old one into a leftover wherever it shows up.

use std::collections::BTreeMap;

use board::BallTag;
use ring::Ring;
use wire::Instant;

use crate::room::{Round, SharedBall};
use crate::timers::{BALL_MISSING_AFTER, BALL_MISSING_AFTER_LAPS};

#[derive(Default)]
pub(super) struct BallWatch {
    /// When, and on which lap.
    seen: BTreeMap<BallTag, (Instant, u64)>,
}

impl BallWatch {
    pub fn note(&mut self, now: Instant, ring: &Ring, sighted: &[BallTag]) {
        for tag in sighted {
            if let Some(seen) = self.seen.get_mut(tag) {
                *seen = (now, ring.laps());
            }
        }
    }

    /// The balls that `round` should have now.
    pub fn replace_missing(&mut self, now: Instant, ring: &Ring, round: &Round) -> Vec<SharedBall> {
        self.seen.retain(|tag, _| round.balls.iter().any(|ball| ball.tag == *tag));
        let mut balls = Vec::new();
        for &ball in &round.balls {
            // A ball leaves with the player who brought it, so that those who stay are not swamped.
            if round.player(ball.tag.number).is_none_or(|owner| owner.has_left) {
                continue;
            }
            let &mut (at, lap) = self.seen.entry(ball.tag).or_insert((now, ring.laps()));
            let is_missing =
                now - at >= BALL_MISSING_AFTER && ring.laps() - lap >= BALL_MISSING_AFTER_LAPS;
            let replacement =
                if is_missing { serve_anew(now, ring, round, ball.tag) } else { None };
            balls.push(replacement.unwrap_or(ball));
        }
        balls
    }
}

/// By its owner, or else by the nearest player to the right who is here.
fn serve_anew(now: Instant, ring: &Ring, round: &Round, tag: BallTag) -> Option<SharedBall> {
    let neighbours = round.neighbours(tag.number, true).map(|(_, player)| player);
    let server = round
        .player(tag.number)
        .into_iter()
        .chain(neighbours)
        .filter(|player| !player.has_left)
        .find_map(|player| ring.roster().member(player.identity).filter(|member| member.linked))?;
    // Not a count: the far side of a partition must not come to the same generation.
    let digest = wire::digest(&wire::encode(&(ring.run(), tag.generation, now.since_start())));
    Some(SharedBall {
        tag: BallTag { generation: u16::from_be_bytes(digest), ..tag },
        served_by: server.contact.run,
    })
}
