//! The files that commit 618fc09 stored open with every field.

use std::path::Path;

use arcade::{Mode, Team};
use board::{Board, Difficulty, Playback, Ticks};
use serde_json::Value;
use store::{Listing, Profile, ReplayFile};
use wire::Salt;

use crate::released::open_fixture;

fn open_profile() -> Profile {
    open_fixture("618fc09")
}

fn read_json(path: &Path) -> Value {
    serde_json::from_slice(&std::fs::read(path).unwrap()).unwrap()
}

/// A later format may add fields to `actual`, but must keep each one of `expected`.
#[track_caller]
fn assert_contains(actual: &Value, expected: &Value, pointer: &str) {
    match expected {
        Value::Object(fields) => {
            for (key, field) in fields.iter().filter(|(key, _)| *key != "format") {
                assert_contains(&actual[key], field, &format!("{pointer}/{key}"));
            }
        }
        Value::Array(items) => {
            assert_eq!(actual.as_array().map(Vec::len), Some(items.len()), "{pointer}");
            for (index, item) in items.iter().enumerate() {
                assert_contains(&actual[index], item, &format!("{pointer}/{index}"));
            }
        }
        _ => assert_eq!(actual, expected, "{pointer}"),
    }
}

#[test]
fn series_opens_with_teams_points_and_feats() {
    let listing = open_profile().series(usize::MAX);
    let [(_, series)] = &listing.items[..] else { panic!("{:?}", listing.errors) };
    assert_eq!(series.room.as_str(), "Fixture");
    assert_eq!(series.played_at.to_string(), "2027-01-09T05:59:58.692723657Z");
    let modes: Vec<_> = series.rounds.iter().map(|round| round.mode).collect();
    assert_eq!(modes, [Mode::Race, Mode::HotToken, Mode::Coop, Mode::Versus]);

    let standing = &series.rounds[0].standings[1];
    assert_eq!((standing.name.as_str(), standing.place, standing.score), ("Ann", 1, 2100));
    assert_eq!(standing.team, Some(Team::Red));
    let feats = standing.feats;
    assert_eq!((feats.bricks, feats.best_combo, feats.bonuses, feats.returns), (10, 5, 1, 8));

    let table = series.table();
    let mut totals: Vec<_> =
        table.rows().iter().map(|row| (row.name.as_str(), row.points)).collect();
    totals.sort();
    assert_eq!(totals, [("Ann", 6), ("Bot 1", 7), ("Bot 2", 6)]);
}

#[test]
fn series_keeps_every_field_when_stored_again() {
    let ((_directory, copy), (path, series)) =
        (crate::profile(), open_profile().series(1).items.remove(0));
    copy.store_series(Salt([1; 16]), &series.room, &series.rounds).unwrap();
    let stored_again = read_json(&copy.series(1).items[0].0);
    assert_contains(&stored_again["rounds"], &read_json(&path)["rounds"], "/rounds");
}

#[test]
fn pack_opens_with_its_moving_group() {
    let pack = open_profile().find_pack("short".as_ref()).unwrap().pack;
    let [bombs, drift] = &pack.levels[..] else { panic!("expected 2 levels") };
    assert_eq!(
        [&pack.name, &bombs.name, &drift.name].map(|name| name.as_str()),
        ["Short", "Bombs", "Drift"]
    );
    assert_eq!((pack.census().bricks, drift.scenery.is_some()), (54, true));
    let [group] = &drift.groups[..] else { panic!("expected 1 group") };
    assert_eq!((&group.path[..], group.speed), (&[[2.0, 0.0], [-2.0, 3.0]][..], 1.5));
}

#[test]
fn best_opens_with_its_run_on_the_packs_level() {
    let listing = open_profile().bests();
    let [(path, best)] = &listing.items[..] else { panic!("{:?}", listing.errors) };
    assert_contains(&serde_json::to_value(best).unwrap(), &read_json(path), "");
    assert_eq!(path.file_stem().unwrap().to_str(), Some(best.key.digest().as_str()));
    let pack = open_profile().find_pack("short".as_ref()).unwrap().pack;
    let run = best.run_on(&pack.levels[0]).unwrap();
    assert_eq!((best.stars.count(), run.time, run.points), (3, Ticks(743), 4000));
    assert!(run.trace.pose_at(Ticks(700)).is_some());
}

#[test]
fn save_resumes_with_every_field() {
    let saves: Listing<_> = open_profile().saves().collect();
    let [(path, header)] = &saves.items[..] else { panic!("{:?}", saves.errors) };
    assert_eq!(
        (header.pack_name.as_str(), header.difficulty, header.level, header.score),
        ("Short", Difficulty::Easy, 2, 4100)
    );
    let save = store::read_save(path).unwrap();
    let world = Board::new(save.setup.clone()).world().clone();
    assert_eq!((world.level, world.score, world.lives, world.bricks_left), (1, 4100, 4, 38));

    let (_directory, copy) = crate::profile();
    let mut expected = read_json(path);
    // The pack's text may change with the level format, and the time is rounded to a tick.
    expected.as_object_mut().unwrap().retain(|key, _| key != "pack" && key != "millis_played");
    assert_contains(&read_json(&copy.store_save(&save, None).unwrap()), &expected, "");
    let pack = open_profile().find_pack("short".as_ref()).unwrap().pack;
    assert_eq!(save.setup.levels[..], pack.levels[..]);
    assert_eq!(save.checkpoint().unwrap().tick.0, 3903);
}

#[test]
fn every_replay_verifies() {
    let replays = open_profile().replays(usize::MAX);
    let scores: Vec<_> = replays.items.iter().map(|(_, header)| header.score).collect();
    assert_eq!(scores, [4100, 42300, 10900], "{:?}", replays.errors);
    for (path, header) in replays.items {
        let mut expected_header = read_json(&path);
        expected_header.as_object_mut().unwrap().remove("recording");
        assert_contains(&serde_json::to_value(header).unwrap(), &expected_header, "");
        let replay = ReplayFile::read(&path).unwrap().replay().unwrap();
        assert_eq!(replay.outcome, Playback::verify(replay.clone()), "{}", path.display());
    }
}
