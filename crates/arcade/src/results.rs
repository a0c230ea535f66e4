//! The results of a room's rounds: a log that every station holds, and that merges when rooms meet.

use board::Feats;
use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use ring::{Identity, Name};
use serde::{Deserialize, Serialize};

use crate::bot_label::format_label;
use crate::digest::Digest;
use crate::{Colour, Mode, Progress, Team};

/// A station holds the results of this many rounds. Older ones live only in its stored files.
pub(crate) const RESULTS_KEPT: usize = 100;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RoundResult {
    /// Counts all of the room's rounds, from one.
    pub number: u32,
    /// The number of the first round of its series.
    pub series: u32,
    pub mode: Mode,
    pub team_won: Option<bool>,
    /// Too few have vouched for it, so a result from those who were out of reach may replace it.
    pub is_provisional: bool,
    /// Best first.
    pub standings: Vec<Standing>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Standing {
    pub identity: Identity,
    pub name: Name,
    pub is_bot: bool,
    pub colour: Colour,
    /// From one. Ties share a place, and so does a team.
    pub place: u8,
    pub score: u32,
    pub progress: Progress,
    pub knockouts: u8,
    pub feats: Feats,
    pub team: Option<Team>,
    pub has_left: bool,
    /// For the series.
    pub points: u8,
}

impl Standing {
    pub fn format_label(&self) -> String {
        format_label(&self.name, self.is_bot)
    }

    /// How the player's round went, in a few words.
    pub fn describe(&self, mode: Mode) -> String {
        let at = |millis: u32| {
            format!("{}.{}", plain::clock(Duration::from_millis(millis.into())), millis / 100 % 10)
        };
        let told = match self.progress {
            _ if self.has_left => "left".into(),
            Progress::Won { at_millis } => format!("cleared in {}", at(at_millis)),
            Progress::Out { at_millis, .. } => format!("out at {}", at(at_millis)),
            unfinished => mode.rules().describe_unfinished(unfinished),
        };
        if self.knockouts > 0 { format!("{told}, {} KO", self.knockouts) } else { told }
    }

    pub fn played_to_the_end(&self) -> bool {
        !self.has_left && self.progress.is_final()
    }

    /// The player still had a seat when the round ended, but was out of reach.
    pub fn was_absent(&self) -> bool {
        !self.has_left && !self.progress.is_final()
    }
}

impl RoundResult {
    pub(crate) fn digest(&self) -> Digest {
        wire::digest(&wire::encode(self))
    }

    /// Whether its numbers fit their bytes. One from the network may hold anything.
    pub(crate) fn is_sound(&self) -> bool {
        self.standings.len() <= ring::MAX_PLAYERS.into() && (1..=self.number).contains(&self.series)
    }

    /// Whether it replaces `other`, a result of the same round.
    fn is_better_attested_than(&self, other: &Self) -> bool {
        self != other && self.attestation() > other.attestation()
    }

    /// Of two results of one round, the better attested is the greater. No two are equal, so that
    /// every station makes the same choice.
    fn attestation(&self) -> impl Ord {
        let witnesses = self.standings.iter().filter(|one| one.played_to_the_end()).count();
        let scored: u64 = self.standings.iter().map(|one| u64::from(one.score)).sum();
        (!self.is_provisional, witnesses, self.standings.len(), scored, self.digest())
    }
}

/// Puts `result` among `results`, unless they have a better attested one of its round.
pub fn keep_best(results: &mut BTreeMap<u32, RoundResult>, result: RoundResult) {
    if results.get(&result.number).is_none_or(|held| result.is_better_attested_than(held)) {
        results.insert(result.number, result);
    }
}

/// The best attested result of each round that this station has heard of.
pub(crate) struct ResultLog {
    by_number: BTreeMap<u32, RoundResult>,
    digest: Digest,
    /// The rounds whose results have changed since they were last announced.
    unannounced: BTreeSet<u32>,
}

impl Default for ResultLog {
    fn default() -> Self {
        let mut log =
            Self { by_number: BTreeMap::new(), digest: [0; 4], unannounced: BTreeSet::new() };
        log.digest = wire::digest(&log.encode());
        log
    }
}

impl ResultLog {
    /// Takes each of `results` that is new or better attested, and says whether there was one.
    pub fn merge(&mut self, results: impl IntoIterator<Item = RoundResult>) -> bool {
        let mut has_changed = false;
        for result in results {
            if self.would_take(&result) {
                self.unannounced.insert(result.number);
                self.by_number.insert(result.number, result);
                has_changed = true;
            }
        }
        while self.by_number.len() > RESULTS_KEPT {
            self.by_number.pop_first();
        }
        if has_changed {
            self.unannounced.retain(|number| self.by_number.contains_key(number));
            self.digest = wire::digest(&self.encode());
        }
        has_changed
    }

    fn would_take(&self, result: &RoundResult) -> bool {
        let is_better = match self.get(result.number) {
            Some(held) => result.is_better_attested_than(held),
            None if self.by_number.len() < RESULTS_KEPT => true,
            None => self.by_number.keys().next() < Some(&result.number),
        };
        is_better && result.is_sound()
    }

    pub fn get(&self, number: u32) -> Option<&RoundResult> {
        self.by_number.get(&number)
    }

    /// Oldest first.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = &RoundResult> {
        self.by_number.values()
    }

    /// The number of the last round whose result is final; zero if there is none.
    pub fn last_settled(&self) -> u32 {
        self.iter().rfind(|result| !result.is_provisional).map_or(0, |result| result.number)
    }

    /// As the admin publishes it: a list of results.
    pub fn encode(&self) -> Vec<u8> {
        wire::encode(&Vec::from_iter(self.iter()))
    }

    pub fn digest(&self) -> Digest {
        self.digest
    }

    /// The oldest result that has changed, unless it is of round `held_back` or a later one.
    pub fn next_to_announce(&mut self, held_back: u32) -> Option<&RoundResult> {
        let number = *self.unannounced.first().filter(|&&number| number < held_back)?;
        self.unannounced.remove(&number);
        self.get(number)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn result(number: u32, is_provisional: bool, witnesses: u8) -> RoundResult {
        let standing = |player: u8| Standing {
            identity: Identity([player; 8]),
            name: Name::new(""),
            is_bot: false,
            colour: Colour(0),
            place: 1,
            score: 0,
            progress: if player < witnesses {
                Progress::Won { at_millis: 1 }
            } else {
                Progress::Playing { cleared: 0 }
            },
            knockouts: 0,
            feats: Feats::default(),
            team: None,
            has_left: false,
            points: 1,
        };
        let standings = (0..4).map(standing).collect();
        RoundResult {
            number,
            series: 1,
            mode: Mode::Race,
            team_won: None,
            is_provisional,
            standings,
        }
    }

    #[test]
    fn logs_merge_to_the_same_in_any_order_and_a_final_result_beats_a_fuller_provisional_one() {
        let results =
            [result(1, true, 3), result(1, false, 2), result(2, true, 1), result(2, true, 2)];
        let (mut forwards, mut backwards) = (ResultLog::default(), ResultLog::default());
        assert!(
            forwards.merge(results.clone()) && backwards.merge(results.clone().into_iter().rev())
        );
        assert_eq!(Vec::from_iter(forwards.iter()), [&results[1], &results[3]]);
        assert_eq!((forwards.digest(), forwards.last_settled()), (backwards.digest(), 1));
        assert!(!forwards.merge(results));
    }

    #[test]
    fn a_full_log_forgets_its_oldest_and_does_not_take_it_back() {
        let mut log = ResultLog::default();
        log.merge((1..=101).map(|number| result(number, false, 4)));
        assert!(log.get(1).is_none() && !log.merge([result(1, false, 4)]));
        assert_eq!(log.iter().count(), RESULTS_KEPT);
    }
}
