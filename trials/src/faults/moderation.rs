//! Bans and locks that are ordered on one side of a split, and must hold after the merge.

use std::time::Duration;

use arcade::HostCommand;
use netsim::NodeId;
use ring::Closed;

use super::checks::ensure;
use super::mischief::FIRST_LATECOMER;
use super::{Failure, FaultRun};
use crate::{Party, ms};

/// Time for a side without the admin to choose its own.
const TAKEOVER_TIME: Duration = ms(1500);

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Sanction {
    Lock,
    /// Of the player with this number.
    Ban(usize),
}

impl FaultRun {
    /// `removable` is a player whom the room can do without.
    pub(super) fn moderate_during_split(&mut self, side: &[NodeId], removable: Option<NodeId>) {
        self.party.net.partition(side);
        self.record("the network split", &format!("{side:?}"));
        self.party.net.run_for(TAKEOVER_TIME);
        let mut admins = self.party.machines();
        admins.retain(|&id| self.party.net.node(id).peer.ring().is_admin());
        if admins.is_empty() {
            return;
        }
        let admin = admins[self.dice.below(admins.len())];
        let roster = self.party.net.node(admin).peer.ring().roster();
        let target = removable.map(|id| self.party.net.node(id).number).filter(|&number| {
            number != self.party.net.node(admin).number
                && roster.member(Party::identity(number)).is_some()
        });
        let (sanction, command) = match target {
            Some(number) if self.dice.chance(0.6) => {
                (Sanction::Ban(number), HostCommand::Ban(Party::identity(number)))
            }
            _ => (Sanction::Lock, HostCommand::Lock(true)),
        };
        self.has_lost_a_process = true;
        self.order(Some(admin), command);
        self.sanctions.push((admin, sanction));
        self.record("moderation during a split", &format!("{sanction:?} at {admin:?}"));
    }

    fn has_ordered(&self, expected: Sanction) -> bool {
        self.sanctions.iter().any(|&(_, sanction)| sanction == expected)
    }

    pub(super) fn is_banned(&self, id: NodeId) -> bool {
        self.has_ordered(Sanction::Ban(self.party.net.node(id).number))
    }

    /// A latecomer may join the other side of a split, and is then refused at the merge.
    pub(super) fn is_locked_out(&self, id: NodeId) -> bool {
        let guest = self.party.net.node(id);
        guest.number >= FIRST_LATECOMER
            && guest.closed() == Some(Closed::Locked)
            && self.has_ordered(Sanction::Lock)
    }

    /// A sanction is lost only with every station that knew of it.
    pub(super) fn check_sanctions(&self) -> Result<(), Failure> {
        let Some(admin) = self.party.admin() else { return Ok(()) };
        let roster = self.party.net.node(admin).peer.ring().roster();
        for &(author, sanction) in &self.sanctions {
            let holds = match sanction {
                Sanction::Lock => roster.is_locked(),
                Sanction::Ban(number) => roster.member(Party::identity(number)).is_none(),
            };
            let is_author_in = self.party.open_guests().any(|(id, _)| id == author);
            ensure(holds || !is_author_in, "a ban or a lock was lost in a merge")?;
        }
        Ok(())
    }
}
