//! Who is in which team. It holds for a series, whoever comes or goes.

use std::collections::{BTreeMap, BTreeSet};

use ring::Identity;
use serde::{Deserialize, Serialize};

use crate::Team;
use crate::room::Entrant;

/// Keeps those who have left too, so that they return to their teams.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct TeamRoster(BTreeMap<Identity, Team>);

impl TeamRoster {
    /// Gives each of a round's `players` its team and that team's colour. If that would leave one
    /// team without a rival, all are dealt anew.
    pub fn assign_all(&mut self, players: &mut [Entrant], team_count: u8) {
        let team_count = usize::from(team_count).min(players.len()).min(Team::ALL.len());
        if team_count < 2 {
            return;
        }
        let known_teams: BTreeSet<_> =
            players.iter().map(|player| self.0.get(&player.identity)).collect();
        if known_teams.len() == 1 {
            self.0.retain(|&identity, _| players.iter().all(|player| player.identity != identity));
        }
        for player in players.iter_mut() {
            player.team = self.0.get(&player.identity).copied();
        }
        for index in 0..players.len() {
            self.assign_one(players, index, team_count);
        }
    }

    /// A newcomer goes to the smallest team. So a fresh deal goes round the seating, and neighbours are rivals.
    pub fn assign_one(&mut self, players: &mut [Entrant], index: usize, team_count: usize) {
        let count_members =
            |team: &Team| players.iter().filter(|player| player.team == Some(*team)).count();
        let smallest = Team::ALL.into_iter().take(team_count).min_by_key(count_members);
        let player = &mut players[index];
        let team = *self.0.entry(player.identity).or_insert(smallest.unwrap_or(Team::Red));
        (player.team, player.colour) = (Some(team), team.colour());
    }
}
