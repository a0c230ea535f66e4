//! The sets of Debian's `lbreakout2-data`, read where that package has put them.

use std::collections::BTreeMap;

use crate::process::*;

const SETS: &str = "/usr/share/games/lbreakout2/levels";

fn sets() -> Vec<String> {
    std::fs::read_dir(SETS)
        .unwrap()
        .map(|entry| entry.unwrap().path().display().to_string())
        .collect()
}

#[test]
fn every_set_has_the_counts_of_the_census() {
    if !is_installed(SETS) {
        return;
    }
    let census: BTreeMap<_, _> = include_str!("lbreakout2-census.tsv")
        .lines()
        .skip(1)
        .filter_map(|line| line.split_once('\t'))
        .collect();
    let home = Home::new();
    let mut check = home.run(&format!("levels check {}", sets().join(" ")));
    assert_eq!((check.finish(), check.events.len()), (Some(0), 113));
    for pack in &check.events {
        let name = pack["file"].as_str().unwrap().rsplit('/').next().unwrap();
        assert_eq!(
            ["levels", "bricks", "walls", "bonuses"]
                .map(|count| pack[count].to_string())
                .join("\t"),
            census[name],
            "{name}"
        );
    }
}

#[test]
fn every_set_converts_and_reads_back_the_same() {
    if !is_installed(SETS) {
        return;
    }
    let home = Home::new();
    for set in sets() {
        assert_eq!(home.run(&format!("levels convert {set} out.toml --force")).finish(), Some(0));
        assert!(
            store::packs::read(&home.path("out.toml")).unwrap().pack
                == store::packs::read(set.as_ref()).unwrap().pack,
            "{set}"
        );
    }
}

#[test]
fn the_bot_plays_every_level_to_an_end() {
    if !is_installed(SETS) {
        return;
    }
    let home = Home::new();
    let mut solve = home.run(&format!("levels solve {}", sets().join(" ")));
    for _ in 0..2400 {
        solve.wait_for("game_ended");
    }
    assert_eq!(solve.finish(), Some(0), "{}", solve.stderr());
    assert!(solve.events.iter().filter(|game| game["won"] == true).count() > 2300);
}

#[test]
fn an_installed_set_is_found_by_its_name() {
    if is_installed(SETS) {
        assert_eq!(Home::new().run("levels check allnighter").wait_for("pack")["levels"], 278);
    }
}
