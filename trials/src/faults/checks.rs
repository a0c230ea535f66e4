//! What must hold, in terms of what people and their scripts are told.

use std::collections::{BTreeMap, BTreeSet};

use arcade::{DeedKind, DeedNews, News, Progress, RoundResult, SeriesTable};
use netsim::NodeId;
use ring::{Closed, Role};

use super::mischief::FIRST_LATECOMER;
use super::{Failure, FaultRun};
use crate::{Party, VirtualStation};

pub(super) fn ensure(holds: bool, kind: &'static str) -> Result<(), Failure> {
    ensure_that(holds, kind, String::new)
}

fn ensure_that(
    holds: bool,
    kind: &'static str,
    particulars: impl FnOnce() -> String,
) -> Result<(), Failure> {
    if holds { Ok(()) } else { Err(Failure { kind, details: format!("{kind} {}", particulars()) }) }
}

pub(super) fn summary(result: &RoundResult) -> String {
    let doubt = if result.is_provisional { "?" } else { "" };
    let places = result.standings.iter().take(6);
    let places: Vec<_> = places.map(|one| format!("{}={}", one.name, one.score)).collect();
    format!("{}{doubt} {}", result.number, places.join(" "))
}

impl FaultRun {
    pub(super) fn check_balls(&self) -> Result<(), Failure> {
        // Two sides may each have begun a round, with balls of its own.
        let mut seen = BTreeSet::new();
        for (id, guest) in self.party.open_guests() {
            let Some(round) = self.party.view(id).running_round().cloned() else { continue };
            let players: Vec<_> = round.boards.iter().map(|board| board.identity).collect();
            if round.mine.is_none() {
                continue;
            }
            let world = guest.table.world();
            for tag in world.iter().flat_map(|world| &world.balls).filter_map(|ball| ball.tag) {
                let is_new = seen.insert((round.number, players.clone(), tag));
                ensure(is_new, "a shared ball is on two boards")?;
            }
        }
        Ok(())
    }

    pub(super) fn check_what_users_have(&mut self) -> Result<(), Failure> {
        let doubled = self.tap.doubled();
        ensure_that(doubled.is_none(), "a second token", || doubled.clone().unwrap_or_default())?;
        self.check_nobody_gave_up()?;
        self.check_one_seat_per_device()?;
        self.check_sanctions()?;
        self.check_final_results()?;
        self.check_last_words()?;
        self.check_points()?;
        self.check_finales()?;
        self.check_deeds()
    }

    /// The processes that got in and stayed: those of the host and the guests, not the host's bots.
    fn stayers(&self) -> impl Iterator<Item = (NodeId, &VirtualStation)> {
        self.party.net.living().filter(|(id, guest)| {
            let has_joined = guest.role == Role::Host || guest.has_joined();
            has_joined
                && guest.role != Role::HostedBot
                && !self.leavers.contains(id)
                && !self.is_banned(*id)
                && !self.is_locked_out(*id)
                && !self.is_displaced(guest)
                && !self.has_newer_tab(*id)
        })
    }

    /// In a full room, a latecomer may take a seat that has run out.
    fn is_displaced(&self, guest: &VirtualStation) -> bool {
        let latecomer_count = self.coverage.count("a latecomer") as usize;
        guest.closed() == Some(Closed::Full)
            && self.scenario.players() + latecomer_count > ring::MAX_PLAYERS.into()
    }

    fn check_nobody_gave_up(&self) -> Result<(), Failure> {
        for (id, guest) in self.stayers() {
            let is_in_order = match guest.closed() {
                None => true,
                Some(Closed::RoomClosed) => self.scenario.closes_itself,

                Some(_) => false,
            };
            ensure_that(is_in_order, "a player was shut out or gave up", || format!("at {id:?}"))?;
        }
        Ok(())
    }

    fn check_one_seat_per_device(&self) -> Result<(), Failure> {
        for guest in self.party.net.ids().map(|id| self.party.net.node(id)) {
            let is_own = guest.peer.ring().identity() == Party::identity(guest.number);
            let is_browser = self.party.browsers.contains(&guest.number);
            ensure(is_own || !is_browser, "a device has become two players")?;
        }
        Ok(())
    }

