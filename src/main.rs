//! The `ringout` program: its command line, and the game window.

// A double-click opens no console.
#![cfg_attr(
    all(feature = "gui", not(feature = "console"), not(test)),
    windows_subsystem = "windows"
)]

mod cli;
mod commands;
mod dispatch;
mod explain;
mod interrupt;
mod invocation;
mod joining;
mod once_a_second;
mod report;
#[cfg(feature = "gui")]
mod windows;

use std::process::ExitCode;

use clap::Parser;
use tracing_subscriber::EnvFilter;

/// Made by `web/build`. It is empty if the compiler cannot build for browsers.
const WEB_PAGE: &[node::PageFile] = include!(concat!(env!("OUT_DIR"), "/page.rs"));

/// Its text is for the user: what went wrong, and what to do.
type Fallible<T = ()> = Result<T, Box<dyn std::error::Error>>;

fn main() -> ExitCode {
    desktop::prepare_process();
    // Starts the clock that start-up times are counted on.
    node::now();
    if let Ok(filter) = EnvFilter::try_from_default_env() {
        tracing_subscriber::fmt().with_env_filter(filter).with_writer(std::io::stderr).init();
    }
    node::install_page(WEB_PAGE);
    let outcome = dispatch::run(cli::Cli::parse());
    report::notices();
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            if let Some(wrong_call) = error.downcast_ref::<clap::Error>() {
                wrong_call.exit();
            }
            report::warn(error);
            ExitCode::FAILURE
        }
    }
}
