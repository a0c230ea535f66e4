use board::Ticks;

use crate::packs::PackId;
use crate::room::{Entrant, Round, RoundId, SharedBall};
use crate::team_roster::TeamRoster;
use crate::{Mode, RoomSettings};

/// Turns the host's settings and a mode into a round: its teams, levels, balls and the rules of its boards.
pub(crate) struct RoundPlan<'a> {
    pub settings: &'a RoomSettings,
    pub number: u32,
    pub mode: Mode,
    /// With its number of levels.
    pub pack: (PackId, usize),
    pub last: Option<&'a Round>,
}

impl RoundPlan<'_> {
    /// `players` are in seating order. The round's id, series and voters are left to the referee.
    pub fn for_players(&self, mut players: Vec<Entrant>, teams: &mut TeamRoster) -> Round {
        let (settings, mode, (pack, pack_levels), count) =
            (self.settings, self.mode.rules(), self.pack, players.len());
        let limit = settings.round_limit(self.mode);
        let mut rules = mode.board_rules(limit, count);
        rules.safe_start = rules.safe_start.min(Ticks::of(limit / 4));
        if !settings.helps_beginners {
            rules.help = None;
        }

        if mode.team_ranking().is_some() {
            teams.assign_all(&mut players, settings.teams);
        }
        let mut balls = Vec::new();
        if rules.shares_balls {
            balls.extend(
                players
                    .iter()
                    .zip(0..)
                    .map(|(player, number)| SharedBall::first_of(number, player.run)),
            );
        }

        // On from where the last round stopped, so that no level comes again before all have come.
        let levels_passed = match self.last {
            Some(last) if last.pack == pack => {
                usize::from(last.first_level) + usize::from(last.level_count)
            }
            _ => 0,
        };
        Round {
            id: RoundId::default(),
            number: self.number,
            series: 1,
            mode: self.mode,
            difficulty: settings.difficulty,
            seed: settings.seed.wrapping_add(u64::from(self.number) - 1),
            pack,
            rules,
            first_level: levels_passed.checked_rem(pack_levels).unwrap_or(0) as u16,
            level_count: mode.level_count().min(pack_levels) as u8,
            limit,
            goal_per_player: mode.goal_per_player(limit, settings.difficulty),
            players,
            reserved: Vec::new(),
            balls,
            voters: Vec::new(),
            proposal: None,
            result: None,
        }
    }
}