    /// Whoever has heard a result that is not provisional, dead or alive, has heard the last word.
    fn check_final_results(&mut self) -> Result<(), Failure> {
        let mut finals: BTreeMap<u32, &RoundResult> = BTreeMap::new();
        for id in self.party.net.ids() {
            let guest = self.party.net.node(id);
            let mut settled = BTreeSet::new();
            for result in guest.results() {
                let is_open = !settled.contains(&result.number);
                ensure_that(is_open, "a final result was told again", || summary(result))?;
                if result.is_provisional {
                    self.coverage.note("told: a provisional result");
                    continue;
                }
                settled.insert(result.number);
                let first = *finals.entry(result.number).or_insert(result);
                ensure_that(first == result, "a round has two final results", || {
                    format!("{first:?} and {result:?}")
                })?;
            }
        }
        for result in finals.values() {
            check_scores(&self.party, result)?;
            if let Some(earlier) = finals.get(&(result.number - 1)) {
                check_teams_hold(earlier, result)?;
            }
        }
        self.coverage.add("rounds: ended with a final result", finals.len() as u64);
        Ok(())
    }

    /// The host's last words are its export.
    fn check_last_words(&mut self) -> Result<(), Failure> {
        let mut truth: BTreeMap<u32, &RoundResult> = BTreeMap::new();
        for (_, guest) in self.stayers() {
            for (number, result) in guest.last_words() {
                let first = *truth.entry(number).or_insert(result);
                ensure_that(first == result, "last announcements differ", || {
                    format!("{first:?} and {result:?}")
                })?;
            }
        }
        let last = self.last_round();
        let mut has_a_guest = false;
        for (id, guest) in self.stayers() {
            let told = guest.last_words();
            let was_there_throughout = guest.role == Role::Host || id.0 <= self.scenario.guests;
            let played = |number: &u32| {
                let standings = truth.get(number).map_or(&[][..], |result| &result.standings);
                standings.iter().any(|one| one.identity == Party::identity(guest.number))
            };
            let is_excused = self.may_be_left_asleep(guest) && !played(&last);
            let is_due = |number: &u32| !is_excused && (was_there_throughout || played(number));
            let missing = (1..=last).filter(is_due).find(|number| !told.contains_key(number));
            let kind = match guest.role {
                Role::Host => "the export lacks a round",
                _ => "a player was never told a round's result",
            };
            ensure_that(missing.is_none(), kind, || format!("{missing:?}, at {id:?}"))?;
            has_a_guest |= guest.role == Role::Player && guest.number < FIRST_LATECOMER;
        }
        // One who is left alone does not play the series out.
        let can_play = has_a_guest && self.stayers().count() > 1;
        let least = if can_play { self.scenario.rounds } else { self.scenario.onset_round };
        let is_anyone_left = self.stayers().next().is_some();
        ensure(last >= least || !is_anyone_left, "the series is short of a round")?;

        let in_doubt = truth.values().filter(|result| result.is_provisional).count() as u64;
        let is_last_in_doubt = truth.get(&last).is_some_and(|result| result.is_provisional);
        ensure(
            !is_last_in_doubt || self.has_lost_a_process || !self.scenario.closes_itself,
            "the result stayed provisional though all came back",
        )?;
        self.coverage.add("rounds: ended with a provisional result", in_doubt);
        Ok(())
    }

    /// That anybody who stayed was told of.
    fn last_round(&self) -> u32 {
        let told =
            self.stayers().filter_map(|(_, guest)| guest.last_words().into_keys().next_back());
        told.max().unwrap_or(0)
    }

    /// A room that closes does not wait for a phone that slept through its last round.
    fn may_be_left_asleep(&self, guest: &VirtualStation) -> bool {
        self.party.browsers.contains(&guest.number) && self.scenario.closes_itself
    }

    /// Every window that is still open shows the same points, and they are those that were told.
    fn check_points(&self) -> Result<(), Failure> {
        let Some((_, host)) = self.stayers().find(|(id, _)| id.0 <= self.scenario.guests) else {
            return Ok(());
        };
        // Pages that have missed the room's close show what they knew then.
        if self.party.admin().is_none() {
            return Ok(());
        }
        for (id, _) in self.stayers().filter(|(_, guest)| guest.is_open()) {
            let view = self.party.view(id);
            let last = view.round.as_ref().map_or(0, |round| round.number);
            let series = last + 1 - u32::from(view.rounds_played)..=last;
            for player in &view.players {
                let told = host.last_words();
                let standings =
                    told.range(series.clone()).flat_map(|(_, result)| &result.standings);
                let own = standings.filter(|standing| standing.identity == player.identity);
                let earned: u32 = own.map(|standing| u32::from(standing.points)).sum();
                ensure_that(
                    player.points == earned,
                    "the points do not follow the results",
                    || format!("{} has {} for {earned}, at {id:?}", player.name, player.points),
                )?;
            }
        }
        Ok(())
    }

