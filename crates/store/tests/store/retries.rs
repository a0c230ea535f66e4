//! A write that fails is retried.

use std::fs;

use store::{Profile, ReplayFile};
use wire::Salt;

use crate::released::open_fixture;

/// A file in the place of each directory makes every write fail, for root too.
const DIRECTORIES: [&str; 4] = ["series", "replays", "scores", "bests"];

fn create_blocked_profile() -> (tempfile::TempDir, Profile) {
    let directory = tempfile::tempdir().unwrap();
    let profile = Profile::at(directory.path());
    for name in DIRECTORIES {
        fs::write(profile.folder(name), "").unwrap();
    }
    (directory, profile)
}

fn unblock_profile(profile: &Profile) {
    for name in DIRECTORIES {
        fs::remove_file(profile.folder(name)).unwrap();
    }
}

#[test]
fn flush_stores_every_failed_write() {
    let ((_directory, profile), source) = (create_blocked_profile(), open_fixture("618fc09"));
    let series = source.series(1).items.remove(0).1;
    for round_count in 1..=series.rounds.len() {
        let rounds = &series.rounds[..round_count];
        assert!(profile.store_series(Salt([1; 16]), &series.room, rounds).is_err());
    }
    let (replay_path, header) = source.replays(1).items.remove(0);
    let replay = ReplayFile::read(&replay_path).unwrap().replay().unwrap();
    assert!(profile.store_replay(&replay, &header.pack, "Zoe").is_err());
    assert!(profile.add_best(&source.bests().items[0].1).is_err());
    assert!(profile.add_score(&open_fixture("0.1.0").scores().items[0].1).is_err());
    assert!(profile.get_retry_queue().flush().unwrap_err().contains("the results"));

    unblock_profile(&profile);
    assert_eq!(profile.get_retry_queue().flush(), Ok(()));
    assert_eq!(profile.series(9).items[0].1.rounds, series.rounds);
    assert_eq!(profile.replays(9).items.len(), 1);
    assert_eq!((profile.bests().items.len(), profile.scores().items.len()), (1, 1));
}

#[test]
fn later_write_does_not_drop_earlier_rounds() {
    let (_directory, profile) = create_blocked_profile();
    let series = open_fixture("618fc09").series(1).items.remove(0).1;
    for rounds in [&series.rounds[..2], &series.rounds[1..]] {
        assert!(profile.store_series(Salt([1; 16]), &series.room, rounds).is_err());
    }
    unblock_profile(&profile);
    assert_eq!(profile.get_retry_queue().flush(), Ok(()));
    assert_eq!(profile.series(9).items[0].1.rounds, series.rounds);
}
