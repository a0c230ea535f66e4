//! What each release stored opens whole. `released/VERSION` is a data folder as that release wrote it.

use std::path::Path;

use board::{Board, Difficulty, Playback};
use records::Action;
use store::{Listing, Profile, ReplayFile};

/// The caller must not write to it.
pub fn open_fixture(version: &str) -> Profile {
    Profile::at(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/released").join(version))
}

fn first_release() -> Profile {
    open_fixture("0.1.0")
}

#[test]
fn its_settings_score_and_pack_open() {
    let profile = first_release();
    let settings = profile.settings().unwrap();
    assert!(settings.fullscreen && settings.music_volume == 0.4);
    assert_eq!(settings.key(Action::Launch), "Space");

    let scores = profile.scores();
    let [(_, score)] = &scores.items[..] else { panic!("{:?}", scores.errors) };
    assert_eq!(
        (score.pack.as_str(), score.difficulty, score.score),
        ("Campaign", Difficulty::Hard, 520)
    );

    let pack = profile.find_pack("heart".as_ref()).unwrap().pack;
    let (level, bricks) = (&pack.levels[0], pack.census().bricks);
    assert_eq!(
        (level.name.as_str(), bricks, level.surprises.len(), level.forces.len()),
        ("Heart", 34, 4, 1)
    );
}

#[test]
fn its_save_is_listed_and_goes_on_with_every_brick() {
    let saves: Listing<_> = first_release().saves().collect();
    let [(path, header)] = &saves.items[..] else { panic!("{:?}", saves.errors) };
    assert_eq!((header.pack_name.as_str(), header.level, header.score), ("Campaign", 12, 200));
    let setup = store::read_save(path).unwrap().setup;
    assert_eq!(setup.levels.len(), 40);
    let world = Board::new(setup).world().clone();
    assert_eq!((world.level, world.score, world.lives, world.bricks_left), (11, 200, 3, 34));
}

#[test]
fn its_replays_of_every_mode_play_and_verify() {
    let replays = first_release().replays(usize::MAX);
    assert_eq!((replays.items.len(), replays.errors.len()), (7, 0));
    for mode in ["solo", "race", "versus", "coop"] {
        assert!(replays.items.iter().any(|(_, header)| header.mode == mode));
    }
    for (path, _) in replays.items {
        let replay = ReplayFile::read(&path).unwrap().replay().unwrap();
        assert_eq!(replay.outcome, Playback::verify(replay.clone()), "{}", path.display());
    }
}

#[test]
fn its_replays_stored_again_in_todays_format_are_the_same_games() {
    let home = tempfile::tempdir().unwrap();
    for (path, header) in first_release().replays(usize::MAX).items {
        let old = ReplayFile::read(&path).unwrap().replay().unwrap();
        let path = Profile::at(home.path()).store_replay(&old, &header.pack, "").unwrap();
        assert!(std::fs::read_to_string(&path).unwrap().contains("\"format\": 2"));
        assert_eq!(ReplayFile::read(&path).unwrap().replay().unwrap(), old);
    }
}