    /// The last word of each series is the same for all who were there throughout.
    fn check_finales(&mut self) -> Result<(), Failure> {
        let mut finales = Vec::new();
        for (_, guest) in self.stayers().filter(|(id, guest)| {
            id.0 <= self.scenario.guests && !self.party.browsers.contains(&guest.number)
        }) {
            let told = guest.last_words();
            if told.keys().next_back() != Some(&self.scenario.rounds) {
                continue;
            }
            let finale = guest.news.iter().rev().find_map(|news| match news {
                News::SeriesEnded(series) => Some(series),
                _ => None,
            });
            let table = SeriesTable::of(told.into_values());
            ensure(
                finale.is_some_and(|finale| finale.table.rows() == table.rows()),
                "a finale does not follow the results",
            )?;
            finales.push(finale);
        }
        ensure(finales.windows(2).all(|pair| pair[0] == pair[1]), "finales differ")?;
        let count = finales.len() as u64;
        self.coverage.add("told: a finale", count);
        Ok(())
    }

    fn check_deeds(&mut self) -> Result<(), Failure> {
        let (mut sent, mut received) = (BTreeSet::new(), BTreeSet::new());
        for news in self.party.net.ids().flat_map(|id| &self.party.net.node(id).news) {
            match news {
                News::DeedSent(DeedNews { from, to, id, deed }) => {
                    ensure(sent.insert((from, to, id, deed.kind())), "a deed's id was used twice")?
                }
                News::DeedReceived(DeedNews { from, to, id, deed }) => {
                    ensure(received.insert((from, to, id, deed.kind())), "a deed arrived twice")?
                }
                _ => {}
            }
        }
        ensure(received.is_subset(&sent), "a deed arrived that nobody sent")?;
        let last_round = self.last_round();
        let has_missed_the_close =
            |guest: &VirtualStation| guest.is_open() && self.party.admin().is_none();
        let has_slept_to_the_end = |guest: &VirtualStation| {
            self.may_be_left_asleep(guest) && !guest.last_words().contains_key(&last_round)
        };
        let first_runs = self.stayers().filter(|(id, guest)| {
            id.0 <= self.scenario.guests
                && !has_missed_the_close(guest)
                && !has_slept_to_the_end(guest)
        });
        let names: Vec<_> =
            first_runs.filter_map(|(_, guest)| guest.peer.ring().me()).map(|me| &me.name).collect();
        let mut lost = sent.difference(&received);
        let lost = lost.find(|(from, to, ..)| names.contains(from) && names.contains(to));
        ensure_that(lost.is_none(), "a deed never arrived", || format!("{lost:?}"))?;
        for (.., kind) in received {
            self.coverage.note(match kind {
                DeedKind::Attack => "told: an attack received",
                DeedKind::Gift => "told: a gift received",
                DeedKind::Prank => "told: a prank received",
                DeedKind::Token => "told: a token received",
            });
        }
        Ok(())
    }
}

/// A player who is listed as having played to the end has the score that their own board showed.
fn check_scores(party: &Party, result: &RoundResult) -> Result<(), Failure> {
    for standing in result.standings.iter().filter(|standing| standing.played_to_the_end()) {
        let guests = party.net.ids().map(|id| party.net.node(id));
        let runs: Vec<_> =
            guests.filter(|guest| Party::identity(guest.number) == standing.identity).collect();
        let [only_run] = runs[..] else { continue };
        let boards = only_run.get_final_boards(party.seed_of_round(result.number));
        if boards.is_empty() && standing.score == 0 {
            continue;
        }
        let describe = || format!("{standing:?} had {boards:?} in {}", summary(result));
        let is_own = boards.iter().any(|&(score, _)| score == standing.score);
        ensure_that(is_own, "a score is not the player's own", describe)?;
        // A ghost plays on after its last tally, and may be out of reach by the end.
        let is_stopped = matches!(standing.progress, Progress::Stopped { .. });
        let are_feats_final = !is_stopped || boards.contains(&(standing.score, standing.feats));
        ensure_that(are_feats_final, "statistics differ from the final board", describe)?;
    }
    Ok(())
}

/// Teams are dealt anew within a series only if all who are left are in one team.
fn check_teams_hold(earlier: &RoundResult, later: &RoundResult) -> Result<(), Failure> {
    let mut team_pairs = Vec::new();
    for standing in &later.standings {
        let before = earlier.standings.iter().find(|other| other.identity == standing.identity);
        team_pairs.extend(before.and_then(|before| before.team).zip(standing.team));
    }
    let has_two_teams = team_pairs.iter().any(|pair| pair.0 != team_pairs[0].0);
    let holds = team_pairs.iter().all(|(before, after)| before == after);
    ensure_that(
        holds || !has_two_teams || earlier.series != later.series,
        "a player changed teams",
        || format!("in round {}: {team_pairs:?}", later.number),
    )
}
