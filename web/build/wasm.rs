//! Compiles the `web` crate, and makes its JavaScript bindings.

use std::collections::BTreeSet;
use std::env;
use std::error::Error;
use std::path::{Path, PathBuf};
use std::process::Command;

use wasm_bindgen_cli_support::Bindgen;

pub const TARGET: &str = "wasm32-unknown-unknown";

pub struct Module {
    pub wasm: Vec<u8>,
    pub bindings: String,
    /// The workspace's files that it was compiled from.
    pub sources: BTreeSet<PathBuf>,
}

/// Where they are, if the target is installed.
pub fn standard_libraries() -> Result<PathBuf, Box<dyn Error>> {
    let mut rustc = Command::new(env::var("RUSTC")?);
    let output = rustc.args(["--print", "target-libdir", "--target", TARGET]).output()?;
    Ok(String::from_utf8(output.stdout)?.trim().into())
}

pub fn build(out: &Path, is_release: bool) -> Result<Module, Box<dyn Error>> {
    let profile = if is_release { "page" } else { "page-quick" };
    // Beside the folder of the build that is running, which has that one locked.
    let folder = out.ancestors().nth(4).unwrap_or(out).join("page");
    let status = Command::new(env::var("CARGO")?)
        .args(["build", "--package", "web", "--locked", "--target", TARGET, "--profile", profile])
        .arg("--target-dir")
        .arg(&folder)
        // These are meant for the machine that the program is for.
        .env_remove("CARGO_ENCODED_RUSTFLAGS")
        .env_remove("RUSTFLAGS")
        .env_remove("CARGO_BUILD_BUILD_DIR")
        .status()?;
    if !status.success() {
        return Err("the web page did not compile".into());
    }

    let wasm_path = folder.join(TARGET).join(profile).join("web.wasm");
    let sources = crate::dep_info::read_sources(&wasm_path.with_extension("d"))?;
    let mut bindgen = Bindgen::new();
    bindgen.input_path(wasm_path).web(true)?;
    let mut output =
        bindgen.remove_name_section(true).remove_producers_section(true).generate_output()?;
    Ok(Module { bindings: output.js().into(), wasm: output.wasm_mut().emit_wasm(), sources })
}
