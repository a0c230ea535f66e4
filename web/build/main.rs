//! The build script of `ringout`. It builds the web page, and writes `page.rs`, which embeds it.

mod bundle;
mod dep_info;
mod wasm;

use std::error::Error;
use std::path::PathBuf;
use std::{env, fs};

/// What goes into the page besides the sources of its wasm module, which Cargo lists.
const STATIC_INPUTS: [&str; 5] =
    ["Cargo.lock", "Cargo.toml", "assets/ringout.svg", "web/media", "web/page"];

fn main() -> Result<(), Box<dyn Error>> {
    let out = PathBuf::from(env::var("OUT_DIR")?);
    let libraries = wasm::standard_libraries()?;
    let mut watched_paths = Vec::new();
    let files = if env::var_os("CLIPPY_ARGS").is_some() {
        // The page is linted by itself, and nothing runs this build.
        watched_paths.push("web/build".into());
        Vec::new()
    } else if libraries.exists() {
        let is_release = env::var("PROFILE")? == "release";
        let module = wasm::build(&out, is_release)?;
        watched_paths.extend(STATIC_INPUTS.map(PathBuf::from));
        watched_paths.extend(module.sources.iter().cloned());
        bundle::gather(module, &out, is_release)?
    } else {
        let all_targets = libraries.ancestors().nth(2).unwrap_or(&libraries);
        watched_paths.push(all_targets.into());
        println!(
            "cargo::warning=Phones will not be able to join. For that, run `rustup target add {}`.",
            wasm::TARGET
        );
        Vec::new()
    };
    let directives =
        watched_paths.iter().map(|path| format!("cargo::rerun-if-changed={}\n", path.display()));
    let directives = String::from_iter(directives);
    print!("{directives}");
    // For the test that no crate of the page is left out.
    fs::write(out.join("watched-paths.txt"), directives)?;
    fs::write(out.join("page.rs"), format!("&[{}]", files.join(",\n")))?;
    Ok(())
}
