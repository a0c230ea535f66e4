mod profile;
mod released;
mod released_618fc09;
mod replays;
mod results;
mod retries;
mod seats;

use store::Profile;

fn profile() -> (tempfile::TempDir, Profile) {
    let folder = tempfile::tempdir().unwrap();
    let profile = Profile::at(&folder.path().join("Zoë's games"));
    (folder, profile)
}
