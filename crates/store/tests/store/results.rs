//! Rooms' results: stored, and exported.

use std::fs;
use std::path::Path;

use arcade::{Colour, Mode, Progress, RoundResult, Standing};
use board::Title;
use store::export::{self, RunningExport};
use wire::Salt;

use crate::profile;

const ROOM: Salt = Salt([1; 16]);

/// The first of `names` has won, and the rest were out of reach.
fn result(number: u32, is_provisional: bool, names: &[&str]) -> RoundResult {
    let standing = |(index, name): (usize, &&str)| Standing {
        identity: ring::Identity(wire::digest(name.as_bytes())),
        name: ring::Name::new(name),
        is_bot: index == 1,
        colour: Colour(3),
        place: index as u8 + 1,
        score: 900,
        progress: match index {
            0 => Progress::Won { at_millis: 61_500 },
            _ => Progress::Playing { cleared: 4 },
        },
        knockouts: 0,
        feats: board::Feats { bricks: 4, ..Default::default() },
        team: Some(arcade::Team::ALL[index]),
        has_left: false,
        points: if index == 0 { 2 } else { 0 },
    };
    let standings = names.iter().enumerate().map(standing).collect();
    RoundResult { number, series: 1, mode: Mode::Race, team_won: None, is_provisional, standings }
}

fn rounds_in(csv: &Path) -> Vec<String> {
    let text = fs::read_to_string(csv).unwrap();
    text.lines().skip(1).map(|row| row.split(',').next().unwrap().into()).collect()
}

#[test]
fn exported_names_stay_text() {
    let (_folder, profile) = profile();
    let results = [result(1, true, &["=1+1", "東京; \"x\""])];
    let [csv, json] = ["r.csv", "r.json"].map(|name| {
        fs::read_to_string(export::write_new(&profile.folder(name), &results).unwrap()).unwrap()
    });
    assert_eq!(
        csv.lines().skip(1).collect::<Vec<_>>(),
        [
            r#"1,"race",1,"'=1+1",900,2,61.5,0,"false","","false","true","Red",2,1,"false""#,
            r#"1,"race",2,"東京; ""x""",900,0,"",0,"false","","true","true","Blue",0,2,"true""#
        ]
    );
    assert_eq!(serde_json::from_str::<serde_json::Value>(&json).unwrap()[0]["name"], "=1+1");
    for name in ["r.csv", "r.txt", "r.csv/inside.csv"] {
        assert!(export::check_new(&profile.folder(name)).is_err(), "{name}");
    }
    let again = export::write_new(&profile.folder("r.csv"), &[result(2, false, &["B"])]).unwrap();
    assert_eq!(
        (again, fs::read_to_string(profile.folder("r.csv")).unwrap()),
        (profile.folder("r-2.csv"), csv)
    );
}

#[test]
fn a_running_export_follows_replaced_results_and_moves_aside_for_somebody_elses_file() {
    let (_folder, profile) = profile();
    let path = profile.folder("r.csv");
    let mut running = RunningExport::begin(&path).unwrap();
    assert!(!path.exists());
    for result in [result(1, true, &["A", "B"]), result(1, false, &["B"]), result(2, false, &["A"])]
    {
        running.add(result);
        running.write().unwrap();
    }
    assert_eq!(rounds_in(&path), ["1", "2"]);

    fs::write(&path, "somebody else's").unwrap();
    running.add(result(3, false, &["A"]));
    running.write().unwrap();
    assert_eq!(fs::read_to_string(&path).unwrap(), "somebody else's");
    assert_eq!(rounds_in(&profile.folder("r-2.csv")), ["1", "2", "3"]);
}

#[test]
fn a_resumed_export_goes_on_in_its_own_file() {
    let (_folder, profile) = profile();
    for name in ["r.csv", "r.json"] {
        let path = export::write_new(&profile.folder(name), &[result(1, false, &["A"])]).unwrap();
        let mut resumed = RunningExport::resume(&path).unwrap();
        for number in [1, 2] {
            resumed.add(result(number, false, &["A"]));
        }
        resumed.write().unwrap();
        assert_eq!(resumed.path(), path);
    }
    assert_eq!(rounds_in(&profile.folder("r.csv")), ["1", "2"]);
}

#[test]
fn two_copies_in_one_room_store_one_series_with_the_better_result_of_each_round() {
    let (_folder, profile) = profile();
    let name = Title::new("Friday");
    let best =
        [result(1, false, &["A", "B"]), result(2, false, &["B", "A"]), result(3, true, &["A"])];
    profile.store_series(ROOM, &name, &best[..2]).unwrap();
    profile.store_series(ROOM, &name, &[result(2, true, &["A", "B"]), best[2].clone()]).unwrap();
    profile.store_series(Salt([2; 16]), &Title::new("Saturday"), &best[..1]).unwrap();

    assert!(profile.results_of_room(ROOM).values().eq(&best));
    let listing = profile.series(9);
    let [(_, saturday), (_, friday)] = &listing.items[..] else { panic!("{:?}", listing.errors) };
    let table = friday.table();
    let totals: Vec<_> =
        table.rows().iter().map(|total| (total.place, total.name.as_str(), total.points)).collect();
    assert_eq!(totals, [(1, "A", 4), (2, "B", 2)]);
    assert!(friday.is_provisional() && !saturday.is_provisional());
}

#[test]
fn a_damaged_series_is_reported_and_left_alone() {
    let (_folder, profile) = profile();
    let store = || profile.store_series(ROOM, &Title::new("Friday"), &[result(1, false, &["A"])]);
    store().unwrap();
    let path = profile.series(1).items.remove(0).0;
    fs::write(&path, "{").unwrap();
    assert!(store().is_err() && profile.series(1).errors.len() == 1);
    assert_eq!(fs::read_to_string(path).unwrap(), "{");
}
