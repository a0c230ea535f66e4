//! Playing on after one's own game, and what ghosts send to the living.

use glam::vec2;

use super::Board;
use crate::tuning::*;
use crate::{Bonus, Capsule, Cue, Fate};

impl Board {
    pub(super) fn become_ghost(&mut self, fate: Fate) {
        let world = &mut self.world;
        if self.setup.rules.ghosts.is_none() || world.is_ghost() {
            return;
        }
        world.party.ghost = Some(fate);
        world.party.token = None;
        world.party.bank = 0;
        world.charge = 0;
        world.incoming.clear();
        world.sudden_death = None;
        self.cues.push(Cue::BecameGhost(fate));
    }

    /// Towards a ghost's deed, or else towards passing a token.
    pub(super) fn bank_brick(&mut self) {
        let (party, rules) = (&mut self.world.party, &self.setup.rules);
        if let Some(ghosts) = rules.ghosts
            && party.ghost.is_some()
        {
            party.bank = party.bank.saturating_add(1);
            if party.bank >= ghosts.bricks_per_deed {
                party.bank = 0;
                self.cues.push(Cue::GhostCharged);
            }
        } else if let Some(token) = rules.token {
            party.bank = party.bank.saturating_add(1).min(token.bricks_per_pass);
        }
    }

    /// It falls from above the paddle, so a gift is easy to catch and a prank must be dodged.
    pub(super) fn receive_drop(&mut self, from: u8, bonus: Bonus) {
        let (Some(rules), world) = (self.setup.rules.ghosts, &mut self.world) else { return };
        if world.tick < world.party.next_drop || world.capsules.len() >= MAX_CAPSULES {
            return;
        }
        world.party.next_drop = world.tick + rules.least_drop_interval;
        let position = vec2(world.paddle.slide.x, DROP_HEIGHT);
        world.capsules.push(Capsule { position, bonus, content: bonus });
        self.cues.push(Cue::DropArrived { from, bonus });
    }
}
