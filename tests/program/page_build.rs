//! The build script that embeds the web page.

use std::process::Command;

use crate::process::*;

const WATCHED_PATHS: &str = include_str!(concat!(env!("OUT_DIR"), "/watched-paths.txt"));

#[test]
fn every_crate_of_the_page_is_watched() {
    let home = Home::new();
    let (mut host, _) = home.host("");
    let listening = host.all("listening")[0].clone();
    if !has_page(&listening, &mut host) {
        return;
    }
    let args =
        "tree --package web --target wasm32-unknown-unknown --edges normal --prefix none --frozen";
    let output = Command::new(env!("CARGO")).args(args.split(' ')).output().unwrap();
    let tree = String::from_utf8(output.stdout).unwrap();
    // A path dependency is listed as `NAME VERSION (DIRECTORY)`.
    let directories =
        tree.lines().filter_map(|line| Some(line.split_once(" (/")?.1.split_once(')')?.0));
    let directories = Vec::from_iter(directories);
    assert!(directories.iter().any(|directory| directory.ends_with("crates/remote")), "{tree}");
    for directory in directories {
        for file in ["src/lib.rs", "Cargo.toml"] {
            assert!(
                WATCHED_PATHS.contains(&format!("=/{directory}/{file}\n")),
                "{directory}/{file}"
            );
        }
    }
}
