//! Whole matches in virtual time.

mod absence;
mod blackouts;
mod coop;
mod entrants;
mod evening;
mod ghosts;
mod hot_token;
mod lobby;
mod merging;
mod phones;
mod race;
mod results;
mod shirking;
mod versus;

use std::time::Duration;

use arcade::{
    DeedKind, DeedNews, Mode, News, RoomSettings, RoundResult, Stage, Standing, StartRule,
};
use board::Skill;
use board::formats::BuiltIn;
use netsim::NodeId;
use trials::faults::{Coverage, FaultSet};
use trials::{HOST, Party, ms};

fn settings(mode: Mode, seconds: u64) -> RoomSettings {
    RoomSettings {
        playlist: vec![mode],
        time_limit: Some(Duration::from_secs(seconds)),
        ..RoomSettings::new("Test", 1)
    }
}

/// Bots at `NodeId(1)` and up, seated in that order.
fn lobby(settings: RoomSettings, bots: usize) -> Party {
    let mut party = Party::open(settings, BuiltIn::PARTY.pack().into());
    for number in 1..=bots {
        party.join_bot(number, Skill::Expert);
        party.net.run_for(ms(5));
    }
    assert!(party.wait(ms(3000), Party::is_whole));
    party.net.run_for(ms(200));
    party
}

/// A round that has just left its countdown.
fn playing(settings: RoomSettings, bots: usize) -> Party {
    let mut party = lobby(RoomSettings { start: StartRule::At(bots as u8), ..settings }, bots);
    assert!(party.wait(ms(5000), |party| stage(party, HOST) == Some(Stage::Running)));
    party
}

/// What this node has been sent.
fn deeds_received(party: &Party, id: NodeId, kind: DeedKind) -> Vec<DeedNews> {
    let news = party.net.node(id).news.iter();
    news.filter_map(|news| match news {
        News::DeedReceived(news) if news.deed.kind() == kind => Some(news.clone()),
        _ => None,
    })
    .collect()
}

fn get_standing(result: &RoundResult, player: usize) -> &Standing {
    let standing = result.standings.iter().find(|one| one.identity == Party::identity(player));
    standing.unwrap_or_else(|| panic!("P{player} is not in {result:?}"))
}

#[track_caller]
fn wait_for_result(party: &mut Party, round: u32, timeout: Duration) -> RoundResult {
    let get_result = |party: &Party| {
        party.view(HOST).last_result().filter(|result| result.number == round).cloned()
    };
    assert!(
        party.wait(timeout, |party| get_result(party).is_some()),
        "timed out waiting for round {round}"
    );
    get_result(party).unwrap()
}

fn stage(party: &Party, id: NodeId) -> Option<Stage> {
    party.view(id).round.map(|round| round.stage)
}

/// Waits until every open guest has been told a result, and checks that it is the same one.
#[track_caller]
fn common_result(party: &mut Party, seconds: u64) -> RoundResult {
    let guests: Vec<_> = party.open_guests().map(|(id, _)| id).collect();
    assert!(party.wait(Duration::from_secs(seconds), |party| {
        guests.iter().all(|&id| party.net.node(id).results().next().is_some())
    }));
    let results: Vec<_> = guests.iter().flat_map(|&id| party.net.node(id).results()).collect();
    assert!(results.len() == guests.len() && results.iter().all(|result| result == &results[0]));
    results[0].clone()
}

#[test]
fn a_room_closes_only_when_its_last_attacks_have_arrived() {
    // In each, the target returns a moment after the attacker, to a host that has just restarted.
    for seed in [56_439, 57_224, 58_136] {
        assert_eq!(
            trials::faults::run(seed, FaultSet::Network).err().map(|failure| failure.details),
            None
        );
    }
}

#[test]
fn a_latecomer_whose_host_dies_while_admitting_it_gives_up_in_the_end() {
    assert_eq!(
        trials::faults::run(84_850, FaultSet::Network).err().map(|failure| failure.details),
        None
    );
}

#[test]
fn a_room_does_not_close_on_a_provisional_result_while_a_voter_is_yet_to_get_the_proposal() {
    // That voter is in the ring, but its acks of documents do not reach the admin.
    assert_eq!(
        trials::faults::run(25_556, FaultSet::Network).err().map(|failure| failure.details),
        None
    );
}

#[test]
fn a_phone_goes_back_to_its_host_when_the_heir_that_it_followed_in_a_split_leaves() {
    assert_eq!(
        trials::faults::run(42_822, FaultSet::Network).err().map(|failure| failure.details),
        None
    );
}

#[test]
fn a_room_does_not_close_on_a_phone_that_has_the_log_but_has_not_shown_the_result() {
    let failure = trials::faults::run(14_880, FaultSet::All).err();
    assert_eq!(failure.map(|failure| failure.details), None);
}

#[test]
fn the_fault_simulation_holds_for_300_seeds() {
    let run = |seed| {
        trials::faults::run(seed, FaultSet::All)
            .unwrap_or_else(|failure| panic!("{}", failure.details))
    };
    let coverage = (0..300).map(run).reduce(Coverage::merged).unwrap();
    let seen = ["the host restarted", "trouble: lasts 60 to 120 s", "told: a provisional result"];
    assert!(seen.iter().all(|what| coverage.count(what) > 10), "{coverage:?}");
    assert!(coverage.count("told: an attack received") > 1000, "{coverage:?}");
    for deed in ["a token", "a gift", "a prank"] {
        assert!(coverage.count(&format!("told: {deed} received")) > 3, "{coverage:?}");
    }
}
